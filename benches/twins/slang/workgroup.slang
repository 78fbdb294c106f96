// Sums over a workgroup.
module workgroup;

public static const uint THREADS = 256;

public uint member() { return WaveGetWaveIndex() * WaveGetLaneCount() + WaveGetLaneIndex(); }

// Only member 0 gets the sum.
public float total_of(float value) {
    static groupshared float parts[THREADS / 4];
    let part = WaveActiveSum(value);
    if (WaveGetLaneIndex() == 0) parts[WaveGetWaveIndex()] = part;
    GroupMemoryBarrierWithGroupSync();
    var total = 0.0;
    if (member() == 0) {
        for (uint wave = 0; wave < WaveGetNumWaves(); wave++) total += parts[wave];
    }
    return total;
}

// The sum over the members before this one.
public vector<T, 4> scan<T : __BuiltinArithmeticType>(vector<T, 4> value, out vector<T, 4> total) {
    static groupshared vector<T, 4> parts[THREADS / 4];
    var before = WavePrefixSum(value);
    if (WaveGetLaneIndex() == WaveGetLaneCount() - 1) parts[WaveGetWaveIndex()] = value + before;
    GroupMemoryBarrierWithGroupSync();
    total = T(0);
    for (uint wave = 0; wave < WaveGetNumWaves(); wave++) {
        if (wave == WaveGetWaveIndex()) before += total;
        total += parts[wave];
    }
    return before;
}

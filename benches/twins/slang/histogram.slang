[vk::binding(0)] StructuredBuffer<uint> words;
[vk::binding(1)] RWStructuredBuffer<uint> totals;

groupshared uint counts[256];

[shader("compute"), numthreads(256, 1, 1)]
void main(uint first: SV_DispatchThreadID, uint bin: SV_GroupIndex) {
    uint count = words.getCount();
    counts[bin] = 0;
    GroupMemoryBarrierWithGroupSync();
    for (uint index = first; index < count; index += WorkgroupCount().x * 256) {
        let word = words[index];
        for (uint part = 0; part < 4; part++) InterlockedAdd(counts[(word >> (8 * part)) & 255], 1);
    }
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(totals[bin], counts[bin]);
}

[vk::binding(0)] StructuredBuffer<float> signal;
[vk::binding(1)] StructuredBuffer<float> weights;
[vk::binding(2)] RWStructuredBuffer<float> filtered;

[shader("compute"), numthreads(256, 1, 1)]
void main(uint start: SV_DispatchThreadID) {
    if (start < uint(filtered.getCount())) {
        let count = min(uint(signal.getCount()) - start, uint(weights.getCount()));
        var sum = 0.0;
        for (uint k = 0; k < count; k++) {
            let value = signal[start + k];
            if (value > 0.0) sum += value * weights[k];
        }
        filtered[start] = sum;
    }
}

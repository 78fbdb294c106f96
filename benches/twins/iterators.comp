#version 460
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Signal { float signal[]; };
layout(binding = 1) readonly buffer Weights { float weights[]; };
layout(binding = 2) buffer Filtered { float filtered[]; };

void main() {
    uint start = gl_GlobalInvocationID.x;
    if (start < filtered.length()) {
        uint count = min(uint(signal.length()) - start, uint(weights.length()));
        float sum = 0.0;
        for (uint k = 0; k < count; k++) {
            float value = signal[start + k];
            if (value > 0.0) {
                sum += value * weights[k];
            }
        }
        filtered[start] = sum;
    }
}

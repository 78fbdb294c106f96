#version 460
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 1) buffer Totals { uint totals[256]; };
shared uint counts[256];

void main() {
    uint bin = gl_LocalInvocationIndex, count = words.length();
    counts[bin] = 0;
    barrier();
    for (uint index = gl_GlobalInvocationID.x; index < count; index += gl_NumWorkGroups.x * 256) {
        uint word = words[index];
        for (uint part = 0; part < 4; part++) atomicAdd(counts[(word >> (8 * part)) & 255], 1u);
    }
    barrier();
    atomicAdd(totals[bin], counts[bin]);
}

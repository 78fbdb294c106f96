#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND uvec4
#include "workgroup.glsl"
layout(binding = 0) buffer Counts { uvec4 counts[]; };

void main() {
    uint count = uint(counts.length()) / THREADS, first = member() * count;
    uvec4 own = uvec4(0), total;
    for (uint k = 0; k < count; k++) own += counts[first + k];
    uvec4 before = scan(own, total);
    uint offset = before.x + before.y + before.z + before.w;
    for (uint k = 0; k < count; k++) {
        uvec4 four = counts[first + k];
        counts[first + k] = offset + uvec4(0, four.x, four.x + four.y, four.x + four.y + four.z);
        offset += four.x + four.y + four.z + four.w;
    }
}

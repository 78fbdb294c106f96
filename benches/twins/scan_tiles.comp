#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND vec4
#include "workgroup.glsl"
layout(binding = 0) readonly buffer Values { vec4 values[]; };
layout(binding = 1) readonly buffer Carries { float carries[]; };
layout(binding = 2) buffer Sums { vec4 sums[]; };

vec4 running(vec4 lanes) {
    float pair = lanes.x + lanes.y;
    return vec4(lanes.x, pair, pair + lanes.z, pair + lanes.z + lanes.w);
}

void main() {
    uint tile = gl_WorkGroupID.x, first = tile * 4 * THREADS + member();
    vec4 own[4];
    for (uint row = 0; row < 4; row++) {
        uint index = first + row * THREADS;
        own[row] = running(index < values.length() ? values[index] : vec4(0.0));
    }
    vec4 rows;
    vec4 before = scan(vec4(own[0].w, own[1].w, own[2].w, own[3].w), rows);
    vec4 starts = (tile == 0 ? 0.0 : carries[tile - 1]) + before + running(rows) - rows;
    for (uint row = 0; row < 4; row++) {
        uint index = first + row * THREADS;
        if (index < sums.length()) sums[index] = starts[row] + own[row];
    }
}

#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND float
#include "workgroup.glsl"
layout(binding = 0) readonly buffer Values { vec4 values[]; };
layout(binding = 1) buffer Totals { float totals[]; };

void main() {
    uint tile = gl_NumWorkGroups.x - 1 - gl_WorkGroupID.x;
    vec4 own = vec4(0.0);
    for (uint row = 0; row < 4; row++) {
        uint index = (tile * 4 + row) * THREADS + member();
        own += index < values.length() ? values[index] : vec4(0.0);
    }
    float total = total_of(own.x + own.y + own.z + own.w);
    if (member() == 0) totals[tile] = total;
}

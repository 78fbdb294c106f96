#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND float
#include "workgroup.glsl"
layout(binding = 0) readonly buffer Values { vec4 values[]; };
layout(binding = 1) buffer Shares { float shares[]; };

void main() {
    vec4 own = vec4(0.0);
    uint count = values.length(), stride = gl_NumWorkGroups.x * THREADS;
    for (uint index = gl_WorkGroupID.x * THREADS + member(); index < count; index += stride) own += values[index];
    float total = total_of(own.x + own.y + own.z + own.w);
    if (member() == 0) shares[gl_WorkGroupID.x] = total;
}

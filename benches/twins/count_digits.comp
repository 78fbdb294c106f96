#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND uvec4
#include "workgroup.glsl"
#include "digits.glsl"
layout(binding = 1) buffer Counts { uint counts[]; };

void main() {
    uint own[KEYS];
    uvec4 total;
    scan(read_and_tally(own), total);
    uint digit = member();
    if (digit < DIGITS) counts[digit * gl_NumWorkGroups.x + gl_WorkGroupID.x] = counter(total, digit);
}

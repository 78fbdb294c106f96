#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SUMMAND uvec4
#include "workgroup.glsl"
#include "digits.glsl"
layout(binding = 1) readonly buffer Offsets { uint offsets[]; };
layout(binding = 2) buffer Moved { uint moved[]; };

void main() {
    uint own[KEYS];
    uvec4 total;
    uvec4 before = scan(read_and_tally(own), total);
    for (uint k = 0; k < KEYS; k++) {
        uint digit = digit_of(own[k]);
        moved[offsets[digit * gl_NumWorkGroups.x + gl_WorkGroupID.x] + counter(before, digit)] = own[k];
        before += one(digit);
    }
}

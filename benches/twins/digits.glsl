// Tallies of the digits of a radix sort, with a counter of 16 bits for each.
layout(push_constant) uniform Push { uint shift; };
layout(binding = 0) readonly buffer Keys { uint keys[]; };
const uint DIGITS = 8;
const uint KEYS = 8;

uint digit_of(uint key) { return (key >> shift) % DIGITS; }

uvec4 one(uint digit) {
    return mix(uvec4(0), uvec4(1u << (digit % 2 * 16)), equal(uvec4(digit / 2), uvec4(0, 1, 2, 3)));
}

uint counter(uvec4 tally, uint digit) { return (tally[digit / 2] >> (digit % 2 * 16)) & 0xffff; }

uvec4 read_and_tally(out uint own[KEYS]) {
    uvec4 tally = uvec4(0);
    for (uint k = 0; k < KEYS; k++) {
        own[k] = keys[(gl_WorkGroupID.x * THREADS + member()) * KEYS + k];
        tally += one(digit_of(own[k]));
    }
    return tally;
}

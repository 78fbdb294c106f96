// Tallies of the digits of a radix sort, with a counter of 16 bits for each.
module digits;

import workgroup;

public static const uint DIGITS = 8;
public static const uint KEYS = 8;

public uint digit_of(uint key, uint shift) { return (key >> shift) % DIGITS; }

public uint4 one(uint digit) { return select(digit / 2 == uint4(0, 1, 2, 3), uint4(1u << (digit % 2 * 16)), uint4(0)); }

public uint counter(uint4 tally, uint digit) { return (tally[digit / 2] >> (digit % 2 * 16)) & 0xffff; }

public uint4 read_and_tally(StructuredBuffer<uint> keys, uint group, uint shift, out uint own[KEYS]) {
    var tally = uint4(0);
    for (uint k = 0; k < KEYS; k++) {
        own[k] = keys[(group * THREADS + member()) * KEYS + k];
        tally += one(digit_of(own[k], shift));
    }
    return tally;
}

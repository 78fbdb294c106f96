import digits;
import workgroup;

[vk::binding(0)] StructuredBuffer<uint> keys;
[vk::binding(1)] StructuredBuffer<uint> offsets;
[vk::binding(2)] RWStructuredBuffer<uint> moved;

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint group: SV_GroupID, uniform uint shift) {
    uint own[KEYS];
    uint4 total;
    var before = scan(read_and_tally(keys, group, shift, own), total);
    for (uint k = 0; k < KEYS; k++) {
        let digit = digit_of(own[k], shift);
        moved[offsets[digit * WorkgroupCount().x + group] + counter(before, digit)] = own[k];
        before += one(digit);
    }
}

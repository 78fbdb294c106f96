import digits;
import workgroup;

[vk::binding(0)] StructuredBuffer<uint> keys;
[vk::binding(1)] RWStructuredBuffer<uint> counts;

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint group: SV_GroupID, uniform uint shift) {
    uint own[KEYS];
    uint4 total;
    scan(read_and_tally(keys, group, shift, own), total);
    let digit = member();
    if (digit < DIGITS) counts[digit * WorkgroupCount().x + group] = counter(total, digit);
}

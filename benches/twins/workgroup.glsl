// Sums over a workgroup, of values of the type SUMMAND.
layout(local_size_x = 256) in;
const uint THREADS = 256;
shared SUMMAND parts[THREADS / 4];

uint member() { return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID; }

// Only member 0 gets the sum.
SUMMAND total_of(SUMMAND value) {
    SUMMAND part = subgroupAdd(value);
    if (gl_SubgroupInvocationID == 0) parts[gl_SubgroupID] = part;
    barrier();
    SUMMAND total = SUMMAND(0);
    if (member() == 0) {
        for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) total += parts[subgroup];
    }
    return total;
}

SUMMAND scan(SUMMAND value, out SUMMAND total) {
    SUMMAND before = subgroupExclusiveAdd(value);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) parts[gl_SubgroupID] = value + before;
    barrier();
    total = SUMMAND(0);
    for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
        if (subgroup == gl_SubgroupID) before += total;
        total += parts[subgroup];
    }
    return before;
}

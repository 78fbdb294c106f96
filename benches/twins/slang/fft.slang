static const uint STAGES = 10;
static const uint POINTS = 1024;

[vk::binding(0)] StructuredBuffer<float2> signals;
[vk::binding(1)] RWStructuredBuffer<float2> spectra;

groupshared float2 points[POINTS];

[shader("compute"), numthreads(POINTS / 2, 1, 1)]
void main(uint group: SV_GroupID, uint index: SV_GroupIndex) {
    let start = group * POINTS;
    for (uint part = 0; part < 2; part++) {
        let from = part * (POINTS / 2) + index;
        points[reversebits(from) >> (32 - STAGES)] = signals[start + from];
    }
    GroupMemoryBarrierWithGroupSync();
    for (uint stage = 0; stage < STAGES; stage++) {
        uint span = 1u << stage, within = index & (span - 1), low = 2 * index - within;
        float sine, cosine;
        sincos(-float.getPi() * float(within) / float(span), sine, cosine);
        float2 even = points[low], high = points[low + span];
        let odd = float2(cosine * high.x - sine * high.y, sine * high.x + cosine * high.y);
        points[low] = even + odd;
        points[low + span] = even - odd;
        GroupMemoryBarrierWithGroupSync();
    }
    for (uint part = 0; part < 2; part++) {
        let at = part * (POINTS / 2) + index;
        spectra[start + at] = points[at];
    }
}

#version 460
layout(local_size_x = 512) in;
layout(binding = 0) readonly buffer Signals { vec2 signals[]; };
layout(binding = 1) buffer Spectra { vec2 spectra[]; };
const uint STAGES = 10;
const uint POINTS = 1024;
shared vec2 points[POINTS];

void main() {
    uint start = gl_WorkGroupID.x * POINTS, index = gl_LocalInvocationIndex;
    for (uint part = 0; part < 2; part++) {
        uint from = part * (POINTS / 2) + index;
        points[bitfieldReverse(from) >> (32 - STAGES)] = signals[start + from];
    }
    barrier();
    for (uint stage = 0; stage < STAGES; stage++) {
        uint span = 1u << stage, within = index & (span - 1), low = 2 * index - within;
        float angle = -3.14159265 * float(within) / float(span), c = cos(angle), s = sin(angle);
        vec2 even = points[low], high = points[low + span];
        vec2 odd = vec2(c * high.x - s * high.y, s * high.x + c * high.y);
        points[low] = even + odd;
        points[low + span] = even - odd;
        barrier();
    }
    for (uint part = 0; part < 2; part++) {
        uint at = part * (POINTS / 2) + index;
        spectra[start + at] = points[at];
    }
}

import workgroup;

[vk::binding(0)] StructuredBuffer<float4> values;
[vk::binding(1)] StructuredBuffer<float> carries;
[vk::binding(2)] RWStructuredBuffer<float4> sums;

float4 running(float4 lanes) {
    let pair = lanes.x + lanes.y;
    return float4(lanes.x, pair, pair + lanes.z, pair + lanes.z + lanes.w);
}

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint tile: SV_GroupID) {
    let first = tile * 4 * THREADS + member();
    float4 own[4];
    for (uint row = 0; row < 4; row++) {
        let index = first + row * THREADS;
        own[row] = running(index < uint(values.getCount()) ? values[index] : float4(0.0));
    }
    float4 rows;
    let before = scan(float4(own[0].w, own[1].w, own[2].w, own[3].w), rows);
    let starts = (tile == 0 ? 0.0 : carries[tile - 1]) + before + running(rows) - rows;
    for (uint row = 0; row < 4; row++) {
        let index = first + row * THREADS;
        if (index < uint(sums.getCount())) sums[index] = starts[row] + own[row];
    }
}

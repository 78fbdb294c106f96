static const uint SIDE = 16;
static const uint TILE = 128;
static const uint DEPTH = 16;

[vk::binding(0)] StructuredBuffer<float4> a;
[vk::binding(1)] StructuredBuffer<float4> b;
[vk::binding(2)] RWStructuredBuffer<float4> product;

groupshared float4 a_tile[TILE][DEPTH / 4];
groupshared float4 b_tile[DEPTH][TILE / 4];

uint a_row(uint2 thread, uint part) { return part * (TILE / 2) + thread.y * 4 + thread.x / 4; }

// One invocation's share of a slab, on its way to workgroup memory.
struct Share {
    float4 of_a[2];
    float4 of_b[2];

    [mutating]
    void fetch(uint2 corner, uint2 thread, uint slab, uint width) {
        [unroll] for (uint part = 0; part < 2; part++) {
            of_a[part] = a[(corner.y + a_row(thread, part)) * width + slab * (DEPTH / 4) + thread.x % 4];
            of_b[part] = b[(slab * DEPTH + thread.y) * width + corner.x + part * SIDE + thread.x];
        }
    }
}

[shader("compute"), numthreads(SIDE, SIDE, 1)]
void main(uint2 group: SV_GroupID, uint2 thread: SV_GroupThreadID, uniform uint size) {
    let corner = group * uint2(TILE / 4, TILE);
    uint width = size / 4, slabs = size / DEPTH;
    float4 sums[TILE / SIDE][2] = {};
    Share next;
    next.fetch(corner, thread, 0, width);
    for (uint slab = 1; slab <= slabs; slab++) {
        [unroll] for (uint part = 0; part < 2; part++) {
            a_tile[a_row(thread, part)][thread.x % 4] = next.of_a[part];
            b_tile[thread.y][part * SIDE + thread.x] = next.of_b[part];
        }
        GroupMemoryBarrierWithGroupSync();
        if (slab < slabs) next.fetch(corner, thread, slab, width);
        [unroll] for (uint k = 0; k < DEPTH; k++) {
            float4 first = b_tile[k][thread.x], second = b_tile[k][SIDE + thread.x];
            [unroll] for (uint row = 0; row < TILE / SIDE; row++) {
                let factor = a_tile[row * SIDE + thread.y][k / 4][k % 4];
                sums[row][0] += first * factor;
                sums[row][1] += second * factor;
            }
        }
        GroupMemoryBarrierWithGroupSync();
    }
    [unroll] for (uint row = 0; row < TILE / SIDE; row++) {
        let start = (corner.y + row * SIDE + thread.y) * width + corner.x + thread.x;
        product[start] = sums[row][0];
        product[start + SIDE] = sums[row][1];
    }
}

static const uint SIDE = 16;
static const uint WIDE = 24;
static const float WEIGHTS[9] = {0.028, 0.066, 0.124, 0.18, 0.204, 0.18, 0.124, 0.066, 0.028};

[vk::binding(0)] StructuredBuffer<float4> picture;
[vk::binding(1)] RWStructuredBuffer<float4> blurred;

groupshared float4 tile[WIDE][WIDE];
groupshared float4 rows[WIDE][SIDE];

[shader("compute"), numthreads(SIDE, SIDE, 1)]
void main(uint2 group: SV_GroupID, uint2 thread: SV_GroupThreadID, uniform uint2 size) {
    let corner = group * SIDE;
    for (uint index = thread.y * SIDE + thread.x; index < WIDE * WIDE; index += SIDE * SIDE) {
        uint column = index % WIDE, row = index / WIDE;
        let inside = uint2(clamp(int2(corner + uint2(column, row)) - 4, int2(0), int2(size) - 1));
        tile[row][column] = picture[inside.y * size.x + inside.x];
    }
    GroupMemoryBarrierWithGroupSync();
    for (uint row = thread.y; row < WIDE; row += SIDE) {
        var sum = float4(0.0);
        for (uint tap = 0; tap < 9; tap++) sum += tile[row][thread.x + tap] * WEIGHTS[tap];
        rows[row][thread.x] = sum;
    }
    GroupMemoryBarrierWithGroupSync();
    let pixel = corner + thread;
    if (all(pixel < size)) {
        var sum = float4(0.0);
        for (uint tap = 0; tap < 9; tap++) sum += rows[thread.y + tap][thread.x] * WEIGHTS[tap];
        blurred[pixel.y * size.x + pixel.x] = sum;
    }
}

#version 460
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Push { uint size; };
layout(binding = 0) readonly buffer A { vec4 a[]; };
layout(binding = 1) readonly buffer B { vec4 b[]; };
layout(binding = 2) buffer Product { vec4 product[]; };
const uint SIDE = 16;
const uint TILE = 128;
const uint DEPTH = 16;
shared vec4 a_tile[TILE][DEPTH / 4];
shared vec4 b_tile[DEPTH][TILE / 4];

void main() {
    uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y, width = size / 4;
    uint top = gl_WorkGroupID.y * TILE, left = gl_WorkGroupID.x * (TILE / 4);
    vec4 sums[TILE / SIDE][2];
    for (uint row = 0; row < TILE / SIDE; row++) sums[row][0] = sums[row][1] = vec4(0.0);
    for (uint slab = 0; slab < size / DEPTH; slab++) {
        for (uint part = 0; part < 2; part++) {
            uint row = part * (TILE / 2) + y * 4 + x / 4, column = part * SIDE + x;
            a_tile[row][x % 4] = a[(top + row) * width + slab * (DEPTH / 4) + x % 4];
            b_tile[y][column] = b[(slab * DEPTH + y) * width + left + column];
        }
        barrier();
        for (uint k = 0; k < DEPTH; k++) {
            vec4 first = b_tile[k][x], second = b_tile[k][SIDE + x];
            for (uint row = 0; row < TILE / SIDE; row++) {
                float factor = a_tile[row * SIDE + y][k / 4][k % 4];
                sums[row][0] += first * factor;
                sums[row][1] += second * factor;
            }
        }
        barrier();
    }
    for (uint row = 0; row < TILE / SIDE; row++) {
        uint start = (top + row * SIDE + y) * width + left + x;
        product[start] = sums[row][0];
        product[start + SIDE] = sums[row][1];
    }
}

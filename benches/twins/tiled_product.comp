#version 460
#extension GL_EXT_control_flow_attributes : require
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

uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
uint top = gl_WorkGroupID.y * TILE, left = gl_WorkGroupID.x * (TILE / 4);
vec4 next_a[2], next_b[2];

uint a_row(uint part) { return part * (TILE / 2) + y * 4 + x / 4; }

void fetch(uint slab, uint width) {
    [[unroll]] for (uint part = 0; part < 2; part++) {
        next_a[part] = a[(top + a_row(part)) * width + slab * (DEPTH / 4) + x % 4];
        next_b[part] = b[(slab * DEPTH + y) * width + left + part * SIDE + x];
    }
}

void main() {
    uint width = size / 4, slabs = size / DEPTH;
    vec4 sums[TILE / SIDE][2];
    [[unroll]] for (uint row = 0; row < TILE / SIDE; row++) sums[row][0] = sums[row][1] = vec4(0.0);
    fetch(0, width);
    for (uint slab = 1; slab <= slabs; slab++) {
        [[unroll]] for (uint part = 0; part < 2; part++) {
            a_tile[a_row(part)][x % 4] = next_a[part];
            b_tile[y][part * SIDE + x] = next_b[part];
        }
        barrier();
        if (slab < slabs) fetch(slab, width);
        [[unroll]] for (uint k = 0; k < DEPTH; k++) {
            vec4 first = b_tile[k][x], second = b_tile[k][SIDE + x];
            [[unroll]] for (uint row = 0; row < TILE / SIDE; row++) {
                float factor = a_tile[row * SIDE + y][k / 4][k % 4];
                sums[row][0] += first * factor;
                sums[row][1] += second * factor;
            }
        }
        barrier();
    }
    [[unroll]] for (uint row = 0; row < TILE / SIDE; row++) {
        uint start = (top + row * SIDE + y) * width + left + x;
        product[start] = sums[row][0];
        product[start + SIDE] = sums[row][1];
    }
}

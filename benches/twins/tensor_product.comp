#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require

// The twin of examples/tensor_product/kernel.rs, whose constants these are.
#ifndef SIDE
#define SIDE 16
#endif
#define Sum float
const uint ROWS = 4;
const uint COLUMNS = 4;
const uint SUBGROUP_ROWS = 2;
const uint SUBGROUP_COLUMNS = 4;
const uint DEPTH = 2;
const uint STAGES = 1;

const uint NUMBERS_IN_WORD = 8;
const uint WORDS = SIDE / NUMBERS_IN_WORD;
const uint SUBGROUPS = SUBGROUP_ROWS * SUBGROUP_COLUMNS;
const uint THREADS = SUBGROUPS * SIDE * WORDS;
const uint TILE_ROWS = SUBGROUP_ROWS * ROWS;
const uint TILE_COLUMNS = SUBGROUP_COLUMNS * COLUMNS;
const uint STEP = DEPTH * SIDE;
const uint ROW_A = DEPTH * WORDS;
const uint ROW_B = TILE_COLUMNS * WORDS;
const uint STRIDE_A = ROW_A + 1;
const uint STRIDE_B = ROW_B + 1;
const uint SHARE_A = TILE_ROWS * DEPTH / SUBGROUPS;
const uint SHARE_B = DEPTH * TILE_COLUMNS / SUBGROUPS;

#define Matrix(type, use) coopmat<type, gl_ScopeSubgroup, SIDE, SIDE, use>
const int ROW_MAJOR = gl_CooperativeMatrixLayoutRowMajor;

layout(local_size_x = THREADS) in;
layout(push_constant) uniform Sizes { uint columns; uint depth; };
layout(binding = 0) readonly buffer A { uvec4 a[]; };
layout(binding = 1) readonly buffer B { uvec4 b[]; };
layout(binding = 2) writeonly buffer C { uvec4 c[]; };

shared uvec4 staged_a[STAGES][TILE_ROWS * SIDE * STRIDE_A];
shared uvec4 staged_b[STAGES][DEPTH * SIDE * STRIDE_B];

uint place(uint row_words, uint word, uint stride) {
    uint row = gl_LocalInvocationIndex / row_words + word * (THREADS / row_words);
    return row * stride + gl_LocalInvocationIndex % row_words;
}

void fetch(uint step, out uvec4 strip_a[SHARE_A], out uvec4 strip_b[SHARE_B]) {
    uvec2 first = gl_WorkGroupID.xy * uvec2(TILE_COLUMNS, TILE_ROWS) * SIDE;
    uint stride_a = depth / NUMBERS_IN_WORD;
    uint stride_b = columns / NUMBERS_IN_WORD;
    uint k = step * STEP;
    [[unroll]] for (uint word = 0; word < SHARE_A; word++) {
        strip_a[word] = a[first.y * stride_a + k / NUMBERS_IN_WORD + place(ROW_A, word, stride_a)];
    }
    [[unroll]] for (uint word = 0; word < SHARE_B; word++) {
        strip_b[word] = b[k * stride_b + first.x / NUMBERS_IN_WORD + place(ROW_B, word, stride_b)];
    }
}

void main() {
    uvec2 corner = uvec2(gl_SubgroupID % SUBGROUP_COLUMNS * COLUMNS, gl_SubgroupID / SUBGROUP_COLUMNS * ROWS);
    Matrix(Sum, gl_MatrixUseAccumulator) sums[ROWS][COLUMNS];
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
            sums[row][column] = Matrix(Sum, gl_MatrixUseAccumulator)(0.0);
        }
    }

    uvec4 strip_a[SHARE_A];
    uvec4 strip_b[SHARE_B];
    fetch(0, strip_a, strip_b);
    uint steps = depth / STEP;
    for (uint step = 0; step < steps; step++) {
        uint stage = step % STAGES;
        if (STAGES == 1) {
            barrier();
        }
        [[unroll]] for (uint word = 0; word < SHARE_A; word++) {
            staged_a[stage][place(ROW_A, word, STRIDE_A)] = strip_a[word];
        }
        [[unroll]] for (uint word = 0; word < SHARE_B; word++) {
            staged_b[stage][place(ROW_B, word, STRIDE_B)] = strip_b[word];
        }
        barrier();
        fetch(min(step + 1, steps - 1), strip_a, strip_b);

        [[unroll]] for (uint k = 0; k < DEPTH; k++) {
            Matrix(float16_t, gl_MatrixUseB) right[COLUMNS];
            [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
                uint start = k * SIDE * STRIDE_B + (corner.x + column) * WORDS;
                coopMatLoad(right[column], staged_b[stage], start, STRIDE_B, ROW_MAJOR);
            }
            [[unroll]] for (uint row = 0; row < ROWS; row++) {
                Matrix(float16_t, gl_MatrixUseA) left;
                uint start = (corner.y + row) * SIDE * STRIDE_A + k * WORDS;
                coopMatLoad(left, staged_a[stage], start, STRIDE_A, ROW_MAJOR);
                [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
                    sums[row][column] = coopMatMulAdd(left, right[column], sums[row][column]);
                }
            }
        }
    }

    uvec2 first = gl_WorkGroupID.xy * uvec2(TILE_COLUMNS, TILE_ROWS) + corner;
    uint stride = columns / NUMBERS_IN_WORD;
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
            uint start = (first.y + row) * SIDE * stride + (first.x + column) * WORDS;
            coopMatStore(Matrix(float16_t, gl_MatrixUseAccumulator)(sums[row][column]), c, start, stride, ROW_MAJOR);
        }
    }
}

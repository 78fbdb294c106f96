#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require

// The twin of examples/tensor_product/kernel.rs, in its large shape.
const uint SIDE = 16;
const uint ROWS = 4;
const uint COLUMNS = 4;
const uint SUBGROUP_ROWS = 2;
const uint SUBGROUP_COLUMNS = 2;
const uint DEPTH = 2;

const uint NUMBERS_IN_WORD = 8;
const uint BANKS = 8;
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

shared uvec4 staged_a[TILE_ROWS * SIDE * STRIDE_A];
shared uvec4 staged_b[DEPTH * SIDE * STRIDE_B];

uvec4 strip_a[SHARE_A];
uvec4 strip_b[SHARE_B];
Matrix(float16_t, gl_MatrixUseA) left[ROWS];
Matrix(float16_t, gl_MatrixUseB) right[COLUMNS];
Matrix(float, gl_MatrixUseAccumulator) sums[ROWS][COLUMNS];

uint place(uint row_words, uint word, uint stride) {
    uint nth = gl_LocalInvocationIndex / row_words, turn = (BANKS + row_words - 1) / row_words;
    uint row = nth / BANKS * BANKS + nth % turn * row_words + nth % BANKS / turn + word * (THREADS / row_words);
    return row * stride + gl_LocalInvocationIndex % row_words;
}

void fetch(uint step) {
    uvec2 first = gl_WorkGroupID.xy * uvec2(TILE_COLUMNS, TILE_ROWS) * SIDE;
    uint stride_a = depth / NUMBERS_IN_WORD;
    uint stride_b = columns / NUMBERS_IN_WORD;
    uint k = min(step, depth / STEP - 1) * STEP;
    [[unroll]] for (uint word = 0; word < SHARE_A; word++) {
        strip_a[word] = a[first.y * stride_a + k / NUMBERS_IN_WORD + place(ROW_A, word, stride_a)];
    }
    [[unroll]] for (uint word = 0; word < SHARE_B; word++) {
        strip_b[word] = b[k * stride_b + first.x / NUMBERS_IN_WORD + place(ROW_B, word, stride_b)];
    }
}

void stage() {
    [[unroll]] for (uint word = 0; word < SHARE_A; word++) staged_a[place(ROW_A, word, STRIDE_A)] = strip_a[word];
    [[unroll]] for (uint word = 0; word < SHARE_B; word++) staged_b[place(ROW_B, word, STRIDE_B)] = strip_b[word];
}

void load_factors(uvec2 corner, uint k) {
    [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
        coopMatLoad(right[column], staged_b, k * SIDE * STRIDE_B + (corner.x + column) * WORDS, STRIDE_B, ROW_MAJOR);
    }
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        coopMatLoad(left[row], staged_a, (corner.y + row) * SIDE * STRIDE_A + k * WORDS, STRIDE_A, ROW_MAJOR);
    }
}

void add_products() {
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
            sums[row][column] = coopMatMulAdd(left[row], right[column], sums[row][column]);
        }
    }
}

void main() {
    uvec2 corner = uvec2(gl_SubgroupID % SUBGROUP_COLUMNS * COLUMNS, gl_SubgroupID / SUBGROUP_COLUMNS * ROWS);
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
            sums[row][column] = Matrix(float, gl_MatrixUseAccumulator)(0.0);
        }
    }

    fetch(0);
    stage();
    fetch(1);
    for (uint step = 0; step < depth / STEP; step++) {
        barrier();
        [[unroll]] for (uint k = 0; k < DEPTH - 1; k++) {
            load_factors(corner, k);
            add_products();
        }
        load_factors(corner, DEPTH - 1);
        barrier();
        stage();
        fetch(step + 2);
        add_products();
    }

    uvec2 first = gl_WorkGroupID.xy * uvec2(TILE_COLUMNS, TILE_ROWS) + corner;
    uint stride = columns / NUMBERS_IN_WORD;
    const uint words = COLUMNS * WORDS, padded = words | 1;
    uint own = gl_SubgroupID * SIDE * padded;
    barrier();
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        [[unroll]] for (uint column = 0; column < COLUMNS; column++) {
            Matrix(float16_t, gl_MatrixUseAccumulator) halves = Matrix(float16_t, gl_MatrixUseAccumulator)(sums[row][column]);
            coopMatStore(halves, staged_a, own + column * WORDS, padded, ROW_MAJOR);
        }
        subgroupBarrier();
        [[unroll]] for (uint turn = 0; turn < COLUMNS; turn++) {
            uint word = turn * SIDE * WORDS + gl_SubgroupInvocationID, x = word % words, y = word / words;
            c[((first.y + row) * SIDE + y) * stride + first.x * WORDS + x] = staged_a[own + y * padded + x];
        }
        subgroupBarrier();
    }
}

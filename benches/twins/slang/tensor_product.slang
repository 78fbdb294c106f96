// The twin of examples/tensor_product/kernel.rs, in its large shape.
using namespace linalg;

static const uint SIDE = 16;
static const uint ROWS = 4;
static const uint COLUMNS = 4;
static const uint SUBGROUP_ROWS = 2;
static const uint SUBGROUP_COLUMNS = 2;
static const uint DEPTH = 2;

static const uint NUMBERS_IN_WORD = 8;
static const uint BANKS = 8;
static const uint WORDS = SIDE / NUMBERS_IN_WORD;
static const uint SUBGROUPS = SUBGROUP_ROWS * SUBGROUP_COLUMNS;
static const uint THREADS = SUBGROUPS * SIDE * WORDS;
static const uint TILE_ROWS = SUBGROUP_ROWS * ROWS;
static const uint TILE_COLUMNS = SUBGROUP_COLUMNS * COLUMNS;
static const uint STEP = DEPTH * SIDE;
static const uint ROW_A = DEPTH * WORDS;
static const uint ROW_B = TILE_COLUMNS * WORDS;
static const uint STRIDE_A = ROW_A + 1;
static const uint STRIDE_B = ROW_B + 1;
static const uint SHARE_A = TILE_ROWS * DEPTH / SUBGROUPS;
static const uint SHARE_B = DEPTH * TILE_COLUMNS / SUBGROUPS;

typealias Left = CoopMat<half, MemoryScope.Subgroup, SIDE, SIDE, CoopMatMatrixUse.MatrixA>;
typealias Right = CoopMat<half, MemoryScope.Subgroup, SIDE, SIDE, CoopMatMatrixUse.MatrixB>;
typealias Sum = CoopMat<float, MemoryScope.Subgroup, SIDE, SIDE, CoopMatMatrixUse.MatrixAccumulator>;
typealias Rounded = CoopMat<half, MemoryScope.Subgroup, SIDE, SIDE, CoopMatMatrixUse.MatrixAccumulator>;

struct Sizes {
    uint columns;
    uint depth;
}

[vk::push_constant] ConstantBuffer<Sizes> sizes;
[vk::binding(0)] StructuredBuffer<uint4> a;
[vk::binding(1)] StructuredBuffer<uint4> b;
[vk::binding(2)] RWStructuredBuffer<uint4> c;

groupshared uint4 staged_a[TILE_ROWS * SIDE * STRIDE_A];
groupshared uint4 staged_b[DEPTH * SIDE * STRIDE_B];

uint place(uint thread, uint row_words, uint word, uint stride) {
    let nth = thread / row_words;
    let turn = (BANKS + row_words - 1) / row_words;
    let row = nth / BANKS * BANKS + nth % turn * row_words + nth % BANKS / turn + word * (THREADS / row_words);
    return row * stride + thread % row_words;
}

// One invocation's share of a step, on its way to workgroup memory.
struct Strips {
    uint4 of_a[SHARE_A];
    uint4 of_b[SHARE_B];

    __init(uint2 group, uint thread, uint step) {
        let first = group * uint2(TILE_COLUMNS, TILE_ROWS) * SIDE;
        let stride_a = sizes.depth / NUMBERS_IN_WORD;
        let stride_b = sizes.columns / NUMBERS_IN_WORD;
        let k = min(step, sizes.depth / STEP - 1) * STEP;
        [unroll] for (uint word = 0; word < SHARE_A; word++) {
            of_a[word] = a[first.y * stride_a + k / NUMBERS_IN_WORD + place(thread, ROW_A, word, stride_a)];
        }
        [unroll] for (uint word = 0; word < SHARE_B; word++) {
            of_b[word] = b[k * stride_b + first.x / NUMBERS_IN_WORD + place(thread, ROW_B, word, stride_b)];
        }
    }

    void stage(uint thread) {
        [unroll] for (uint word = 0; word < SHARE_A; word++) {
            staged_a[place(thread, ROW_A, word, STRIDE_A)] = of_a[word];
        }
        [unroll] for (uint word = 0; word < SHARE_B; word++) {
            staged_b[place(thread, ROW_B, word, STRIDE_B)] = of_b[word];
        }
    }
}

// The matrices that one subgroup multiplies at one depth of a step.
struct Factors {
    Left left[ROWS];
    Right right[COLUMNS];

    __init(uint2 corner, uint k) {
        [unroll] for (uint column = 0; column < COLUMNS; column++) {
            let start = k * SIDE * STRIDE_B + (corner.x + column) * WORDS;
            right[column] = Right.Load<CoopMatMatrixLayout.RowMajor>(staged_b, start, STRIDE_B);
        }
        [unroll] for (uint row = 0; row < ROWS; row++) {
            let start = (corner.y + row) * SIDE * STRIDE_A + k * WORDS;
            left[row] = Left.Load<CoopMatMatrixLayout.RowMajor>(staged_a, start, STRIDE_A);
        }
    }

    void add_products(inout Sum sums[ROWS][COLUMNS]) {
        [unroll] for (uint row = 0; row < ROWS; row++) {
            [unroll] for (uint column = 0; column < COLUMNS; column++) {
                sums[row][column] = coopMatMulAdd<float, false>(left[row], right[column], sums[row][column]);
            }
        }
    }
}

// `CoopMat.Store` takes only an array of `half`, and the strips are made of words.
[ForceInline]
void store(Rounded matrix, uint start, uint stride) {
    let layout = int(CoopMatMatrixLayout.RowMajor);
    spirv_asm { OpCooperativeMatrixStoreKHR &staged_a[start] $matrix $layout $stride };
}

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint2 group: SV_GroupID, uint thread: SV_GroupIndex) {
    let wave = WaveGetWaveIndex();
    let corner = uint2(wave % SUBGROUP_COLUMNS * COLUMNS, wave / SUBGROUP_COLUMNS * ROWS);
    Sum sums[ROWS][COLUMNS];
    [unroll] for (uint row = 0; row < ROWS; row++) {
        [unroll] for (uint column = 0; column < COLUMNS; column++) sums[row][column] = Sum(0.0);
    }

    Strips(group, thread, 0).stage(thread);
    var strips = Strips(group, thread, 1);
    for (uint step = 0; step < sizes.depth / STEP; step++) {
        GroupMemoryBarrierWithGroupSync();
        [unroll] for (uint k = 0; k < DEPTH - 1; k++) Factors(corner, k).add_products(sums);
        let last = Factors(corner, DEPTH - 1);
        GroupMemoryBarrierWithGroupSync();
        strips.stage(thread);
        strips = Strips(group, thread, step + 2);
        last.add_products(sums);
    }

    let first = group * uint2(TILE_COLUMNS, TILE_ROWS) + corner;
    let stride = sizes.columns / NUMBERS_IN_WORD;
    let words = COLUMNS * WORDS;
    let padded = words | 1;
    let own = wave * SIDE * padded;
    GroupMemoryBarrierWithGroupSync();
    [unroll] for (uint row = 0; row < ROWS; row++) {
        [unroll] for (uint column = 0; column < COLUMNS; column++) {
            store(Rounded(sums[row][column]), own + column * WORDS, padded);
        }
        GroupMemoryBarrierWithWaveSync();
        [unroll] for (uint turn = 0; turn < COLUMNS; turn++) {
            let word = turn * SIDE * WORDS + WaveGetLaneIndex();
            let x = word % words;
            let y = word / words;
            c[((first.y + row) * SIDE + y) * stride + first.x * WORDS + x] = staged_a[own + y * padded + x];
        }
        GroupMemoryBarrierWithWaveSync();
    }
}

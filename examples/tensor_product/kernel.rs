//! `c = a × b` for row-major matrices of `f16`, on tensor cores.
//!
//! A workgroup computes one tile of `c`. In each step it copies a strip of `a` and one of `b` to workgroup memory, and
//! fetches the next two into registers while its subgroups multiply these. Memory is handled as `UVec4` *words* of
//! eight numbers, so that each copy moves 16 bytes.

use shader::cooperative_matrix::{
    CooperativeMatrix, MATRIX_A, MATRIX_ACCUMULATOR, MATRIX_B, ROW_MAJOR, mul_add,
};
use shader::half::f16;
use shader::prelude::*;

/// What products are added up in. `f16` takes half the registers, and loses precision.
type Sum = f32;

/// The rows of matrices that a subgroup computes.
const ROWS: u32 = 4;
/// The columns of matrices that a subgroup computes.
const COLUMNS: u32 = 4;
/// The rows of subgroups in a workgroup.
const SUBGROUP_ROWS: u32 = 2;
/// The columns of subgroups in a workgroup.
const SUBGROUP_COLUMNS: u32 = 4;
/// The matrices across a strip.
const DEPTH: u32 = 2;
/// The steps whose strips workgroup memory holds. A second one saves a barrier in each step.
pub const STAGES: usize = 1;

const NUMBERS_IN_WORD: u32 = 8;
const SUBGROUPS: u32 = SUBGROUP_ROWS * SUBGROUP_COLUMNS;
const TILE_ROWS: u32 = SUBGROUP_ROWS * ROWS;
const TILE_COLUMNS: u32 = SUBGROUP_COLUMNS * COLUMNS;

type StripOfA<const SIDE: u32> =
    Strip<SIDE, TILE_ROWS, DEPTH, { (TILE_ROWS * DEPTH / SUBGROUPS) as usize }>;
type StripOfB<const SIDE: u32> =
    Strip<SIDE, DEPTH, TILE_COLUMNS, { (DEPTH * TILE_COLUMNS / SUBGROUPS) as usize }>;
type Sums<const SIDE: u32> =
    [[CooperativeMatrix<Sum, MATRIX_ACCUMULATOR, SIDE, SIDE>; COLUMNS as usize]; ROWS as usize];

/// The sizes that follow from cooperative matrices of `SIDE` by `SIDE`.
pub struct Shape<const SIDE: u32>;

impl<const SIDE: u32> Shape<SIDE> {
    /// The kernel is for subgroups with one invocation for each word of a matrix.
    pub const SUBGROUP_SIZE: u32 = SIDE * Self::WORDS;
    /// The columns and rows of `c` that a workgroup computes. Those of `c` must be multiples of them.
    pub const TILE: [u32; 2] = [TILE_COLUMNS * SIDE, TILE_ROWS * SIDE];
    /// The columns of `a` must be a multiple of this.
    pub const STEP: u32 = DEPTH * SIDE;
    /// The size of a workgroup.
    pub const THREADS: u32 = SUBGROUPS * Self::SUBGROUP_SIZE;
    /// The words of workgroup memory that a strip of `a` and one of `b` take.
    pub const STAGED: [usize; 2] = [StripOfA::<SIDE>::SIZE, StripOfB::<SIDE>::SIZE];

    /// The words in a row of a cooperative matrix.
    const WORDS: u32 = SIDE / NUMBERS_IN_WORD;
}

/// One invocation's `SHARE` of the words in `HEIGHT` by `WIDTH` matrices, on their way to workgroup memory.
struct Strip<const SIDE: u32, const HEIGHT: u32, const WIDTH: u32, const SHARE: usize>(
    [UVec4; SHARE],
);

impl<const SIDE: u32, const HEIGHT: u32, const WIDTH: u32, const SHARE: usize>
    Strip<SIDE, HEIGHT, WIDTH, SHARE>
{
    const ROW: u32 = WIDTH * Shape::<SIDE>::WORDS;
    /// A word of padding puts the rows of a matrix into different banks of workgroup memory.
    const STRIDE: u32 = Self::ROW + 1;
    const SIZE: usize = (HEIGHT * SIDE * Self::STRIDE) as usize;

    /// Where one of an invocation's words is, among rows that are `stride` apart. Neighbours get neighbouring words.
    fn place(thread: u32, word: usize, stride: u32) -> usize {
        let row = thread / Self::ROW + word as u32 * (Shape::<SIDE>::THREADS / Self::ROW);
        (row * stride + thread % Self::ROW) as usize
    }

    fn fetch(source: &[UVec4], start: u32, stride: u32, thread: u32) -> Self {
        const {
            assert!(
                Shape::<SIDE>::THREADS.is_multiple_of(Self::ROW)
                    && SHARE as u32 * SUBGROUPS == HEIGHT * WIDTH
            )
        };
        Self(core::array::from_fn(|word| {
            source[start as usize + Self::place(thread, word, stride)]
        }))
    }

    fn stage(&self, staged: &mut [UVec4], thread: u32) {
        for word in 0..SHARE {
            staged[Self::place(thread, word, Self::STRIDE)] = self.0[word];
        }
    }

    fn matrix<const USE: u32>(
        staged: &[UVec4],
        row: u32,
        column: u32,
    ) -> CooperativeMatrix<f16, USE, SIDE, SIDE> {
        let start = row * SIDE * Self::STRIDE + column * Shape::<SIDE>::WORDS;
        CooperativeMatrix::load(&staged[start as usize..], ROW_MAJOR, Self::STRIDE)
    }
}

/// The sizes of a product that the number of workgroups does not tell.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sizes {
    /// The columns of `b` and of `c`.
    pub columns: u32,
    /// The columns of `a`, and the rows of `b`.
    pub depth: u32,
}

/// Which invocation this is.
#[derive(Clone, Copy)]
struct Invocation {
    group: UVec3,
    subgroup: u32,
    thread: u32,
}

impl Invocation {
    /// The column and the row of its subgroup's first matrix in the tile.
    fn corner(self) -> UVec2 {
        uvec2(self.subgroup % SUBGROUP_COLUMNS * COLUMNS, self.subgroup / SUBGROUP_COLUMNS * ROWS)
    }
}

/// Adds the product of two staged strips to a subgroup's sums.
fn accumulate<const SIDE: u32>(sums: &mut Sums<SIDE>, a: &[UVec4], b: &[UVec4], corner: UVec2) {
    for k in 0..DEPTH {
        let right: [_; COLUMNS as usize] = core::array::from_fn(|column| {
            StripOfB::<SIDE>::matrix::<MATRIX_B>(b, k, corner.x + column as u32)
        });
        for (row, sums) in sums.iter_mut().enumerate() {
            let left = StripOfA::<SIDE>::matrix::<MATRIX_A>(a, corner.y + row as u32, k);
            for column in 0..COLUMNS as usize {
                sums[column] = mul_add(left, right[column], sums[column]);
            }
        }
    }
}

/// A subgroup's part of its workgroup's tile.
fn multiply<const SIDE: u32, const A: usize, const B: usize>(
    this: Invocation,
    sizes: Sizes,
    (a, staged_a): (&[UVec4], &mut [[UVec4; A]; STAGES]),
    (b, staged_b): (&[UVec4], &mut [[UVec4; B]; STAGES]),
) -> Sums<SIDE> {
    let first = this.group.xy() * UVec2::from(Shape::<SIDE>::TILE);
    let (stride_a, stride_b) = (sizes.depth / NUMBERS_IN_WORD, sizes.columns / NUMBERS_IN_WORD);
    let fetch = |step: u32| {
        let k = step * Shape::<SIDE>::STEP;
        (
            StripOfA::<SIDE>::fetch(
                a,
                first.y * stride_a + k / NUMBERS_IN_WORD,
                stride_a,
                this.thread,
            ),
            StripOfB::<SIDE>::fetch(
                b,
                k * stride_b + first.x / NUMBERS_IN_WORD,
                stride_b,
                this.thread,
            ),
        )
    };
    let steps = sizes.depth / Shape::<SIDE>::STEP;
    let mut sums: Sums<SIDE> = [[CooperativeMatrix::ZERO; COLUMNS as usize]; ROWS as usize];
    let mut strips = fetch(0);
    for step in 0..steps {
        #[allow(clippy::modulo_one, reason = "`STAGES` is there to be tuned")]
        let stage = step as usize % STAGES;
        if STAGES == 1 {
            // Other subgroups may still be reading the last strips.
            workgroup_memory_barrier_with_group_sync();
        }
        strips.0.stage(&mut staged_a[stage], this.thread);
        strips.1.stage(&mut staged_b[stage], this.thread);
        workgroup_memory_barrier_with_group_sync();
        // The last step fetches its own strips again, which spares the loop a branch.
        strips = fetch((step + 1).min(steps - 1));
        accumulate(&mut sums, &staged_a[stage], &staged_b[stage], this.corner());
    }
    sums
}

fn store<const SIDE: u32>(this: Invocation, sizes: Sizes, sums: &Sums<SIDE>, c: &mut [UVec4]) {
    let first = this.group.xy() * uvec2(TILE_COLUMNS, TILE_ROWS) + this.corner();
    let stride = sizes.columns / NUMBERS_IN_WORD;
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let start = (first.y + row) * SIDE * stride + (first.x + column) * Shape::<SIDE>::WORDS;
            sums[row as usize][column as usize].convert::<f16>().store(
                &mut c[start as usize..],
                ROW_MAJOR,
                stride,
            );
        }
    }
}

/// An entry point cannot be generic, so each shape gets one of its own.
macro_rules! entry_point {
    ($(#[$doc:meta])* $name:ident, $side:literal) => {
        $(#[$doc])*
        #[shader(compute(threads(Shape::<$side>::THREADS)), capabilities(CooperativeMatrixKHR, Float16, GroupNonUniform))]
        #[allow(clippy::too_many_arguments, reason = "each is a builtin or a resource")]
        pub fn $name(
            #[shader(workgroup_id)] group: UVec3,
            #[shader(subgroup_id)] subgroup: u32,
            #[shader(local_invocation_index)] thread: u32,
            #[shader(push_constant)] sizes: &Sizes,
            #[shader(workgroup)] staged_a: &mut [[UVec4; Shape::<$side>::STAGED[0]]; STAGES],
            #[shader(workgroup)] staged_b: &mut [[UVec4; Shape::<$side>::STAGED[1]]; STAGES],
            #[shader(storage_buffer)] a: &[UVec4],
            #[shader(storage_buffer)] b: &[UVec4],
            #[shader(storage_buffer)] c: &mut [UVec4],
        ) {
            let this = Invocation { group, subgroup, thread };
            let sums: Sums<$side> = multiply(this, *sizes, (a, staged_a), (b, staged_b));
            store(this, *sizes, &sums, c);
        }
    };
}

entry_point! {
    /// For matrices of 16 by 16 in subgroups of 32, as NVIDIA's GPUs have.
    product_16, 16
}

entry_point! {
    /// For matrices of 8 by 8 in subgroups of 8, as lavapipe has.
    product_8, 8
}

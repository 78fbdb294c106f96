//! `c = a × b` for row-major matrices of `f16`, on tensor cores, with sums in `f32`.
//!
//! A workgroup computes one square tile of `c`. In each step its subgroups multiply a strip of `a` and one of `b` from
//! workgroup memory, while the next two are on their way to registers. Memory is handled as `UVec4` *words* of eight
//! numbers, so that each copy moves 16 bytes.

use core::array::from_fn;

use shader::cooperative_matrix::{
    CooperativeMatrix, MATRIX_A, MATRIX_ACCUMULATOR, MATRIX_B, ROW_MAJOR, mul_add,
};
use shader::half::f16;
use shader::prelude::*;

/// The subgroups along each side of a tile, and the matrices across a strip.
const ACROSS: u32 = 2;
const NUMBERS_IN_WORD: u32 = 8;
/// The words that the banks of workgroup memory serve at once.
const BANKS: u32 = 8;

/// The sizes of a kernel in which a subgroup computes `BLOCK` by `BLOCK` cooperative matrices of `SIDE` by `SIDE`.
pub struct Shape<const SIDE: u32, const BLOCK: usize>;

/// Suits NVIDIA's GPUs.
pub type Large = Shape<16, 4>;
/// Suits lavapipe.
pub type Small = Shape<8, 1>;

type StripOfA<const SIDE: u32, const BLOCK: usize> = Strip<SIDE, BLOCK, true>;
type StripOfB<const SIDE: u32, const BLOCK: usize> = Strip<SIDE, BLOCK, false>;
type Sums<const SIDE: u32, const BLOCK: usize> =
    [[CooperativeMatrix<f32, MATRIX_ACCUMULATOR, SIDE, SIDE>; BLOCK]; BLOCK];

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
#[shader]
#[derive(Clone, Copy)]
pub struct Invocation {
    #[shader(workgroup_id)]
    group: UVec3,
    #[shader(subgroup_id)]
    subgroup: u32,
    #[shader(subgroup_local_invocation_id)]
    lane: u32,
    #[shader(local_invocation_index)]
    thread: u32,
}

/// The kernel for subgroups of 32.
#[shader(compute(threads(Large::THREADS)))]
#[shader(capabilities(CooperativeMatrixKHR, Float16, GroupNonUniform))]
pub fn large_product(
    this: Invocation,
    #[shader(push_constant)] sizes: &Sizes,
    #[shader(workgroup)] staged_a: &[Shared<UVec4>; Large::STAGED[0]],
    #[shader(workgroup)] staged_b: &[Shared<UVec4>; Large::STAGED[1]],
    #[shader(storage_buffer)] a: &[UVec4],
    #[shader(storage_buffer)] b: &[UVec4],
    #[shader(storage_buffer)] c: &[Shared<UVec4>],
) {
    let sums = Large::multiply(this, *sizes, (a, staged_a), (b, staged_b));
    Large::store(this, *sizes, &sums, staged_a, c);
}

/// The kernel for subgroups of 8.
#[shader(compute(threads(Small::THREADS)))]
#[shader(capabilities(CooperativeMatrixKHR, Float16, GroupNonUniform))]
pub fn small_product(
    this: Invocation,
    #[shader(push_constant)] sizes: &Sizes,
    #[shader(workgroup)] staged_a: &[Shared<UVec4>; Small::STAGED[0]],
    #[shader(workgroup)] staged_b: &[Shared<UVec4>; Small::STAGED[1]],
    #[shader(storage_buffer)] a: &[UVec4],
    #[shader(storage_buffer)] b: &[UVec4],
    #[shader(storage_buffer)] c: &[Shared<UVec4>],
) {
    let sums = Small::multiply(this, *sizes, (a, staged_a), (b, staged_b));
    Small::store(this, *sizes, &sums, staged_a, c);
}

impl<const SIDE: u32, const BLOCK: usize> Shape<SIDE, BLOCK> {
    /// The kernel is for subgroups with one invocation for each word of a matrix.
    pub const SUBGROUP_SIZE: u32 = SIDE * Self::WORDS;
    /// The size of a workgroup.
    pub const THREADS: u32 = ACROSS * ACROSS * Self::SUBGROUP_SIZE;
    /// The columns and rows of `c` that a workgroup computes. Every size must be a multiple of it.
    pub const TILE: u32 = ACROSS * BLOCK as u32 * SIDE;
    /// The words of workgroup memory that a strip of `a` and one of `b` take.
    pub const STAGED: [usize; 2] = [StripOfA::<SIDE, BLOCK>::SIZE, StripOfB::<SIDE, BLOCK>::SIZE];

    /// The words in a row of a cooperative matrix.
    const WORDS: u32 = SIDE / NUMBERS_IN_WORD;

    /// The column and the row of a subgroup's first matrix in the tile.
    fn corner(this: Invocation) -> UVec2 {
        uvec2(this.subgroup % ACROSS, this.subgroup / ACROSS) * BLOCK as u32
    }

    /// A subgroup's part of its workgroup's tile.
    fn multiply(
        this: Invocation,
        sizes: Sizes,
        (a, staged_a): (&[UVec4], &[Shared<UVec4>]),
        (b, staged_b): (&[UVec4], &[Shared<UVec4>]),
    ) -> Sums<SIDE, BLOCK> {
        let (first, corner) = (this.group.xy() * Self::TILE, Self::corner(this));
        let (stride_a, stride_b) = (sizes.depth / NUMBERS_IN_WORD, sizes.columns / NUMBERS_IN_WORD);
        let steps = sizes.depth / (ACROSS * SIDE);
        let fetch = |step: u32| {
            // The last steps fetch the last strips again, which spares the loop a branch.
            let k = step.min(steps - 1) * (ACROSS * SIDE);
            let start_a = first.y * stride_a + k / NUMBERS_IN_WORD;
            let start_b = k * stride_b + first.x / NUMBERS_IN_WORD;
            (
                StripOfA::<SIDE, BLOCK>::fetch(a, start_a, stride_a, this.thread),
                StripOfB::<SIDE, BLOCK>::fetch(b, start_b, stride_b, this.thread),
            )
        };
        let mut sums = [[CooperativeMatrix::ZERO; BLOCK]; BLOCK];
        let mut strips = fetch(0);
        strips.0.stage(staged_a, this.thread);
        strips.1.stage(staged_b, this.thread);
        strips = fetch(1);
        for step in 0..steps {
            workgroup_memory_barrier_with_group_sync();
            Factors::<SIDE, BLOCK>::load(staged_a, staged_b, corner, 0).add_to(&mut sums);
            // These wait in registers, so that the tensor cores have work while the strips are replaced.
            let second = Factors::<SIDE, BLOCK>::load(staged_a, staged_b, corner, 1);
            workgroup_memory_barrier_with_group_sync();
            strips.0.stage(staged_a, this.thread);
            strips.1.stage(staged_b, this.thread);
            strips = fetch(step + 2);
            second.add_to(&mut sums);
        }
        sums
    }

    /// Each row of matrices goes through workgroup memory, so that `c` is written in long runs of whole words.
    fn store(
        this: Invocation,
        sizes: Sizes,
        sums: &Sums<SIDE, BLOCK>,
        staged: &[Shared<UVec4>],
        c: &[Shared<UVec4>],
    ) {
        let (words, stride) = (BLOCK as u32 * Self::WORDS, sizes.columns / NUMBERS_IN_WORD);
        let padded = words | 1;
        let own = this.subgroup * SIDE * padded;
        let first = (this.group.xy() * (ACROSS * BLOCK as u32) + Self::corner(this))
            * uvec2(Self::WORDS, SIDE);
        workgroup_memory_barrier_with_group_sync();
        for (row, sums) in sums.iter().enumerate() {
            for (column, sum) in sums.iter().enumerate() {
                let start = own + column as u32 * Self::WORDS;
                sum.convert::<f16>().store_shared(&staged[start as usize..], ROW_MAJOR, padded);
            }
            subgroup_barrier();
            for turn in 0..BLOCK as u32 {
                let word = turn * Self::SUBGROUP_SIZE + this.lane;
                let (x, y) = (word % words, word / words);
                let place = first + uvec2(x, row as u32 * SIDE + y);
                c[(place.y * stride + place.x) as usize]
                    .set(staged[(own + y * padded + x) as usize].get());
            }
            subgroup_barrier();
        }
    }
}

/// One invocation's words of a strip, on their way to workgroup memory.
struct Strip<const SIDE: u32, const BLOCK: usize, const IS_TALL: bool>([UVec4; BLOCK]);

impl<const SIDE: u32, const BLOCK: usize, const IS_TALL: bool> Strip<SIDE, BLOCK, IS_TALL> {
    const ROWS: u32 = ACROSS * SIDE * if IS_TALL { BLOCK as u32 } else { 1 };
    /// The words in a row.
    const ROW: u32 = Shape::<SIDE, BLOCK>::THREADS * BLOCK as u32 / Self::ROWS;
    /// A word of padding puts the rows of a matrix into different banks of workgroup memory.
    const STRIDE: u32 = Self::ROW + 1;
    const SIZE: usize = (Self::ROWS * Self::STRIDE) as usize;
    /// The rows that one turn of the banks covers.
    const TURN: u32 = BANKS.div_ceil(Self::ROW);

    /// Where one of an invocation's words is, among rows that are `stride` apart. Neighbours get neighbouring words.
    fn place(thread: u32, word: usize, stride: u32) -> usize {
        // Rows that are stored together lie `ROW` apart, where the padding keeps them out of each other's banks.
        let nth = thread / Self::ROW;
        let row = nth / BANKS * BANKS + nth % Self::TURN * Self::ROW + nth % BANKS / Self::TURN;
        let row = row + word as u32 * (Self::ROWS / BLOCK as u32);
        (row * stride + thread % Self::ROW) as usize
    }

    fn fetch(source: &[UVec4], start: u32, stride: u32, thread: u32) -> Self {
        Self(from_fn(|word| source[start as usize + Self::place(thread, word, stride)]))
    }

    fn stage(&self, staged: &[Shared<UVec4>], thread: u32) {
        for (word, &value) in self.0.iter().enumerate() {
            staged[Self::place(thread, word, Self::STRIDE)].set(value);
        }
    }

    fn matrix<const USE: u32>(
        staged: &[Shared<UVec4>],
        row: u32,
        column: u32,
    ) -> CooperativeMatrix<f16, USE, SIDE, SIDE> {
        let start = row * SIDE * Self::STRIDE + column * Shape::<SIDE, BLOCK>::WORDS;
        CooperativeMatrix::load_shared(&staged[start as usize..], ROW_MAJOR, Self::STRIDE)
    }
}

/// A subgroup's matrices from one column of a strip of `a`, and from the same row of a strip of `b`.
struct Factors<const SIDE: u32, const BLOCK: usize> {
    left: [CooperativeMatrix<f16, MATRIX_A, SIDE, SIDE>; BLOCK],
    right: [CooperativeMatrix<f16, MATRIX_B, SIDE, SIDE>; BLOCK],
}

impl<const SIDE: u32, const BLOCK: usize> Factors<SIDE, BLOCK> {
    fn load(a: &[Shared<UVec4>], b: &[Shared<UVec4>], corner: UVec2, k: u32) -> Self {
        Self {
            right: from_fn(|column| {
                StripOfB::<SIDE, BLOCK>::matrix(b, k, corner.x + column as u32)
            }),
            left: from_fn(|row| StripOfA::<SIDE, BLOCK>::matrix(a, corner.y + row as u32, k)),
        }
    }

    fn add_to(&self, sums: &mut Sums<SIDE, BLOCK>) {
        for (sums, &left) in sums.iter_mut().zip(&self.left) {
            for (sum, &right) in sums.iter_mut().zip(&self.right) {
                *sum = mul_add(left, right, *sum);
            }
        }
    }
}

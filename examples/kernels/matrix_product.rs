//! The product of two square matrices of whole tiles. Each invocation keeps 8 × 8 sums in registers.

use shader::prelude::*;
use shader::runtime::{Buffer, Commands, ComputePipeline, Device, Result};

/// The invocations along each side of a workgroup.
pub const SIDE: usize = 16;
/// The rows and the columns of the product that a workgroup computes.
pub const TILE: usize = 128;
/// How far along the common dimension one step goes.
pub const DEPTH: usize = 16;

/// Computes one tile for each workgroup. The matrices are row-major, with `size` rows and columns.
#[shader(compute(threads(SIDE, SIDE)))]
pub fn tiled_product(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(local_invocation_id)] id: UVec3,
    #[shader(push_constant)] size: &u32,
    #[shader(workgroup)] a_tile: &[[Shared<Vec4>; DEPTH / 4]; TILE],
    #[shader(workgroup)] b_tile: &[[Shared<Vec4>; TILE / 4]; DEPTH],
    #[shader(storage_buffer)] a: &[Vec4],
    #[shader(storage_buffer)] b: &[Vec4],
    #[shader(storage_buffer)] product: &mut [Vec4],
) {
    let (x, y, width) = (id.x as usize, id.y as usize, *size as usize / 4);
    let (top, left) = (group.y as usize * TILE, group.x as usize * (TILE / 4));
    let steps = *size as usize / DEPTH;
    // Each invocation brings two vectors of each tile.
    let a_row = |half: usize| half * (TILE / 2) + y * 4 + x / 4;
    let fetch = |step: usize| {
        [0, 1].map(|half| {
            (
                a[(top + a_row(half)) * width + step * (DEPTH / 4) + x % 4],
                b[(step * DEPTH + y) * width + left + half * SIDE + x],
            )
        })
    };
    let mut sums = [[Vec4::ZERO; 2]; TILE / SIDE];
    let mut next = fetch(0);
    for step in 1..=steps {
        for (half, (from_a, from_b)) in next.into_iter().enumerate() {
            a_tile[a_row(half)][x % 4].set(from_a);
            b_tile[y][half * SIDE + x].set(from_b);
        }
        workgroup_memory_barrier_with_group_sync();
        // The next tiles are on their way while these are multiplied.
        if step < steps {
            next = fetch(step);
        }
        for k in 0..DEPTH {
            let (first, second) = (b_tile[k][x].get(), b_tile[k][SIDE + x].get());
            for (row, pair) in sums.iter_mut().enumerate() {
                let factor = a_tile[row * SIDE + y][k / 4].get()[k % 4];
                pair[0] += first * factor;
                pair[1] += second * factor;
            }
        }
        workgroup_memory_barrier_with_group_sync();
    }
    for (row, pair) in sums.iter().enumerate() {
        let start = (top + row * SIDE + y) * width + left + x;
        (product[start], product[start + SIDE]) = (pair[0], pair[1]);
    }
}

/// The pipeline.
pub struct MatrixProduct(ComputePipeline<tiled_product::Shader>);

impl MatrixProduct {
    /// Makes the pipeline.
    pub fn new(device: &Device) -> Result<Self> {
        device.compute_pipeline(tiled_product::Shader).map(Self)
    }

    /// Records `product = a × b`. `size` is a multiple of [`TILE`].
    pub fn record(
        &self,
        commands: &mut Commands,
        size: u32,
        [a, b]: [&Buffer<Vec4>; 2],
        product: &mut Buffer<Vec4>,
    ) -> Result<()> {
        let tiles = size / TILE as u32;
        commands.dispatch(
            &self.0,
            [tiles, tiles, 1],
            tiled_product::Bindings { size, a, b, product },
        )
    }
}

//! The product of two square matrices of whole tiles. Each invocation keeps 8 × 8 sums in registers.

use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

/// The invocations along each side of a workgroup.
const SIDE: usize = 16;
/// The rows and the columns of the product that a workgroup computes.
const TILE: usize = 128;
/// How far along the common dimension one step goes.
const DEPTH: usize = 16;

both_ways!(
    #[shader(compute(threads(SIDE, SIDE)))]
    pub fn tiled_product(
        #[shader(workgroup_id)] group: UVec3,
        #[shader(local_invocation_id)] id: UVec3,
        #[shader(push_constant)] size: &u32,
        #[shader(workgroup)] a_tile: &mut [[Vec4; DEPTH / 4]; TILE],
        #[shader(workgroup)] b_tile: &mut [[Vec4; TILE / 4]; DEPTH],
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
                a_tile[a_row(half)][x % 4] = from_a;
                b_tile[y][half * SIDE + x] = from_b;
            }
            workgroup_memory_barrier_with_group_sync();
            // The next tiles are on their way while these are multiplied.
            if step < steps {
                next = fetch(step);
            }
            for k in 0..DEPTH {
                let (first, second) = (b_tile[k][x], b_tile[k][SIDE + x]);
                for (row, pair) in sums.iter_mut().enumerate() {
                    let factor = a_tile[row * SIDE + y][k / 4][k % 4];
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
);

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let size: u32 = bench.choose(4096, 256);
    let (a, b) = (Data::fractions(size * size, 1), Data::fractions(size * size, 2));
    let product = bench.device.zeroed_buffer(a.count)?;
    let inputs = [a.upload(&bench.device)?, b.upload(&bench.device)?];
    let buffers = [(&inputs[0]).into(), (&inputs[1]).into(), (&product).into()];
    let (side, tiles) = (size as usize, size / TILE as u32);
    let dispatch = Dispatch::new(variants!(tiled_product), [tiles, tiles, 1], buffers);
    Ok(Contest {
        size: format!("{size} × {size}"),
        work: dispatch.push_constants(&size).into(),
        output: Output::Zeroed(product),
        expected: Box::new(move |index| {
            let term = |k| a.at(index / side * side + k) * b.at(k * side + index % side);
            (0..side).map(term).sum::<f32>().to_bits()
        }),
        agreement: Agreement::Floats(2e-3),
    })
}

//! The example's product of two matrices of `f32`.

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::example::matrix_product::{TILE, tiled_product};
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use crate::example::matrix_product::{DEPTH, SIDE, TILE};

    #[shader(compute(threads(SIDE, SIDE)), fast_math, unchecked)]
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
        super::tiled_product(group, id, size, a_tile, b_tile, a, b, product);
    }
}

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

//! The example's product of two matrices of `f16`, with cooperative matrices of 16 × 16.

#[path = "../../../examples/tensor_product/kernel.rs"]
#[allow(dead_code, reason = "it has a second shape")]
mod source;

use shader::half::f16;
use source::{Large, Sizes, large_product as tensor_product};

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use super::source::{Invocation, Large, Sizes, large_product};

    #[shader(compute(threads(Large::THREADS)), fast_math, unchecked)]
    #[shader(capabilities(CooperativeMatrixKHR, Float16, GroupNonUniform))]
    pub fn tensor_product(
        this: Invocation,
        #[shader(push_constant)] sizes: &Sizes,
        #[shader(workgroup)] staged_a: &[Shared<UVec4>; Large::STAGED[0]],
        #[shader(workgroup)] staged_b: &[Shared<UVec4>; Large::STAGED[1]],
        #[shader(storage_buffer)] a: &[UVec4],
        #[shader(storage_buffer)] b: &[UVec4],
        #[shader(storage_buffer)] c: &[Shared<UVec4>],
    ) {
        large_product(this, sizes, staged_a, staged_b, a, b, c);
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let support = bench.device.cooperative_matrices();
    if !support.lacks(&[tensor_product::ENTRY]).is_empty()
        || support.subgroup_size() != Some(Large::SUBGROUP_SIZE)
    {
        return Err(crate::contest::Unsuitable("cooperative matrices of 16 × 16").into());
    }
    let size: u32 = bench.choose(4096, 256);
    let halves = |seed| Data::fractions(size * size, seed).map(f16::from_f32);
    let (a, b) = (halves(1), halves(2));
    let product = bench.device.zeroed_buffer(a.count / 2)?;
    let inputs = [a.upload(&bench.device)?, b.upload(&bench.device)?];
    let buffers = [(&inputs[0]).into(), (&inputs[1]).into(), (&product).into()];
    let tiles = size / Large::TILE;
    let dispatch = Dispatch::new(variants!(tensor_product), [tiles, tiles, 1], buffers);
    let side = size as usize;
    let element = move |index: usize| {
        let term =
            |k| a.at(index / side * side + k).to_f32() * b.at(k * side + index % side).to_f32();
        f16::from_f32((0..side).map(term).sum())
    };
    Ok(Contest {
        size: format!("{size} × {size}"),
        work: dispatch.push_constants(&Sizes { columns: size, depth: size }).into(),
        output: Output::Zeroed(product),
        expected: Box::new(move |word| bytemuck::cast([element(2 * word), element(2 * word + 1)])),
        agreement: Agreement::Halves(0.07),
    })
}

//! The example's product of two matrices of `f16`, with cooperative matrices of 16 × 16.

#[path = "../../../examples/tensor_product/kernel.rs"]
#[allow(dead_code, reason = "it has a second shape")]
mod source;

use shader::half::f16;
use source::{Shape, Sizes, product_16 as tensor_product};

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use super::source::{STAGES, Shape, Sizes, product_16};

    #[shader(compute(threads(Shape::<16>::THREADS)), fast_math, unchecked)]
    #[shader(capabilities(CooperativeMatrixKHR, Float16, GroupNonUniform))]
    #[allow(clippy::too_many_arguments, reason = "each is a builtin or a resource")]
    pub fn tensor_product(
        #[shader(workgroup_id)] group: UVec3,
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(local_invocation_index)] thread: u32,
        #[shader(push_constant)] sizes: &Sizes,
        #[shader(workgroup)] staged_a: &mut [[UVec4; Shape::<16>::STAGED[0]]; STAGES],
        #[shader(workgroup)] staged_b: &mut [[UVec4; Shape::<16>::STAGED[1]]; STAGES],
        #[shader(storage_buffer)] a: &[UVec4],
        #[shader(storage_buffer)] b: &[UVec4],
        #[shader(storage_buffer)] c: &mut [UVec4],
    ) {
        product_16(group, subgroup, thread, sizes, staged_a, staged_b, a, b, c);
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let support = bench.device.cooperative_matrices();
    if !support.lacks(&[tensor_product::ENTRY]).is_empty()
        || support.subgroup_size() != Some(Shape::<16>::SUBGROUP_SIZE)
    {
        return Err(crate::contest::Unsuitable("cooperative matrices of 16 × 16").into());
    }
    let size: u32 = bench.choose(4096, 256);
    let halves = |seed| Data::fractions(size * size, seed).map(f16::from_f32);
    let (a, b) = (halves(1), halves(2));
    let product = bench.device.zeroed_buffer(a.count / 2)?;
    let inputs = [a.upload(&bench.device)?, b.upload(&bench.device)?];
    let buffers = [(&inputs[0]).into(), (&inputs[1]).into(), (&product).into()];
    let [columns, rows] = Shape::<16>::TILE.map(|length| size / length);
    let dispatch = Dispatch::new(variants!(tensor_product), [columns, rows, 1], buffers);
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

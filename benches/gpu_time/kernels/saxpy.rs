//! The example's `y = a * x + y`.

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::example::saxpy::{THREADS, wide_saxpy};
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use super::THREADS;

    #[shader(compute(threads(THREADS)), fast_math, unchecked)]
    pub fn wide_saxpy(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(push_constant)] a: &f32,
        #[shader(storage_buffer)] x: &[Vec4],
        #[shader(storage_buffer)] y: &mut [Vec4],
    ) {
        super::wide_saxpy(id, a, x, y);
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let (count, a) = (bench.choose(1 << 27, 1 << 12), 1.7_f32);
    let (x, y) = (Data::fractions(count, 1), Data::fractions(count, 2));
    let (input, start) = (x.upload(&bench.device)?, y.upload(&bench.device)?.cast()?);
    let buffer = bench.device.zeroed_buffer(count as usize)?;
    let groups = [count / 4 / THREADS, 1, 1];
    let dispatch =
        Dispatch::new(variants!(wide_saxpy), groups, [(&input).into(), (&buffer).into()]);
    Ok(Contest {
        size: format!("{count} floats"),
        work: dispatch.push_constants(&a).into(),
        output: Output::Updated { buffer, start },
        expected: Box::new(move |index| (a * x.at(index) + y.at(index)).to_bits()),
        agreement: Agreement::Floats(1e-6),
    })
}

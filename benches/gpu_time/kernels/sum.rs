//! The example's sum.

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch, Work};
use crate::data::Data;
use crate::example::sum::sum;
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use crate::example::workgroup::{Member, Parts, THREADS};

    #[shader(
        compute(threads(THREADS)),
        capabilities(GroupNonUniformArithmetic),
        fast_math,
        unchecked
    )]
    pub fn sum(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(num_workgroups)] groups: UVec3,
        #[shader(workgroup)] parts: &Parts<f32>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] shares: &mut [f32],
    ) {
        super::sum(member, group, groups, parts, values, shares);
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let (count, groups) = bench.choose((1 << 27, 4096), (20_000, 8));
    let data = Data::whole_numbers(count, 1);
    let values = data.upload(&bench.device)?;
    let shares = bench.device.zeroed_buffer::<f32>(groups as usize)?;
    let total = bench.device.zeroed_buffer(1)?;
    Ok(Contest {
        size: format!("{count} floats"),
        work: Work::Dispatches(vec![
            Dispatch::new(variants!(sum), [groups, 1, 1], [(&values).into(), (&shares).into()]),
            Dispatch::new(variants!(sum), [1; 3], [(&shares).into(), (&total).into()]),
        ]),
        output: Output::Zeroed(total),
        expected: Box::new(move |_| data.running_sums()(data.count).to_bits()),
        agreement: Agreement::Floats(0.0),
    })
}

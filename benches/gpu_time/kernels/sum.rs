//! The sum of many floats: each workgroup adds up its share, and then one adds up the shares.

use shader::prelude::*;

use super::workgroup::{Member, Parts, THREADS};
use crate::Result;
use crate::contest::{Bench, Contest, Dispatch, Work};
use crate::data::Data;
use crate::output::{Agreement, Output};

both_ways!(
    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn sum(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(num_workgroups)] groups: UVec3,
        #[shader(workgroup)] parts: &mut Parts<f32>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] shares: &mut [f32],
    ) {
        let first = group.x as usize * THREADS + member.index();
        let indices = (first..values.len()).step_by(groups.x as usize * THREADS);
        let own: Vec4 = indices.map(|index| values[index]).sum();
        member.store_total(own.element_sum(), parts, &mut shares[group.x as usize]);
    }
);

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

//! The sum of many floats: each workgroup adds up its share, and then one adds up the shares.

use shader::prelude::*;
use shader::runtime::{Buffer, Commands, ComputePipeline, Device, Result};

use super::workgroup::{Member, Parts, THREADS};

/// Enough workgroups to keep a large GPU busy.
const SHARES: usize = 4096;

/// Adds up one share for each workgroup.
#[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
pub fn sum(
    member: Member,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(num_workgroups)] groups: UVec3,
    #[shader(workgroup)] parts: &Parts<f32>,
    #[shader(storage_buffer)] values: &[Vec4],
    #[shader(storage_buffer)] shares: &mut [f32],
) {
    let first = group.x as usize * THREADS + member.index();
    let indices = (first..values.len()).step_by(groups.x as usize * THREADS);
    let own: Vec4 = indices.map(|index| values[index]).sum();
    member.store_total(own.element_sum(), parts, &mut shares[group.x as usize]);
}

/// The pipeline, and the buffer between its two runs.
pub struct Sum {
    pipeline: ComputePipeline<sum::Shader>,
    shares: Buffer<Vec4>,
}

impl Sum {
    /// Prepares for sums of about so many vectors.
    pub fn new(device: &Device, length: usize) -> Result<Self> {
        let shares = device.zeroed_buffer(length.div_ceil(THREADS).clamp(4, SHARES) / 4)?;
        Ok(Self { pipeline: device.compute_pipeline(sum::Shader)?, shares })
    }

    /// Records the sum of `values`, which goes into the first element of `total`.
    pub fn record(
        &self,
        commands: &mut Commands,
        values: &Buffer<Vec4>,
        total: &mut Buffer<f32>,
    ) -> Result<()> {
        let shares = &mut self.shares.clone().cast::<f32>()?;
        let groups = [shares.len() as u32, 1, 1];
        commands.dispatch(&self.pipeline, groups, sum::Bindings { values, shares })?;
        commands.dispatch(
            &self.pipeline,
            [1; 3],
            sum::Bindings { values: &self.shares, shares: total },
        )
    }
}

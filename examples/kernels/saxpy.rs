//! `y = a * x + y`, four floats at a time.

use shader::prelude::*;
use shader::runtime::{Buffer, Commands, ComputePipeline, Device, Result};

/// The size of a workgroup.
pub const THREADS: u32 = 256;

/// Updates one vector.
#[shader(compute(threads(THREADS)))]
pub fn wide_saxpy(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] a: &f32,
    #[shader(storage_buffer)] x: &[Vec4],
    #[shader(storage_buffer)] y: &mut [Vec4],
) {
    let index = id.x as usize;
    if index < y.len() {
        y[index] += *a * x[index];
    }
}

/// The pipeline.
pub struct Saxpy(ComputePipeline<wide_saxpy::Shader>);

impl Saxpy {
    /// Makes the pipeline.
    pub fn new(device: &Device) -> Result<Self> {
        device.compute_pipeline(wide_saxpy::Shader).map(Self)
    }

    /// Records the update of all of `y`.
    pub fn record(
        &self,
        commands: &mut Commands,
        a: f32,
        x: &Buffer<Vec4>,
        y: &mut Buffer<Vec4>,
    ) -> Result<()> {
        let groups = self.0.groups_for([y.len() as u32, 1, 1]);
        commands.dispatch(&self.0, groups, wide_saxpy::Bindings { a, x, y })
    }
}

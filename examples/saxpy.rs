//! Computes `y = a * x + y` on the GPU, and checks it against the same function on the CPU.

use shader::prelude::*;
use shader::runtime::{Device, Result};

#[shader(compute(threads(64)))]
fn saxpy(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] a: &f32,
    #[shader(storage_buffer)] x: &[f32],
    #[shader(storage_buffer)] y: &mut [f32],
) {
    let index = id.x as usize;
    if index < y.len() {
        y[index] += *a * x[index];
    }
}

const LENGTH: u32 = 100_000;

fn main() -> Result<()> {
    let x: Vec<f32> = (0..LENGTH).map(|index| index as f32).collect();
    let mut y = vec![0.5; x.len()];

    let device = Device::new()?;
    let (gpu_x, mut gpu_y) = (device.buffer(&x)?, device.buffer(&y)?);
    let pipeline = device.compute_pipeline(saxpy::Shader)?;
    let groups = pipeline.groups_for([LENGTH, 1, 1]);
    pipeline.dispatch(groups, saxpy::Bindings { a: 3.0, x: &gpu_x, y: &mut gpu_y })?;

    // The entry point is still an ordinary function, which the CPU can call for each invocation.
    shader::cpu::dispatch(saxpy, groups, saxpy::Bindings { a: 3.0, x: &x, y: &mut y });
    assert!(gpu_y.read()? == y, "the GPU and the CPU disagree");
    println!("{}: all {LENGTH} results equal those of the CPU", device.name());
    Ok(())
}

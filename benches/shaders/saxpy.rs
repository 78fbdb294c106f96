//! `y = a * x + y`, with bounds protection on.

use shader::prelude::*;

#[shader(compute(threads(256)))]
pub fn saxpy(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] a: &f32,
    #[shader(storage_buffer)] x: &[f32],
    #[shader(storage_buffer)] y: &mut [f32],
) {
    let index = id.x as usize;
    if index < y.len() {
        y[index] += a * x[index];
    }
}

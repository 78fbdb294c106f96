//! A convolution that skips negative samples, as a chain of iterator adapters.

use shader::prelude::*;

#[shader(compute(threads(256)))]
pub fn iterators(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(storage_buffer)] signal: &[f32],
    #[shader(storage_buffer)] weights: &[f32],
    #[shader(storage_buffer)] filtered: &mut [f32],
) {
    let start = id.x as usize;
    if start < filtered.len() {
        let pairs = signal[start..].iter().zip(weights).filter(|(sample, _)| **sample > 0.0);
        filtered[start] = pairs.map(|(sample, weight)| sample * weight).sum();
    }
}

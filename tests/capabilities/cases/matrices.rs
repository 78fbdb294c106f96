//! Cooperative matrices, in the shape of most GPUs and in lavapipe's.

use shader::cooperative_matrix::{CooperativeMatrix, MATRIX_ACCUMULATOR, ROW_MAJOR};
use shader::prelude::*;

#[shader(compute(threads(64)), capabilities(CooperativeMatrixKHR), target = "vulkan1.2")]
fn cleared_tile(#[shader(storage_buffer)] tile: &mut [f32]) {
    CooperativeMatrix::<f32, MATRIX_ACCUMULATOR, 16, 16>::ZERO.store(tile, ROW_MAJOR, 16);
}

#[shader(compute(threads(64)), capabilities(CooperativeMatrixKHR), target = "vulkan1.2")]
fn cleared_small_tile(#[shader(storage_buffer)] tile: &mut [f32]) {
    CooperativeMatrix::<f32, MATRIX_ACCUMULATOR, 8, 8>::ZERO.store(tile, ROW_MAJOR, 8);
}

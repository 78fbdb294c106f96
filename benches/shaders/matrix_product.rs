//! The product of two square matrices without tiling, with bounds protection on.

use shader::prelude::*;

#[shader(compute(threads(16, 16)))]
pub fn matrix_product(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] size: &u32,
    #[shader(storage_buffer)] a: &[f32],
    #[shader(storage_buffer)] b: &[f32],
    #[shader(storage_buffer)] product: &mut [f32],
) {
    let (size, row, column) = (*size as usize, id.y as usize, id.x as usize);
    if row < size && column < size {
        let mut sum = 0.0;
        for k in 0..size {
            sum += a[row * size + k] * b[k * size + column];
        }
        product[row * size + column] = sum;
    }
}

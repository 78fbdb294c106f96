//! Has `shader` only through a library that re-exports it.

use old::prelude::*;

#[shader(compute(threads(1)))]
pub fn through_reexport(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = uvec2(1, 2).element_sum() + old::gen(0);
    out[1] = 5_i32.try_into().unwrap_or(0);
}

#[shader(fragment)]
pub fn with_an_image(texture: &Image!(2D, type=f32, sampled), sampler: &Sampler, uv: Vec2) -> Vec4 {
    texture.sample(*sampler, uv)
}

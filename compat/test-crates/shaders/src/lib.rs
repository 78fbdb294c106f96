#![no_std]
#![deny(warnings)]

#[cfg(target_arch = "spirv")]
mod gpu;

use glam::{UVec3, Vec4};
use shared::Ripple;
use spirv_std::image::StorageImage2d;
use spirv_std::macros::gpu_only;
use spirv_std::spirv;

#[gpu_only]
fn side(area: f32) -> f32 {
    gpu::side(area)
}

#[spirv(compute(threads(1)))]
pub fn targets(
    #[cfg_attr(target_arch = "spirv", spirv(storage_buffer, descriptor_set = 0, binding = 0))]
    out: &mut [f32],
) {
    #[cfg(target_arch = "spirv")]
    {
        out[0] = 1.0;
    }
    #[cfg(not(target_arch = "spirv"))]
    {
        out[0] = 2.0;
    }
    out[1] = side(out[1]);
    out[2] = out[2].ripple() + shared::target() as f32;
}

pub mod paint {
    pub const STEP: f32 = 0.5;
}

#[spirv(compute(threads(2, 2)))]
pub fn paint(
    #[spirv(global_invocation_id)] id: UVec3,
    #[spirv(descriptor_set = 0, binding = 0)] canvas: &StorageImage2d,
) {
    let level = (id.x + 2 * id.y) as f32 * paint::STEP;
    unsafe { canvas.write(id.truncate(), Vec4::splat(level)) };
}

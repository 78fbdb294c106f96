//! One pixel of the picture, and the entry point that runs it for all of them.

use shader::prelude::*;

use crate::camera::Camera;
use crate::light::Sun;

/// All that a picture depends on.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Frame {
    pub size: UVec2,
    /// Each pixel is the average of this many rays along each axis.
    pub rays: u32,
    pub camera: Camera,
    pub sun: Sun,
}

impl Frame {
    /// The color of a pixel, with red in the lowest byte.
    pub fn pixel(&self, pixel: UVec2) -> u32 {
        let size = self.size.as_vec2();
        let mut sum = Vec3::ZERO;
        for ray in 0..self.rays * self.rays {
            let within =
                (uvec2(ray % self.rays, ray / self.rays).as_vec2() + 0.5) / self.rays as f32;
            let point = (2.0 * (pixel.as_vec2() + within) - size) / size.y;
            sum += expose(self.sun.trace(self.camera.ray(vec2(point.x, -point.y))));
        }
        let bytes = (sum / (self.rays * self.rays) as f32 * 255.0 + 0.5).as_uvec3();
        bytes.x | bytes.y << 8 | bytes.z << 16 | 255 << 24
    }
}

/// From light to what a screen shows, between 0 and 1.
fn expose(light: Vec3) -> Vec3 {
    (1.0 - (-1.3 * light.max(Vec3::ZERO)).exp()).powf(1.0 / 1.7)
}

#[shader(compute(threads(8, 8)))]
pub fn render(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] frame: &Frame,
    #[shader(storage_buffer)] pixels: &mut [u32],
) {
    if id.x < frame.size.x && id.y < frame.size.y {
        pixels[(id.y * frame.size.x + id.x) as usize] = frame.pixel(id.xy());
    }
}

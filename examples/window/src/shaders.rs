//! Rings that travel outwards from the middle of the window.

use shader::prelude::*;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Frame {
    pub size: Vec2,
    pub seconds: f32,
}

/// One triangle that covers the window.
#[shader(vertex)]
pub fn cover(#[shader(vertex_index)] vertex: u32, #[shader(position)] clip: &mut Vec4) {
    *clip = (uvec2(vertex % 2, vertex / 2).as_vec2() * 4.0 - 1.0).extend(0.0).extend(1.0);
}

#[shader(fragment)]
pub fn rings(#[shader(frag_coord)] pixel: Vec4, #[shader(push_constant)] frame: &Frame) -> Vec4 {
    let point = (2.0 * pixel.xy() - frame.size) / frame.size.y;
    let wave = 0.5 + 0.5 * (12.0 * point.length() - 2.0 * frame.seconds).sin();
    vec3(0.05, 0.1, 0.25).lerp(vec3(1.0, 0.6 + 0.3 * point.y, 0.3), wave * wave).extend(1.0)
}

//! The small scene that the tests of drawing share.

use shader::prelude::*;
use shader::runtime::format::Rgba32f;
use shader::runtime::shape::D2;
use shader::runtime::{Device, Texture};

/// A corner of a clockwise triangle that covers the whole target.
pub fn corner(index: u32) -> Vec4 {
    vec4((index % 2) as f32 * 4.0 - 1.0, (index / 2) as f32 * 4.0 - 1.0, 0.5, 1.0)
}

#[shader(vertex)]
pub fn cover(#[shader(vertex_index)] index: u32, #[shader(position)] position: &mut Vec4) {
    *position = corner(index);
}

/// A black target that is one texel high.
pub fn row(device: &Device, width: u32) -> Texture<D2, Rgba32f> {
    device.texture([width, 1]).unwrap()
}

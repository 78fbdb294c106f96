//! What the tests that draw share.

use shader::prelude::*;
use shader::runtime::format::Rgba32f;
use shader::runtime::shape::D2;
use shader::runtime::{Device, Texture};

/// The pixels of a [`row`].
pub const WIDTH: u32 = 4;

/// The place of a point that is `x` pixels along a [`row`], at its top (0) or its bottom (1).
pub fn at(x: f32, y: f32) -> Vec4 {
    vec4(x / WIDTH as f32 * 2.0 - 1.0, y * 2.0 - 1.0, 0.5, 1.0)
}

/// A corner of a triangle that covers one pixel of a [`row`] and no other.
pub fn around(pixel: u32, corner: u32) -> Vec4 {
    at(pixel as f32 + [0.1, 0.9, 0.5][corner as usize], [0.0, 0.0, 1.0][corner as usize])
}

/// A black target that is one pixel high.
pub fn row(device: &Device) -> Texture<D2, Rgba32f> {
    device.texture([WIDTH, 1]).unwrap()
}

#[shader(fragment)]
pub fn show(color: Vec4) -> Vec4 {
    color
}

/// Asserts that something failed, with a message that has these words.
#[track_caller]
pub fn refused<T>(result: shader::runtime::Result<T>, words: &str) {
    let message = result.err().expect("this must be refused").to_string();
    assert!(message.contains(words), "{message}");
}

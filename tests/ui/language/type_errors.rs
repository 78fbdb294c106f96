//! A shader that rustc refuses is refused here too, at the same place.

use shader::prelude::*;

#[shader(fragment)]
fn mismatch(uv: Vec2) -> Vec4 {
    uv
}

#[shader(fragment)]
fn missing_field(uv: Vec2) -> f32 {
    uv.z
}

#[shader(fragment)]
fn missing_function(uv: Vec2) -> f32 {
    length(uv)
}

#[shader(fragment)]
fn mixed_operands(x: f32) -> f32 {
    x * 2
}

fn main() {}

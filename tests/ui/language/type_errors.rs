//! A mistake that rustc finds reads as rustc's own, wherever it is, and the host's code adds nothing.

use shader::prelude::*;

#[path = "elsewhere/mistyped.rs"]
mod mistyped;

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
fn missing_method(x: f32) -> f32 {
    x.squareroot()
}

fn halve(x: f32) -> f32 {
    x.max(0.0, 1.0) / 2.0
}

#[shader(fragment)]
fn in_a_helper(x: f32) -> f32 {
    halve(x)
}

#[shader(compute(threads(64)))]
fn in_another_file(#[shader(storage_buffer)] data: &mut [f32]) {
    data[0] = mistyped::brightness(3);
}

const WORDS: &[u32] = in_another_file::SPIRV;
const WIDTH: u32 = in_another_file::INTERFACE.workgroup_size.unwrap()[0];

fn main() {
    let _ = (WORDS, WIDTH, in_another_file::Shader);
}

//! Where a procedural macro changes what the front end read from disk, rustc's assertions catch it.

use shader::prelude::*;

#[derive(Clone, Copy)]
#[test_generator::aligned]
#[repr(C)]
struct Realigned {
    _scale: f32,
}

#[shader(compute(threads(1)))]
fn other_layout(#[shader(storage_buffer)] _data: &Realigned) {}

#[test_generator::nested]
mod moved {
    #[shader::shader(fragment)]
    fn other_module() {}
}

fn main() {}

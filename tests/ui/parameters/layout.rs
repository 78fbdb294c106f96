use shader::prelude::*;

#[repr(C)]
struct Light {
    color: Vec3,
    enabled: bool,
}

#[repr(C)]
struct Scene {
    lights: [Light; 2],
}

#[repr(C)]
struct Range {
    start: u32,
    length: usize,
}

struct Reorderable {
    weight: f32,
    position: Vec4,
}

#[repr(C, packed)]
struct Packed {
    tag: u16,
    value: u32,
}

#[repr(C)]
struct Maybe {
    value: Option<u32>,
}

#[shader(compute(threads(1)))]
fn boolean(#[shader(uniform)] _scene: &Scene) {}

#[shader(compute(threads(1)))]
fn pointer_sized(#[shader(storage_buffer)] _ranges: &[Range]) {}

#[shader(compute(threads(1)))]
fn without_repr(#[shader(push_constant)] _data: &Reorderable) {}

#[shader(compute(threads(1)))]
fn tuple(#[shader(storage_buffer)] _pairs: &[(u32, f32)]) {}

#[shader(compute(threads(1)), capabilities(auto))]
fn packed(#[shader(storage_buffer)] _data: &Packed) {}

#[shader(compute(threads(1)))]
fn optional(#[shader(storage_buffer)] _data: &Maybe) {}

#[shader(compute(threads(1)))]
fn empty_elements(#[shader(storage_buffer)] _units: &[()]) {}

fn main() {}

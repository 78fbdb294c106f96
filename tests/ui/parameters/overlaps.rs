use shader::prelude::*;

#[shader(vertex)]
fn location_inside_an_array(_frame: &mut [Vec4; 3], #[shader(location = 2)] _fade: &mut f32) {}

#[shader(vertex)]
fn location_inside_a_matrix(#[shader(location = 3)] _weight: f32, #[shader(location = 0)] _model: Mat4) {}

#[shader(vertex)]
fn builtin_twice(#[shader(position)] _first: &mut Vec4, #[shader(position)] _second: &mut Vec4) {}

#[shader(compute(threads(1)))]
fn binding_twice(
    #[shader(storage_buffer, binding = 1)] _first: &[u32],
    #[shader(uniform, binding = 1)] _second: &Vec4,
) {
}

#[shader(compute(threads(1)))]
fn two_push_constants(#[shader(push_constant)] _first: &u32, #[shader(push_constant)] _second: &u32) {}

#[shader(compute(threads(1)))]
fn misaligned_push_constant(#[shader(push_constant, offset = 2)] _scale: &f32) {}

#[shader(compute(threads(1)))]
fn constant_id_twice(#[shader(spec_constant(id = 4))] _first: u32, #[shader(spec_constant(id = 4))] _second: f32) {}

#[shader(fragment)]
fn third_blend_source(#[shader(location = 0, index = 2)] _color: &mut Vec4) {}

#[shader(compute(threads(1)))]
fn reserved_constant_id(#[shader(spec_constant(id = 0xf000))] _count: u32) {}

fn main() {}

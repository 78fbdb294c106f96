use shader::prelude::*;

#[shader(compute(threads(1)))]
fn builtin_of_the_wrong_type(#[shader(global_invocation_id)] _id: u32) {}

#[shader(vertex)]
fn position_of_the_wrong_type(#[shader(position)] _position: &mut Vec3) {}

#[shader(fragment)]
fn boolean_input(_lit: bool) {}

#[shader(fragment, capabilities(auto))]
fn byte_input(_level: u8) {}

#[shader(fragment, capabilities(auto))]
fn double_output(_color: &mut f64) {}

#[shader(fragment)]
fn optional_input(_uv: Option<Vec2>) {}

#[shader(fragment)]
fn vector_constant(#[shader(spec_constant(id = 0))] _size: Vec2) {}

#[shader(compute(threads(1)))]
fn uniform_slice(#[shader(uniform)] _weights: &[Vec4]) {}

#[shader(compute(threads(1)))]
fn push_constant_slice(#[shader(push_constant)] _weights: &[Vec4]) {}

#[shader(compute(threads(1)))]
fn workgroup_slice(#[shader(workgroup)] _tile: &mut [u32]) {}

#[shader]
struct Bundle {
    #[shader(uniform)]
    tint: Vec4,
}

#[shader(fragment)]
fn buffer_in_a_bundle(_bundle: Bundle) {}

fn main() {}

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

#[shader(compute(threads(1)))]
fn descriptor_arrays(
    #[shader(storage_buffer)] _numbers: &RuntimeArray<u32>,
    #[shader(storage_buffer)] _buffers: &[TypedBuffer<u32>],
) {
}

#[shader(fragment)]
fn attachments(
    _unnumbered: &Image!(subpass, type=f32, sampled=false),
    #[shader(input_attachment_index = 0)] _sampled: &Image2d,
) {
}

#[repr(C)]
struct Material {
    _albedo: Image2d,
}

#[shader(fragment)]
fn contents(
    #[shader(storage_buffer)] _nothing: &(),
    #[shader(storage_buffer)] _material: &Material,
    #[shader(storage_buffer)] _huge: &[Vec4; 1 << 29],
) {
}

#[shader(fragment)]
fn numbers(#[shader(uniform, binding = -1)] _tint: &Vec4, #[shader(location = 1024)] _uv: Vec2) {}

fn main() {}

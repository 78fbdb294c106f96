use shader::prelude::*;

#[shader(fragment)]
fn names(
    #[shader(gl_FragCoord)] _glsl_name: Vec4,
    #[shader(storage_bufer)] _misspelt: &[u32],
    #[shader(colour)] _unknown: Vec4,
    #[shader(uniform, set = 1)] _glsl_set: &Vec4,
    #[shader(vertex_id)] _not_in_vulkan: u32,
    _correct: &mut Vec4,
) {
}

#[shader(fragment)]
fn classes(
    #[shader(input)] _input: Vec4,
    #[spirv(output)] _output: &mut Vec4,
    #[shader(private)] _private: &mut u32,
    #[shader(function)] _function: &mut u32,
    #[shader(generic)] _generic: &mut u32,
    #[shader(uniform_constant)] _sampler: &Sampler,
) {
}

#[shader(fragment)]
fn forms(
    #[shader(uniform, binding)] _no_value: &Vec4,
    #[shader(flat = true)] _value_on_a_flag: u32,
    #[shader(spec_constant(default = 1))] _no_id: u32,
    #[shader(spec_constant(id = 1, value = 1))] _unknown_part: u32,
    #[shader = "flat"] _no_parentheses: u32,
) {
}

#[shader(fragment)]
fn conflicts(
    #[shader(uniform, storage_buffer)] _two_classes: &Vec4,
    #[shader(flat, noperspective)] _two_interpolations: f32,
    #[shader(location = 0)]
    #[shader(location = 1)]
    _two_locations: f32,
    #[shader(frag_coord, location = 0)] _builtin_with_location: Vec4,
    #[shader(push_constant, binding = 0)] _push_constant_with_binding: &Vec4,
    #[shader(uniform, flat)] _interpolated_buffer: &Vec4,
    #[shader(uniform, offset = 16)] _buffer_with_offset: &Vec4,
) {
}

fn main() {}

use shader::prelude::*;

#[shader(vertex)]
fn workgroup_memory_in_a_vertex_shader(#[shader(workgroup)] _tile: &mut [u32; 4]) {}

#[shader(vertex)]
fn builtin_of_another_stage(#[shader(frag_coord)] _pixel: Vec4) {}

#[shader(fragment)]
fn position_in_a_fragment_shader(#[shader(position)] _position: Vec4) {}

#[shader(vertex)]
fn output_by_value(#[shader(position)] _position: Vec4) {}

#[shader(vertex)]
fn input_by_mutable_reference(#[shader(vertex_index)] _index: &mut u32) {}

#[shader(vertex)]
fn flat_vertex_input(#[shader(flat)] _cell: u32) {}

#[shader(vertex)]
fn blend_source_in_a_vertex_shader(#[shader(index = 1)] _color: &mut Vec4) {}

#[shader(fragment)]
fn invariant_input(#[shader(invariant)] _uv: Vec2) {}

#[shader(compute(threads(1)))]
fn input_of_a_compute_shader(_count: u32) {}

#[shader(compute(threads(1)))]
fn result_of_a_compute_shader() -> u32 {
    0
}

#[shader(compute(threads(0)))]
fn empty_workgroup() {}

#[shader(compute(threads(1)))]
fn attachment_outside_a_fragment(
    #[shader(input_attachment_index = 0)] _color: &Image!(subpass, type=f32, sampled=false),
) {
}

fn main() {}

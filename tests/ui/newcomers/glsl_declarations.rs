//! Declarations as someone who knows GLSL or WGSL would write them.

use shader::prelude::*;

#[shader(fragment)]
fn layout_inside(#[shader(layout(location = 0))] _uv: Vec2) {}

#[shader(fragment)]
fn layout_attribute(#[layout(location = 0)] _uv: Vec2) {}

#[shader(fragment)]
fn bare_attributes(#[location(1)] _uv: Vec2, #[builtin(position)] _at: Vec4, #[uniform] _tint: &Vec4) {}

#[shader(fragment)]
fn direction_in(#[shader(in, location = 0)] _uv: Vec2) {}

#[shader(fragment)]
fn direction_out(#[shader(out)] _color: &mut Vec4, #[shader(inout)] _depth: &mut f32) {}

#[shader(fragment)]
fn set_and_layout(#[shader(std140, uniform, set = 0, binding = 0)] _tint: &Vec4) {}

#[shader(compute(threads(64)))]
fn memory_qualifiers(#[shader(readonly, buffer)] _from: &[f32], #[shader(storage_buffer, coherent)] _to: &mut [f32]) {}

#[shader(fragment)]
fn precision(#[shader(highp)] _uv: Vec2, #[shader(constant_id = 3)] _steps: u32) {}

#[shader(fragment)]
fn builtin_names(#[shader(gl_FragCoord)] _at: Vec4, #[shader(builtin(front_facing))] _front: bool) {}

#[shader(compute(local_size_x = 8, local_size_y = 8))]
fn local_size() {}

#[shader(compute, workgroup_size(64))]
fn workgroup_size() {}

#[shader(compute)]
fn no_size() {}

#[shader(pixel)]
fn stage_name() {}

#[shader(frag)]
fn file_extension() {}

#[shader(fragment)]
fn uniform_by_value(#[shader(uniform)] _tint: Vec4) {}

#[shader(fragment)]
fn uniform_written(#[shader(uniform)] _tint: &mut Vec4) {}

#[shader(fragment)]
fn image_by_value(_image: SampledImage<Image2d>) {}

#[shader(compute(threads(64)))]
fn buffer_without_a_class(_data: &mut [f32], _count: u32) {}

#[shader(compute(threads(64)))]
fn scalar_id(#[shader(global_invocation_id)] _id: u32) {}

// This is no mistake: an integer is always flat.
#[shader(fragment)]
fn integer_without_flat(_material: u32) {}

#[shader(fragment)]
fn interpolation(#[shader(smooth)] _uv: Vec2, #[shader(interpolate(flat))] _cell: u32) {}

#[shader(vertex)]
fn opengl_builtin(#[shader(instance_id)] _instance: u32) {}

#[shader(compute(threads(64)))]
fn shared_by_value(#[shader(workgroup)] _tile: [f32; 64]) {}

#[shader(vertex)]
fn no_position(position: Vec3) -> Vec4 {
    position.extend(1.0)
}

fn main() {}

//! Inputs and outputs that have locations.

use std::mem::MaybeUninit;

use shader::interface::Varying;
use shader::prelude::*;
use shader::runtime::format::{R32ui, Rgba32f};
use shader::runtime::shape::{D2, D2Multisampled};
use shader::runtime::{Blend, DrawState, Geometry, Targets, TextureOptions, vertex_fields};

use crate::scene::{corner, cover, row};
use crate::support::{assert_all_close, disassemble, validate};

fn locations(varyings: &[Varying]) -> Vec<(&str, u32)> {
    varyings.iter().map(|varying| (varying.name, varying.location)).collect()
}

#[shader(vertex)]
fn wide(
    model: Mat4,
    weight: f32,
    #[shader(position)] position: &mut Vec4,
    frame: &mut [Vec4; 3],
    fade: &mut f32,
) {
    *position = model.w_axis;
    *frame = [model.x_axis, model.y_axis, model.z_axis];
    *fade = weight;
}

#[shader(fragment)]
fn wide_sum(frame: [Vec4; 3], fade: f32, color: &mut Vec4) {
    *color = frame[0] + frame[1] * 10.0 + frame[2] * 100.0 + fade;
}

#[test]
fn wide_values_take_several_locations() {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Vertex {
        model: Mat4,
        weight: f32,
    }
    vertex_fields!(Vertex { model, weight });

    assert_eq!(locations(wide::INTERFACE.inputs)[3..], [("model[3]", 3), ("weight", 4)]);
    assert_eq!(locations(wide::INTERFACE.outputs)[2..], [("frame[2]", 2), ("fade", 3)]);
    let gpu = gpu!(wide, wide_sum);
    let vertex = |index| Vertex {
        model: Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::Z, corner(index)),
        weight: 0.5,
    };
    let (vertices, mut target) = (gpu.buffer(&[0, 1, 2].map(vertex)).unwrap(), row(&gpu, 1));
    let pipeline = gpu.graphics_pipeline(wide::Shader, wide_sum::Shader).unwrap();
    pipeline
        .draw(&mut target, &Geometry::new(&vertices), (wide::Bindings {}, wide_sum::Bindings {}))
        .unwrap();
    assert_all_close(&target.read().unwrap(), &[[1.5, 10.5, 100.5, 0.5]], 1e-5);
}

const LATE: u32 = 3;

#[shader(vertex, capabilities(Float64))]
fn numbered(
    _unused: Vec2,
    #[spirv(location = LATE + 2)] _given: f32,
    _doubles: DVec3,
    _after: (Vec2, u32),
    #[cfg(not(test))] _removed: Vec4,
    #[cfg_attr(test, shader(location = 1))] _early: Mat2,
) {
}

#[test]
fn numbering_goes_on_after_a_given_location() {
    validate(&numbered::ENTRY);
    let numbers: Vec<_> = numbered::INTERFACE.inputs.iter().map(|input| input.location).collect();
    assert_eq!(numbers, [0, 5, 6, 8, 9, 1, 2]);
}

#[shader]
#[derive(Clone, Copy)]
struct Surface {
    #[shader(position, invariant)]
    position: Vec4,
    #[shader(point_size)]
    size: f32,
    cell: u32,
    #[spirv(flat)]
    first: f32,
    material: Material,
}

#[derive(Clone, Copy)]
struct Material {
    tint: Vec2,
    layers: [IVec2; 2],
}

#[shader]
struct Indices {
    #[shader(vertex_index)]
    vertex: u32,
}

#[shader(vertex)]
fn bundled(Indices { vertex }: Indices) -> Surface {
    let material = Material { tint: vec2(0.25, 0.75), layers: [ivec2(1, 2), ivec2(3, -4)] };
    Surface { position: corner(vertex), size: 1.0, cell: 7, first: vertex as f32 + 20.0, material }
}

#[shader(fragment)]
fn unbundled(surface: Surface) -> (Vec4, u32) {
    let Material { tint, layers } = surface.material;
    (
        vec4(surface.position.x + surface.size, surface.first, tint.y, layers[1].y as f32),
        surface.cell,
    )
}

#[test]
fn a_vertex_result_is_the_fragment_argument() {
    let gpu = gpu!(bundled, unbundled);
    let (mut colors, mut cells) = (row(&gpu, 2), gpu.texture::<D2, R32ui>([2, 1]).unwrap());
    let targets = Targets::default().color(&mut colors).color(&mut cells);
    let pipeline = gpu.graphics_pipeline(bundled::Shader, unbundled::Shader).unwrap();
    pipeline
        .draw(targets, &Geometry::generated(3), (bundled::Bindings {}, unbundled::Bindings {}))
        .unwrap();
    assert_all_close(
        &colors.read().unwrap(),
        &[[0.5, 20.0, 0.75, -4.0], [1.5, 20.0, 0.75, -4.0]],
        1e-5,
    );
    assert_eq!(cells.read().unwrap(), [7, 7]);
    assert!(disassemble(bundled::SPIRV).is_none_or(|module| module.count("Invariant") == 1));
}

fn brighten(color: &mut Vec4) {
    color.y += color.x;
}

#[shader(fragment)]
fn three_ways(first: &mut Vec4, second: &mut MaybeUninit<Vec4>) -> Vec4 {
    *first = vec4(1.0, 2.0, 3.0, 4.0);
    brighten(first);
    second.write(*first * 2.0);
    if first.y > 2.5 {
        return Vec4::NEG_ONE;
    }
    Vec4::ZERO
}

#[test]
fn outputs_are_written_initialized_or_returned() {
    let gpu = gpu!(cover, three_ways);
    let [mut first, mut second, mut third] = [1; 3].map(|width| row(&gpu, width));
    let targets = Targets::default().color(&mut first).color(&mut second).color(&mut third);
    let pipeline = gpu.graphics_pipeline(cover::Shader, three_ways::Shader).unwrap();
    pipeline
        .draw(targets, &Geometry::generated(3), (cover::Bindings {}, three_ways::Bindings {}))
        .unwrap();
    let texels = [first, second, third].map(|target| target.read().unwrap()[0]);
    assert_eq!(texels, [[1.0, 3.0, 3.0, 4.0], [2.0, 6.0, 6.0, 8.0], [-1.0; 4]]);
}

/// The second corner is three times as far away as the others, and is the only one whose value is 1.
#[shader(vertex)]
fn receding(
    #[shader(vertex_index)] index: u32,
    #[shader(position)] position: &mut Vec4,
    smooth: &mut f32,
    #[shader(noperspective)] linear: &mut f32,
    #[shader(centroid)] centered: &mut f32,
) {
    *position = corner(index) * if index == 1 { 3.0 } else { 1.0 };
    *smooth = (index == 1) as u32 as f32;
    (*linear, *centered) = (*smooth, *smooth);
}

#[shader(fragment)]
fn interpolated(
    smooth: f32,
    #[shader(noperspective)] linear: f32,
    #[shader(centroid)] centered: f32,
) -> Vec4 {
    vec4(smooth, linear, centered, 1.0)
}

#[test]
fn interpolation_follows_the_qualifiers() {
    let gpu = gpu!(receding, interpolated);
    let mut target = row(&gpu, 1);
    let pipeline = gpu.graphics_pipeline(receding::Shader, interpolated::Shader).unwrap();
    pipeline
        .draw(
            &mut target,
            &Geometry::generated(3),
            (receding::Bindings {}, interpolated::Bindings {}),
        )
        .unwrap();
    // On the screen that corner weighs 1/4. In perspective it weighs (1/4 / 3) / (3/4 + 1/4 / 3) = 1/10.
    assert_all_close(&target.read().unwrap(), &[[0.1, 0.25, 0.1, 1.0]], 1e-4);
    assert!(disassemble(interpolated::SPIRV).is_none_or(|module| module.count("Centroid") == 1));
}

#[shader(vertex)]
fn with_clip_x(#[shader(vertex_index)] index: u32, #[shader(position)] position: &mut Vec4) -> f32 {
    *position = corner(index);
    position.x
}

#[shader(fragment, capabilities(SampleRateShading))]
fn per_sample(
    #[shader(sample)] clip_x: f32,
    #[shader(sample_id)] id: u32,
    #[shader(sample_position)] at: Vec2,
) -> Vec4 {
    vec4(clip_x.abs(), id as f32, (at.x * 2.0 - 1.0 - clip_x).abs(), 1.0)
}

#[test]
fn sample_inputs_differ_between_samples() {
    let gpu = gpu!(with_clip_x, per_sample);
    let options = TextureOptions::default().samples(4);
    let (mut samples, mut target) =
        (gpu.texture_with::<D2Multisampled, Rgba32f>([1, 1], options).unwrap(), row(&gpu, 1));
    let pipeline = gpu.graphics_pipeline(with_clip_x::Shader, per_sample::Shader).unwrap();
    let mut commands = gpu.commands().unwrap();
    let bindings = (with_clip_x::Bindings {}, per_sample::Bindings {});
    commands.draw(&pipeline, &mut samples, &Geometry::generated(3), bindings).unwrap();
    commands.resolve(&samples, &mut target).unwrap();
    commands.run().unwrap();
    // The four standard samples are at x = 3/8, 7/8, 1/8 and 5/8.
    assert_all_close(&target.read().unwrap(), &[[0.5, 1.5, 0.0, 1.0]], 1e-4);
}

#[shader(fragment)]
fn two_sources(color: &mut Vec4, #[shader(location = 0, index = 1)] factor: &mut Vec4) {
    *color = Vec4::ONE;
    *factor = vec4(0.0, 0.25, 0.5, 1.0);
}

#[test]
fn a_second_source_blends() {
    let gpu = gpu!(cover, two_sources);
    let mut target = gpu.texture_from::<D2, Rgba32f>([1, 1], &[[8.0; 4]]).unwrap();
    let state = DrawState::default().blend(Blend::DualSource);
    let pipeline = gpu.graphics_pipeline_with((cover::Shader, two_sources::Shader), state).unwrap();
    pipeline
        .draw(&mut target, &Geometry::generated(3), (cover::Bindings {}, two_sources::Bindings {}))
        .unwrap();
    assert_eq!(target.read().unwrap(), [[1.0, 3.0, 5.0, 9.0]]);
}

//! Tessellation control and evaluation shaders.

use shader::prelude::*;
use shader::runtime::{Blend, DrawState, Geometry, Topology};

use crate::scene::{WIDTH, at, refused, row, show};
use crate::support::assert_all_close;

#[shader(vertex)]
fn number(#[shader(vertex_index)] index: u32) -> f32 {
    index as f32 + 1.0
}

#[derive(Clone, Copy)]
struct Point {
    square: f32,
    pair: Vec2,
}

struct Patch {
    sum: f32,
    size: u32,
}

fn place(point: &mut Point, value: f32) {
    point.square = value * value;
    point.pair = vec2(value, -value);
}

#[shader(tessellation_control(output_vertices = 4))]
fn divide(
    values: [f32; 4],
    #[shader(invocation_id)] id: u32,
    #[shader(patch_vertices)] size: u32,
    #[shader(push_constant)] level: &f32,
    points: &mut [Point; 4],
    #[shader(patch)] patch: &mut Patch,
    #[shader(tess_level_outer)] outer: &mut [f32; 4],
    #[shader(tess_level_inner)] inner: &mut [f32; 2],
) {
    place(&mut points[id as usize], values[id as usize]);
    workgroup_memory_barrier_with_group_sync();
    if id == 1 {
        *patch = Patch { sum: points.iter().map(|point| point.square).sum(), size };
        (*outer, *inner) = ([*level; 4], [*level; 2]);
    }
}

#[shader(tessellation_evaluation(quads))]
fn bend(
    points: [Point; 4],
    #[shader(patch)] patch: Patch,
    #[shader(tess_coord)] at_patch: Vec3,
    #[shader(tess_level_inner)] inner: [f32; 2],
    #[shader(position)] position: &mut Vec4,
) -> Vec4 {
    *position = at(at_patch.x * WIDTH as f32, at_patch.y);
    vec4(at_patch.x * at_patch.x, patch.sum, points[patch.size as usize - 2].pair.y, inner[1])
}

#[test]
fn a_patch_is_divided_as_its_invocations_agree() {
    let gpu = gpu!(number, divide, bend, show);
    let stages = (number::Shader, divide::Shader, bend::Shader, show::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    // The square of the coordinate is exact at the cuts, and a straight line between them.
    for (level, curve) in
        [(1.0, [2.0, 6.0, 10.0, 14.0]), (2.0, [1.0, 3.0, 7.0, 13.0]), (4.0, [0.5, 2.5, 6.5, 12.5])]
    {
        let mut target = row(&gpu);
        let bindings =
            (number::Bindings {}, divide::Bindings { level }, bend::Bindings {}, show::Bindings {});
        pipeline.draw(&mut target, &Geometry::generated(4), bindings).unwrap();
        let expected = curve.map(|sixteenths| [sixteenths / 16.0, 30.0, -3.0, level]);
        assert_all_close(&target.read().unwrap(), &expected, 1e-3);
    }
}

#[shader]
#[derive(Clone, Copy)]
struct Control {
    #[shader(position)]
    position: Vec4,
    value: f32,
}

#[shader(tessellation_control(output_vertices = 3))]
fn widen(
    ends: [f32; 2],
    #[shader(invocation_id)] id: i32,
    #[shader(primitive_id)] patch: u32,
    #[shader(tess_level_outer)] outer: &mut [f32; 4],
    #[shader(tess_level_inner)] inner: &mut [f32; 2],
) -> Control {
    if id == 0 {
        (*outer, *inner) = ([1.0; 4], [1.0; 2]);
    }
    Control { position: at(id as f32 + patch as f32 + 0.5, 0.5), value: ends[0] * 10.0 + ends[1] }
}

#[shader(tessellation_evaluation(triangles, point_mode), capabilities(TessellationPointSize))]
fn corners(
    controls: [Control; 3],
    #[shader(tess_coord)] weights: Vec3,
    #[shader(position)] position: &mut Vec4,
    #[shader(point_size)] size: &mut f32,
) -> Vec4 {
    let control = controls[weights.max_position()];
    (*position, *size) = (control.position, 1.0);
    Vec4::splat(control.value)
}

#[test]
fn a_returned_value_is_the_invocations_own_control_point() {
    let gpu = gpu!(number, widen, corners, show);
    let stages = (number::Shader, widen::Shader, corners::Shader, show::Shader);
    let pipeline =
        gpu.graphics_pipeline_with(stages, DrawState::default().blend(Blend::Add)).unwrap();
    let mut target = row(&gpu);
    let bindings =
        (number::Bindings {}, widen::Bindings {}, corners::Bindings {}, show::Bindings {});
    pipeline.draw(&mut target, &Geometry::generated(4), bindings).unwrap();
    assert_all_close(
        &target.read().unwrap(),
        &[12.0, 46.0, 46.0, 34.0].map(|value| [value; 4]),
        1e-4,
    );
}

#[shader(geometry(triangles, output_triangle_strip, output_vertices = 3))]
fn mirror(
    #[shader(position)] corners: [Vec4; 3],
    colors: [Vec4; 3],
    #[shader(position)] position: &mut Vec4,
    color: &mut Vec4,
) {
    for (corner, shade) in corners.into_iter().zip(colors) {
        (*position, *color) = (corner.with_x(-corner.x), shade);
        emit_vertex();
    }
}

#[test]
fn all_five_stages_run_in_one_pipeline() {
    let gpu = gpu!(number, divide, bend, mirror, show);
    let stages = (number::Shader, divide::Shader, bend::Shader, mirror::Shader, show::Shader);
    let state = DrawState::default().topology(Topology::Patches(5));
    let pipeline = gpu.graphics_pipeline_with(stages, state).unwrap();
    let (mut target, control) = (row(&gpu), divide::Bindings { level: 2.0 });
    let bindings =
        (number::Bindings {}, control, bend::Bindings {}, mirror::Bindings {}, show::Bindings {});
    pipeline.draw(&mut target, &Geometry::generated(5), bindings).unwrap();
    let expected = [13.0, 7.0, 3.0, 1.0].map(|sixteenths| [sixteenths / 16.0, 30.0, -4.0, 2.0]);
    assert_all_close(&target.read().unwrap(), &expected, 1e-3);
}

#[test]
fn a_patch_has_all_the_points_that_are_read() {
    let gpu = gpu!(number, divide, bend, show);
    for topology in [Topology::Patches(3), Topology::Triangles] {
        let stages = (number::Shader, divide::Shader, bend::Shader, show::Shader);
        refused(
            gpu.graphics_pipeline_with(stages, DrawState::default().topology(topology)),
            "`Patches(4)`",
        );
    }
}

//! Geometry shaders.

use shader::prelude::*;
use shader::runtime::format::Rgba32f;
use shader::runtime::shape::D2Array;
use shader::runtime::{DrawState, Geometry, Targets, Topology};

use crate::scene::{WIDTH, around, refused, row, show};
use crate::support::assert_all_close;

#[shader]
#[derive(Clone, Copy)]
struct Seed {
    #[shader(position)]
    position: Vec4,
    number: u32,
    weights: [Vec2; 2],
}

#[shader(vertex)]
fn sow(#[shader(vertex_index)] number: u32) -> Seed {
    let x = number as f32;
    Seed {
        position: Vec4::splat(x),
        number,
        weights: [Vec2::splat(x + 10.0), Vec2::splat(x + 20.0)],
    }
}

fn cover(pixel: u32, position: &mut Vec4) {
    for corner in 0..3 {
        *position = around(pixel, corner);
        emit_vertex();
    }
    end_primitive();
}

const TRIANGLES: u32 = 2;

#[shader(geometry(input_points, output_triangle_strip, output_vertices = 3 * TRIANGLES))]
fn grow(
    seeds: [Seed; 1],
    #[shader(push_constant)] triangles: &u32,
    #[shader(position)] position: &mut Vec4,
    color: &mut Vec4,
) {
    *color = vec4(0.0, seeds[0].weights[1].y, seeds[0].position.z, 1.0);
    for pixel in 0..*triangles {
        color.x += 1.0;
        cover(seeds[0].number + pixel, position);
    }
}

#[test]
fn outputs_keep_their_values_and_vertices_past_the_limit_are_dropped() {
    let gpu = gpu!(sow, grow, show);
    let stages = (sow::Shader, grow::Shader, show::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    for triangles in [TRIANGLES, 1000] {
        let mut target = row(&gpu);
        let bindings = (sow::Bindings {}, grow::Bindings { triangles }, show::Bindings {});
        pipeline.draw(&mut target, &Geometry::generated(2), bindings).unwrap();
        let expected =
            [[1.0, 20.0, 0.0, 1.0], [1.0, 21.0, 1.0, 1.0], [2.0, 21.0, 1.0, 1.0], [0.0; 4]];
        assert_all_close(&target.read().unwrap(), &expected, 1e-4);
    }
}

#[shader(geometry(
    input_lines_adjacency,
    invocations = 2,
    output_triangle_strip,
    output_vertices = 3
))]
fn spread(
    seeds: [Seed; 4],
    #[shader(invocation_id)] invocation: u32,
    #[shader(primitive_id)] line: u32,
    #[shader(position)] position: &mut Vec4,
    #[shader(layer)] layer: &mut u32,
    color: &mut Vec4,
) {
    let seed = seeds[(invocation + 2 * line) as usize];
    (*layer, *color) = (invocation, Vec4::splat(seed.weights[line as usize].x));
    cover(line, position);
}

#[test]
fn each_invocation_draws_to_its_layer() {
    let gpu = gpu!(sow, spread, show);
    let stages = (sow::Shader, spread::Shader, show::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    let mut layers = gpu.texture::<D2Array, Rgba32f>([WIDTH, 1, 2]).unwrap();
    let bindings = (sow::Bindings {}, spread::Bindings {}, show::Bindings {});
    pipeline.draw(&mut layers, &Geometry::generated(8), bindings).unwrap();
    let expected = [10.0, 26.0, 0.0, 0.0, 11.0, 27.0, 0.0, 0.0].map(|value| [value; 4]);
    assert_all_close(&layers.read().unwrap(), &expected, 1e-4);
}

#[shader(geometry(triangles, invocations = 2, output_triangle_strip, output_vertices = 3))]
#[shader(capabilities(MultiViewport))]
fn split(
    _seeds: [Seed; 3],
    #[shader(invocation_id)] invocation: u32,
    #[shader(position)] position: &mut Vec4,
    #[shader(viewport_index)] viewport: &mut u32,
    color: &mut Vec4,
) {
    (*viewport, *color) = (invocation, Vec4::splat(invocation as f32 + 1.0));
    for corner in [vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)] {
        *position = corner.extend(0.5).extend(1.0);
        emit_vertex();
    }
}

#[test]
fn each_invocation_draws_to_its_viewport() {
    let gpu = gpu!(sow, split, show);
    let stages = (sow::Shader, split::Shader, show::Shader);
    let pipeline = gpu.graphics_pipeline_with(stages, DrawState::default()).unwrap();
    let mut target = row(&gpu);
    let draw = |targets: Targets| {
        let bindings = (sow::Bindings {}, split::Bindings {}, show::Bindings {});
        pipeline.draw(targets, &Geometry::generated(3), bindings)
    };
    draw(Targets::from(&mut target).viewport([3, 0], [1, 1]).viewport([0, 0], [2, 1])).unwrap();
    assert_all_close(&target.read().unwrap(), &[2.0, 2.0, 0.0, 1.0].map(|value| [value; 4]), 1e-4);
    refused(draw(Targets::from(&mut target).viewport([3, 0], [2, 1])), "reaches past the targets");
}

#[test]
fn the_topology_must_be_what_the_shader_takes() {
    let gpu = gpu!(sow, grow, show);
    let with = |topology| DrawState::default().topology(topology);
    let stages = (sow::Shader, grow::Shader, show::Shader);
    refused(gpu.graphics_pipeline_with(stages, with(Topology::Lines)), "it is `Points`");
}

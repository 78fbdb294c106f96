//! Stages that form one pipeline, and what they draw to.

use shader::prelude::*;
use shader::runtime::format::{Depth32f, R32i, Rgba8, Rgba32f};
use shader::runtime::shape::{D2, D2Multisampled};
use shader::runtime::{
    Blend, Compare, Cull, DrawState, Geometry, Targets, TextureOptions, Topology,
};

use crate::{cover, covering_corner, flat_color, refused};

#[shader(vertex)]
fn at_depth(
    #[shader(vertex_index)] vertex: u32,
    #[shader(push_constant)] depth: &f32,
    #[shader(position)] clip: &mut Vec4,
) {
    *clip = covering_corner(vertex, *depth);
}

#[test]
fn each_stage_has_its_own_push_constants_and_the_state_applies() {
    let gpu = gpu!(at_depth, flat_color);
    let state = DrawState::default();
    let cases = [
        (state, [0.0, 1.0, 0.0, 0.5], 0.25),
        (state.depth_write(false), [0.0, 0.0, 1.0, 0.5], 1.0),
        (state.depth_test(Compare::Greater), [0.0; 4], 1.0),
        (state.blend(Blend::Add), [1.0, 1.0, 0.0, 1.0], 0.25),
        (state.blend(Blend::Alpha), [0.25, 0.5, 0.0, 0.75], 0.25),
        // The covering triangle goes clockwise.
        (state.cull(Cull::Back), [0.0; 4], 1.0),
        (state.cull(Cull::Front), [0.0, 1.0, 0.0, 0.5], 0.25),
    ];
    for (state, expected_color, expected_depth) in cases {
        let mut color = gpu.texture::<D2, Rgba32f>([2, 2]).unwrap();
        let mut depth = gpu.texture::<D2, Depth32f>([2, 2]).unwrap();
        let targets = Targets::from(&mut color).depth(&mut depth);
        let pipeline =
            gpu.graphics_pipeline_with((at_depth::Shader, flat_color::Shader), state).unwrap();
        let mut commands = gpu.commands().unwrap();
        for (depth, color) in [(0.5, Vec3::X), (0.25, Vec3::Y), (0.75, Vec3::Z)] {
            let bindings =
                (at_depth::Bindings { depth }, flat_color::Bindings { color: color.extend(0.5) });
            commands.draw(&pipeline, &targets, &Geometry::generated(3), bindings).unwrap();
        }
        commands.run().unwrap();
        assert_eq!(color.read().unwrap(), [expected_color; 4], "{state:?}");
        assert_eq!(depth.read().unwrap(), [expected_depth; 4], "{state:?}");
    }
}

#[shader(vertex)]
fn sharing_vs(
    #[shader(vertex_index)] vertex: u32,
    #[shader(push_constant)] numbers: &IVec2,
    #[shader(uniform)] common: &IVec2,
    #[shader(position)] clip: &mut Vec4,
    sum: &mut i32,
) {
    *clip = covering_corner(vertex, 0.0);
    *sum = numbers.x + common.x;
}

#[shader(fragment)]
fn sharing_fs(
    #[shader(flat)] sum: i32,
    #[shader(push_constant)] numbers: &IVec2,
    #[shader(uniform)] common: &IVec2,
    first: &mut i32,
    second: &mut Vec4,
) {
    *first = sum;
    *second = Vec4::splat((numbers.y + common.y) as f32);
}

#[test]
fn stages_share_a_binding_and_push_constants_and_write_two_targets() {
    let gpu = gpu!(sharing_vs, sharing_fs);
    let pipeline = gpu.graphics_pipeline(sharing_vs::Shader, sharing_fs::Shader).unwrap();
    let (numbers, common) = (ivec2(-1, 2), &gpu.buffer(&[ivec2(-30, 40)]).unwrap());
    let mut first = gpu.texture::<D2, R32i>([1, 1]).unwrap();
    let mut second = gpu.texture::<D2, Rgba32f>([1, 1]).unwrap();
    let draw = |targets: Targets, theirs| {
        let bindings = (
            sharing_vs::Bindings { numbers, common },
            sharing_fs::Bindings { numbers, common: theirs },
        );
        pipeline.draw(targets, &Geometry::generated(3), bindings)
    };
    let targets = Targets::from(&mut first).color(&mut second);
    draw(targets.clone(), common).unwrap();
    assert_eq!((first.read().unwrap(), second.read().unwrap()), (vec![-31], vec![[42.0; 4]]));

    let other = gpu.buffer(&[IVec2::ZERO]).unwrap();
    refused(draw(targets.clone(), &other), "are one binding in two stages");
    refused(
        draw(Targets::from(&mut first), common),
        "writes `second` to location 1: add a target there",
    );
    refused(draw(Targets::from(&mut second).color(&mut first), common), "writes `first` as `i32`");
    refused(
        draw(targets.clone().color(&mut second), common),
        "writes nothing to the target at location 2",
    );
    refused(
        draw(targets.depth(&mut gpu.texture::<D2, Depth32f>([2, 1]).unwrap()), common),
        "differ in size",
    );
    let mut leveled =
        gpu.texture_with::<D2, Rgba8>([2, 2], TextureOptions::default().mipmapped()).unwrap();
    let mut large = gpu.texture::<D2, R32i>([2, 2]).unwrap();
    refused(draw(Targets::from(&mut large).color(&mut leveled), common), "choose one with `level`");
    draw(Targets::from(&mut first).color(&mut leveled.level(1).unwrap()), common).unwrap();
}

#[shader(fragment, capabilities(auto))]
fn doubled(
    #[shader(input_attachment_index = 1)] earlier: &Image!(subpass, type = f32, sampled = false),
    out: &mut Vec4,
) {
    *out = earlier.read_subpass(IVec2::ZERO) * 2.0;
}

#[test]
fn a_draw_reads_the_one_before_as_an_input_attachment() {
    let gpu = gpu!(cover, flat_color, doubled);
    let [mut first, mut second] = [0; 2].map(|_| gpu.texture::<D2, Rgba32f>([3, 2]).unwrap());
    let filling = gpu.graphics_pipeline(cover::Shader, flat_color::Shader).unwrap();
    let doubling = gpu.graphics_pipeline(cover::Shader, doubled::Shader).unwrap();
    let (triangle, mut commands) = (Geometry::generated(3), gpu.commands().unwrap());
    let bindings = (cover::Bindings {}, flat_color::Bindings { color: vec4(1.0, 2.0, 3.0, 4.0) });
    commands.draw(&filling, &mut first, &triangle, bindings).unwrap();
    let bindings = (cover::Bindings {}, doubled::Bindings { earlier: first.clone() });
    refused(
        commands.draw(&doubling, &mut first, &triangle, bindings),
        "shares its memory with `earlier`",
    );
    commands
        .draw(
            &doubling,
            &mut second,
            &triangle,
            (cover::Bindings {}, doubled::Bindings { earlier: &first }),
        )
        .unwrap();
    commands.run().unwrap();
    assert_eq!(second.read().unwrap(), [[2.0, 4.0, 6.0, 8.0]; 6]);
}

/// Covers the left half of the target.
#[shader(vertex)]
fn left_half(#[shader(vertex_index)] vertex: u32, #[shader(position)] clip: &mut Vec4) {
    *clip = vec4((vertex % 2) as f32 - 1.0, (vertex / 2 * 2) as f32 - 1.0, 0.0, 1.0);
}

#[test]
fn samples_are_resolved_and_one_pipeline_serves_several_formats() {
    let gpu = gpu!(left_half, flat_color);
    let strips = DrawState::default().topology(Topology::TriangleStrip);
    let pipeline =
        gpu.graphics_pipeline_with((left_half::Shader, flat_color::Shader), strips).unwrap();
    let bindings = || (left_half::Bindings {}, flat_color::Bindings { color: Vec4::splat(0.8) });
    let mut samples = gpu.texture::<D2Multisampled, Rgba8>([1, 1]).unwrap();
    let mut resolved = gpu.texture::<D2, Rgba8>([1, 1]).unwrap();
    let mut wide = gpu.texture::<D2, Rgba32f>([2, 1]).unwrap();
    let mut commands = gpu.commands().unwrap();
    commands.clear(&mut wide, [0.5; 4]).unwrap();
    commands.draw(&pipeline, &mut samples, &Geometry::generated(4), bindings()).unwrap();
    commands.draw(&pipeline, &mut wide, &Geometry::generated(4), bindings()).unwrap();
    commands.resolve(&samples, &mut resolved).unwrap();
    commands.run().unwrap();
    assert_eq!(
        (resolved.read().unwrap(), wide.read().unwrap()),
        (vec![[102; 4]], vec![[0.8; 4], [0.5; 4]])
    );
}

#[shader(fragment)]
fn two_sources(added: &mut Vec4, #[shader(location = 0, index = 1)] kept: &mut Vec4) {
    *added = Vec4::ONE;
    *kept = vec4(0.0, 0.25, 0.5, 1.0);
}

#[test]
fn the_state_must_fit_the_shaders() {
    let gpu = gpu!(cover, flat_color, two_sources);
    let state = DrawState::default();
    refused(
        gpu.graphics_pipeline_with(
            (cover::Shader, flat_color::Shader),
            state.topology(Topology::Points),
        ),
        "point_size",
    );
    refused(gpu.graphics_pipeline(cover::Shader, two_sources::Shader), "`Blend::DualSource`");

    let pipeline = gpu
        .graphics_pipeline_with(
            (cover::Shader, two_sources::Shader),
            state.blend(Blend::DualSource),
        )
        .unwrap();
    let mut target = gpu.texture_from::<D2, Rgba32f>([1, 1], &[[8.0; 4]]).unwrap();
    pipeline
        .draw(&mut target, &Geometry::generated(3), (cover::Bindings {}, two_sources::Bindings {}))
        .unwrap();
    assert_eq!(target.read().unwrap(), [[1.0, 3.0, 5.0, 9.0]]);
}

//! Builtins and execution modes.

use shader::prelude::*;
use shader::runtime::format::{Depth32f, Rgba32f};
use shader::runtime::shape::{D2, D2Multisampled};
use shader::runtime::{Blend, DrawState, Geometry, Targets, TextureOptions, Topology};

use crate::scene::{corner, cover, row};
use crate::support::{assert_all_close, disassemble, validate};

const TILE: usize = 2;

#[shader(compute(threads(TILE * 2, TILE)))]
fn identify(
    #[shader(global_invocation_id)] global: UVec3,
    #[shader(local_invocation_id)] local: IVec3,
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(workgroup_size)] size: UVec3,
    #[shader(num_workgroups)] groups: UVec3,
    #[shader(storage_buffer)] seen: &mut [[UVec3; 4]],
) {
    let extent = size * groups;
    let slot = global.x + extent.x * (global.y + extent.y * global.z);
    seen[slot as usize] = [local.as_uvec3(), UVec3::splat(index), group, extent];
}

#[test]
fn compute_builtins_place_each_invocation() {
    assert_eq!(identify::INTERFACE.workgroup_size, Some([4, 2, 1]));
    let gpu = gpu!(identify);
    let mut seen = gpu.zeroed_buffer::<[UVec3; 4]>(8 * 6 * 2).unwrap();
    let pipeline = gpu.compute_pipeline(identify::Shader).unwrap();
    pipeline.dispatch([2, 3, 2], identify::Bindings { seen: &mut seen }).unwrap();
    let expected = (0..8 * 6 * 2).map(|slot| {
        let (global, size) = (uvec3(slot % 8, slot / 8 % 6, slot / 48), uvec3(4, 2, 1));
        let local = global % size;
        [local, UVec3::splat(local.x + 4 * local.y), global / size, uvec3(8, 6, 2)]
    });
    assert_eq!(seen.read().unwrap(), expected.collect::<Vec<_>>());
}

#[shader(compute(threads(128)), capabilities(auto))]
fn subgroups(
    #[shader(local_invocation_index)] index: u32,
    #[shader(subgroup_size)] size: u32,
    #[shader(num_subgroups)] count: u32,
    #[shader(subgroup_id)] subgroup: u32,
    #[shader(subgroup_local_invocation_id)] lane: u32,
    #[shader(subgroup_eq_mask)] equal: UVec4,
    #[shader(subgroup_lt_mask)] less: UVec4,
    #[shader(subgroup_le_mask)] at_most: UVec4,
    #[shader(subgroup_gt_mask)] greater: UVec4,
    #[shader(subgroup_ge_mask)] at_least: UVec4,
    #[shader(device_index)] device: u32,
    #[shader(storage_buffer)] seen: &mut [[u32; 10]],
) {
    let bits = |mask: UVec4| {
        mask.x.count_ones() + mask.y.count_ones() + mask.z.count_ones() + mask.w.count_ones()
    };
    seen[index as usize] = [
        size,
        count,
        subgroup,
        lane,
        bits(equal),
        bits(less),
        bits(at_most),
        bits(greater),
        bits(at_least),
        device,
    ];
}

#[test]
fn subgroup_builtins_agree_with_each_other() {
    let gpu = gpu!(subgroups);
    let mut seen = gpu.zeroed_buffer::<[u32; 10]>(128).unwrap();
    let pipeline = gpu.compute_pipeline(subgroups::Shader).unwrap();
    pipeline.dispatch([1, 1, 1], subgroups::Bindings { seen: &mut seen }).unwrap();
    for [size, count, subgroup, lane, rest @ ..] in seen.read().unwrap() {
        assert!(size * count >= 128 && subgroup < count && lane < size);
        assert_eq!(rest, [1, lane, lane + 1, size - lane - 1, size - lane, 0]);
    }
}

#[shader(vertex, capabilities(DrawParameters, MultiView))]
fn points(
    #[shader(vertex_index)] vertex: i32,
    #[shader(instance_index)] instance: u32,
    #[shader(base_vertex)] base_vertex: i32,
    #[shader(base_instance)] base_instance: i32,
    #[shader(draw_index)] draw: i32,
    #[shader(view_index)] view: i32,
    #[shader(position)] position: &mut Vec4,
    #[shader(point_size)] size: &mut f32,
) -> Vec2 {
    let texel = vertex + 2 * instance as i32 + base_vertex + base_instance + draw + view;
    (*position, *size) = (vec4(texel as f32 * 0.5 - 0.75, 0.0, 0.0, 1.0), 1.0);
    vec2(vertex as f32, instance as f32)
}

#[shader(fragment)]
fn in_point(indices: Vec2, #[shader(point_coord)] at: Vec2) -> Vec4 {
    vec4(indices.x, indices.y, at.x, at.y)
}

#[test]
fn vertex_builtins_place_each_point() {
    let gpu = gpu!(points, in_point);
    let (mut target, state) = (row(&gpu, 4), DrawState::default().topology(Topology::Points));
    let pipeline = gpu.graphics_pipeline_with((points::Shader, in_point::Shader), state).unwrap();
    let geometry = Geometry::generated(2).instances(2);
    pipeline.draw(&mut target, &geometry, (points::Bindings {}, in_point::Bindings {})).unwrap();
    let expected =
        [[0.0, 0.0, 0.5, 0.5], [1.0, 0.0, 0.5, 0.5], [0.0, 1.0, 0.5, 0.5], [1.0, 1.0, 0.5, 0.5]];
    assert_all_close(&target.read().unwrap(), &expected, 1e-3);
}

/// Three covering triangles: clockwise, counter-clockwise and culled. All are clipped to the right half.
#[shader(vertex, capabilities(ClipDistance, CullDistance))]
fn clipped(
    #[shader(vertex_index)] index: u32,
    #[shader(position)] position: &mut Vec4,
    #[shader(clip_distance)] clip: &mut [f32; 1],
    #[shader(cull_distance)] cull: &mut [f32; 2],
) {
    *position = corner(if index / 3 == 1 { 5 - index } else { index % 3 });
    clip[0] = position.x;
    *cull = [1.0, if index < 6 { 1.0 } else { -1.0 }];
}

#[shader(fragment, capabilities(auto))]
fn facing(
    #[shader(front_facing)] is_front: bool,
    #[shader(helper_invocation)] is_helper: bool,
    #[shader(primitive_id)] triangle: u32,
    #[shader(clip_distance)] clip: [f32; 1],
    #[shader(frag_coord)] pixel: Vec4,
) -> Vec4 {
    vec4(
        if is_front { triangle as f32 + 10.0 } else { 100.0 },
        is_helper as u32 as f32,
        clip[0],
        pixel.x + pixel.z,
    )
}

#[test]
fn fragment_builtins_describe_each_triangle() {
    let gpu = gpu!(clipped, facing);
    let (mut target, state) = (row(&gpu, 2), DrawState::default().blend(Blend::Add));
    let pipeline = gpu.graphics_pipeline_with((clipped::Shader, facing::Shader), state).unwrap();
    pipeline
        .draw(&mut target, &Geometry::generated(9), (clipped::Bindings {}, facing::Bindings {}))
        .unwrap();
    assert_all_close(&target.read().unwrap(), &[[0.0; 4], [111.0, 0.0, 1.0, 4.0]], 1e-4);
}

#[shader(fragment(depth_greater))]
fn pushed_back(#[shader(frag_coord)] pixel: Vec4, #[shader(frag_depth)] depth: &mut f32) -> Vec4 {
    *depth = pixel.z + pixel.x * 0.125;
    Vec4::ONE
}

#[shader(fragment(early_fragment_tests))]
fn counted(#[shader(storage_buffer)] count: &AtomicU32) -> Vec4 {
    count.fetch_add(1, Ordering::Relaxed);
    Vec4::ONE
}

#[test]
fn depth_is_replaced_and_tested_early() {
    let gpu = gpu!(cover, pushed_back, counted);
    let (mut color, mut depth) = (row(&gpu, 3), gpu.texture::<D2, Depth32f>([3, 1]).unwrap());
    let targets = Targets::default().color(&mut color).depth(&mut depth);
    let pipeline = gpu.graphics_pipeline(cover::Shader, pushed_back::Shader).unwrap();
    pipeline
        .draw(targets, &Geometry::generated(3), (cover::Bindings {}, pushed_back::Bindings {}))
        .unwrap();
    assert_eq!(depth.read().unwrap(), [0.5625, 0.6875, 0.8125]);

    depth.write(&[0.25, 0.75, 0.25]).unwrap();
    let mut count = gpu.buffer(&[0u32]).unwrap();
    let bindings = (cover::Bindings {}, counted::Bindings { count: &mut count });
    let targets = Targets::default().color(&mut color).depth(&mut depth);
    let pipeline = gpu.graphics_pipeline(cover::Shader, counted::Shader).unwrap();
    pipeline.draw(targets, &Geometry::generated(3), bindings).unwrap();
    assert_eq!(count.read().unwrap(), [1]);
}

#[shader(fragment)]
fn masked(
    #[shader(sample_mask)] covered: [u32; 1],
    #[shader(sample_mask)] kept: &mut [i32; 1],
) -> Vec4 {
    kept[0] = 0b0100;
    Vec4::splat((covered[0] & 0b0100) as f32)
}

#[test]
fn the_sample_mask_is_read_and_written() {
    let gpu = gpu!(cover, masked);
    let options = TextureOptions::default().samples(4);
    let (mut samples, mut target) =
        (gpu.texture_with::<D2Multisampled, Rgba32f>([1, 1], options).unwrap(), row(&gpu, 1));
    let pipeline = gpu.graphics_pipeline(cover::Shader, masked::Shader).unwrap();
    let mut commands = gpu.commands().unwrap();
    commands
        .draw(
            &pipeline,
            &mut samples,
            &Geometry::generated(3),
            (cover::Bindings {}, masked::Bindings {}),
        )
        .unwrap();
    commands.resolve(&samples, &mut target).unwrap();
    commands.run().unwrap();
    assert_eq!(target.read().unwrap(), [[4.0 / 4.0; 4]]);
}

#[shader(vertex, capabilities(auto))]
fn routed(
    #[shader(vertex_index)] index: u32,
    #[shader(position)] position: &mut Vec4,
    #[shader(viewport_index)] viewport: &mut u32,
) {
    (*position, *viewport) = (corner(index), 0);
}

#[shader(vertex, capabilities(auto))]
fn layered(#[shader(instance_index)] instance: u32, #[shader(layer)] layer: &mut u32) {
    *layer = instance;
}

#[shader(fragment, capabilities(auto))]
fn where_routed(#[shader(layer)] layer: u32, #[shader(viewport_index)] viewport: u32) -> Vec4 {
    Vec4::splat((1 + layer + viewport) as f32)
}

#[test]
fn the_layer_and_the_viewport_reach_the_fragment() {
    // Writing the layer needs a layered target, which the convenient device does not draw to.
    validate(&layered::ENTRY);
    let gpu = gpu!(routed, where_routed);
    let mut target = row(&gpu, 1);
    let pipeline = gpu.graphics_pipeline(routed::Shader, where_routed::Shader).unwrap();
    pipeline
        .draw(
            &mut target,
            &Geometry::generated(3),
            (routed::Bindings {}, where_routed::Bindings {}),
        )
        .unwrap();
    assert_eq!(target.read().unwrap(), [[1.0; 4]]);
}

#[shader(fragment(early_fragment_tests, post_depth_coverage, depth_unchanged), capabilities(auto))]
fn of_extensions(
    #[shader(bary_coord)] weights: Vec3,
    #[shader(bary_coord_no_persp)] screen_weights: Vec3,
    #[shader(fully_covered_ext)] is_covered: bool,
    #[shader(frag_size_ext)] size: UVec2,
    #[shader(frag_invocation_count_ext)] count: u32,
    #[shader(frag_stencil_ref_ext)] stencil: &mut u32,
) -> Vec4 {
    *stencil = size.x + count;
    (weights + screen_weights).extend(is_covered as u32 as f32)
}

/// Few devices have these, and none has all.
#[test]
fn builtins_of_extensions_validate() {
    validate(&of_extensions::ENTRY);
    let Some(module) = disassemble(of_extensions::SPIRV) else { return };
    assert_eq!(module.count("BuiltIn"), 6);
    assert!(
        ["PostDepthCoverage", "DepthUnchanged", "StencilRefReplacingEXT"]
            .iter()
            .all(|mode| module.has(mode))
    );
}

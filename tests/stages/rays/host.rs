//! What the runtime refuses, and what it gives an engine with a device of its own.

use shader::ash::vk;
use shader::prelude::*;
use shader::ray_tracing::*;
use shader::runtime::raw::{BindingTable, LayoutDescription, PipelineLayout, RayModules};
use shader::runtime::{Device, HitGroup, Instance, Primitives, Rays, Records, Result};

use super::scene::{self, shoot};
use crate::support::Gpu;

#[shader(ray_generation)]
fn start(scene: &AccelerationStructure) {
    shoot(scene, RayFlags::NONE, 0.0, &mut ());
}

#[shader(miss)]
fn idle() {}

#[shader(intersection)]
fn hollow() {}

#[shader(closest_hit)]
fn painted(#[shader(shader_record_buffer)] _color: &Vec3, _scene: &AccelerationStructure) {}

#[track_caller]
fn assert_says<T>(result: Result<T>, words: &str) {
    let message = result.err().map_or("no error".to_owned(), |error| error.to_string());
    assert!(message.contains(words), "{message}");
}

#[test]
fn geometry_that_vulkan_forbids_is_refused() {
    let gpu = gpu!(start);
    let corners = [Vec3::X, Vec3::Y, Vec3::Z];
    let (triangles, boxes) = ([corners], [[Vec3::ZERO, Vec3::ONE]]);
    assert_says(gpu.bottom_level(&[]), "is empty");
    assert_says(gpu.bottom_level(&[Primitives::triangles(&[])]), "is empty");
    assert_says(
        gpu.bottom_level(&[Primitives::indexed(&corners, &[[0, 3, 1]])]),
        "index 3, and there are 3",
    );
    assert_says(
        gpu.bottom_level(&[Primitives::boxes(&[[Vec3::X, Vec3::Y]])]),
        "least corner first",
    );
    assert_says(
        gpu.bottom_level(&[Primitives::triangles(&triangles), Primitives::boxes(&boxes)]),
        "both",
    );

    let object = gpu.bottom_level(&[Primitives::triangles(&triangles)]).unwrap();
    let (plain, flat) = (Instance::of(&object), Affine3A::from_scale(Vec3::X));
    let flags =
        vk::GeometryInstanceFlagsKHR::FORCE_OPAQUE | vk::GeometryInstanceFlagsKHR::FORCE_NO_OPAQUE;
    assert_says(
        gpu.top_level(&[plain, Instance { transform: flat, ..plain }]),
        "instance 1 has no inverse",
    );
    assert_says(gpu.top_level(&[Instance { custom_index: 1 << 24, ..plain }]), "24 bits");
    assert_says(gpu.top_level(&[Instance { flags, ..plain }]), "contradict");
}

#[test]
fn records_and_launches_that_do_not_fit_are_refused() {
    let gpu = gpu!(start, painted);
    let mut pipeline = gpu.ray_pipeline((start::Shader, painted::Shader)).unwrap();
    let (scene, beyond) = (scene::walls(&gpu, &[(1.0, 0)]), scene::walls(&gpu, &[(1.0, 1)]));
    let bindings = |scene| (start::Bindings { scene }, painted::Bindings { _scene: scene });
    assert_says(
        pipeline.trace_rays([1; 3], bindings(&scene)),
        "`painted` takes a record of `Vec3`",
    );
    assert_says(
        pipeline.set_records(&Records::new().hit(0, &1_u32)),
        "has 12 bytes, and was given 4",
    );
    assert_says(
        pipeline.set_records(&Records::new().hit(1, &Vec3::X)),
        "hit group 1, and the pipeline has only 1",
    );
    assert_says(
        pipeline.set_records(&Records::new().generation(&1_u32)),
        "`start` takes no record",
    );
    assert_says(pipeline.set_recursion_depth(0), "at least 1");
    assert_says(pipeline.set_recursion_depth(u32::MAX), "recursion depth of rays");

    pipeline.set_records(&Records::new().hit(0, &Vec3::X)).unwrap();
    assert_says(
        pipeline.trace_rays([1; 3], bindings(&beyond)),
        "`hit_record` 1, and the pipeline has only 1",
    );
    assert_says(
        pipeline.trace_rays([60_000; 3], bindings(&scene)),
        "more than this device's limit",
    );
    pipeline.trace_rays([1; 3], bindings(&scene)).unwrap();
}

#[test]
fn a_structure_needs_the_feature_and_frees_all_that_it_holds() {
    let triangles = [[Vec3::X, Vec3::Y, Vec3::Z]];
    assert_says(
        gpu!().bottom_level(&[Primitives::triangles(&triangles)]),
        "`accelerationStructure`",
    );

    let Some(gpu) = Gpu::of_its_own(Device::builder().exactly_for(&[start::ENTRY])) else { return };
    let before = gpu.usage();
    let scene = scene::build(&gpu);
    assert!(gpu.usage().objects > before.objects);
    drop(scene);
    assert_eq!(gpu.usage(), before);
}

type All =
    (painted::Shader, start::Shader, HitGroup<(hollow::Shader, painted::Shader)>, idle::Shader);

#[test]
fn an_engine_gets_the_layout_the_stages_and_the_groups() {
    use vk::{RayTracingShaderGroupTypeKHR as Kind, ShaderStageFlags as Stages};
    let description = LayoutDescription::<Rays<All>>::new();
    let binding = description.sets()[0].bindings()[0];
    assert_eq!(binding.descriptor_type, vk::DescriptorType::ACCELERATION_STRUCTURE_KHR);
    assert_eq!(binding.stages, Stages::RAYGEN_KHR | Stages::CLOSEST_HIT_KHR);
    assert_eq!(PipelineLayout::<Rays<All>>::BIND_POINT, vk::PipelineBindPoint::RAY_TRACING_KHR);

    let gpu = gpu!(start, idle, hollow, painted);
    let all: All =
        (painted::Shader, start::Shader, HitGroup((hollow::Shader, painted::Shader)), idle::Shader);
    // SAFETY: the device has the requirements of these stages.
    let modules = unsafe { RayModules::new(gpu.ash_device(), all) }.unwrap();
    let (stages, groups): (Vec<_>, _) =
        (modules.stage_infos().iter().map(|info| info.stage).collect(), modules.group_infos());
    // SAFETY: the modules are this device's.
    unsafe { modules.destroy(gpu.ash_device()) };
    let closest = Stages::CLOSEST_HIT_KHR;
    assert_eq!(
        stages,
        [closest, Stages::RAYGEN_KHR, Stages::INTERSECTION_KHR, closest, Stages::MISS_KHR]
    );
    let groups: Vec<_> = groups
        .iter()
        .map(|info| {
            (info.ty, [info.general_shader, info.intersection_shader, info.closest_hit_shader])
        })
        .collect();
    let none = vk::SHADER_UNUSED_KHR;
    let expected = [
        (Kind::TRIANGLES_HIT_GROUP, [none, none, 0]),
        (Kind::GENERAL, [1, none, none]),
        (Kind::PROCEDURAL_HIT_GROUP, [none, 2, 3]),
        (Kind::GENERAL, [4, none, none]),
    ];
    assert_eq!(groups, expected);
}

#[test]
fn a_table_has_the_devices_alignments() {
    let properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default()
        .shader_group_handle_size(32)
        .shader_group_handle_alignment(16)
        .shader_group_base_alignment(64)
        .max_shader_group_stride(4096);
    let records = Records::new().hit(1, &Vec3::X).hit(0, &Vec3::Y);
    let table = BindingTable::new::<All>(&records, &properties).unwrap();
    let regions =
        table.regions(1024).map(|region| [region.device_address, region.stride, region.size]);
    assert_eq!(regions, [[1024, 32, 32], [1088, 32, 32], [1152, 48, 96], [0; 3]]);

    let bytes = table.bytes([[10; 32], [11; 32], [12; 32], [13; 32]].as_flattened());
    assert_eq!([0, 64, 128, 176].map(|start| bytes[start + 31]), [11, 13, 12, 10]);
    assert_eq!([&bytes[160..172], &bytes[208..220]], [&Vec3::X, &Vec3::Y].map(bytemuck::bytes_of));
}

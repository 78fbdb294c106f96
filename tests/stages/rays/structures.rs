//! The ways in which a shader comes by an acceleration structure.

use shader::prelude::*;
use shader::ray_tracing::*;
use shader::runtime::descriptor_set;

use super::scene::{self, shoot};
use crate::support::disassemble;

#[inline(never)]
fn depth_of(scene: AccelerationStructure) -> f32 {
    let mut depth = -1.0;
    shoot(&scene, RayFlags::NONE, 0.0, &mut depth);
    depth
}

#[shader(ray_generation, capabilities(RuntimeDescriptorArray, ShaderNonUniform, Int64))]
fn measure(
    #[shader(launch_id)] id: UVec3,
    all: &RuntimeArray<AccelerationStructure>,
    #[shader(storage_buffer)] addresses: &[u64],
    #[shader(storage_buffer)] depths: &mut [[f32; 3]],
    #[shader(descriptor_set = 1, binding = 0)] shared: &AccelerationStructure,
) {
    let index = id.x as usize;
    // SAFETY: the test keeps these scenes alive.
    let by_address = unsafe { AccelerationStructure::from_u64(addresses[index]) };
    let chosen = if index == 1 { by_address } else { *shared };
    depths[index] = [all[index], by_address, chosen].map(depth_of);
}

#[shader(closest_hit)]
fn distance(#[shader(ray_tmax)] distance: f32, #[shader(incoming_ray_payload)] depth: &mut f32) {
    *depth = distance;
}

descriptor_set! {
    struct World: 1 {
        0 => scene: AccelerationStructure,
    }
}

#[test]
fn a_structure_comes_from_an_array_an_address_a_shared_set_or_a_choice() {
    let gpu = gpu!(measure, distance);
    let all = [&[(2.0, 0)][..], &[(3.0, 0)], &[]].map(|walls| scene::walls(&gpu, walls));
    let addresses = gpu.buffer(&[2, 0, 1].map(|index| all[index].address())).unwrap();
    let mut world: World = gpu.descriptor_set().unwrap();
    world.scene.write(scene::walls(&gpu, &[(8.0, 0)])).unwrap();
    let mut depths = gpu.zeroed_buffer::<[f32; 3]>(3).unwrap();
    let bindings = measure::Bindings {
        all: &all,
        addresses: &addresses,
        depths: &mut depths,
        shared: &world.scene,
    };
    let pipeline = gpu.ray_pipeline((measure::Shader, distance::Shader)).unwrap();
    pipeline.trace_rays([3, 1, 1], (bindings, distance::Bindings {})).unwrap();
    let expected = [[2.0, -1.0, 8.0], [3.0, 2.0, 2.0], [-1.0, 3.0, 8.0]];
    crate::support::assert_all_close(&depths.read().unwrap(), &expected, 1e-5);
}

#[shader(closest_hit, capabilities(auto))]
fn by_record(
    #[shader(shader_record_buffer)] material: &u32,
    #[shader(subgroup_local_invocation_id)] lane: u32,
    #[shader(incoming_ray_payload)] color: &mut Vec4,
    textures: &[SampledImage<Image2d>; 4],
) {
    *color = textures[*material as usize].sample_by_lod(Vec2::splat(lane as f32), 0.0);
}

#[test]
fn an_index_from_a_record_differs_between_invocations() {
    crate::support::validate(&by_record::ENTRY);
    let Some(text) = disassemble(by_record::SPIRV) else { return };
    assert!(text.capabilities().contains(&"SampledImageArrayNonUniformIndexing"), "{}", text.0);
    assert!(text.has("Volatile"), "{}", text.0);
}

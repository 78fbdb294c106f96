//! The requirements that have no capability, and merging them.

use shader::interface::{Extension, Feature, Limit, Property, Requirements, Target};
use shader::prelude::*;

#[shader(compute(threads(8, 4, 2)), target = "vulkan1.1", capabilities(Int8))]
fn tiled(
    #[shader(local_invocation_index)] id: u32,
    #[shader(workgroup)] tile: &mut [Vec4; 64],
    #[shader(push_constant)] scale: &Vec2,
    #[shader(storage_buffer, descriptor_set = 2, binding = 0)] out: &mut [Vec4],
) {
    tile[id as usize] = Vec4::splat(scale.y * (id as u8).wrapping_mul(7) as f32);
    workgroup_memory_barrier_with_group_sync();
    out[id as usize] = tile[63 - id as usize];
}

#[shader(fragment, target = "vulkan1.3", capabilities(GroupNonUniformVote))]
fn shaded(
    #[shader(location = 3)] uv: Vec2,
    #[shader(push_constant)] tint: &Mat4,
    textures: &[Image2d; 5],
    sampler: &Sampler,
) -> (Vec4, u32) {
    (*tint * textures[1].sample(*sampler, uv), subgroup_any(uv.x > 0.5) as u32)
}

#[test]
fn a_compute_shader_states_its_workgroup_and_memory() {
    let expected = Requirements::new(Target::Vulkan1_1)
        .with_feature(Feature::ShaderInt8)
        .with_extension(Extension::KhrShaderFloat16Int8)
        .with_limit(Limit::MaxComputeWorkGroupInvocations, 64)
        .with_limit(Limit::MaxComputeWorkGroupSizeX, 8)
        .with_limit(Limit::MaxComputeWorkGroupSizeY, 4)
        .with_limit(Limit::MaxComputeWorkGroupSizeZ, 2)
        .with_limit(Limit::MaxComputeSharedMemorySize, 64 * 16)
        .with_limit(Limit::MaxPushConstantsSize, 8)
        .with_limit(Limit::MaxBoundDescriptorSets, 3)
        .with_limit(Limit::MaxPerStageDescriptorStorageBuffers, 1);
    assert_eq!(tiled::REQUIREMENTS, expected);
}

#[test]
fn a_fragment_shader_states_its_interface() {
    let expected = Requirements::new(Target::Vulkan1_3)
        .with_property(Property::SubgroupBasic)
        .with_property(Property::SubgroupVote)
        .with_property(Property::SubgroupsInFragment)
        .with_limit(Limit::MaxPushConstantsSize, 64)
        .with_limit(Limit::MaxBoundDescriptorSets, 1)
        .with_limit(Limit::MaxPerStageDescriptorSampledImages, 5)
        .with_limit(Limit::MaxPerStageDescriptorSamplers, 1)
        .with_limit(Limit::MaxFragmentInputComponents, 16)
        .with_limit(Limit::MaxFragmentOutputAttachments, 2);
    assert_eq!(shaded::REQUIREMENTS, expected);
}

#[test]
fn merging_takes_the_greater_of_each() {
    const BOTH: Requirements = tiled::REQUIREMENTS.merge(shaded::REQUIREMENTS);
    assert_eq!(BOTH.target(), Target::Vulkan1_3);
    assert!(BOTH.needs_feature(Feature::ShaderInt8) && BOTH.needs_property(Property::SubgroupVote));
    assert_eq!(
        [Limit::MaxPushConstantsSize, Limit::MaxBoundDescriptorSets].map(|limit| BOTH.limit(limit)),
        [64, 3]
    );
    assert_eq!(
        [shaded::REQUIREMENTS, tiled::REQUIREMENTS].into_iter().collect::<Requirements>(),
        BOTH
    );
    drop(gpu!(tiled, shaded));
}

#[test]
fn a_device_names_what_it_lacks_and_who_needs_it() {
    #[shader(compute(threads(1)), target = "vulkan1.1")]
    fn greedy(
        #[shader(workgroup)] memory: &mut [u32; 1 << 18],
        #[shader(storage_buffer)] out: &mut u32,
    ) {
        memory[*out as usize] = 1;
        *out = memory[0];
    }
    let gpu = gpu!(tiled);
    let lacks = gpu.support().lacks(&[tiled::ENTRY, greedy::ENTRY]);
    let [lack] = &lacks[..] else { panic!("{lacks:?}") };
    let text = lack.to_string();
    assert!(
        ["greedy", "maxComputeSharedMemorySize", "1048576"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

//! From a shader's requirements to a device, and to the answer that a device cannot run it.

use shader::ash::vk;
use shader::interface::{Entry, Extension, Feature, Limit, Requirements, Target};
use shader::prelude::*;
use shader::runtime::raw::{DeviceFeatures, Need};
use shader::runtime::{Device, Error};

use crate::support::{self, Gpu};
use crate::{accumulate, refused};

#[shader(compute(threads(1)), capabilities(Int64))]
fn wide(#[shader(storage_buffer)] value: &mut u64) {
    *value *= *value;
}

#[shader(compute(threads(1)), target = "vulkan1.3")]
fn modern(#[shader(storage_buffer)] value: &mut u32) {
    *value += 1;
}

/// The types of the structs that a create-info chains, and its extensions.
fn contents(features: &mut DeviceFeatures) -> (Vec<vk::StructureType>, Vec<String>) {
    let extensions = features.extensions().map(|name| name.to_str().unwrap().to_owned()).collect();
    let info = features.create_info();
    // SAFETY: every struct of a chain starts as `BaseInStructure` does.
    let chain = std::iter::successors(
        unsafe { info.p_next.cast::<vk::BaseInStructure>().as_ref() },
        |link| unsafe { link.p_next.as_ref() },
    );
    (chain.map(|link| link.s_type).collect(), extensions)
}

#[test]
fn a_feature_goes_in_the_struct_that_its_version_has() {
    use vk::StructureType as Type;
    let old = Requirements::new(Target::Vulkan1_1).with_feature(Feature::ShaderInt8);
    let old = old.with_extension(Extension::KhrShaderFloat16Int8);
    let (chain, extensions) = contents(&mut DeviceFeatures::new(&old, Target::Vulkan1_1));
    assert!(chain.contains(&Type::PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES), "{chain:?}");
    assert!(!chain.contains(&Type::PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), "{chain:?}");
    assert_eq!(extensions, ["VK_KHR_shader_float16_int8"]);

    let mut merged = DeviceFeatures::new(&old.merge(wide::REQUIREMENTS), Target::Vulkan1_1);
    merged.add_extension(c"VK_KHR_swapchain");
    assert_eq!(
        [merged.vulkan10.shader_int64, merged.vulkan12.shader_int8, merged.vulkan12.shader_float16],
        [1, 1, 0]
    );
    let expected =
        vec![Type::PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, Type::PHYSICAL_DEVICE_VULKAN_1_1_FEATURES];
    assert_eq!(contents(&mut merged), (expected, vec!["VK_KHR_swapchain".to_owned()]));
}

#[shader(compute(threads(64)))]
fn whole_subgroups() {}

#[test]
fn a_device_opens_with_all_that_it_offers_on_every_version() {
    for &version in Target::ALL {
        let asking = |requirements| {
            Device::builder().exactly_for(&[Entry { requirements, ..whole_subgroups::ENTRY }])
        };
        let Some(gpu) = support::gpu_with_all_features(&[]) else { return };
        let offered = gpu.support().offered().unwrap();
        let features = offered.features().filter(|feature| feature.least_target() <= version);
        let all = features.fold(Requirements::new(version), Requirements::with_feature);
        let extensions =
            offered.extensions().filter(|extension| extension.least_target() <= version);
        let all = extensions.fold(all, Requirements::with_extension);
        let Some(opened) = Gpu::of_its_own(asking(all)) else { return };
        assert_eq!(opened.support().unmet(&all), []);
    }
}

#[test]
fn a_device_has_only_what_it_was_opened_for() {
    let gpu = gpu!(accumulate);
    let error =
        refused(gpu.compute_pipeline(wide::Shader), "`wide` needs the feature `shaderInt64`");
    assert!(matches!(error, Error::NotEnabled(_)));
    assert!(matches!(
        refused(gpu.compute_pipeline(modern::Shader), "`modern` needs Vulkan 1.3"),
        Error::NotEnabled(_)
    ));

    let gpu = gpu!(wide, modern);
    let mut value = gpu.buffer(&[3u64 << 20]).unwrap();
    gpu.compute_pipeline(wide::Shader)
        .unwrap()
        .dispatch([1; 3], wide::Bindings { value: &mut value })
        .unwrap();
    let low = value.cast::<u32>().unwrap();
    gpu.compute_pipeline(modern::Shader)
        .unwrap()
        .dispatch([1; 3], modern::Bindings { value: low })
        .unwrap();
    assert_eq!(value.read().unwrap(), [(9 << 40) + 1]);
}

#[shader(compute(threads(1)))]
fn greedy(
    #[shader(workgroup)] tile: &mut [Vec4; 1 << 16],
    #[shader(storage_buffer)] index: &mut u32,
) {
    tile[*index as usize] = Vec4::ONE;
    *index = tile[3].x as u32;
}

#[test]
fn what_a_device_lacks_is_named_with_the_entry_that_needs_it() {
    let gpu = gpu!(accumulate);
    let has = gpu.properties().limits.max_compute_shared_memory_size;
    let lacks = gpu.support().lacks(&[accumulate::ENTRY, greedy::ENTRY]);
    let found: Vec<_> = lacks.iter().map(|lack| (lack.entry, lack.need)).collect();
    assert_eq!(found, [(c"greedy", Need::Limit(Limit::MaxComputeSharedMemorySize, 1 << 20, has))]);

    let words = "`greedy` needs `maxComputeSharedMemorySize` of at least 1048576";
    assert!(matches!(
        refused(gpu.compute_pipeline(greedy::Shader), words),
        Error::Unsupported { .. }
    ));
    refused(Device::builder().exactly_for(&[greedy::ENTRY]).open(), words);
}

#[test]
fn a_device_is_chosen_by_a_part_of_its_name() {
    let gpu = gpu!();
    assert_eq!(
        Device::builder().named(gpu.name()[1..].to_uppercase()).open().unwrap().name(),
        gpu.name()
    );
    refused(Device::builder().named("an abacus").open(), gpu.name());
}

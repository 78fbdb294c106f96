//! The device extension that brings each feature, on the versions of Vulkan that lack it.

use shader_interface::{Extension, Feature, Requirements, Target};

/// Asks for a feature, and for its extension if the target needs one.
pub(super) fn with_feature(requirements: Requirements, feature: Feature) -> Requirements {
    let mut requirements = requirements.with_feature(feature);
    if feature == Feature::VulkanMemoryModel {
        // Without it, the first would forbid the scope `Device` to every other shader on the device.
        requirements = requirements.with_feature(Feature::VulkanMemoryModelDeviceScope);
    }
    provider(feature).map_or(requirements, |extension| with_extension(requirements, extension))
}

/// Asks for an extension and what it builds on, unless the target has made it part of Vulkan.
pub(super) fn with_extension(requirements: Requirements, extension: Extension) -> Requirements {
    use Extension::*;
    let is_core = match extension {
        ExtShaderAtomicFloat2 => {
            return requirements.with_extension(extension).with_extension(ExtShaderAtomicFloat);
        }
        KhrRayQuery | KhrRayTracingPipeline | KhrRayTracingPositionFetch => {
            let requirements = requirements.with_extension(extension);
            return with_feature(requirements, Feature::AccelerationStructure);
        }
        KhrCooperativeMatrix => {
            let requirements = requirements.with_extension(extension);
            return with_feature(requirements, Feature::ComputeFullSubgroups);
        }
        KhrAccelerationStructure => {
            let both =
                requirements.with_extension(extension).with_extension(KhrDeferredHostOperations);
            let indexed = with_extension(both, ExtDescriptorIndexing);
            return with_feature(indexed, Feature::BufferDeviceAddress);
        }
        Khr8bitStorage
        | KhrBufferDeviceAddress
        | KhrShaderAtomicInt64
        | KhrShaderFloat16Int8
        | KhrShaderFloatControls
        | KhrShaderSubgroupExtendedTypes
        | KhrUniformBufferStandardLayout
        | ExtDescriptorIndexing
        | ExtScalarBlockLayout => requirements.target() >= Target::Vulkan1_2,
        ExtShaderDemoteToHelperInvocation | ExtSubgroupSizeControl | KhrShaderNonSemanticInfo => {
            requirements.target() >= Target::Vulkan1_3
        }
        _ => false,
    };
    if is_core { requirements } else { requirements.with_extension(extension) }
}

fn provider(feature: Feature) -> Option<Extension> {
    use Feature::*;
    let is_in = |first: Feature, last: Feature| (first..=last).contains(&feature);
    Some(match feature {
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            Extension::Khr8bitStorage
        }
        ShaderBufferInt64Atomics | ShaderSharedInt64Atomics => Extension::KhrShaderAtomicInt64,
        ShaderFloat16 | ShaderInt8 => Extension::KhrShaderFloat16Int8,
        ScalarBlockLayout => Extension::ExtScalarBlockLayout,
        BufferDeviceAddress => Extension::KhrBufferDeviceAddress,
        AccelerationStructure => Extension::KhrAccelerationStructure,
        CooperativeMatrix => Extension::KhrCooperativeMatrix,
        ComputeFullSubgroups => Extension::ExtSubgroupSizeControl,
        RayQuery => Extension::KhrRayQuery,
        RayTracingPipeline | RayTraversalPrimitiveCulling => Extension::KhrRayTracingPipeline,
        RayTracingPositionFetch => Extension::KhrRayTracingPositionFetch,
        UniformBufferStandardLayout => Extension::KhrUniformBufferStandardLayout,
        ShaderSubgroupExtendedTypes => Extension::KhrShaderSubgroupExtendedTypes,
        ShaderDemoteToHelperInvocation => Extension::ExtShaderDemoteToHelperInvocation,
        ShaderImageInt64Atomics => Extension::ExtShaderImageAtomicInt64,
        TaskShader | MeshShader | MultiviewMeshShader => Extension::ExtMeshShader,
        ShaderSubgroupClock | ShaderDeviceClock => Extension::KhrShaderClock,
        FragmentDensityMap => Extension::ExtFragmentDensityMap,
        FragmentShaderBarycentric => Extension::KhrFragmentShaderBarycentric,
        _ if is_in(ShaderInputAttachmentArrayDynamicIndexing, RuntimeDescriptorArray) => {
            Extension::ExtDescriptorIndexing
        }
        _ if is_in(ShaderBufferFloat32Atomics, ShaderImageFloat32AtomicAdd) => {
            Extension::ExtShaderAtomicFloat
        }
        _ if is_in(ShaderBufferFloat32AtomicMinMax, ShaderImageFloat32AtomicMinMax) => {
            Extension::ExtShaderAtomicFloat2
        }
        _ => return None,
    })
}

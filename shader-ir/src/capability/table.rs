//! The one table of capabilities: what each implies, its SPIR-V extension, and what it asks of a Vulkan device.

use shader_interface::{Extension, Feature, Feature as F, Property, Requirements, Target};

use super::extension::{with_extension, with_feature};
use crate::spirv::Capability as C;

/// What is known of a capability that shaders can use.
#[derive(Clone, Copy, Debug)]
pub struct CapabilityInfo {
    /// The capability.
    pub capability: C,
    /// The one that declaring it declares too, other than `Shader`.
    pub implies: Option<C>,
    /// Its SPIR-V extension, and the target from which SPIR-V has it without.
    extension: Option<(&'static str, Option<Target>)>,
    pub(super) device: Device,
}

/// What a capability asks of a device.
#[derive(Clone, Copy, Debug)]
pub(super) enum Device {
    Nothing,
    Feature(Feature),
    /// A feature that Vulkan 1.3 no longer asks for.
    FeatureBefore1_3(Feature),
    /// Each use names a feature of its own; this one stands in if there is no use.
    FeatureByUse(Feature),
    Extension(Extension),
    Property(Property),
}

const fn plain(capability: C) -> CapabilityInfo {
    CapabilityInfo { capability, implies: None, extension: None, device: Device::Nothing }
}

const fn feature(capability: C, feature: Feature) -> CapabilityInfo {
    plain(capability).asks(Device::Feature(feature))
}

const fn subgroup(capability: C, property: Property) -> CapabilityInfo {
    plain(capability).asks(Device::Property(property)).implies(C::GroupNonUniform)
}

const fn indexing(capability: C, needed: Feature) -> CapabilityInfo {
    feature(capability, needed).before(Target::Vulkan1_2, "SPV_EXT_descriptor_indexing")
}

const fn divergent(capability: C, needed: Feature) -> CapabilityInfo {
    indexing(capability, needed).implies(C::ShaderNonUniform)
}

const fn bytes(capability: C, needed: Feature) -> CapabilityInfo {
    feature(capability, needed).before(Target::Vulkan1_2, "SPV_KHR_8bit_storage")
}

const fn float_add(capability: C, usual: Feature) -> CapabilityInfo {
    plain(capability).asks(Device::FeatureByUse(usual)).from("SPV_EXT_shader_atomic_float_add")
}

const fn float_min_max(capability: C, usual: Feature) -> CapabilityInfo {
    plain(capability).asks(Device::FeatureByUse(usual)).from("SPV_EXT_shader_atomic_float_min_max")
}

const fn position_fetch(capability: C) -> CapabilityInfo {
    feature(capability, F::RayTracingPositionFetch).from("SPV_KHR_ray_tracing_position_fetch")
}

const fn extension(capability: C, extension: Extension, spirv: &'static str) -> CapabilityInfo {
    plain(capability).asks(Device::Extension(extension)).from(spirv)
}

/// The properties that go with it depend on the widths that its mode is given for.
const fn float_control(capability: C) -> CapabilityInfo {
    plain(capability)
        .asks(Device::Extension(Extension::KhrShaderFloatControls))
        .before(Target::Vulkan1_2, "SPV_KHR_float_controls")
}

static TABLE: &[CapabilityInfo] = &[
    plain(C::Shader),
    plain(C::Matrix),
    feature(C::Int8, F::ShaderInt8),
    feature(C::Int16, F::ShaderInt16),
    feature(C::Int64, F::ShaderInt64),
    feature(C::Float16, F::ShaderFloat16),
    feature(C::Float64, F::ShaderFloat64),
    float_control(C::SignedZeroInfNanPreserve),
    float_control(C::DenormPreserve),
    float_control(C::DenormFlushToZero),
    float_control(C::RoundingModeRTE),
    float_control(C::RoundingModeRTZ),
    bytes(C::StorageBuffer8BitAccess, F::StorageBuffer8BitAccess),
    bytes(C::UniformAndStorageBuffer8BitAccess, F::UniformAndStorageBuffer8BitAccess)
        .implies(C::StorageBuffer8BitAccess),
    bytes(C::StoragePushConstant8, F::StoragePushConstant8),
    feature(C::StorageBuffer16BitAccess, F::StorageBuffer16BitAccess),
    feature(C::UniformAndStorageBuffer16BitAccess, F::UniformAndStorageBuffer16BitAccess)
        .implies(C::StorageBuffer16BitAccess),
    feature(C::StoragePushConstant16, F::StoragePushConstant16),
    feature(C::StorageInputOutput16, F::StorageInputOutput16),
    plain(C::Int64Atomics)
        .asks(Device::FeatureByUse(F::ShaderBufferInt64Atomics))
        .implies(C::Int64),
    float_add(C::AtomicFloat32AddEXT, F::ShaderBufferFloat32AtomicAdd),
    float_add(C::AtomicFloat64AddEXT, F::ShaderBufferFloat64AtomicAdd),
    float_min_max(C::AtomicFloat32MinMaxEXT, F::ShaderBufferFloat32AtomicMinMax),
    float_min_max(C::AtomicFloat64MinMaxEXT, F::ShaderBufferFloat64AtomicMinMax),
    feature(C::PhysicalStorageBufferAddresses, F::BufferDeviceAddress)
        .before(Target::Vulkan1_2, "SPV_KHR_physical_storage_buffer"),
    indexing(C::RuntimeDescriptorArray, F::RuntimeDescriptorArray),
    feature(C::UniformBufferArrayDynamicIndexing, F::ShaderUniformBufferArrayDynamicIndexing),
    feature(C::StorageBufferArrayDynamicIndexing, F::ShaderStorageBufferArrayDynamicIndexing),
    feature(C::SampledImageArrayDynamicIndexing, F::ShaderSampledImageArrayDynamicIndexing),
    feature(C::StorageImageArrayDynamicIndexing, F::ShaderStorageImageArrayDynamicIndexing),
    // The validation layer wants the extension for this one on every version.
    feature(C::InputAttachmentArrayDynamicIndexing, F::ShaderInputAttachmentArrayDynamicIndexing)
        .from("SPV_EXT_descriptor_indexing")
        .implies(C::InputAttachment),
    indexing(
        C::UniformTexelBufferArrayDynamicIndexing,
        F::ShaderUniformTexelBufferArrayDynamicIndexing,
    )
    .implies(C::SampledBuffer),
    indexing(
        C::StorageTexelBufferArrayDynamicIndexing,
        F::ShaderStorageTexelBufferArrayDynamicIndexing,
    )
    .implies(C::ImageBuffer),
    plain(C::ShaderNonUniform)
        .asks(Device::Extension(Extension::ExtDescriptorIndexing))
        .before(Target::Vulkan1_2, "SPV_EXT_descriptor_indexing"),
    divergent(
        C::UniformBufferArrayNonUniformIndexing,
        F::ShaderUniformBufferArrayNonUniformIndexing,
    ),
    divergent(
        C::StorageBufferArrayNonUniformIndexing,
        F::ShaderStorageBufferArrayNonUniformIndexing,
    ),
    divergent(C::SampledImageArrayNonUniformIndexing, F::ShaderSampledImageArrayNonUniformIndexing),
    divergent(C::StorageImageArrayNonUniformIndexing, F::ShaderStorageImageArrayNonUniformIndexing),
    divergent(
        C::InputAttachmentArrayNonUniformIndexing,
        F::ShaderInputAttachmentArrayNonUniformIndexing,
    ),
    divergent(
        C::UniformTexelBufferArrayNonUniformIndexing,
        F::ShaderUniformTexelBufferArrayNonUniformIndexing,
    ),
    divergent(
        C::StorageTexelBufferArrayNonUniformIndexing,
        F::ShaderStorageTexelBufferArrayNonUniformIndexing,
    ),
    plain(C::Sampled1D),
    plain(C::Image1D).implies(C::Sampled1D),
    plain(C::SampledBuffer),
    plain(C::ImageBuffer).implies(C::SampledBuffer),
    feature(C::SampledCubeArray, F::ImageCubeArray),
    feature(C::ImageCubeArray, F::ImageCubeArray).implies(C::SampledCubeArray),
    feature(C::StorageImageMultisample, F::ShaderStorageImageMultisample),
    feature(C::ImageMSArray, F::ShaderStorageImageMultisample),
    plain(C::StorageImageExtendedFormats),
    plain(C::StorageImageReadWithoutFormat)
        .asks(Device::FeatureBefore1_3(F::ShaderStorageImageReadWithoutFormat)),
    plain(C::StorageImageWriteWithoutFormat)
        .asks(Device::FeatureBefore1_3(F::ShaderStorageImageWriteWithoutFormat)),
    feature(C::Int64ImageEXT, F::ShaderImageInt64Atomics).from("SPV_EXT_shader_image_int64"),
    plain(C::InputAttachment),
    plain(C::ImageQuery),
    feature(C::ImageGatherExtended, F::ShaderImageGatherExtended),
    plain(C::DerivativeControl),
    feature(C::DemoteToHelperInvocation, F::ShaderDemoteToHelperInvocation)
        .before(Target::Vulkan1_3, "SPV_EXT_demote_to_helper_invocation"),
    feature(C::SampleRateShading, F::SampleRateShading),
    feature(C::ClipDistance, F::ShaderClipDistance),
    feature(C::CullDistance, F::ShaderCullDistance),
    feature(C::DrawParameters, F::ShaderDrawParameters),
    feature(C::MultiView, F::Multiview),
    plain(C::DeviceGroup),
    feature(C::Geometry, F::GeometryShader),
    feature(C::Tessellation, F::TessellationShader),
    feature(C::GeometryPointSize, F::ShaderTessellationAndGeometryPointSize).implies(C::Geometry),
    feature(C::TessellationPointSize, F::ShaderTessellationAndGeometryPointSize)
        .implies(C::Tessellation),
    feature(C::MeshShadingEXT, F::MeshShader).from("SPV_EXT_mesh_shader"),
    feature(C::MultiViewport, F::MultiViewport).implies(C::Geometry),
    feature(C::ShaderLayer, F::ShaderOutputLayer),
    feature(C::ShaderViewportIndex, F::ShaderOutputViewportIndex),
    extension(
        C::ShaderViewportIndexLayerEXT,
        Extension::ExtShaderViewportIndexLayer,
        "SPV_EXT_shader_viewport_index_layer",
    )
    .implies(C::MultiViewport),
    extension(
        C::StencilExportEXT,
        Extension::ExtShaderStencilExport,
        "SPV_EXT_shader_stencil_export",
    ),
    extension(
        C::SampleMaskPostDepthCoverage,
        Extension::ExtPostDepthCoverage,
        "SPV_KHR_post_depth_coverage",
    ),
    extension(
        C::FragmentFullyCoveredEXT,
        Extension::ExtConservativeRasterization,
        "SPV_EXT_fragment_fully_covered",
    ),
    feature(C::FragmentDensityEXT, F::FragmentDensityMap)
        .from("SPV_EXT_fragment_invocation_density"),
    extension(C::ShaderClockKHR, Extension::KhrShaderClock, "SPV_KHR_shader_clock"),
    feature(C::FragmentBarycentricKHR, F::FragmentShaderBarycentric)
        .from("SPV_KHR_fragment_shader_barycentric"),
    feature(C::RayTracingKHR, F::RayTracingPipeline).from("SPV_KHR_ray_tracing"),
    feature(C::RayQueryKHR, F::RayQuery).from("SPV_KHR_ray_query"),
    plain(C::RayTraversalPrimitiveCullingKHR),
    position_fetch(C::RayTracingPositionFetchKHR),
    position_fetch(C::RayQueryPositionFetchKHR),
    feature(C::VulkanMemoryModel, F::VulkanMemoryModel),
    feature(C::CooperativeMatrixKHR, F::CooperativeMatrix)
        .from("SPV_KHR_cooperative_matrix")
        .implies(C::VulkanMemoryModel),
    plain(C::GroupNonUniform).asks(Device::Property(Property::SubgroupBasic)),
    subgroup(C::GroupNonUniformVote, Property::SubgroupVote),
    subgroup(C::GroupNonUniformArithmetic, Property::SubgroupArithmetic),
    subgroup(C::GroupNonUniformBallot, Property::SubgroupBallot),
    subgroup(C::GroupNonUniformShuffle, Property::SubgroupShuffle),
    subgroup(C::GroupNonUniformShuffleRelative, Property::SubgroupShuffleRelative),
    subgroup(C::GroupNonUniformClustered, Property::SubgroupClustered),
    subgroup(C::GroupNonUniformQuad, Property::SubgroupQuad),
];

impl CapabilityInfo {
    /// Every capability that shaders can use.
    pub fn all() -> &'static [Self] {
        TABLE
    }

    /// What is known of a capability, if shaders can use it.
    pub fn of(capability: C) -> Option<&'static Self> {
        TABLE.iter().find(|info| info.capability == capability)
    }

    /// What a device needs for this capability itself, apart from those that it implies. For an atomic's capability,
    /// that is the feature for storage buffers.
    pub fn requirements(&self, target: Target) -> Requirements {
        let nothing = Requirements::new(target);
        match self.device {
            Device::Nothing => nothing,
            Device::FeatureBefore1_3(_) if target >= Target::Vulkan1_3 => nothing,
            Device::Feature(feature)
            | Device::FeatureBefore1_3(feature)
            | Device::FeatureByUse(feature) => with_feature(nothing, feature),
            Device::Extension(extension) => with_extension(nothing, extension),
            Device::Property(property) => nothing.with_property(property),
        }
    }

    /// The extension that a module for this target must name.
    pub(crate) fn spirv_extension(&self, target: Target) -> Option<&'static str> {
        self.extension
            .filter(|(_, core)| core.is_none_or(|core| target < core))
            .map(|(name, _)| name)
    }

    const fn asks(self, device: Device) -> Self {
        Self { device, ..self }
    }

    const fn implies(self, implied: C) -> Self {
        Self { implies: Some(implied), ..self }
    }

    const fn from(self, extension: &'static str) -> Self {
        Self { extension: Some((extension, None)), ..self }
    }

    const fn before(self, core: Target, extension: &'static str) -> Self {
        Self { extension: Some((extension, Some(core))), ..self }
    }
}

//! Whether a physical device can run a shader.

use std::ffi::CStr;
use std::fmt;

use ash::prelude::VkResult;
use ash::vk;
use shader_interface::{
    Entry, Extension, Feature, Limit, MatrixNeed, Property, Requirements, Stage, Target,
};

use super::DeviceFeatures;
use super::feature_table::is_core;

/// What a physical device offers of all that shaders can need.
#[derive(Clone, Copy, Debug)]
pub struct DeviceSupport {
    /// The most that a shader can ask for, or `None` if the device has only Vulkan 1.0.
    offered: Option<Requirements>,
}

/// One thing that an entry point needs and a device lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lack {
    /// The name of the entry point.
    pub entry: &'static CStr,
    /// What it needs.
    pub need: Need,
}

/// One of a shader's requirements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// A version of Vulkan.
    Version(Target),
    /// A feature.
    Feature(Feature),
    /// A device extension.
    Extension(Extension),
    /// A property.
    Property(Property),
    /// A limit, the least value that will do, and the device's value.
    Limit(Limit, u32, u32),
    /// A shape of cooperative matrices.
    Matrix(MatrixNeed),
    /// Workgroups that are a whole number of subgroups wide, for cooperative matrices.
    FullSubgroups {
        /// The shader's invocations along x.
        threads: u32,
        /// The invocations in one of the device's subgroups.
        subgroup_size: u32,
    },
}

impl DeviceSupport {
    /// Asks the driver. `version` is the `apiVersion` of the instance, which caps that of the device.
    ///
    /// # Safety
    ///
    /// `physical` belongs to `instance`, which is alive and was created with `version` or later.
    pub unsafe fn query(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        version: Target,
    ) -> VkResult<Self> {
        // SAFETY: the caller's contract.
        let (properties, extensions) = unsafe {
            (
                instance.get_physical_device_properties(physical),
                instance.enumerate_device_extension_properties(physical)?,
            )
        };
        let usable = |target: &&Target| {
            **target <= version && target.vk_api_version() <= properties.api_version
        };
        let Some(&version) = Target::ALL.iter().rfind(usable) else {
            return Ok(Self { offered: None });
        };
        let listed = |extension: Extension| {
            let mut names =
                extensions.iter().filter_map(|listed| listed.extension_name_as_c_str().ok());
            let is_usable = version >= extension.least_target();
            is_core(extension, version)
                || is_usable && names.any(|name| name.to_bytes() == extension.name().as_bytes())
        };
        let extensions = Extension::ALL.iter().copied().filter(|&extension| listed(extension));
        let mut offered = extensions.fold(Requirements::new(version), Requirements::with_extension);
        // SAFETY: the caller's contract, and `offered` has only what the device listed.
        let (features, present) = unsafe {
            (
                DeviceFeatures::supported(instance, physical, &offered),
                properties_of(instance, physical, &offered),
            )
        };
        offered = features.into_iter().fold(offered, Requirements::with_feature);
        offered = present.into_iter().fold(offered, Requirements::with_property);
        let mut mesh = vk::PhysicalDeviceMeshShaderPropertiesEXT::default();
        if offered.needs_extension(Extension::ExtMeshShader) {
            let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut mesh);
            // SAFETY: the caller's contract, and the device has the extension.
            unsafe { instance.get_physical_device_properties2(physical, &mut query) };
        }
        for &limit in Limit::ALL {
            offered = offered.with_limit(limit, value_of(limit, &properties.limits, &mesh));
        }
        Ok(Self { offered: Some(offered) })
    }

    /// Everything that the device offers, or `None` if it is older than Vulkan 1.1.
    pub fn offered(&self) -> Option<Requirements> {
        self.offered
    }

    /// What the device lacks in order to run these entry points. It can run them if this is empty.
    pub fn lacks(&self, entries: &[Entry]) -> Vec<Lack> {
        let of_entry = |entry: &Entry| {
            let name = entry.name;
            self.unmet(&entry.requirements).into_iter().map(move |need| Lack { entry: name, need })
        };
        entries.iter().flat_map(of_entry).collect()
    }

    /// The requirements that the device does not meet.
    pub fn unmet(&self, required: &Requirements) -> Vec<Need> {
        let Some(offered) = self.offered else { return vec![Need::Version(required.target())] };
        let version =
            (required.target() > offered.target()).then_some(Need::Version(required.target()));
        let extensions =
            required.extensions().filter(|&extension| !offered.needs_extension(extension));
        let features = required.features().filter(|&feature| !offered.needs_feature(feature));
        let properties =
            required.properties().filter(|&property| !offered.needs_property(property));
        let limits = required.limits().filter(|&(limit, least)| offered.limit(limit) < least);
        (version.into_iter())
            .chain(extensions.map(Need::Extension))
            .chain(features.map(Need::Feature))
            .chain(properties.map(Need::Property))
            .chain(limits.map(|(limit, least)| Need::Limit(limit, least, offered.limit(limit))))
            .collect()
    }

    /// What a logical device offers that was created with only the features and extensions of `enabled`.
    pub(crate) fn with_only(&self, enabled: &Requirements) -> Self {
        let narrow = |offered: Requirements| {
            let version = offered.target();
            let kept = |&extension: &Extension| {
                enabled.needs_extension(extension) || is_core(extension, version)
            };
            let narrowed = offered
                .extensions()
                .filter(kept)
                .fold(Requirements::new(version), Requirements::with_extension);
            let narrowed = enabled.features().fold(narrowed, Requirements::with_feature);
            let narrowed = offered.properties().fold(narrowed, Requirements::with_property);
            offered
                .limits()
                .fold(narrowed, |narrowed, (limit, value)| narrowed.with_limit(limit, value))
        };
        Self { offered: self.offered.map(narrow) }
    }
}

/// # Safety
///
/// `physical` belongs to `instance`, and both have the version and the extensions of `offered`.
unsafe fn properties_of(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    offered: &Requirements,
) -> Vec<Property> {
    let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
    let mut floats = vk::PhysicalDeviceFloatControlsProperties::default();
    let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
    if offered.needs_extension(Extension::KhrShaderFloatControls) {
        query = query.push_next(&mut floats);
    }
    // SAFETY: the caller's contract.
    unsafe { instance.get_physical_device_properties2(physical, &mut query) };

    use vk::{ShaderStageFlags as Stages, SubgroupFeatureFlags as Operations};
    let has_operations = |operations| subgroups.supported_operations.contains(operations);
    let has_stage = |stage| subgroups.supported_stages.contains(stage);
    let has = |property: &Property| match property {
        Property::SubgroupBasic => has_operations(Operations::BASIC),
        Property::SubgroupVote => has_operations(Operations::VOTE),
        Property::SubgroupArithmetic => has_operations(Operations::ARITHMETIC),
        Property::SubgroupBallot => has_operations(Operations::BALLOT),
        Property::SubgroupShuffle => has_operations(Operations::SHUFFLE),
        Property::SubgroupShuffleRelative => has_operations(Operations::SHUFFLE_RELATIVE),
        Property::SubgroupClustered => has_operations(Operations::CLUSTERED),
        Property::SubgroupQuad => has_operations(Operations::QUAD),
        Property::SubgroupsInVertex => has_stage(Stages::VERTEX),
        Property::SubgroupsInTessellationControl => has_stage(Stages::TESSELLATION_CONTROL),
        Property::SubgroupsInTessellationEvaluation => has_stage(Stages::TESSELLATION_EVALUATION),
        Property::SubgroupsInGeometry => has_stage(Stages::GEOMETRY),
        Property::SubgroupsInTask => has_stage(Stages::TASK_EXT),
        Property::SubgroupsInMesh => has_stage(Stages::MESH_EXT),
        Property::SubgroupsInFragment => has_stage(Stages::FRAGMENT),
        Property::SubgroupsInCompute => has_stage(Stages::COMPUTE),
        Property::SubgroupsInRayStages => {
            let mut stages = Stage::ALL.iter().filter(|stage| stage.traces());
            stages
                .all(|stage| subgroups.supported_stages.contains(Stages::from_raw(stage.vk_flag())))
        }
        Property::SubgroupQuadOperationsInAllStages => {
            subgroups.quad_operations_in_all_stages == vk::TRUE
        }
        _ => float_control(*property, &floats) == vk::TRUE,
    };
    Property::ALL.iter().copied().filter(has).collect()
}

fn float_control(
    property: Property,
    floats: &vk::PhysicalDeviceFloatControlsProperties<'_>,
) -> vk::Bool32 {
    use Property::*;
    match property {
        ShaderSignedZeroInfNanPreserveFloat16 => floats.shader_signed_zero_inf_nan_preserve_float16,
        ShaderSignedZeroInfNanPreserveFloat32 => floats.shader_signed_zero_inf_nan_preserve_float32,
        ShaderSignedZeroInfNanPreserveFloat64 => floats.shader_signed_zero_inf_nan_preserve_float64,
        ShaderDenormPreserveFloat16 => floats.shader_denorm_preserve_float16,
        ShaderDenormPreserveFloat32 => floats.shader_denorm_preserve_float32,
        ShaderDenormPreserveFloat64 => floats.shader_denorm_preserve_float64,
        ShaderDenormFlushToZeroFloat16 => floats.shader_denorm_flush_to_zero_float16,
        ShaderDenormFlushToZeroFloat32 => floats.shader_denorm_flush_to_zero_float32,
        ShaderDenormFlushToZeroFloat64 => floats.shader_denorm_flush_to_zero_float64,
        ShaderRoundingModeRteFloat16 => floats.shader_rounding_mode_rte_float16,
        ShaderRoundingModeRteFloat32 => floats.shader_rounding_mode_rte_float32,
        ShaderRoundingModeRteFloat64 => floats.shader_rounding_mode_rte_float64,
        ShaderRoundingModeRtzFloat16 => floats.shader_rounding_mode_rtz_float16,
        ShaderRoundingModeRtzFloat32 => floats.shader_rounding_mode_rtz_float32,
        ShaderRoundingModeRtzFloat64 => floats.shader_rounding_mode_rtz_float64,
        _ => vk::FALSE,
    }
}

fn value_of(
    limit: Limit,
    limits: &vk::PhysicalDeviceLimits,
    mesh: &vk::PhysicalDeviceMeshShaderPropertiesEXT<'_>,
) -> u32 {
    match limit {
        Limit::MaxComputeWorkGroupInvocations => limits.max_compute_work_group_invocations,
        Limit::MaxComputeWorkGroupSizeX => limits.max_compute_work_group_size[0],
        Limit::MaxComputeWorkGroupSizeY => limits.max_compute_work_group_size[1],
        Limit::MaxComputeWorkGroupSizeZ => limits.max_compute_work_group_size[2],
        Limit::MaxComputeSharedMemorySize => limits.max_compute_shared_memory_size,
        Limit::MaxPushConstantsSize => limits.max_push_constants_size,
        Limit::MaxUniformBufferRange => limits.max_uniform_buffer_range,
        Limit::MaxStorageBufferRange => limits.max_storage_buffer_range,
        Limit::MaxBoundDescriptorSets => limits.max_bound_descriptor_sets,
        Limit::MaxPerStageDescriptorSamplers => limits.max_per_stage_descriptor_samplers,
        Limit::MaxPerStageDescriptorUniformBuffers => {
            limits.max_per_stage_descriptor_uniform_buffers
        }
        Limit::MaxPerStageDescriptorStorageBuffers => {
            limits.max_per_stage_descriptor_storage_buffers
        }
        Limit::MaxPerStageDescriptorSampledImages => limits.max_per_stage_descriptor_sampled_images,
        Limit::MaxPerStageDescriptorStorageImages => limits.max_per_stage_descriptor_storage_images,
        Limit::MaxPerStageDescriptorInputAttachments => {
            limits.max_per_stage_descriptor_input_attachments
        }
        Limit::MaxVertexInputAttributes => limits.max_vertex_input_attributes,
        Limit::MaxVertexOutputComponents => limits.max_vertex_output_components,
        Limit::MaxFragmentInputComponents => limits.max_fragment_input_components,
        Limit::MaxFragmentOutputAttachments => limits.max_fragment_output_attachments,
        Limit::MaxClipDistances => limits.max_clip_distances,
        Limit::MaxCullDistances => limits.max_cull_distances,
        Limit::MaxTessellationPatchSize => limits.max_tessellation_patch_size,
        Limit::MaxTessellationControlPerVertexInputComponents => {
            limits.max_tessellation_control_per_vertex_input_components
        }
        Limit::MaxTessellationControlPerVertexOutputComponents => {
            limits.max_tessellation_control_per_vertex_output_components
        }
        Limit::MaxTessellationControlPerPatchOutputComponents => {
            limits.max_tessellation_control_per_patch_output_components
        }
        Limit::MaxTessellationEvaluationInputComponents => {
            limits.max_tessellation_evaluation_input_components
        }
        Limit::MaxTessellationEvaluationOutputComponents => {
            limits.max_tessellation_evaluation_output_components
        }
        Limit::MaxGeometryShaderInvocations => limits.max_geometry_shader_invocations,
        Limit::MaxGeometryInputComponents => limits.max_geometry_input_components,
        Limit::MaxGeometryOutputComponents => limits.max_geometry_output_components,
        Limit::MaxGeometryOutputVertices => limits.max_geometry_output_vertices,
        Limit::MaxGeometryTotalOutputComponents => limits.max_geometry_total_output_components,
        Limit::MaxTaskWorkGroupInvocations => mesh.max_task_work_group_invocations,
        Limit::MaxTaskPayloadSize => mesh.max_task_payload_size,
        Limit::MaxTaskSharedMemorySize => mesh.max_task_shared_memory_size,
        Limit::MaxMeshWorkGroupInvocations => mesh.max_mesh_work_group_invocations,
        Limit::MaxMeshSharedMemorySize => mesh.max_mesh_shared_memory_size,
        Limit::MaxMeshOutputComponents => mesh.max_mesh_output_components,
        Limit::MaxMeshOutputVertices => mesh.max_mesh_output_vertices,
        Limit::MaxMeshOutputPrimitives => mesh.max_mesh_output_primitives,
        _ => 0,
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(target) => {
                write!(formatter, "Vulkan {}", target.name().trim_start_matches("vulkan"))
            }
            Self::Feature(feature) => write!(formatter, "the feature `{feature}`"),
            Self::Extension(extension) => write!(formatter, "the extension `{extension}`"),
            Self::Property(property) => write!(formatter, "the property `{property}`"),
            Self::Limit(limit, least, value) => {
                write!(formatter, "`{limit}` of at least {least}, not {value}")
            }
            Self::Matrix(MatrixNeed::Product(product)) => {
                write!(formatter, "a cooperative-matrix product of {product}")
            }
            Self::Matrix(MatrixNeed::Type(matrix)) => write!(formatter, "the type `{matrix}`"),
            Self::FullSubgroups { threads, subgroup_size } => {
                write!(
                    formatter,
                    "a subgroup size that divides its {threads} threads along x, not {subgroup_size}"
                )
            }
        }
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` needs {}", self.entry.to_string_lossy(), self.need)
    }
}

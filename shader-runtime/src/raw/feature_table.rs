//! Where each feature lives among ash's structs.

use ash::vk;
use shader_interface::{Extension, Feature, Target};

use super::DeviceFeatures;

macro_rules! features {
    ($($group:ident { $($feature:ident: $field:ident,)* })*) => {
        impl DeviceFeatures {
            /// The member that stands for a feature.
            pub(super) fn member(&mut self, feature: Feature) -> Option<&mut vk::Bool32> {
                match feature {
                    $($(Feature::$feature => Some(&mut self.$group.$field),)*)*
                    _ => None,
                }
            }
        }
    };
}

features! {
    vulkan10 {
        GeometryShader: geometry_shader,
        TessellationShader: tessellation_shader,
        SampleRateShading: sample_rate_shading,
        DualSrcBlend: dual_src_blend,
        MultiViewport: multi_viewport,
        ImageCubeArray: image_cube_array,
        VertexPipelineStoresAndAtomics: vertex_pipeline_stores_and_atomics,
        FragmentStoresAndAtomics: fragment_stores_and_atomics,
        ShaderImageGatherExtended: shader_image_gather_extended,
        ShaderStorageImageMultisample: shader_storage_image_multisample,
        ShaderStorageImageReadWithoutFormat: shader_storage_image_read_without_format,
        ShaderStorageImageWriteWithoutFormat: shader_storage_image_write_without_format,
        ShaderUniformBufferArrayDynamicIndexing: shader_uniform_buffer_array_dynamic_indexing,
        ShaderSampledImageArrayDynamicIndexing: shader_sampled_image_array_dynamic_indexing,
        ShaderStorageBufferArrayDynamicIndexing: shader_storage_buffer_array_dynamic_indexing,
        ShaderStorageImageArrayDynamicIndexing: shader_storage_image_array_dynamic_indexing,
        ShaderClipDistance: shader_clip_distance,
        ShaderCullDistance: shader_cull_distance,
        ShaderFloat64: shader_float64,
        ShaderInt64: shader_int64,
        ShaderInt16: shader_int16,
        ShaderResourceMinLod: shader_resource_min_lod,
        ShaderTessellationAndGeometryPointSize: shader_tessellation_and_geometry_point_size,
    }
    vulkan11 {
        StorageBuffer16BitAccess: storage_buffer16_bit_access,
        UniformAndStorageBuffer16BitAccess: uniform_and_storage_buffer16_bit_access,
        StoragePushConstant16: storage_push_constant16,
        StorageInputOutput16: storage_input_output16,
        Multiview: multiview,
        MultiviewGeometryShader: multiview_geometry_shader,
        MultiviewTessellationShader: multiview_tessellation_shader,
        ShaderDrawParameters: shader_draw_parameters,
    }
    vulkan12 {
        StorageBuffer8BitAccess: storage_buffer8_bit_access,
        UniformAndStorageBuffer8BitAccess: uniform_and_storage_buffer8_bit_access,
        StoragePushConstant8: storage_push_constant8,
        ShaderBufferInt64Atomics: shader_buffer_int64_atomics,
        ShaderSharedInt64Atomics: shader_shared_int64_atomics,
        ShaderFloat16: shader_float16,
        ShaderInt8: shader_int8,
        ShaderInputAttachmentArrayDynamicIndexing: shader_input_attachment_array_dynamic_indexing,
        ShaderUniformTexelBufferArrayDynamicIndexing: shader_uniform_texel_buffer_array_dynamic_indexing,
        ShaderStorageTexelBufferArrayDynamicIndexing: shader_storage_texel_buffer_array_dynamic_indexing,
        ShaderUniformBufferArrayNonUniformIndexing: shader_uniform_buffer_array_non_uniform_indexing,
        ShaderSampledImageArrayNonUniformIndexing: shader_sampled_image_array_non_uniform_indexing,
        ShaderStorageBufferArrayNonUniformIndexing: shader_storage_buffer_array_non_uniform_indexing,
        ShaderStorageImageArrayNonUniformIndexing: shader_storage_image_array_non_uniform_indexing,
        ShaderInputAttachmentArrayNonUniformIndexing: shader_input_attachment_array_non_uniform_indexing,
        ShaderUniformTexelBufferArrayNonUniformIndexing: shader_uniform_texel_buffer_array_non_uniform_indexing,
        ShaderStorageTexelBufferArrayNonUniformIndexing: shader_storage_texel_buffer_array_non_uniform_indexing,
        RuntimeDescriptorArray: runtime_descriptor_array,
        ScalarBlockLayout: scalar_block_layout,
        UniformBufferStandardLayout: uniform_buffer_standard_layout,
        ShaderSubgroupExtendedTypes: shader_subgroup_extended_types,
        ShaderOutputViewportIndex: shader_output_viewport_index,
        ShaderOutputLayer: shader_output_layer,
        SubgroupBroadcastDynamicId: subgroup_broadcast_dynamic_id,
        BufferDeviceAddress: buffer_device_address,
        VulkanMemoryModel: vulkan_memory_model,
        VulkanMemoryModelDeviceScope: vulkan_memory_model_device_scope,
    }
    vulkan13 {
        ShaderDemoteToHelperInvocation: shader_demote_to_helper_invocation,
        ComputeFullSubgroups: compute_full_subgroups,
    }
    atomic_float {
        ShaderBufferFloat32Atomics: shader_buffer_float32_atomics,
        ShaderBufferFloat32AtomicAdd: shader_buffer_float32_atomic_add,
        ShaderBufferFloat64Atomics: shader_buffer_float64_atomics,
        ShaderBufferFloat64AtomicAdd: shader_buffer_float64_atomic_add,
        ShaderSharedFloat32Atomics: shader_shared_float32_atomics,
        ShaderSharedFloat32AtomicAdd: shader_shared_float32_atomic_add,
        ShaderSharedFloat64Atomics: shader_shared_float64_atomics,
        ShaderSharedFloat64AtomicAdd: shader_shared_float64_atomic_add,
        ShaderImageFloat32Atomics: shader_image_float32_atomics,
        ShaderImageFloat32AtomicAdd: shader_image_float32_atomic_add,
    }
    atomic_float2 {
        ShaderBufferFloat32AtomicMinMax: shader_buffer_float32_atomic_min_max,
        ShaderBufferFloat64AtomicMinMax: shader_buffer_float64_atomic_min_max,
        ShaderSharedFloat32AtomicMinMax: shader_shared_float32_atomic_min_max,
        ShaderSharedFloat64AtomicMinMax: shader_shared_float64_atomic_min_max,
        ShaderImageFloat32AtomicMinMax: shader_image_float32_atomic_min_max,
    }
    image_int64 {
        ShaderImageInt64Atomics: shader_image_int64_atomics,
    }
    acceleration {
        AccelerationStructure: acceleration_structure,
    }
    ray_query {
        RayQuery: ray_query,
    }
    ray_pipeline {
        RayTracingPipeline: ray_tracing_pipeline,
        RayTraversalPrimitiveCulling: ray_traversal_primitive_culling,
    }
    position_fetch {
        RayTracingPositionFetch: ray_tracing_position_fetch,
    }
    mesh {
        TaskShader: task_shader,
        MeshShader: mesh_shader,
        MultiviewMeshShader: multiview_mesh_shader,
    }
    clock {
        ShaderSubgroupClock: shader_subgroup_clock,
        ShaderDeviceClock: shader_device_clock,
    }
    density_map {
        FragmentDensityMap: fragment_density_map,
    }
    matrices {
        CooperativeMatrix: cooperative_matrix,
    }
    barycentric {
        FragmentShaderBarycentric: fragment_shader_barycentric,
    }
}

macro_rules! forerunners {
    ($(
        $name:ident: $type:ident,
        before $version:ident $(, with $extension:ident)?, for $group:ident { $($field:ident,)* }
    )*) => {
        /// The structs that carry features on the versions before a `VulkanXYFeatures` took them in.
        #[derive(Default)]
        pub(super) struct Forerunners {
            $($name: vk::$type<'static>,)*
        }

        impl DeviceFeatures {
            /// Fills the forerunners that this version uses, and links them in front of `next`.
            pub(super) fn link_forerunners(&mut self, next: &mut *mut std::ffi::c_void) {$(
                if self.version < Target::$version $(&& self.has_extension(Extension::$extension))? {
                    $(self.forerunners.$name.$field = self.$group.$field;)*
                    self.forerunners.$name.p_next = *next;
                    *next = (&raw mut self.forerunners.$name).cast();
                }
            )*}

            /// Copies what a query left in the forerunners to the structs that took them in.
            pub(super) fn read_forerunners(&mut self) {$(
                if self.version < Target::$version {
                    $(self.$group.$field = self.forerunners.$name.$field;)*
                }
            )*}
        }

        /// Whether all of an extension is part of this version of Vulkan.
        pub(super) fn is_core(extension: Extension, version: Target) -> bool {
            match extension {
                $($(Extension::$extension => version >= Target::$version,)?)*
                Extension::KhrShaderFloatControls => version >= Target::Vulkan1_2,
                _ => false,
            }
        }
    };
}

forerunners! {
    storage_16bit: PhysicalDevice16BitStorageFeatures,
    before Vulkan1_2, for vulkan11 {
        storage_buffer16_bit_access,
        uniform_and_storage_buffer16_bit_access,
        storage_push_constant16,
        storage_input_output16,
    }
    multiview: PhysicalDeviceMultiviewFeatures,
    before Vulkan1_2, for vulkan11 {
        multiview,
        multiview_geometry_shader,
        multiview_tessellation_shader,
    }
    draw_parameters: PhysicalDeviceShaderDrawParametersFeatures,
    before Vulkan1_2, for vulkan11 {
        shader_draw_parameters,
    }
    storage_8bit: PhysicalDevice8BitStorageFeatures,
    before Vulkan1_2, with Khr8bitStorage, for vulkan12 {
        storage_buffer8_bit_access,
        uniform_and_storage_buffer8_bit_access,
        storage_push_constant8,
    }
    atomic_int64: PhysicalDeviceShaderAtomicInt64Features,
    before Vulkan1_2, with KhrShaderAtomicInt64, for vulkan12 {
        shader_buffer_int64_atomics,
        shader_shared_int64_atomics,
    }
    float16_int8: PhysicalDeviceShaderFloat16Int8Features,
    before Vulkan1_2, with KhrShaderFloat16Int8, for vulkan12 {
        shader_float16,
        shader_int8,
    }
    subgroup_types: PhysicalDeviceShaderSubgroupExtendedTypesFeatures,
    before Vulkan1_2, with KhrShaderSubgroupExtendedTypes, for vulkan12 {
        shader_subgroup_extended_types,
    }
    standard_layout: PhysicalDeviceUniformBufferStandardLayoutFeatures,
    before Vulkan1_2, with KhrUniformBufferStandardLayout, for vulkan12 {
        uniform_buffer_standard_layout,
    }
    scalar_layout: PhysicalDeviceScalarBlockLayoutFeatures,
    before Vulkan1_2, with ExtScalarBlockLayout, for vulkan12 {
        scalar_block_layout,
    }
    device_address: PhysicalDeviceBufferDeviceAddressFeatures,
    before Vulkan1_2, with KhrBufferDeviceAddress, for vulkan12 {
        buffer_device_address,
    }
    descriptor_indexing: PhysicalDeviceDescriptorIndexingFeatures,
    before Vulkan1_2, with ExtDescriptorIndexing, for vulkan12 {
        shader_input_attachment_array_dynamic_indexing,
        shader_uniform_texel_buffer_array_dynamic_indexing,
        shader_storage_texel_buffer_array_dynamic_indexing,
        shader_uniform_buffer_array_non_uniform_indexing,
        shader_sampled_image_array_non_uniform_indexing,
        shader_storage_buffer_array_non_uniform_indexing,
        shader_storage_image_array_non_uniform_indexing,
        shader_input_attachment_array_non_uniform_indexing,
        shader_uniform_texel_buffer_array_non_uniform_indexing,
        shader_storage_texel_buffer_array_non_uniform_indexing,
        runtime_descriptor_array,
        descriptor_binding_uniform_buffer_update_after_bind,
        descriptor_binding_sampled_image_update_after_bind,
        descriptor_binding_storage_image_update_after_bind,
        descriptor_binding_storage_buffer_update_after_bind,
        descriptor_binding_uniform_texel_buffer_update_after_bind,
        descriptor_binding_storage_texel_buffer_update_after_bind,
        descriptor_binding_update_unused_while_pending,
        descriptor_binding_partially_bound,
        descriptor_binding_variable_descriptor_count,
    }
    subgroup_size: PhysicalDeviceSubgroupSizeControlFeatures,
    before Vulkan1_3, with ExtSubgroupSizeControl, for vulkan13 {
        compute_full_subgroups,
    }
    demote: PhysicalDeviceShaderDemoteToHelperInvocationFeatures,
    before Vulkan1_3, with ExtShaderDemoteToHelperInvocation, for vulkan13 {
        shader_demote_to_helper_invocation,
    }
}

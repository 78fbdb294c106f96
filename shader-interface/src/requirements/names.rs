//! The features, extensions, properties and limits that shaders can need, under their Vulkan names.

use core::fmt;

use crate::Target;

macro_rules! vulkan_names {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $(
                #[doc = concat!("`", $name, "`")]
                $variant,
            )*
        }

        impl $kind {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in the Vulkan specification.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(self.name())
            }
        }
    };
}

vulkan_names! {
    /// A device feature, which is enabled when the device is created.
    Feature {
        GeometryShader = "geometryShader",
        TessellationShader = "tessellationShader",
        SampleRateShading = "sampleRateShading",
        DualSrcBlend = "dualSrcBlend",
        MultiViewport = "multiViewport",
        ImageCubeArray = "imageCubeArray",
        VertexPipelineStoresAndAtomics = "vertexPipelineStoresAndAtomics",
        FragmentStoresAndAtomics = "fragmentStoresAndAtomics",
        ShaderImageGatherExtended = "shaderImageGatherExtended",
        ShaderStorageImageMultisample = "shaderStorageImageMultisample",
        ShaderStorageImageReadWithoutFormat = "shaderStorageImageReadWithoutFormat",
        ShaderStorageImageWriteWithoutFormat = "shaderStorageImageWriteWithoutFormat",
        ShaderUniformBufferArrayDynamicIndexing = "shaderUniformBufferArrayDynamicIndexing",
        ShaderSampledImageArrayDynamicIndexing = "shaderSampledImageArrayDynamicIndexing",
        ShaderStorageBufferArrayDynamicIndexing = "shaderStorageBufferArrayDynamicIndexing",
        ShaderStorageImageArrayDynamicIndexing = "shaderStorageImageArrayDynamicIndexing",
        ShaderClipDistance = "shaderClipDistance",
        ShaderCullDistance = "shaderCullDistance",
        ShaderFloat64 = "shaderFloat64",
        ShaderInt64 = "shaderInt64",
        ShaderInt16 = "shaderInt16",
        ShaderResourceMinLod = "shaderResourceMinLod",
        ShaderTessellationAndGeometryPointSize = "shaderTessellationAndGeometryPointSize",
        StorageBuffer16BitAccess = "storageBuffer16BitAccess",
        UniformAndStorageBuffer16BitAccess = "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant16 = "storagePushConstant16",
        StorageInputOutput16 = "storageInputOutput16",
        Multiview = "multiview",
        MultiviewGeometryShader = "multiviewGeometryShader",
        MultiviewTessellationShader = "multiviewTessellationShader",
        ShaderDrawParameters = "shaderDrawParameters",
        StorageBuffer8BitAccess = "storageBuffer8BitAccess",
        UniformAndStorageBuffer8BitAccess = "uniformAndStorageBuffer8BitAccess",
        StoragePushConstant8 = "storagePushConstant8",
        ShaderBufferInt64Atomics = "shaderBufferInt64Atomics",
        ShaderSharedInt64Atomics = "shaderSharedInt64Atomics",
        ShaderFloat16 = "shaderFloat16",
        ShaderInt8 = "shaderInt8",
        ShaderInputAttachmentArrayDynamicIndexing = "shaderInputAttachmentArrayDynamicIndexing",
        ShaderUniformTexelBufferArrayDynamicIndexing = "shaderUniformTexelBufferArrayDynamicIndexing",
        ShaderStorageTexelBufferArrayDynamicIndexing = "shaderStorageTexelBufferArrayDynamicIndexing",
        ShaderUniformBufferArrayNonUniformIndexing = "shaderUniformBufferArrayNonUniformIndexing",
        ShaderSampledImageArrayNonUniformIndexing = "shaderSampledImageArrayNonUniformIndexing",
        ShaderStorageBufferArrayNonUniformIndexing = "shaderStorageBufferArrayNonUniformIndexing",
        ShaderStorageImageArrayNonUniformIndexing = "shaderStorageImageArrayNonUniformIndexing",
        ShaderInputAttachmentArrayNonUniformIndexing = "shaderInputAttachmentArrayNonUniformIndexing",
        ShaderUniformTexelBufferArrayNonUniformIndexing = "shaderUniformTexelBufferArrayNonUniformIndexing",
        ShaderStorageTexelBufferArrayNonUniformIndexing = "shaderStorageTexelBufferArrayNonUniformIndexing",
        RuntimeDescriptorArray = "runtimeDescriptorArray",
        ScalarBlockLayout = "scalarBlockLayout",
        UniformBufferStandardLayout = "uniformBufferStandardLayout",
        ShaderSubgroupExtendedTypes = "shaderSubgroupExtendedTypes",
        ShaderOutputViewportIndex = "shaderOutputViewportIndex",
        ShaderOutputLayer = "shaderOutputLayer",
        SubgroupBroadcastDynamicId = "subgroupBroadcastDynamicId",
        BufferDeviceAddress = "bufferDeviceAddress",
        VulkanMemoryModel = "vulkanMemoryModel",
        VulkanMemoryModelDeviceScope = "vulkanMemoryModelDeviceScope",
        ComputeFullSubgroups = "computeFullSubgroups",
        CooperativeMatrix = "cooperativeMatrix",
        AccelerationStructure = "accelerationStructure",
        RayQuery = "rayQuery",
        RayTracingPipeline = "rayTracingPipeline",
        RayTraversalPrimitiveCulling = "rayTraversalPrimitiveCulling",
        RayTracingPositionFetch = "rayTracingPositionFetch",
        ShaderDemoteToHelperInvocation = "shaderDemoteToHelperInvocation",
        ShaderBufferFloat32Atomics = "shaderBufferFloat32Atomics",
        ShaderBufferFloat32AtomicAdd = "shaderBufferFloat32AtomicAdd",
        ShaderBufferFloat64Atomics = "shaderBufferFloat64Atomics",
        ShaderBufferFloat64AtomicAdd = "shaderBufferFloat64AtomicAdd",
        ShaderSharedFloat32Atomics = "shaderSharedFloat32Atomics",
        ShaderSharedFloat32AtomicAdd = "shaderSharedFloat32AtomicAdd",
        ShaderSharedFloat64Atomics = "shaderSharedFloat64Atomics",
        ShaderSharedFloat64AtomicAdd = "shaderSharedFloat64AtomicAdd",
        ShaderImageFloat32Atomics = "shaderImageFloat32Atomics",
        ShaderImageFloat32AtomicAdd = "shaderImageFloat32AtomicAdd",
        ShaderBufferFloat32AtomicMinMax = "shaderBufferFloat32AtomicMinMax",
        ShaderBufferFloat64AtomicMinMax = "shaderBufferFloat64AtomicMinMax",
        ShaderSharedFloat32AtomicMinMax = "shaderSharedFloat32AtomicMinMax",
        ShaderSharedFloat64AtomicMinMax = "shaderSharedFloat64AtomicMinMax",
        ShaderImageFloat32AtomicMinMax = "shaderImageFloat32AtomicMinMax",
        ShaderImageInt64Atomics = "shaderImageInt64Atomics",
        TaskShader = "taskShader",
        MeshShader = "meshShader",
        MultiviewMeshShader = "multiviewMeshShader",
        ShaderSubgroupClock = "shaderSubgroupClock",
        ShaderDeviceClock = "shaderDeviceClock",
        FragmentDensityMap = "fragmentDensityMap",
        FragmentShaderBarycentric = "fragmentShaderBarycentric",
    }
}

impl Feature {
    /// The oldest target on which a shader can have this.
    pub const fn least_target(self) -> Target {
        match self {
            Self::ShaderOutputViewportIndex
            | Self::ShaderOutputLayer
            | Self::SubgroupBroadcastDynamicId
            | Self::VulkanMemoryModel
            | Self::VulkanMemoryModelDeviceScope
            | Self::CooperativeMatrix
            | Self::RayQuery
            | Self::RayTracingPipeline
            | Self::RayTraversalPrimitiveCulling
            | Self::RayTracingPositionFetch
            | Self::TaskShader
            | Self::MeshShader
            | Self::MultiviewMeshShader => Target::Vulkan1_2,
            _ => Target::Vulkan1_1,
        }
    }
}

vulkan_names! {
    /// A device extension. One that became part of the required Vulkan version is not asked for.
    Extension {
        Khr8bitStorage = "VK_KHR_8bit_storage",
        KhrAccelerationStructure = "VK_KHR_acceleration_structure",
        KhrBufferDeviceAddress = "VK_KHR_buffer_device_address",
        KhrCooperativeMatrix = "VK_KHR_cooperative_matrix",
        KhrDeferredHostOperations = "VK_KHR_deferred_host_operations",
        KhrFragmentShaderBarycentric = "VK_KHR_fragment_shader_barycentric",
        KhrRayQuery = "VK_KHR_ray_query",
        KhrRayTracingPipeline = "VK_KHR_ray_tracing_pipeline",
        KhrRayTracingPositionFetch = "VK_KHR_ray_tracing_position_fetch",
        KhrShaderAtomicInt64 = "VK_KHR_shader_atomic_int64",
        KhrShaderClock = "VK_KHR_shader_clock",
        KhrShaderFloat16Int8 = "VK_KHR_shader_float16_int8",
        KhrShaderFloatControls = "VK_KHR_shader_float_controls",
        KhrShaderNonSemanticInfo = "VK_KHR_shader_non_semantic_info",
        KhrShaderSubgroupExtendedTypes = "VK_KHR_shader_subgroup_extended_types",
        KhrUniformBufferStandardLayout = "VK_KHR_uniform_buffer_standard_layout",
        ExtConservativeRasterization = "VK_EXT_conservative_rasterization",
        ExtDescriptorIndexing = "VK_EXT_descriptor_indexing",
        ExtFragmentDensityMap = "VK_EXT_fragment_density_map",
        ExtMeshShader = "VK_EXT_mesh_shader",
        ExtPostDepthCoverage = "VK_EXT_post_depth_coverage",
        ExtScalarBlockLayout = "VK_EXT_scalar_block_layout",
        ExtShaderAtomicFloat = "VK_EXT_shader_atomic_float",
        ExtShaderAtomicFloat2 = "VK_EXT_shader_atomic_float2",
        ExtShaderDemoteToHelperInvocation = "VK_EXT_shader_demote_to_helper_invocation",
        ExtShaderImageAtomicInt64 = "VK_EXT_shader_image_atomic_int64",
        ExtShaderStencilExport = "VK_EXT_shader_stencil_export",
        ExtShaderViewportIndexLayer = "VK_EXT_shader_viewport_index_layer",
        ExtSubgroupSizeControl = "VK_EXT_subgroup_size_control",
    }
}

impl Extension {
    /// The oldest target on which a shader can have this.
    pub const fn least_target(self) -> Target {
        match self {
            // On Vulkan 1.1 these would need further extensions, for their version of SPIR-V or their memory model.
            Self::KhrCooperativeMatrix
            | Self::KhrRayQuery
            | Self::KhrRayTracingPipeline
            | Self::KhrRayTracingPositionFetch
            | Self::ExtMeshShader => Target::Vulkan1_2,
            _ => Target::Vulkan1_1,
        }
    }
}

vulkan_names! {
    /// Something that a device either has or lacks, and that needs no enabling.
    Property {
        SubgroupBasic = "VK_SUBGROUP_FEATURE_BASIC_BIT",
        SubgroupVote = "VK_SUBGROUP_FEATURE_VOTE_BIT",
        SubgroupArithmetic = "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
        SubgroupBallot = "VK_SUBGROUP_FEATURE_BALLOT_BIT",
        SubgroupShuffle = "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
        SubgroupShuffleRelative = "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
        SubgroupClustered = "VK_SUBGROUP_FEATURE_CLUSTERED_BIT",
        SubgroupQuad = "VK_SUBGROUP_FEATURE_QUAD_BIT",
        SubgroupsInVertex = "subgroupSupportedStages: VK_SHADER_STAGE_VERTEX_BIT",
        SubgroupsInTessellationControl = "subgroupSupportedStages: VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT",
        SubgroupsInTessellationEvaluation = "subgroupSupportedStages: VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT",
        SubgroupsInGeometry = "subgroupSupportedStages: VK_SHADER_STAGE_GEOMETRY_BIT",
        SubgroupsInTask = "subgroupSupportedStages: VK_SHADER_STAGE_TASK_BIT_EXT",
        SubgroupsInMesh = "subgroupSupportedStages: VK_SHADER_STAGE_MESH_BIT_EXT",
        SubgroupsInFragment = "subgroupSupportedStages: VK_SHADER_STAGE_FRAGMENT_BIT",
        SubgroupsInCompute = "subgroupSupportedStages: VK_SHADER_STAGE_COMPUTE_BIT",
        SubgroupsInRayStages = "subgroupSupportedStages: the six ray-tracing stages",
        SubgroupQuadOperationsInAllStages = "subgroupQuadOperationsInAllStages",
        ShaderSignedZeroInfNanPreserveFloat16 = "shaderSignedZeroInfNanPreserveFloat16",
        ShaderSignedZeroInfNanPreserveFloat32 = "shaderSignedZeroInfNanPreserveFloat32",
        ShaderSignedZeroInfNanPreserveFloat64 = "shaderSignedZeroInfNanPreserveFloat64",
        ShaderDenormPreserveFloat16 = "shaderDenormPreserveFloat16",
        ShaderDenormPreserveFloat32 = "shaderDenormPreserveFloat32",
        ShaderDenormPreserveFloat64 = "shaderDenormPreserveFloat64",
        ShaderDenormFlushToZeroFloat16 = "shaderDenormFlushToZeroFloat16",
        ShaderDenormFlushToZeroFloat32 = "shaderDenormFlushToZeroFloat32",
        ShaderDenormFlushToZeroFloat64 = "shaderDenormFlushToZeroFloat64",
        ShaderRoundingModeRteFloat16 = "shaderRoundingModeRTEFloat16",
        ShaderRoundingModeRteFloat32 = "shaderRoundingModeRTEFloat32",
        ShaderRoundingModeRteFloat64 = "shaderRoundingModeRTEFloat64",
        ShaderRoundingModeRtzFloat16 = "shaderRoundingModeRTZFloat16",
        ShaderRoundingModeRtzFloat32 = "shaderRoundingModeRTZFloat32",
        ShaderRoundingModeRtzFloat64 = "shaderRoundingModeRTZFloat64",
    }
}

vulkan_names! {
    /// A member of `VkPhysicalDeviceLimits`, or of the properties of an extension.
    Limit {
        MaxComputeWorkGroupInvocations = "maxComputeWorkGroupInvocations",
        MaxComputeWorkGroupSizeX = "maxComputeWorkGroupSize[0]",
        MaxComputeWorkGroupSizeY = "maxComputeWorkGroupSize[1]",
        MaxComputeWorkGroupSizeZ = "maxComputeWorkGroupSize[2]",
        MaxComputeSharedMemorySize = "maxComputeSharedMemorySize",
        MaxPushConstantsSize = "maxPushConstantsSize",
        MaxUniformBufferRange = "maxUniformBufferRange",
        MaxStorageBufferRange = "maxStorageBufferRange",
        MaxBoundDescriptorSets = "maxBoundDescriptorSets",
        MaxPerStageDescriptorSamplers = "maxPerStageDescriptorSamplers",
        MaxPerStageDescriptorUniformBuffers = "maxPerStageDescriptorUniformBuffers",
        MaxPerStageDescriptorStorageBuffers = "maxPerStageDescriptorStorageBuffers",
        MaxPerStageDescriptorSampledImages = "maxPerStageDescriptorSampledImages",
        MaxPerStageDescriptorStorageImages = "maxPerStageDescriptorStorageImages",
        MaxPerStageDescriptorInputAttachments = "maxPerStageDescriptorInputAttachments",
        MaxVertexInputAttributes = "maxVertexInputAttributes",
        MaxVertexOutputComponents = "maxVertexOutputComponents",
        MaxTessellationPatchSize = "maxTessellationPatchSize",
        MaxTessellationControlPerVertexInputComponents = "maxTessellationControlPerVertexInputComponents",
        MaxTessellationControlPerVertexOutputComponents = "maxTessellationControlPerVertexOutputComponents",
        MaxTessellationControlPerPatchOutputComponents = "maxTessellationControlPerPatchOutputComponents",
        MaxTessellationEvaluationInputComponents = "maxTessellationEvaluationInputComponents",
        MaxTessellationEvaluationOutputComponents = "maxTessellationEvaluationOutputComponents",
        MaxGeometryShaderInvocations = "maxGeometryShaderInvocations",
        MaxGeometryInputComponents = "maxGeometryInputComponents",
        MaxGeometryOutputComponents = "maxGeometryOutputComponents",
        MaxGeometryOutputVertices = "maxGeometryOutputVertices",
        MaxGeometryTotalOutputComponents = "maxGeometryTotalOutputComponents",
        MaxTaskWorkGroupInvocations = "maxTaskWorkGroupInvocations",
        MaxTaskPayloadSize = "maxTaskPayloadSize",
        MaxTaskSharedMemorySize = "maxTaskSharedMemorySize",
        MaxMeshWorkGroupInvocations = "maxMeshWorkGroupInvocations",
        MaxMeshSharedMemorySize = "maxMeshSharedMemorySize",
        MaxMeshOutputComponents = "maxMeshOutputComponents",
        MaxMeshOutputVertices = "maxMeshOutputVertices",
        MaxMeshOutputPrimitives = "maxMeshOutputPrimitives",
        MaxFragmentInputComponents = "maxFragmentInputComponents",
        MaxFragmentOutputAttachments = "maxFragmentOutputAttachments",
        MaxClipDistances = "maxClipDistances",
        MaxCullDistances = "maxCullDistances",
    }
}

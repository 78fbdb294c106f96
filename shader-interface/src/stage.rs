//! Pipeline stages and Vulkan versions.

/// The pipeline stage that an entry point runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Runs once for each vertex.
    Vertex,
    /// Runs once for each covered pixel or sample.
    Fragment,
    /// Runs once for each invocation of a dispatch.
    Compute,
}

impl Stage {
    /// The stage as `#[shader(..)]` spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        }
    }

    /// The stage's `VkShaderStageFlagBits`.
    pub const fn vk_flag(self) -> u32 {
        match self {
            Self::Vertex => 0x01,
            Self::Fragment => 0x10,
            Self::Compute => 0x20,
        }
    }
}

/// The Vulkan version that a module is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Vulkan 1.1, with SPIR-V 1.3.
    Vulkan1_1,
    /// Vulkan 1.2, with SPIR-V 1.5.
    #[default]
    Vulkan1_2,
    /// Vulkan 1.3, with SPIR-V 1.6.
    Vulkan1_3,
}

impl Target {
    /// Every target, oldest first.
    pub const ALL: &[Self] = &[Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3];

    /// The target as `target = ".."` spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vulkan1_1 => "vulkan1.1",
            Self::Vulkan1_2 => "vulkan1.2",
            Self::Vulkan1_3 => "vulkan1.3",
        }
    }

    /// The version as `VK_MAKE_API_VERSION` packs it.
    pub const fn vk_api_version(self) -> u32 {
        let minor = match self {
            Self::Vulkan1_1 => 1,
            Self::Vulkan1_2 => 2,
            Self::Vulkan1_3 => 3,
        };
        1 << 22 | minor << 12
    }

    /// The major and minor version of SPIR-V that modules for this target are written in.
    pub const fn spirv_version(self) -> (u8, u8) {
        match self {
            Self::Vulkan1_1 => (1, 3),
            Self::Vulkan1_2 => (1, 5),
            Self::Vulkan1_3 => (1, 6),
        }
    }
}

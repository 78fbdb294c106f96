//! Pipeline stages and Vulkan versions.

use crate::Feature;

macro_rules! stages {
    ($($(#[$doc:meta])* $stage:ident = $name:literal, $flag:literal;)*) => {
        /// The pipeline stage that an entry point runs in. Those that draw come first, in the order in which they run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Stage {
            $($(#[$doc])* $stage,)*
        }

        impl Stage {
            /// Every stage.
            pub const ALL: &[Self] = &[$(Self::$stage),*];

            /// The stage as `#[shader(..)]` spells it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$stage => $name,)*
                }
            }

            /// The stage's `VkShaderStageFlagBits`.
            pub const fn vk_flag(self) -> u32 {
                match self {
                    $(Self::$stage => $flag,)*
                }
            }
        }
    };
}

stages! {
    /// Runs once for each vertex.
    Vertex = "vertex", 0x1;
    /// Runs once for each control point of a patch, and says how finely the patch is divided.
    TessellationControl = "tessellation_control", 0x2;
    /// Runs once for each vertex of a divided patch.
    TessellationEvaluation = "tessellation_evaluation", 0x4;
    /// Runs for each primitive, and emits others in its place.
    Geometry = "geometry", 0x8;
    /// Runs in workgroups, each of which starts a grid of mesh workgroups.
    Task = "task_ext", 0x40;
    /// Runs in workgroups, each of which makes vertices and primitives.
    Mesh = "mesh_ext", 0x80;
    /// Runs once for each covered pixel or sample.
    Fragment = "fragment", 0x10;
    /// Runs once for each invocation of a dispatch.
    Compute = "compute", 0x20;
    /// Runs once for each point of a launch, and traces rays.
    RayGeneration = "ray_generation", 0x100;
    /// Runs for a box that a ray enters, and says what the ray hits in it.
    Intersection = "intersection", 0x1000;
    /// Runs for a hit on what is not opaque, and may reject it.
    AnyHit = "any_hit", 0x200;
    /// Runs for the nearest hit of a ray.
    ClosestHit = "closest_hit", 0x400;
    /// Runs for a ray that hits nothing.
    Miss = "miss", 0x800;
    /// Runs when another ray-tracing stage calls it by its number.
    Callable = "callable", 0x2000;
}

impl Stage {
    /// Whether it runs in workgroups, whose size `threads(..)` gives.
    pub const fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Task | Self::Mesh)
    }

    /// The feature that lets it draw several views at once.
    pub const fn multiview_feature(self) -> Feature {
        match self {
            Self::TessellationControl | Self::TessellationEvaluation => {
                Feature::MultiviewTessellationShader
            }
            Self::Geometry => Feature::MultiviewGeometryShader,
            Self::Task | Self::Mesh => Feature::MultiviewMeshShader,
            _ => Feature::Multiview,
        }
    }

    /// Whether it is part of a pipeline that traces rays.
    pub const fn traces(self) -> bool {
        self as u32 >= Self::RayGeneration as u32
    }

    /// Whether it is part of a hit group.
    pub const fn is_in_hit_group(self) -> bool {
        matches!(self, Self::Intersection | Self::AnyHit | Self::ClosestHit)
    }

    /// Whether it is part of a pipeline that draws.
    pub const fn draws(self) -> bool {
        self as u32 <= Self::Fragment as u32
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

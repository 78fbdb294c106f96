//! The choices that a sampler is made from, on a device or on the CPU.

/// How texels are chosen between. The discriminant is Vulkan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest is taken.
    Nearest,
    /// The nearest ones are blended.
    Linear,
}

/// What lies outside the coordinates 0 to 1. The discriminant is Vulkan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Address {
    /// The texels at the edge.
    ClampToEdge = 2,
    /// Transparent black, for float images.
    ClampToBorder = 3,
    /// The image again.
    Repeat = 0,
    /// The image again, mirrored each time.
    MirroredRepeat = 1,
}

/// When a new depth passes against the stored one. The discriminant is Vulkan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// Never.
    Never,
    /// If it is less.
    Less,
    /// If it is equal.
    Equal,
    /// If it is less or equal.
    LessOrEqual,
    /// If it is greater.
    Greater,
    /// If it is not equal.
    NotEqual,
    /// If it is greater or equal.
    GreaterOrEqual,
    /// Always.
    Always,
}

/// The choices for a new sampler. Start from [`NEAREST`](Self::NEAREST) or [`LINEAR`](Self::LINEAR).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct SamplerOptions {
    /// How the texels of one mip level are chosen between.
    pub filter: Filter,
    /// How mip levels are chosen between.
    pub mip_filter: Filter,
    /// What lies outside the image.
    pub address: Address,
    /// The comparison of a sampler for depths.
    pub compare: Option<Compare>,
}

impl SamplerOptions {
    /// Takes the nearest texel of the nearest mip level, and clamps to the edge.
    pub const NEAREST: Self = Self {
        filter: Filter::Nearest,
        mip_filter: Filter::Nearest,
        address: Address::ClampToEdge,
        compare: None,
    };

    /// Blends texels and mip levels, and clamps to the edge.
    pub const LINEAR: Self =
        Self { filter: Filter::Linear, mip_filter: Filter::Linear, ..Self::NEAREST };

    /// Chooses between mip levels in another way.
    pub const fn mip_filter(self, mip_filter: Filter) -> Self {
        Self { mip_filter, ..self }
    }

    /// Chooses what lies outside the image.
    pub const fn address(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// Makes a sampler for `sample_depth_reference` and its kin.
    pub const fn compare(self, compare: Compare) -> Self {
        Self { compare: Some(compare), ..self }
    }

    /// Whether the sampler blends texels, which not every format allows.
    pub fn blends(&self) -> bool {
        self.compare.is_none()
            && (self.filter == Filter::Linear || self.mip_filter == Filter::Linear)
    }
}

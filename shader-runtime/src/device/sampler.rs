//! Samplers, and the choices that they are made from.

use std::sync::Arc;

use ash::vk;

use super::Device;
use super::context::Owned;
use crate::Result;
use crate::raw::RawSampler;

/// What a shader's `Sampler` takes. Clones share it.
#[derive(Clone)]
pub struct TextureSampler {
    pub(super) object: Arc<Owned<vk::Sampler>>,
    pub(super) options: SamplerOptions,
}

/// How texels are chosen between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest is taken.
    Nearest,
    /// The nearest ones are blended.
    Linear,
}

/// What lies outside the coordinates 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Address {
    /// The texels at the edge.
    ClampToEdge,
    /// Transparent black, for float images.
    ClampToBorder,
    /// The image again.
    Repeat,
    /// The image again, mirrored each time.
    MirroredRepeat,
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

impl Compare {
    pub(super) fn vk(self) -> vk::CompareOp {
        vk::CompareOp::from_raw(self as i32)
    }
}

/// The choices for a new sampler. Start from [`NEAREST`](Self::NEAREST) or [`LINEAR`](Self::LINEAR).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct SamplerOptions {
    filter: Filter,
    mip_filter: Filter,
    address: Address,
    compare: Option<Compare>,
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
    pub(super) fn blends(&self) -> bool {
        self.compare.is_none()
            && (self.filter == Filter::Linear || self.mip_filter == Filter::Linear)
    }
}

impl Device {
    /// A sampler.
    pub fn sampler(&self, options: SamplerOptions) -> Result<TextureSampler> {
        let filter = match options.filter {
            Filter::Nearest => vk::Filter::NEAREST,
            Filter::Linear => vk::Filter::LINEAR,
        };
        let mipmap_mode = match options.mip_filter {
            Filter::Nearest => vk::SamplerMipmapMode::NEAREST,
            Filter::Linear => vk::SamplerMipmapMode::LINEAR,
        };
        let address = match options.address {
            Address::ClampToEdge => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Address::ClampToBorder => vk::SamplerAddressMode::CLAMP_TO_BORDER,
            Address::Repeat => vk::SamplerAddressMode::REPEAT,
            Address::MirroredRepeat => vk::SamplerAddressMode::MIRRORED_REPEAT,
        };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(mipmap_mode)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address)
            .compare_enable(options.compare.is_some())
            .compare_op(options.compare.unwrap_or(Compare::Never).vk())
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: none of these choices needs a feature.
        let sampler =
            Owned::new(&self.context, unsafe { self.context.device.create_sampler(&info, None) })?;
        Ok(TextureSampler { object: Arc::new(sampler), options })
    }
}

impl TextureSampler {
    /// The handle, for the [`raw`](crate::raw) layer. It does not keep the sampler alive.
    pub fn raw(&self) -> RawSampler {
        RawSampler(self.object.handle)
    }
}

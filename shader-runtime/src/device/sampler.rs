//! Samplers.

use std::sync::Arc;

use ash::vk;
pub use shader_core::image::{Address, Compare, Filter, SamplerOptions};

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

pub(super) fn compare_op(compare: Compare) -> vk::CompareOp {
    vk::CompareOp::from_raw(compare as i32)
}

impl Device {
    /// A sampler.
    pub fn sampler(&self, options: SamplerOptions) -> Result<TextureSampler> {
        let filter = vk::Filter::from_raw(options.filter as i32);
        let mipmap_mode = vk::SamplerMipmapMode::from_raw(options.mip_filter as i32);
        let address = vk::SamplerAddressMode::from_raw(options.address as i32);
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(mipmap_mode)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address)
            .compare_enable(options.compare.is_some())
            .compare_op(compare_op(options.compare.unwrap_or(Compare::Never)))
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

//! Buffers that shaders see as a row of formatted texels.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use shader_interface::Scalar;

use super::context::Owned;
use super::memory::{BufferObject, BufferRange};
use super::{Buffer, Device};
use crate::format::{ColorFormat, Texel};
use crate::{Error, Result};

/// What an `Image!(buffer, ..)` takes: texels of the [`format`](crate::format) `F`.
pub struct TexelBuffer<F> {
    pub(super) view: Arc<TexelView>,
    format: PhantomData<fn(F)>,
}

pub(super) struct TexelView {
    pub view: Owned<vk::BufferView>,
    pub range: BufferRange,
    pub format: vk::Format,
    pub channel: Scalar,
    pub usage: vk::BufferUsageFlags,
}

impl Device {
    /// A texel buffer with a copy of `texels`.
    pub fn texel_buffer<F: ColorFormat>(&self, texels: &[F::Stored]) -> Result<TexelBuffer<F>> {
        use vk::{BufferUsageFlags as Usage, FormatFeatureFlags as Features};
        let (context, format, size) = (&self.context, F::VK, size_of_val(texels) as u64);
        Error::check_limit(
            "the texels of a buffer",
            texels.len() as u64,
            context.limits().max_texel_buffer_elements,
        )?;
        let features = context.format_properties(format).buffer_features;
        let allowed =
            |feature, usage| if features.contains(feature) { usage } else { Usage::empty() };
        let usage = allowed(Features::UNIFORM_TEXEL_BUFFER, Usage::UNIFORM_TEXEL_BUFFER)
            | allowed(Features::STORAGE_TEXEL_BUFFER, Usage::STORAGE_TEXEL_BUFFER);
        if usage.is_empty() {
            return Err(Error::UnsupportedFormat {
                format,
                purpose: "in a texel buffer".to_owned(),
            });
        }
        let object = BufferObject::new(
            context,
            size,
            usage | BufferObject::ANY_USE,
            MemoryLocation::GpuOnly,
        )?;
        let range = BufferRange::start_of(object, size);
        Buffer::new(range.clone()).write(texels)?;
        let info =
            vk::BufferViewCreateInfo::default().buffer(range.handle()).format(format).range(size);
        // SAFETY: the format has the buffer's uses, and the range is whole texels within the limit.
        let view = Owned::new(context, unsafe { context.device.create_buffer_view(&info, None) })?;
        let view = TexelView { view, range, format, channel: F::Channel::CHANNEL, usage };
        Ok(TexelBuffer { view: Arc::new(view), format: PhantomData })
    }
}

impl<F: ColorFormat> TexelBuffer<F> {
    /// The same memory as a plain buffer, to read, to write or to bind.
    pub fn buffer(&self) -> Buffer<F::Stored> {
        Buffer::new(self.view.range.clone())
    }

    /// The texels, after all that was submitted before.
    pub fn read(&self) -> Result<Vec<F::Stored>> {
        self.buffer().read()
    }
}

impl<F> Clone for TexelBuffer<F> {
    fn clone(&self) -> Self {
        Self { view: self.view.clone(), format: PhantomData }
    }
}

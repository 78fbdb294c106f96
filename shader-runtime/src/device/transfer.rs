//! Commands that copy, fill, clear and scale.

use std::sync::Arc;

use ash::vk;

use super::memory::BufferRange;
use super::resource::Footprint;
use super::texture_object::{LAYOUT, View};
use super::{Buffer, Commands, Texture, TextureShape};
use crate::error::require;
use crate::format::{ColorFormat, DepthBufferFormat, StoredFormat, Texel};
use crate::shape::{D2, D2Multisampled, Filtered};
use crate::{Error, Result};

impl Commands {
    /// Replaces the contents of `buffer` with what `values` holds now.
    pub fn write<T: Copy>(&mut self, buffer: &mut Buffer<T>, values: &[T]) -> Result<()> {
        self.context.require_own(buffer.range.context(), "buffer")?;
        let (given, length) = (values.len(), buffer.len());
        require!(
            given == length,
            "{given} values cannot fill a buffer of {length}: `slice` it to write a part"
        );
        // SAFETY: a `Copy` type has no interior mutability.
        let staged = unsafe { BufferRange::staged(&self.context, values) }?;
        self.copy_range(&staged, &buffer.range);
        Ok(())
    }

    /// Copies one buffer to another of the same size.
    pub fn copy<T: ?Sized>(&mut self, from: &Buffer<T>, to: &mut Buffer<T>) -> Result<()> {
        self.context.require_own(from.range.context(), "from")?;
        self.context.require_own(to.range.context(), "to")?;
        require!(
            from.size() == to.size(),
            "{from:?} cannot be copied to {to:?}: `slice` them to one size"
        );
        Footprint::require_apart(&mut [
            from.range.footprint("from", false),
            to.range.footprint("to", true),
        ])?;
        self.copy_range(&from.range, &to.range);
        Ok(())
    }

    /// Sets every four bytes of `buffer` to `word`.
    pub fn fill<T: ?Sized>(&mut self, buffer: &mut Buffer<T>, word: u32) -> Result<()> {
        let range = &buffer.range;
        self.context.require_own(range.context(), "buffer")?;
        let whole_words = range.offset.is_multiple_of(4) && range.size.is_multiple_of(4);
        require!(
            whole_words,
            "only whole words can be filled: `slice` the buffer at multiples of four bytes"
        );
        self.fill_range(range, range.size, word);
        Ok(())
    }

    /// Sets every texel of every level of `texture` to a color.
    pub fn clear<S, F: ColorFormat>(
        &mut self,
        texture: &mut Texture<S, F>,
        color: [F::Channel; 4],
    ) -> Result<()>
    where
        F::Channel: Into<f64>,
    {
        self.context.require_own(texture.view.context(), "texture")?;
        let color = color.map(Into::<f64>::into);
        let value = match F::Channel::CHANNEL {
            channel if channel.is_float() => {
                vk::ClearColorValue { float32: color.map(|value| value as f32) }
            }
            _ => vk::ClearColorValue { uint32: color.map(|value| value as i64 as u32) },
        };
        self.clear_view(&texture.view, vk::ClearValue { color: value });
        Ok(())
    }

    /// Sets every texel of every level of `texture` to a depth from 0 to 1.
    pub fn clear_depth<S, F: DepthBufferFormat>(
        &mut self,
        texture: &mut Texture<S, F>,
        depth: f32,
    ) -> Result<()> {
        self.context.require_own(texture.view.context(), "texture")?;
        require!((0.0..=1.0).contains(&depth), "the depth {depth} is not between 0 and 1");
        self.clear_view(
            &texture.view,
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth, stencil: 0 } },
        );
        Ok(())
    }

    /// Fills each mip level of `texture` by scaling the one before it down.
    pub fn generate_mipmaps<S, F>(&mut self, texture: &mut Texture<S, F>) -> Result<()>
    where
        S: TextureShape + Filtered,
        F: ColorFormat,
    {
        use vk::FormatFeatureFlags as Features;
        let view = &texture.view;
        self.context.require_own(view.context(), "texture")?;
        self.context.require_graphics()?;
        if !view.image.features.contains(
            Features::BLIT_SRC | Features::BLIT_DST | Features::SAMPLED_IMAGE_FILTER_LINEAR,
        ) {
            return Err(Error::UnsupportedFormat {
                format: F::VK,
                purpose: "to generate mipmaps".to_owned(),
            });
        }
        let corners = |level| {
            let vk::Extent3D { width, height, depth } = view.extent(level);
            [
                vk::Offset3D::default(),
                vk::Offset3D { x: width as i32, y: height as i32, z: depth as i32 },
            ]
        };
        for level in 1..view.range.level_count {
            let blit = vk::ImageBlit::default()
                .src_subresource(view.layers(level - 1))
                .src_offsets(corners(level - 1));
            let blit = blit.dst_subresource(view.layers(level)).dst_offsets(corners(level));
            let (image, (device, commands)) = (view.image.handle(), self.next(view.clone()));
            // SAFETY: the format can be scaled, and the two levels are whole and distinct.
            unsafe {
                device.cmd_blit_image(
                    commands,
                    image,
                    LAYOUT,
                    image,
                    LAYOUT,
                    &[blit],
                    vk::Filter::LINEAR,
                )
            };
        }
        Ok(())
    }

    /// Averages the samples of each texel of `from` into the first level of `to`, which has the same size.
    pub fn resolve<F: ColorFormat>(
        &mut self,
        from: &Texture<D2Multisampled, F>,
        to: &mut Texture<D2, F>,
    ) -> Result<()> {
        self.context.require_own(from.view.context(), "from")?;
        self.context.require_own(to.view.context(), "to")?;
        self.context.require_graphics()?;
        to.view
            .require_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT, "as the target of a resolve")?;
        require!(
            from.size() == to.size(),
            "{from:?} cannot be resolved to {to:?}: give them one size"
        );
        let (from, to) = (&from.view, &to.view);
        let region = vk::ImageResolve::default()
            .src_subresource(from.layers(0))
            .dst_subresource(to.layers(0));
        let (device, commands) = self.next([from.clone(), to.clone()]);
        let regions = [region.extent(to.extent(0))];
        // SAFETY: the images have one format and size, and only the first is multisampled.
        unsafe {
            device.cmd_resolve_image(
                commands,
                from.image.handle(),
                LAYOUT,
                to.image.handle(),
                LAYOUT,
                &regions,
            )
        };
        Ok(())
    }

    /// Replaces the first level of `texture` with what `texels` holds now, row by row and layer by layer.
    pub fn write_texture<S, F>(
        &mut self,
        texture: &mut Texture<S, F>,
        texels: &[F::Stored],
    ) -> Result<()>
    where
        S: TextureShape + Filtered,
        F: StoredFormat,
    {
        let view = &texture.view;
        self.context.require_own(view.context(), "texture")?;
        let (given, count) = (texels.len() as u64, view.texel_count());
        require!(given == count, "{given} texels cannot fill {texture:?}, which has {count}");
        if F::VK == vk::Format::D32_SFLOAT {
            let mut depths = bytemuck::cast_slice::<_, f32>(texels).iter();
            require!(
                depths.all(|depth| (0.0..=1.0).contains(depth)),
                "a depth is not between 0 and 1"
            );
        }
        // SAFETY: a `Pod` type has no interior mutability.
        let staged = unsafe { BufferRange::staged(&self.context, texels) }?;
        let (buffer, (device, commands)) = (staged.handle(), self.next((staged, view.clone())));
        // SAFETY: the buffer has exactly the texels of the region.
        unsafe {
            device.cmd_copy_buffer_to_image(
                commands,
                buffer,
                view.image.handle(),
                LAYOUT,
                &[view.first_level()],
            )
        };
        Ok(())
    }

    /// `to` starts a buffer that has room for the first level of `from`, which is not multisampled.
    pub(super) fn copy_view(&mut self, from: &Arc<View>, to: &BufferRange) {
        let (device, commands) = self.next((from.clone(), to.clone()));
        // SAFETY: see above.
        unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                from.image.handle(),
                LAYOUT,
                to.handle(),
                &[from.first_level()],
            )
        }
    }

    /// The ranges have one size, and do not overlap.
    pub(super) fn copy_range(&mut self, from: &BufferRange, to: &BufferRange) {
        let region =
            vk::BufferCopy { src_offset: from.offset, dst_offset: to.offset, size: from.size };
        let (device, commands) = self.next([from.clone(), to.clone()]);
        // SAFETY: see above.
        unsafe { device.cmd_copy_buffer(commands, from.handle(), to.handle(), &[region]) }
    }

    /// `range` starts at a word, and `size` is whole words of it or `WHOLE_SIZE`.
    pub(super) fn fill_range(&mut self, range: &BufferRange, size: u64, word: u32) {
        let (device, commands) = self.next(range.clone());
        // SAFETY: see above.
        unsafe { device.cmd_fill_buffer(commands, range.handle(), range.offset, size, word) }
    }

    /// `value` has been set for the aspect of `view`.
    pub(super) fn clear_view(&mut self, view: &Arc<View>, value: vk::ClearValue) {
        let (image, ranges) = (view.image.handle(), [view.range]);
        let (device, commands) = self.next(view.clone());
        // SAFETY: see above. The range is that of a view of the image.
        unsafe {
            if view.range.aspect_mask == vk::ImageAspectFlags::COLOR {
                device.cmd_clear_color_image(commands, image, LAYOUT, &value.color, &ranges);
            } else {
                device.cmd_clear_depth_stencil_image(
                    commands,
                    image,
                    LAYOUT,
                    &value.depth_stencil,
                    &ranges,
                );
            }
        }
    }
}

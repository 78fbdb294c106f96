//! A device's resources as the contents of descriptors, and the checks that types cannot make.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, Handle as _};
use shader_core::Sampler;
use shader_core::image::{Image, SampledImage};
use shader_core::ray_tracing::AccelerationStructure;
use shader_interface::{DescriptorKind, Dimension, ImageType, Scalar};

use super::acceleration::Structure;
use super::context::Context;
use super::memory::BufferRange;
use super::texel_buffer::TexelView;
use super::texture_object::{LAYOUT, View};
use super::{Buffer, SetHandle, TexelBuffer, Texture, TextureSampler, TopLevel};
use crate::binding::{Binds, BufferClass, ElementOf, ShapeOf, class};
use crate::error::require;
use crate::format::FormatOf;
use crate::raw::RawResource;
use crate::{Error, Result, shape};

/// Anything of a [`Device`](crate::Device) that one descriptor can hold. It keeps that alive.
#[derive(Clone)]
pub struct Resource(pub(super) Held);

#[derive(Clone)]
pub(super) enum Held {
    /// A buffer, and the size of one of its elements.
    Buffer(BufferRange, u64),
    Texels(Arc<TexelView>),
    Texture(Arc<View>),
    Sampler(TextureSampler),
    Combined(Arc<View>, TextureSampler),
    Scene(Arc<Structure>),
    /// Whatever a shared set holds.
    Shared(SetHandle),
}

macro_rules! resources {
    ($(
        [$($generics:tt)*] $host:ty => |$value:ident| $held:expr,
        binds [$($more:tt)*] $class:ty, $parameter:ty $(, where $($bounded:ident: $bound:path),*)?;
    )*) => {$(
        impl<$($generics)*> From<&$host> for Resource {
            fn from($value: &$host) -> Self {
                Self($held)
            }
        }

        impl<$($more)* $($generics)*> Binds<$class, $parameter, Resource> for $host
        $(where $($bounded: $bound),*)?
        {
            fn resource(&self, element: usize) -> Option<Resource> {
                (element == 0).then(|| self.into())
            }
        }
    )*};
}

resources! {
    [E: ?Sized] Buffer<E> => |buffer| Held::Buffer(buffer.range.clone(), buffer.stride),
    binds [C: BufferClass, T: ?Sized,] C, T, where E: ElementOf<T>;

    [HostFormat] TexelBuffer<HostFormat> => |buffer| Held::Texels(buffer.view.clone()),
    binds [F, U,] class::Handle, Image<shape::Buffer, F, U>, where HostFormat: FormatOf<F>;

    [HostShape, HostFormat] Texture<HostShape, HostFormat> => |texture| Held::Texture(texture.view.clone()),
    binds [S, F, U,] class::Handle, Image<S, F, U>, where HostShape: ShapeOf<S>, HostFormat: FormatOf<F>;

    [] TopLevel => |scene| Held::Scene(scene.structure.clone()),
    binds [] class::Handle, AccelerationStructure;

    [] TextureSampler => |sampler| Held::Sampler(sampler.clone()),
    binds [] class::Handle, Sampler;
}

impl<I, X, Y> Binds<class::Handle, SampledImage<I>, Resource> for (X, Y)
where
    X: Binds<class::Handle, I, Resource>,
    Y: Binds<class::Handle, Sampler, Resource>,
{
    fn resource(&self, element: usize) -> Option<Resource> {
        const {
            assert!(
                X::PLACE.is_none() && Y::PLACE.is_none(),
                "slots of a shared set cannot be combined"
            )
        };
        Some(self.0.resource(element)?.with_sampler(self.1.resource(0)))
    }
}

impl<S, F> From<(&Texture<S, F>, &TextureSampler)> for Resource {
    fn from((texture, sampler): (&Texture<S, F>, &TextureSampler)) -> Self {
        Self(Held::Combined(texture.view.clone(), sampler.clone()))
    }
}

impl Resource {
    /// Joins the two halves of a combined descriptor. [`check`](Self::check) refuses other pairs.
    pub(super) fn with_sampler(self, sampler: Option<Self>) -> Self {
        match (self.0, sampler) {
            (Held::Texture(view), Some(Self(Held::Sampler(sampler)))) => {
                Self(Held::Combined(view, sampler))
            }
            (other, _) => Self(other),
        }
    }

    pub(super) fn raw(&self) -> RawResource {
        let image = |view: &View| {
            vk::DescriptorImageInfo::default().image_view(view.handle()).image_layout(LAYOUT)
        };
        match &self.0 {
            Held::Buffer(range, _) => RawResource::Buffer(vk::DescriptorBufferInfo {
                buffer: range.handle(),
                offset: range.offset,
                range: range.size,
            }),
            Held::Texels(texels) => RawResource::TexelBuffer(texels.view.handle),
            Held::Texture(view) => RawResource::Image(image(view)),
            Held::Sampler(sampler) => {
                RawResource::Image(vk::DescriptorImageInfo::default().sampler(sampler.raw().0))
            }
            Held::Combined(view, sampler) => {
                RawResource::Image(image(view).sampler(sampler.raw().0))
            }
            Held::Scene(scene) => RawResource::AccelerationStructure(scene.handle()),
            Held::Shared(_) => RawResource::Elsewhere,
        }
    }

    /// Whether both would be written as the same descriptor.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let identity = |resource: &Self| match resource.raw() {
            RawResource::Buffer(info) => [0, info.buffer.as_raw(), info.offset, info.range],
            RawResource::Image(info) => [1, info.image_view.as_raw(), info.sampler.as_raw(), 0],
            RawResource::TexelBuffer(view) => [2, view.as_raw(), 0, 0],
            RawResource::AccelerationStructure(structure) => [4, structure.as_raw(), 0, 0],
            RawResource::Elsewhere => [3; 4],
        };
        identity(self) == identity(other)
    }

    /// Checks that this can be written to the descriptor `name`, of this kind, on this device.
    pub(super) fn check(&self, context: &Context, kind: DescriptorKind, name: &str) -> Result<()> {
        let limits = context.limits();
        match (&self.0, kind) {
            (Held::Buffer(range, _), DescriptorKind::UniformBuffer) => check_range(
                context,
                range,
                name,
                limits.min_uniform_buffer_offset_alignment,
                limits.max_uniform_buffer_range,
            ),
            (Held::Buffer(range, _), DescriptorKind::StorageBuffer) => check_range(
                context,
                range,
                name,
                limits.min_storage_buffer_offset_alignment,
                limits.max_storage_buffer_range,
            ),
            (Held::Texels(texels), DescriptorKind::Image(image))
                if image.dimension == Dimension::Buffer =>
            {
                check_texels(context, texels, image, name)
            }
            (
                Held::Texture(view),
                DescriptorKind::Image(image) | DescriptorKind::InputAttachment(image, _),
            ) => check_view(context, view, image, name),
            (Held::Scene(scene), DescriptorKind::AccelerationStructure) => {
                context.require_own(scene.context(), name)
            }
            (Held::Sampler(sampler), DescriptorKind::Sampler) => {
                context.require_own(&sampler.object.context, name)
            }
            (Held::Combined(view, sampler), DescriptorKind::CombinedImageSampler(image)) => {
                context.require_own(&sampler.object.context, name)?;
                if sampler.options.blends()
                    && !view
                        .image
                        .features
                        .contains(vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR)
                {
                    let purpose = format!("with the linear sampler of `{name}`");
                    return Err(Error::UnsupportedFormat {
                        format: view.image.description.format,
                        purpose,
                    });
                }
                check_view(context, view, image, name)
            }
            _ => Err(Error::Mismatch(format!(
                "`{name}` takes a {}, and was given something else",
                kind.name()
            ))),
        }
    }

    /// The memory that a shader reaches through this, if any.
    pub(super) fn footprint(&self, name: &'static str, written: bool) -> Option<Footprint> {
        match &self.0 {
            Held::Buffer(range, _) => Some(range.footprint(name, written)),
            Held::Texels(texels) => Some(texels.range.footprint(name, written)),
            Held::Texture(view) | Held::Combined(view, _) => Some(view.footprint(name, written)),
            Held::Sampler(_) | Held::Scene(_) | Held::Shared(_) => None,
        }
    }
}

fn check_range(
    context: &Context,
    range: &BufferRange,
    name: &str,
    alignment: u64,
    largest: u32,
) -> Result<()> {
    context.require_own(range.context(), name)?;
    let offset = range.offset;
    require!(
        offset.is_multiple_of(alignment),
        "the slice bound to `{name}` starts at byte {offset}, and this device needs a multiple of {alignment}"
    );
    Error::check_limit(format_args!("the bytes bound to `{name}`"), range.size, largest)
}

fn check_texels(context: &Context, texels: &TexelView, image: ImageType, name: &str) -> Result<()> {
    use vk::BufferUsageFlags as Usage;
    context.require_own(&texels.view.context, name)?;
    check_format(texels.format, texels.channel, image, name)?;
    if texels.usage.contains(if image.sampled {
        Usage::UNIFORM_TEXEL_BUFFER
    } else {
        Usage::STORAGE_TEXEL_BUFFER
    }) {
        return Ok(());
    }
    Err(Error::UnsupportedFormat {
        format: texels.format,
        purpose: format!("in the texel buffer `{name}`"),
    })
}

fn check_view(context: &Context, view: &View, image: ImageType, name: &str) -> Result<()> {
    use vk::ImageUsageFlags as Usage;
    context.require_own(view.context(), name)?;
    let description = &view.image.description;
    check_format(description.format, description.channel, image, name)?;
    let (dimension, usage, purpose) = match (image.dimension, image.sampled) {
        (Dimension::Subpass, _) => {
            (Dimension::TwoD, Usage::INPUT_ATTACHMENT, "as an input attachment")
        }
        (dimension, true) => (dimension, Usage::SAMPLED, "in a sampled image of this shape"),
        (dimension, false) => (dimension, Usage::STORAGE, "in a storage image of this shape"),
    };
    let multisampled = description.samples != vk::SampleCountFlags::TYPE_1;
    let fits = (view.dimension, view.arrayed, multisampled)
        == (dimension, image.arrayed, image.multisampled);
    require!(fits, "the texture bound to `{name}` is not of the shape that the shader takes");
    view.require_usage(usage, purpose)
}

fn check_format(format: vk::Format, channel: Scalar, image: ImageType, name: &str) -> Result<()> {
    let named = vk::Format::from_raw(image.format.vk_format());
    let fits = channel == image.texel && [format, vk::Format::UNDEFINED].contains(&named);
    require!(
        fits,
        "`{name}` was given the format {format:?}, which is not one that the shader takes"
    );
    Ok(())
}

/// The part of a buffer or an image that one command uses in one way.
pub(super) struct Footprint {
    name: &'static str,
    written: bool,
    /// The address of the object that owns the memory.
    owner: usize,
    /// Bytes of a buffer, or mip levels of an image.
    span: Range<u64>,
    layers: Range<u32>,
}

impl Footprint {
    /// Vulkan leaves it undefined what a command does that writes memory which it also reaches in another way.
    pub(super) fn require_apart(footprints: &mut [Self]) -> Result<()> {
        footprints.sort_by_key(|footprint| footprint.owner);
        for group in footprints.chunk_by(|left, right| left.owner == right.owner) {
            for (index, writer) in
                group.iter().enumerate().filter(|(_, footprint)| footprint.written)
            {
                for other in group[..index].iter().chain(&group[index + 1..]) {
                    let (written, used) = (writer.name, other.name);
                    require!(
                        !writer.overlaps(other),
                        "`{written}` is written, and shares its memory with `{used}`: give each its own, or use a copy"
                    );
                }
            }
        }
        Ok(())
    }

    fn overlaps(&self, other: &Self) -> bool {
        let spans = self.span.start < other.span.end && other.span.start < self.span.end;
        spans && self.layers.start < other.layers.end && other.layers.start < self.layers.end
    }
}

impl BufferRange {
    pub(super) fn footprint(&self, name: &'static str, written: bool) -> Footprint {
        let span = self.offset..self.offset + self.size;
        Footprint { name, written, owner: Arc::as_ptr(&self.object).addr(), span, layers: 0..1 }
    }
}

impl View {
    pub(super) fn footprint(&self, name: &'static str, written: bool) -> Footprint {
        let vk::ImageSubresourceRange {
            base_mip_level,
            level_count,
            base_array_layer,
            layer_count,
            ..
        } = self.range;
        let span = base_mip_level.into()..(base_mip_level + level_count).into();
        let layers = base_array_layer..base_array_layer + layer_count;
        Footprint { name, written, owner: Arc::as_ptr(&self.image).addr(), span, layers }
    }
}

//! Raw Vulkan handles, typed by what they hold.

use std::marker::PhantomData;

use ash::vk;
use shader_core::Sampler;
use shader_core::image::{Image, SampledImage, shape};
use shader_core::ray_tracing::AccelerationStructure;

use crate::binding::{Binds, BufferClass, ElementOf, ShapeOf, class};
use crate::format::FormatOf;
use crate::set::{Serves, Slot};

/// The contents of one descriptor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum RawResource {
    /// A uniform or storage buffer.
    Buffer(vk::DescriptorBufferInfo),
    /// An image, a sampler, or both.
    Image(vk::DescriptorImageInfo),
    /// A texel buffer.
    TexelBuffer(vk::BufferView),
    /// A top-level acceleration structure.
    AccelerationStructure(vk::AccelerationStructureKHR),
    /// Something that is written by other means.
    Elsewhere,
}

/// A range of a buffer that holds one `T` or many.
pub struct RawBuffer<T: ?Sized> {
    info: vk::DescriptorBufferInfo,
    element: PhantomData<fn(&T)>,
}

impl<T: ?Sized> RawBuffer<T> {
    /// `range` bytes of `buffer`, from the byte `offset`. A shader's `len()` follows the range.
    pub const fn new(buffer: vk::Buffer, offset: vk::DeviceSize, range: vk::DeviceSize) -> Self {
        Self { info: vk::DescriptorBufferInfo { buffer, offset, range }, element: PhantomData }
    }

    /// All of `buffer`.
    pub const fn whole(buffer: vk::Buffer) -> Self {
        Self::new(buffer, 0, vk::WHOLE_SIZE)
    }

    /// The same bytes, with another element type.
    pub const fn cast<U: ?Sized>(self) -> RawBuffer<U> {
        RawBuffer { info: self.info, element: PhantomData }
    }

    /// The handle, the offset and the range.
    pub const fn info(&self) -> vk::DescriptorBufferInfo {
        self.info
    }
}

/// A view of an image of the [`shape`] `S` and the [`format`](crate::format) `F`.
pub struct RawImage<S, F> {
    info: vk::DescriptorImageInfo,
    image: PhantomData<fn(S, F)>,
}

impl<S, F> RawImage<S, F> {
    /// `view`, whose image will be in `layout` when the shader runs.
    pub const fn new(view: vk::ImageView, layout: vk::ImageLayout) -> Self {
        let sampler = vk::Sampler::null();
        Self {
            info: vk::DescriptorImageInfo { sampler, image_view: view, image_layout: layout },
            image: PhantomData,
        }
    }
}

/// A sampler.
#[derive(Clone, Copy, Debug)]
pub struct RawSampler(pub vk::Sampler);

/// A top-level acceleration structure.
#[derive(Clone, Copy, Debug)]
pub struct RawAccelerationStructure(pub vk::AccelerationStructureKHR);

/// A view of a buffer as texels of the [`format`](crate::format) `F`.
pub struct RawTexelBuffer<F> {
    view: vk::BufferView,
    format: PhantomData<fn(F)>,
}

impl<F> RawTexelBuffer<F> {
    /// `view`, which was created with the format `F`.
    pub const fn new(view: vk::BufferView) -> Self {
        Self { view, format: PhantomData }
    }
}

/// Stands for any descriptor that is written by other means, or that is to stay as it is.
#[derive(Clone, Copy, Debug)]
pub struct Elsewhere;

macro_rules! copies {
    ($([$($generics:tt)*] $handle:ty;)*) => {$(
        impl<$($generics)*> Clone for $handle {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($generics)*> Copy for $handle {}
    )*};
}

copies! {
    [T: ?Sized] RawBuffer<T>;
    [S, F] RawImage<S, F>;
    [F] RawTexelBuffer<F>;
}

impl<C: BufferClass, T: ?Sized, E: ElementOf<T> + ?Sized> Binds<C, T, RawResource>
    for RawBuffer<E>
{
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::Buffer(self.info))
    }
}

impl<S, F, U, HostShape, HostFormat> Binds<class::Handle, Image<S, F, U>, RawResource>
    for RawImage<HostShape, HostFormat>
where
    HostShape: ShapeOf<S>,
    HostFormat: FormatOf<F>,
{
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::Image(self.info))
    }
}

impl<F, U, HostFormat: FormatOf<F>> Binds<class::Handle, Image<shape::Buffer, F, U>, RawResource>
    for RawTexelBuffer<HostFormat>
{
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::TexelBuffer(self.view))
    }
}

impl Binds<class::Handle, Sampler, RawResource> for RawSampler {
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0)
            .then(|| RawResource::Image(vk::DescriptorImageInfo::default().sampler(self.0)))
    }
}

impl Binds<class::Handle, AccelerationStructure, RawResource> for RawAccelerationStructure {
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::AccelerationStructure(self.0))
    }
}

impl<I, X, Y> Binds<class::Handle, SampledImage<I>, RawResource> for (X, Y)
where
    X: Binds<class::Handle, I, RawResource>,
    Y: Binds<class::Handle, Sampler, RawResource>,
{
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        Some(self.0.resource(element)?.with_sampler(self.1.resource(0)))
    }
}

impl<C, T: ?Sized> Binds<C, T, RawResource> for Elsewhere {
    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::Elsewhere)
    }
}

impl<C, T: ?Sized, D: Serves<C, T>, const SET: u32, const BINDING: u32> Binds<C, T, RawResource>
    for Slot<D, SET, BINDING, vk::DescriptorSet>
{
    const PLACE: Option<(u32, u32)> = Some((SET, BINDING));

    #[inline]
    fn resource(&self, element: usize) -> Option<RawResource> {
        (element == 0).then_some(RawResource::Elsewhere)
    }
}

impl RawResource {
    /// Joins the two halves of a combined descriptor. Without a sampler, the layout's own is meant.
    #[inline]
    pub(crate) fn with_sampler(self, sampler: Option<Self>) -> Self {
        match (self, sampler) {
            (Self::Image(image), Some(Self::Image(sampler))) => {
                Self::Image(image.sampler(sampler.sampler))
            }
            _ => self,
        }
    }
}

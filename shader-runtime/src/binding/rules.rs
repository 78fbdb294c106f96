//! Which element types, shapes and kinds of access fit which parameters.

use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64};

use shader_core::atomic::{AtomicF32, AtomicF64};
use shader_core::image::{Image, SampledImage, shape, usage};
use shader_core::ray_tracing::AccelerationStructure;
use shader_core::{RuntimeArray, Sampler, Shared, TypedBuffer};

use super::class;

/// The classes of buffers.
#[diagnostic::on_unimplemented(
    message = "a buffer cannot be bound where the shader takes an image or a sampler"
)]
pub trait BufferClass {}

impl BufferClass for class::Uniform {}
impl BufferClass for class::Storage {}
impl BufferClass for class::StorageMut {}

/// A buffer of `Self` can be bound where the shader takes a `T`.
#[diagnostic::on_unimplemented(
    message = "a buffer of `{Self}` cannot be bound where the shader takes `{T}`",
    label = "wrong element type",
    note = "if the bytes are right as they are, `cast` the buffer"
)]
pub trait ElementOf<T: ?Sized> {}

macro_rules! elements {
    ($([$($generics:tt)*] $host:ty => $element:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ElementOf<[$element]> for $host {}
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ElementOf<TypedBuffer<[$element]>> for $host {}
        #[diagnostic::do_not_recommend]
        impl<const N: usize, $($generics)*> ElementOf<[$element; N]> for $host {}
        #[diagnostic::do_not_recommend]
        impl<const N: usize, $($generics)*> ElementOf<TypedBuffer<[$element; N]>> for $host {}
    )*};
}

macro_rules! cells {
    ($($(<$generic:ident>)? $host:ident => $cell:ty;)*) => {$(
        elements! { [$($generic)?] $host => $cell; }
        #[diagnostic::do_not_recommend]
        impl<$($generic)?> ElementOf<$cell> for $host {}
        #[diagnostic::do_not_recommend]
        impl<$($generic)?> ElementOf<TypedBuffer<$cell>> for $host {}
    )*};
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> ElementOf<T> for T {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> ElementOf<TypedBuffer<T>> for T {}

elements! {
    [T] T => T;
    [T, const M: usize] [T; M] => [Shared<T>; M];
}

cells! {
    <T> T => Shared<T>;
    u32 => AtomicU32;
    i32 => AtomicI32;
    u64 => AtomicU64;
    i64 => AtomicI64;
    f32 => AtomicF32;
    f64 => AtomicF64;
}

/// An image of this shape can be bound where the shader takes the shape `S`.
#[diagnostic::on_unimplemented(
    message = "an image of shape `{Self}` cannot be bound where the shader takes `{S}`",
    label = "wrong shape"
)]
pub trait ShapeOf<S> {}

#[diagnostic::do_not_recommend]
impl<S> ShapeOf<S> for S {}

#[diagnostic::do_not_recommend]
impl ShapeOf<shape::Subpass> for shape::D2 {}

#[diagnostic::do_not_recommend]
impl ShapeOf<shape::SubpassMultisampled> for shape::D2Multisampled {}

/// What one descriptor of an array can be.
#[diagnostic::on_unimplemented(
    message = "an array of resources cannot be bound where the shader takes an array of `{Self}`",
    note = "this parameter is one buffer; an array of buffers is an array of `TypedBuffer`s"
)]
pub trait ArrayElement {}

impl<T: ?Sized> ArrayElement for TypedBuffer<T> {}
impl<S, F, U> ArrayElement for Image<S, F, U> {}
impl<I> ArrayElement for SampledImage<I> {}
impl ArrayElement for Sampler {}
impl ArrayElement for AccelerationStructure {}

/// The types through which a shader cannot write in the class `C`, other than to a buffer's atomics and `Shared`.
#[diagnostic::on_unimplemented(
    message = "a read-only resource is bound where the shader can write to a `{Self}`",
    label = "read-only",
    note = "bind it by `&mut`, or have the shader take a buffer by `&` and an image as `read_only`"
)]
pub trait NeverWritten<C> {}

macro_rules! never_written {
    ($([$($generics:tt)*] $class:ident: $parameter:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> NeverWritten<class::$class> for $parameter {}
    )*};
}

never_written! {
    [T: ?Sized] Uniform: T;
    [T: ?Sized] Storage: T;
    [] Handle: Sampler;
    [] Handle: AccelerationStructure;
    [I] Handle: SampledImage<I>;
    [S, F] Handle: Image<S, F, usage::Sampled>;
    [S, F] Handle: Image<S, F, usage::SampledDepth>;
    [S, F] Handle: Image<S, F, usage::ReadOnly>;
    [E: NeverWritten<class::Handle>] Handle: RuntimeArray<E>;
    [E: NeverWritten<class::Handle>, const N: usize] Handle: [E; N];
}

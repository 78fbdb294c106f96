//! Images. Those that a shader cannot write to are the very types of [`shader::image`].

use core::ops::Deref;

use shader::image::format::Format;
use shader::image::shape::{Addressed, Coordinate, Shape, SingleSampled};
use shader::image::usage::{
    ReadOnly, ReadWrite, Readable, Sampled, SampledDepth, Writable, WriteOnly,
};
pub use shader::image::{
    Cubemap, Image1d, Image1dArray, Image1dI, Image1dIArray, Image1dU, Image1dUArray, Image2d,
    Image2dArray, Image2dI, Image2dIArray, Image2dU, Image2dUArray, Image3d, Image3dI, Image3dU,
    SampledImage, format, sample_with, shape, usage,
};

pub use crate::Image;

/// What `Image!` stands for: an image of shape `S` and format `F`, with the usage `U`.
pub type Image<S, F, U> = <U as Family>::Image<S, F>;

/// A usage, which decides the type of its images.
pub trait Family {
    /// The type of an image of shape `S` and format `F`.
    type Image<S, F>;
}

macro_rules! families {
    ($($usage:ty => $image:ty;)*) => {$(
        impl Family for $usage {
            type Image<S, F> = $image;
        }
    )*};
}

families! {
    Sampled => shader::image::Image<S, F, Self>;
    SampledDepth => shader::image::Image<S, F, Self>;
    ReadOnly => shader::image::Image<S, F, Self>;
    ReadWrite => StorageImage<S, F, Self>;
    WriteOnly => StorageImage<S, F, Self>;
}

/// The methods that end in `_with`. They need no import here, since every image has them as its own.
pub trait ImageWithMethods {}

/// A storage image whose `write` is `unsafe`, as rust-gpu's is. It dereferences to that of `shader`.
pub struct StorageImage<S, F, U = ReadWrite>(shader::image::Image<S, F, U>);

// Each method that rust-gpu has is inherent here too, or a user's trait method of that name would be found first.
impl<S: Shape, F: Format, U> StorageImage<S, F, U> {
    /// The texel at `position`.
    #[track_caller]
    pub fn read(&self, position: impl Coordinate<S::Position>) -> F::Texel
    where
        U: Readable,
        S: Addressed + SingleSampled,
    {
        self.0.read(position)
    }

    /// Replaces the texel at `position`. A write outside the image is dropped.
    ///
    /// # Safety
    /// No other invocation may access that texel at the same time.
    #[track_caller]
    pub unsafe fn write(&self, position: impl Coordinate<S::Position>, texel: F::Texel)
    where
        U: Writable,
        S: SingleSampled,
    {
        self.0.write(position, texel);
    }

    /// The size in texels.
    #[track_caller]
    pub fn query_size<Size>(&self) -> Size
    where
        S: Addressed<Size = Size>,
    {
        self.0.query_size()
    }
}

impl<S, F, U> From<shader::image::Image<S, F, U>> for StorageImage<S, F, U> {
    fn from(image: shader::image::Image<S, F, U>) -> Self {
        Self(image)
    }
}

impl<S, F, U> Clone for StorageImage<S, F, U> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, F, U> Copy for StorageImage<S, F, U> {}

impl<S, F, U> Deref for StorageImage<S, F, U> {
    type Target = shader::image::Image<S, F, U>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

macro_rules! storage_aliases {
    ($($name:ident: $dimension:tt, $channel:ident;)*) => {$(
        #[doc = concat!("`Image!(", stringify!($dimension), ", type=", stringify!($channel), ", sampled=false)`.")]
        pub type $name = Image!($dimension, type=$channel, sampled=false);
    )*};
}

storage_aliases! {
    StorageImage1d: 1D, f32;
    StorageImage2d: 2D, f32;
    StorageImage3d: 3D, f32;
    StorageImage1dU: 1D, u32;
    StorageImage2dU: 2D, u32;
    StorageImage3dU: 3D, u32;
    StorageImage1dI: 1D, i32;
    StorageImage2dI: 2D, i32;
    StorageImage3dI: 3D, i32;
}

//! Images and samplers.
//!
//! `Image!(2D, format=rgba8, sampled=false)` is the way to write `Image<shape::D2, format::Rgba8, usage::ReadWrite>`.
//! Every image has every method, and the bounds on each say which shapes, formats and usages can call it.

pub(crate) mod alias;
mod atomic;
pub mod format;
pub(crate) mod model;
mod options;
pub mod sample_with;
mod sampled;
pub mod shape;
mod storage;
pub mod usage;

use core::marker::PhantomData;

pub use alias::*;
pub use atomic::AtomicTexel;
use format::{Format, Texel};
pub use options::{Address, Compare, Filter, SamplerOptions};
use shader_interface::ImageType;
use shape::Shape;
use usage::Usage;

/// A handle to an image of shape `S` and format `F`, with the usage `U`.
///
/// On the CPU it comes from a `cpu::HostTexture`.
#[repr(transparent)]
pub struct Image<S, F, U> {
    handle: u64,
    marker: PhantomData<(S, F, U)>,
}

impl<S: Shape, F: Format, U: Usage> Image<S, F, U> {
    /// The description of this type, as it appears in an entry point's interface.
    pub const TYPE: ImageType = ImageType {
        dimension: S::DIMENSION,
        arrayed: S::ARRAYED,
        multisampled: S::MULTISAMPLED,
        depth: U::DEPTH,
        sampled: U::SAMPLED,
        texel: F::Texel::CHANNEL,
        format: F::FORMAT,
        access: U::ACCESS,
    };
}

impl<S, F, U> Image<S, F, U> {
    #[track_caller]
    fn contents(&self) -> alloc::sync::Arc<model::Texels> {
        crate::cpu::current::texels(self.handle)
    }
}

impl<S, F, U> Clone for Image<S, F, U> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, F, U> Copy for Image<S, F, U> {}

/// A handle to the settings with which an image is filtered and addressed.
#[derive(Clone, Copy)]
pub struct Sampler {
    options: SamplerOptions,
}

impl Sampler {
    /// A sampler on the CPU.
    pub const fn new(options: SamplerOptions) -> Self {
        Self { options }
    }
}

/// A handle to an image `I` and its sampler, which share one descriptor.
///
/// It has the methods of a sampled [`Image`], without their sampler argument.
#[derive(Clone, Copy)]
pub struct SampledImage<I> {
    image: I,
    sampler: Sampler,
}

impl<I> SampledImage<I> {
    /// An image and its sampler on the CPU.
    pub const fn new(image: I, sampler: Sampler) -> Self {
        Self { image, sampler }
    }
}

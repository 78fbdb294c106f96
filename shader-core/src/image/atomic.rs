//! Atomic operations on the texels of storage images.

#![expect(unused_variables, reason = "only a GPU reads the arguments")]

use core::marker::PhantomData;
use core::sync::atomic::Ordering;

use super::Image;
use super::format::{AtomicFormat, Format};
use super::shape::{Coordinate, Multisampled, Shape, SingleSampled};
use super::usage::{Readable, Writable};
use crate::arch::AtomicInteger;
use crate::gpu_only;

/// One texel of the image `I`, with the methods of an atomic number.
///
/// Outside the image, an operation changes nothing and returns zero.
#[derive(Clone, Copy)]
pub struct AtomicTexel<I> {
    marker: PhantomData<I>,
}

impl<S: Shape, F: Format, U> Image<S, F, U> {
    /// The texel at `position`, for atomic operations: `image.atomic(position).fetch_add(1, Ordering::Relaxed)`.
    #[track_caller]
    pub fn atomic(&self, position: impl Coordinate<S::Position>) -> AtomicTexel<Self>
    where
        U: Readable + Writable,
        F: AtomicFormat,
        S: SingleSampled,
    {
        gpu_only("atomic")
    }

    /// One sample of the texel at `position`, for atomic operations.
    #[track_caller]
    pub fn atomic_sample(
        &self,
        position: impl Coordinate<S::Position>,
        sample: u32,
    ) -> AtomicTexel<Self>
    where
        U: Readable + Writable,
        F: AtomicFormat,
        S: Multisampled,
    {
        gpu_only("atomic_sample")
    }
}

macro_rules! read_modify_write {
    ($($name:ident: $what:literal $(, $class:ident)?;)*) => {$(
        #[doc = concat!("Stores ", $what, ", and returns the texel before.")]
        #[track_caller]
        pub fn $name(&self, value: F::Texel, order: Ordering) -> F::Texel
        $(where F::Texel: $class)?
        {
            gpu_only(stringify!($name))
        }
    )*};
}

impl<S, F: Format, U> AtomicTexel<Image<S, F, U>> {
    /// Reads the texel.
    #[track_caller]
    pub fn load(&self, order: Ordering) -> F::Texel {
        gpu_only("load")
    }

    /// Replaces the texel.
    #[track_caller]
    pub fn store(&self, value: F::Texel, order: Ordering) {
        gpu_only("store")
    }

    /// Stores `new` if the texel is `current`. Returns the texel before, as `Ok` if it was `current`.
    #[track_caller]
    pub fn compare_exchange(
        &self,
        current: F::Texel,
        new: F::Texel,
        success: Ordering,
        failure: Ordering,
    ) -> Result<F::Texel, F::Texel>
    where
        F::Texel: AtomicInteger,
    {
        gpu_only("compare_exchange")
    }

    read_modify_write! {
        swap: "`value`";
        fetch_add: "the sum";
        fetch_sub: "the difference";
        fetch_min: "the smaller value";
        fetch_max: "the larger value";
        fetch_and: "the bitwise and", AtomicInteger;
        fetch_or: "the bitwise or", AtomicInteger;
        fetch_xor: "the bitwise exclusive or", AtomicInteger;
    }
}

//! Atomic operations on the texels of storage images.

#![expect(unused_variables, reason = "on the CPU, a lock gives the strongest ordering")]

use core::sync::atomic::Ordering;

use super::Image;
use super::format::{AtomicFormat, Format};
use super::model::{Channels, Place};
use super::shape::{Coordinate, Multisampled, Shape, SingleSampled};
use super::storage::place;
use super::usage::{Readable, Writable};
use crate::arch::AtomicInteger;
use crate::arch::operator::{Lanes, Operator};

/// One texel of the image `I`, with the methods of an atomic number.
///
/// Outside the image, an operation changes nothing and returns zero.
#[derive(Clone, Copy)]
pub struct AtomicTexel<I> {
    image: I,
    place: Place,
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
        AtomicTexel { image: *self, place: place(position, 0) }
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
        AtomicTexel { image: *self, place: place(position, sample) }
    }
}

macro_rules! read_modify_write {
    ($($name:ident: $operator:ident $what:literal $(, $class:ident)?;)*) => {$(
        #[doc = concat!("Stores ", $what, ", and returns the texel before.")]
        #[track_caller]
        pub fn $name(&self, value: F::Texel, order: Ordering) -> F::Texel
        $(where F::Texel: $class)?
        {
            self.update(|old| Lanes::apply_operator(Operator::$operator, old, value))
        }
    )*};
}

impl<S, F: Format, U> AtomicTexel<Image<S, F, U>> {
    /// Reads the texel.
    #[track_caller]
    pub fn load(&self, order: Ordering) -> F::Texel {
        self.update(|old| old)
    }

    /// Replaces the texel.
    #[track_caller]
    pub fn store(&self, value: F::Texel, order: Ordering) {
        self.swap(value, order);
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
        let old = self.update(|old| if old == current { new } else { old });
        if old == current { Ok(old) } else { Err(old) }
    }

    /// Stores `value`, and returns the texel before.
    #[track_caller]
    pub fn swap(&self, value: F::Texel, order: Ordering) -> F::Texel {
        self.update(|_| value)
    }

    #[track_caller]
    fn update(&self, change: impl Fn(F::Texel) -> F::Texel) -> F::Texel {
        self.image.contents().update(self.place, &|old| Channels::of(change(old.to()))).to()
    }

    read_modify_write! {
        fetch_add: Add "the sum";
        fetch_sub: Subtract "the difference";
        fetch_min: Minimum "the smaller value";
        fetch_max: Maximum "the larger value";
        fetch_and: And "the bitwise and", AtomicInteger;
        fetch_or: Or "the bitwise or", AtomicInteger;
        fetch_xor: Xor "the bitwise exclusive or", AtomicInteger;
    }
}

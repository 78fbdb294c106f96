//! The optional operands of the image methods that end in `_with`.
//!
//! Start with one of the functions and chain the others: `sample_with::lod(2.0).offset(ivec2(1, 0))`.

use glam::I64Vec3;

use super::model::{Channels, Level, Lookup, Place};
use super::shape::{Coordinate, Filtered, Multisampled, Shape, Shifted, SingleSampled};
use crate::sealed::Sealed;

/// A choice of mip level, a texel offset and a sample, each of which may be [`Absent`].
#[derive(Clone, Copy, Debug)]
pub struct SampleParams<L, O, I> {
    level: L,
    offset: O,
    sample: I,
}

/// An operand that is left out.
#[derive(Clone, Copy, Debug)]
pub struct Absent;

/// The operand of [`bias`].
#[derive(Clone, Copy, Debug)]
pub struct Bias(f32);

/// The operand of [`lod`].
#[derive(Clone, Copy, Debug)]
pub struct Lod<T>(T);

/// The operands of [`grad`].
#[derive(Clone, Copy, Debug)]
pub struct Grad<T>(T, T);

/// The operand of [`offset`].
#[derive(Clone, Copy, Debug)]
pub struct Offset<T>(T);

/// The operand of [`sample_index`].
#[derive(Clone, Copy, Debug)]
pub struct SampleIndex<T>(T);

const NONE: SampleParams<Absent, Absent, Absent> =
    SampleParams { level: Absent, offset: Absent, sample: Absent };

/// Adds to the mip level that the derivatives give.
pub fn bias(bias: f32) -> SampleParams<Bias, Absent, Absent> {
    NONE.bias(bias)
}

/// Names the mip level: an `f32` to sample, an integer to fetch.
pub fn lod<T>(lod: T) -> SampleParams<Lod<T>, Absent, Absent> {
    NONE.lod(lod)
}

/// Gives the derivatives of the coordinate, from which the mip level follows.
pub fn grad<T>(dx: T, dy: T) -> SampleParams<Grad<T>, Absent, Absent> {
    NONE.grad(dx, dy)
}

/// Moves the access by whole texels. To sample it must be a constant, and every device takes -8 to 7.
pub fn offset<T>(offset: T) -> SampleParams<Absent, Offset<T>, Absent> {
    NONE.offset(offset)
}

/// Names the sample of a multisampled image.
pub fn sample_index<T>(index: T) -> SampleParams<Absent, Absent, SampleIndex<T>> {
    NONE.sample_index(index)
}

impl<O, I> SampleParams<Absent, O, I> {
    /// Adds a [`bias`].
    pub fn bias(self, bias: f32) -> SampleParams<Bias, O, I> {
        SampleParams { level: Bias(bias), offset: self.offset, sample: self.sample }
    }

    /// Adds a [`lod`].
    pub fn lod<T>(self, lod: T) -> SampleParams<Lod<T>, O, I> {
        SampleParams { level: Lod(lod), offset: self.offset, sample: self.sample }
    }

    /// Adds a [`grad`].
    pub fn grad<T>(self, dx: T, dy: T) -> SampleParams<Grad<T>, O, I> {
        SampleParams { level: Grad(dx, dy), offset: self.offset, sample: self.sample }
    }
}

impl<L, I> SampleParams<L, Absent, I> {
    /// Adds an [`offset`].
    pub fn offset<T>(self, offset: T) -> SampleParams<L, Offset<T>, I> {
        SampleParams { level: self.level, offset: Offset(offset), sample: self.sample }
    }
}

impl<L, O> SampleParams<L, O, Absent> {
    /// Adds a [`sample_index`].
    pub fn sample_index<T>(self, index: T) -> SampleParams<L, O, SampleIndex<T>> {
        SampleParams { level: self.level, offset: self.offset, sample: SampleIndex(index) }
    }
}

impl Sealed for Absent {}
impl Sealed for Bias {}
impl<T> Sealed for Lod<T> {}
impl<T> Sealed for Grad<T> {}
impl<T> Sealed for Offset<T> {}
impl<T> Sealed for SampleIndex<T> {}

/// The choices of mip level with which an image of shape `S` can be sampled.
#[diagnostic::on_unimplemented(
    message = "an image cannot be sampled with `{Self}`",
    note = "to sample, `lod` takes an `f32`"
)]
pub trait SampleLevel<S>: Sealed {
    #[doc(hidden)]
    fn sample_level(operand: Self) -> Level;
}

impl<S> SampleLevel<S> for Absent {
    fn sample_level(_: Self) -> Level {
        Level::Implicit(0.0)
    }
}

impl<S> SampleLevel<S> for Bias {
    fn sample_level(Self(bias): Self) -> Level {
        Level::Implicit(bias)
    }
}

impl<S> SampleLevel<S> for Lod<f32> {
    fn sample_level(Self(lod): Self) -> Level {
        Level::Explicit(lod)
    }
}

impl<S: Shape, T: Coordinate<S::Gradient>> SampleLevel<S> for Grad<T> {
    fn sample_level(Self(dx, dy): Self) -> Level {
        Level::gradient(dx, dy)
    }
}

/// The choices of mip level with which a texel of an image of shape `S` can be fetched.
#[diagnostic::on_unimplemented(
    message = "a texel cannot be fetched with `{Self}`",
    note = "a fetch takes no `bias` or `grad`, and its `lod` is an integer"
)]
pub trait FetchLevel<S>: Sealed {
    #[doc(hidden)]
    fn fetch_level(operand: Self) -> i64;
}

impl<S> FetchLevel<S> for Absent {
    fn fetch_level(_: Self) -> i64 {
        0
    }
}

impl<S: Filtered, T: Coordinate<i32>> FetchLevel<S> for Lod<T> {
    fn fetch_level(Self(lod): Self) -> i64 {
        Channels::of(lod).to()
    }
}

/// The offsets that an image of shape `S` takes.
#[diagnostic::on_unimplemented(message = "a `{S}` image cannot be accessed with `{Self}`")]
pub trait TexelOffset<S>: Sealed {
    #[doc(hidden)]
    fn texel_offset(operand: Self) -> I64Vec3;
}

impl<S> TexelOffset<S> for Absent {
    fn texel_offset(_: Self) -> I64Vec3 {
        I64Vec3::ZERO
    }
}

impl<S: Shifted<Offset = T>, T> TexelOffset<S> for Offset<T> {
    fn texel_offset(Self(offset): Self) -> I64Vec3 {
        widen::<S>(offset)
    }
}

/// The choices of sample that an image of shape `S` takes.
#[diagnostic::on_unimplemented(message = "a `{S}` image cannot be accessed with `{Self}`")]
pub trait SampleChoice<S>: Sealed {
    #[doc(hidden)]
    fn sample_choice(operand: Self) -> i64;
}

impl<S: SingleSampled> SampleChoice<S> for Absent {
    fn sample_choice(_: Self) -> i64 {
        0
    }
}

impl<S: Multisampled, T: Coordinate<i32>> SampleChoice<S> for SampleIndex<T> {
    fn sample_choice(Self(index): Self) -> i64 {
        Channels::of(index).to()
    }
}

fn widen<S: Shape>(offset: S::Offset) -> I64Vec3 {
    I64Vec3::from_slice(&Channels::of(offset).0)
}

impl<L, O, I> SampleParams<L, O, I> {
    /// Adds the operands to a lookup in an image of shape `S`.
    pub(super) fn applied<S>(self, lookup: Lookup) -> Lookup
    where
        L: SampleLevel<S>,
        O: TexelOffset<S>,
    {
        lookup.level(L::sample_level(self.level)).offset(O::texel_offset(self.offset))
    }

    /// The texel that a fetch at `position` reads.
    pub(super) fn place<S>(self, position: Channels) -> Place
    where
        L: FetchLevel<S>,
        O: TexelOffset<S>,
        I: SampleChoice<S>,
    {
        Place {
            position: Place::at(position).position + O::texel_offset(self.offset),
            level: L::fetch_level(self.level),
            sample: I::sample_choice(self.sample),
        }
    }
}

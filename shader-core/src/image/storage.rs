//! The methods of storage images and input attachments.
//!
//! Outside the image, a read gives some texel of it and a write is dropped.

use super::Image;
use super::format::Format;
use super::model::{Channels, Numbers, Place};
use super::shape::{Addressed, Attachment, Coordinate, Multisampled, Shape, SingleSampled};
use super::usage::{Readable, Writable};
use crate::cpu::current;

impl<S: Shape, F: Format, U> Image<S, F, U> {
    /// The texel at `position`.
    #[track_caller]
    pub fn read(&self, position: impl Coordinate<S::Position>) -> F::Texel
    where
        U: Readable,
        S: Addressed + SingleSampled,
    {
        self.contents().load(place(position, 0)).to()
    }

    /// One sample of the texel at `position`.
    #[track_caller]
    pub fn read_sample(&self, position: impl Coordinate<S::Position>, sample: u32) -> F::Texel
    where
        U: Readable,
        S: Addressed + Multisampled,
    {
        self.contents().load(place(position, sample)).to()
    }

    /// Replaces the texel at `position`.
    #[track_caller]
    pub fn write(&self, position: impl Coordinate<S::Position>, texel: F::Texel)
    where
        U: Writable,
        S: SingleSampled,
    {
        self.contents().update(place(position, 0), &|_| Channels::of(texel));
    }

    /// Replaces one sample of the texel at `position`.
    #[track_caller]
    pub fn write_sample(&self, position: impl Coordinate<S::Position>, sample: u32, texel: F::Texel)
    where
        U: Writable,
        S: Multisampled,
    {
        self.contents().update(place(position, sample), &|_| Channels::of(texel));
    }

    /// This fragment's texel of an input attachment, which is the only one that Vulkan lets it read.
    ///
    /// `here` has no effect: pass `IVec2::ZERO`. Any other constant is refused.
    #[track_caller]
    pub fn read_subpass(&self, here: impl Coordinate<S::Position>) -> F::Texel
    where
        S: Attachment + SingleSampled,
    {
        let _ = here;
        self.contents().load(place(current::pixel("read_subpass"), 0)).to()
    }

    /// One sample of this fragment's texel of an input attachment.
    #[track_caller]
    pub fn read_subpass_sample(&self, sample: u32) -> F::Texel
    where
        S: Attachment + Multisampled,
    {
        self.contents().load(place(current::pixel("read_subpass_sample"), sample)).to()
    }
}

pub(super) fn place(position: impl Numbers, sample: u32) -> Place {
    Place { sample: sample.into(), ..Place::at(Channels::of(position)) }
}

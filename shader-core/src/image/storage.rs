//! The methods of storage images and input attachments.
//!
//! Outside the image, a read gives some texel of it and a write is dropped.

#![expect(unused_variables, reason = "only a GPU reads the arguments")]

use super::Image;
use super::format::Format;
use super::shape::{Addressed, Attachment, Coordinate, Multisampled, Shape, SingleSampled};
use super::usage::{Readable, Writable};
use crate::gpu_only;

impl<S: Shape, F: Format, U> Image<S, F, U> {
    /// The texel at `position`.
    #[track_caller]
    pub fn read(&self, position: impl Coordinate<S::Position>) -> F::Texel
    where
        U: Readable,
        S: Addressed + SingleSampled,
    {
        gpu_only("read")
    }

    /// One sample of the texel at `position`.
    #[track_caller]
    pub fn read_sample(&self, position: impl Coordinate<S::Position>, sample: u32) -> F::Texel
    where
        U: Readable,
        S: Addressed + Multisampled,
    {
        gpu_only("read_sample")
    }

    /// Replaces the texel at `position`.
    #[track_caller]
    pub fn write(&self, position: impl Coordinate<S::Position>, texel: F::Texel)
    where
        U: Writable,
        S: SingleSampled,
    {
        gpu_only("write")
    }

    /// Replaces one sample of the texel at `position`.
    #[track_caller]
    pub fn write_sample(&self, position: impl Coordinate<S::Position>, sample: u32, texel: F::Texel)
    where
        U: Writable,
        S: Multisampled,
    {
        gpu_only("write_sample")
    }

    /// This fragment's texel of an input attachment, which is the only one that Vulkan lets it read.
    ///
    /// `here` has no effect: pass `IVec2::ZERO`. Any other constant is refused.
    #[track_caller]
    pub fn read_subpass(&self, here: impl Coordinate<S::Position>) -> F::Texel
    where
        S: Attachment + SingleSampled,
    {
        gpu_only("read_subpass")
    }

    /// One sample of this fragment's texel of an input attachment.
    #[track_caller]
    pub fn read_subpass_sample(&self, sample: u32) -> F::Texel
    where
        S: Attachment + Multisampled,
    {
        gpu_only("read_subpass_sample")
    }
}

//! Images and samplers. The value of each is the place of its descriptor.

pub mod alias;
mod atomic;
mod combined;
pub mod format;
pub mod sample_with;
mod sampled;
pub mod shape;
mod storage;
pub mod usage;

pub use self::alias::*;
pub use self::atomic::AtomicTexel;

#[handle]
#[derive(Clone, Copy)]
pub struct Image<S, F, U>;

#[handle]
#[derive(Clone, Copy)]
pub struct Sampler;

#[unsupported_members(new)]
impl Sampler {}

#[handle]
#[derive(Clone, Copy)]
pub struct SampledImage<I>;

#[unsupported_members(new)]
impl<I> SampledImage<I> {}

/// The operands of the methods that take none.
pub fn no_operands() -> SampleParams<Absent, Absent, Absent> {
    SampleParams { level: Absent, offset: Absent, sample: Absent }
}

//! How a shader uses an image: through a sampler, or as storage that it reads, writes or both.

use shader_interface::Access;

use crate::sealed::Sealed;

/// How a shader uses an image.
pub trait Usage: Sealed {
    /// Whether it is a sampled image rather than storage.
    const SAMPLED: bool;
    /// Whether it is said to hold depth.
    const DEPTH: bool;
    /// What may be done with its texels.
    const ACCESS: Access;
}

macro_rules! usages {
    ($($(#[$doc:meta])* $name:ident: $access:ident, sampled $sampled:literal, depth $depth:literal;)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Sealed for $name {}

        impl Usage for $name {
            const SAMPLED: bool = $sampled;
            const DEPTH: bool = $depth;
            const ACCESS: Access = Access::$access;
        }
    )*};
}

usages! {
    /// `sampled`: a texture.
    Sampled: ReadOnly, sampled true, depth false;
    /// `sampled, depth`: a texture that holds depth.
    SampledDepth: ReadOnly, sampled true, depth true;
    /// `sampled=false`: a storage image.
    ReadWrite: ReadWrite, sampled false, depth false;
    /// `read_only`: a storage image that is never written, or an input attachment.
    ReadOnly: ReadOnly, sampled false, depth false;
    /// `write_only`: a storage image that is never read.
    WriteOnly: WriteOnly, sampled false, depth false;
}

/// The usages of textures.
#[diagnostic::on_unimplemented(
    message = "this operation needs a sampled image, and this is a `{Self}` storage image",
    note = "declare it with `sampled`, or use `read`"
)]
pub trait Sampling: Usage {}

impl Sampling for Sampled {}
impl Sampling for SampledDepth {}

/// The usages of storage images that can be read.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` image cannot be read as storage",
    note = "declare it with `sampled=false` and without `write_only`; a sampled image is read with `fetch`"
)]
pub trait Readable: Usage {}

impl Readable for ReadWrite {}
impl Readable for ReadOnly {}

/// The usages of storage images that can be written.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` image cannot be written",
    note = "declare it with `sampled=false` and without `read_only`"
)]
pub trait Writable: Usage {}

impl Writable for ReadWrite {}
impl Writable for WriteOnly {}

//! Write Vulkan shaders as ordinary Rust functions, on stable Rust.

#![no_std]

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod image_macro;
#[cfg(doctest)]
mod manual;

// ash and glam are named only here: through a glob of another crate, rustdoc would copy all of their pages.
#[cfg(feature = "ash")]
pub use ash;
pub use bytemuck;
pub use glam;
pub use shader_core::*;
#[doc(hidden)]
pub use shader_macros::{__image_type, __resume};
pub use shader_macros::{export, shader};

/// Runs compiled shaders on Vulkan: safely on a [`Device`](runtime::Device), or through [`raw`](runtime::raw) in a
/// program that has its own device, allocator and command buffers. An entry point's `Bindings` serves both.
// If this were the crate under another name, rustc would suggest paths through its own name, which do not resolve.
#[cfg(feature = "ash")]
pub mod runtime {
    pub use shader_runtime::*;
}

/// The names that most shaders use: the macros, glam's types and constructors, buffers, images and intrinsics.
pub mod prelude {
    pub use shader_core::prelude::*;
    pub use shader_macros::shader;

    pub use crate::Image;
}

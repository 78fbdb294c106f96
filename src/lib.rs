//! Write Vulkan shaders as ordinary Rust functions, on stable Rust.

#![no_std]

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod image_macro;
#[cfg(doctest)]
mod manual;

#[cfg(feature = "ash")]
pub use ash;
pub use bytemuck;
pub use shader_core::*;
#[doc(hidden)]
pub use shader_macros::{__image_type, __resume};
pub use shader_macros::{export, shader};
#[cfg(feature = "ash")]
pub use shader_runtime as runtime;

/// The names that most shaders use: the macros, glam's types and constructors, buffers, images and intrinsics.
pub mod prelude {
    pub use shader_core::prelude::*;
    pub use shader_macros::shader;

    pub use crate::Image;
}

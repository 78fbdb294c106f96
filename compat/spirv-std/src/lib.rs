//! The names of rust-gpu's `spirv-std`, over the [`shader`] crate. With
//!
//! ```toml
//! spirv-std = { package = "shader-spirv-std", version = "0.1" }
//! ```
//!
//! a rust-gpu crate builds on stable Rust as an ordinary library, and each `#[spirv]` entry point `name` gets a
//! module with `name::SPIRV`. The manual's page `docs/porting.md` lists what differs.
//!
//! This crate links `std`, which gives a `#![no_std]` shader crate its panic handler.

#[doc(hidden)]
#[path = "generated.rs"]
pub mod __generated;
pub mod arch;
pub mod byte_addressable_buffer;
pub mod debug_printf;
pub mod image;
pub mod indirect_command;
pub mod macros;
mod runtime_array;
mod scalar;
mod vector;

shader::__with_ash! {
    mod bindings;
}

pub use byte_addressable_buffer::ByteAddressableBuffer;
pub use num_traits;
pub use runtime_array::RuntimeArray;
pub use scalar::{
    Float, Integer, Number, Scalar, SignedInteger, UnsignedInteger, assert_is_integer,
};
#[doc(no_inline)]
pub use shader::{self, glam};
pub use shader::{
    Sampler, TypedBuffer, cooperative_matrix, export, float, memory, ray_query, ray_tracing,
};
pub use shader_macros::{ScalarComposite, debug_printf, debug_printfln, spirv};
pub use vector::{
    ScalarComposite, ScalarOrVector, ScalarOrVectorTransform, Vector, VectorTruncateInto,
};

/// The matrix that ray tracing uses for transforms.
pub mod matrix {
    pub use shader::ray_tracing::Matrix4x3;
}

/// Stands in for an operation that only a GPU has.
#[cold]
#[track_caller]
fn gpu_only(operation: &str) -> ! {
    panic!("`{operation}` runs only on a GPU")
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/porting.md")]
mod manual {}

//! The buffers, images and intrinsics that shader code names.
//!
//! These are the definitions that rustc checks a shader against, and that run when a shader is called
//! on the CPU. Use them through the `shader` crate.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod arch;
pub mod atomic;
pub mod cooperative_matrix;
pub mod cpu;
mod device_pointer;
mod device_slice;
pub mod float;
pub mod glsl;
pub mod hint;
pub mod image;
mod math;
pub mod memory;
pub mod prelude;
pub mod ray_tracing;
mod runtime_array;
mod shared;
mod typed_buffer;

pub use device_pointer::DevicePtr;
pub use device_slice::DeviceSlice;
#[cfg(feature = "f16")]
pub use half;
pub use image::Sampler;
pub use math::Float;
pub use runtime_array::RuntimeArray;
pub use shader_interface as interface;
pub use shared::Shared;
pub use typed_buffer::TypedBuffer;

mod sealed {
    /// Keeps a trait to the types that the compiler knows how to translate.
    pub trait Sealed {}
}

/// Stands in for an operation that only a GPU's pipeline has.
#[cold]
#[track_caller]
fn gpu_only(operation: &str) -> ! {
    panic!(
        "`{operation}` has no meaning on the CPU: run this shader on a Vulkan device, \
         or move the code under test into a function that does not call it"
    )
}

//! Runs compiled shaders on Vulkan through ash.
//!
//! There are two layers, and an entry point's `Bindings` serves both:
//!
//! - [`Device`] opens a device and owns its memory. It is safe: commands keep their resources
//!   alive, and each one sees all that those before it wrote.
//! - [`raw`] is for a program that has its own device, allocator and command buffers.

pub mod binding;
pub mod check;
pub mod debug;
mod device;
mod error;
pub mod format;
pub mod raw;
mod ray;
#[cfg(feature = "hot-reload")]
pub mod reload;
pub mod set;
mod stage;
pub mod vertex;

pub use device::*;
pub use error::{Error, Result};
pub use raw::Records;
pub use ray::{HitGroup, RayBindings, RayStages, Rays};
pub use shader_core::image::shape;
pub use stage::{
    ComputeShader, FragmentShader, MeshShader, Shader, SpecBits, SpecParameter, SpecValue,
    Specialized, SpecializedStages, Stages, VertexShader,
};

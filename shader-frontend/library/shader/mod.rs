//! The `shader` crate as a shader sees it.

pub mod arch;
pub mod atomic;
mod buffer;
pub mod cooperative_matrix;
pub mod float;
pub mod glsl;
pub mod hint;
pub mod image;
mod log;
mod math;
pub mod memory;
mod pointer;
pub mod prelude;
pub mod ray_tracing;
mod shared;

pub use self::buffer::{RuntimeArray, TypedBuffer};
pub use self::image::Sampler;
pub use self::math::FloatMath as Float;
pub use self::pointer::{DevicePtr, DeviceSlice};
pub use self::shared::Shared;
pub use crate::{glam, half};

//! glam 0.34. Its many types are names for a few generic ones, which stay private so that no glob imports them.

mod affine2;
mod affine3;
mod by_scalar;
pub mod camera;
mod euler;
mod float_ext;
mod matrix;
mod names;
mod quaternion;
pub mod swizzles;
mod transform;
mod vector;

pub use self::by_scalar::*;
pub use self::euler::EulerRot;
pub use self::float_ext::FloatExt;
pub use self::names::*;
pub use self::swizzles::{Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
pub use self::vector::names::*;

pub mod prelude {
    pub use super::names::*;
    pub use super::vector::names::*;
    pub use super::{EulerRot, FloatExt, Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
}

#[unsupported = "Vulkan has no trigonometry for `f64`; use `glam::camera`, or build the matrix on the host"]
pub mod dcamera {}

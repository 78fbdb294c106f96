//! The names that most shaders use.

// glam's `FloatExt` is left out, because its methods would collide with users' own `lerp` and `step`.
#[doc(no_inline)]
pub use glam::{EulerRot, Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
#[doc(no_inline)]
pub use glam::{
    bool::*, f32::*, f64::*, i8::*, i16::*, i32::*, i64::*, u8::*, u16::*, u32::*, u64::*,
};

pub use crate::arch::{
    barrier::*, fragment::*, index::*, primitive::*, subgroup::*, subgroup_arithmetic::*,
};
pub use crate::atomic::*;
pub use crate::image::{SampledImage, Sampler, alias::*, sample_with};
pub use crate::{DevicePtr, DeviceSlice, Float as _, RuntimeArray, Shared, TypedBuffer};

//! Operations of the GPU that Rust has no name for.

mod atomic;
pub mod barrier;
pub mod fragment;
pub mod index;
pub mod primitive;
pub mod subgroup;
pub mod subgroup_arithmetic;
mod value;

pub use self::value::{
    AnyInteger as Integer, AnySignedInteger as SignedInteger,
    AnyUnsignedInteger as UnsignedInteger, Boolean, FloatingPoint, ScalarOrVector,
};
pub use self::{
    atomic::*, barrier::*, fragment::*, index::*, primitive::*, subgroup::*, subgroup_arithmetic::*,
};
pub use super::ray_tracing::{
    execute_callable, ignore_intersection, report_intersection, terminate_ray,
};

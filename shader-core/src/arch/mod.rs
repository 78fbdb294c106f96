//! Operations of the GPU that Rust has no name for: barriers, derivatives and subgroup operations.

mod atomic;
pub(crate) mod barrier;
pub(crate) mod fragment;
pub(crate) mod index;
pub(crate) mod operator;
pub(crate) mod primitive;
pub(crate) mod subgroup;
pub(crate) mod subgroup_arithmetic;
mod value;

pub use atomic::*;
pub use barrier::*;
pub use fragment::*;
pub use index::*;
pub use primitive::*;
pub use subgroup::*;
pub use subgroup_arithmetic::*;
pub use value::*;

pub use crate::ray_tracing::{
    execute_callable, ignore_intersection, report_intersection, terminate_ray,
};

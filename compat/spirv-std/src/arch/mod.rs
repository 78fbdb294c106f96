//! Operations of the GPU that Rust has no name for.
//!
//! They are those of [`shader::arch`]. The ones that are `unsafe` in rust-gpu are declared again, so that the `unsafe`
//! block around a call stays in use.

mod lanes;
mod unchecked;

pub use lanes::*;
pub use shader::arch::*;
// A name that both modules have needs an import of its own, which wins over the glob.
pub use unchecked::{
    atomic_and, atomic_compare_exchange, atomic_exchange, atomic_f_add, atomic_f_max, atomic_f_min,
    atomic_i_add, atomic_i_decrement, atomic_i_increment, atomic_i_sub, atomic_load, atomic_or,
    atomic_s_max, atomic_s_min, atomic_store, atomic_u_max, atomic_u_min, atomic_xor,
    emit_mesh_tasks_ext, emit_mesh_tasks_ext_payload, emit_stream_vertex, emit_vertex,
    end_primitive, end_stream_primitive, set_mesh_outputs_ext, subgroup_broadcast,
    subgroup_broadcast_const, subgroup_clustered_and, subgroup_clustered_f_add,
    subgroup_clustered_f_max, subgroup_clustered_f_min, subgroup_clustered_f_mul,
    subgroup_clustered_i_add, subgroup_clustered_i_mul, subgroup_clustered_logical_and,
    subgroup_clustered_logical_or, subgroup_clustered_logical_xor, subgroup_clustered_or,
    subgroup_clustered_s_max, subgroup_clustered_s_min, subgroup_clustered_u_max,
    subgroup_clustered_u_min, subgroup_clustered_xor, subgroup_inverse_ballot,
};

use crate::glam::UVec2;
use crate::gpu_only;
// `shader::arch` has traits of these names, which would clash where both this and the root are imported with `*`.
#[doc(hidden)]
pub use crate::{Integer, ScalarOrVector, SignedInteger, UnsignedInteger};

/// How a subgroup operation combines the invocations, by its number in SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupOperation {
    /// Over all of them.
    Reduce = 0,
    /// Over those up to and including this one.
    InclusiveScan = 1,
    /// Over those before this one.
    ExclusiveScan = 2,
    /// Over a run of them.
    ClusteredReduce = 3,
}

/// The clock of the subgroup or of the device, as `SCOPE` says. Its unit is the device's own.
#[track_caller]
pub fn read_clock_khr<const SCOPE: u32>() -> u64 {
    gpu_only("read_clock_khr")
}

/// [`read_clock_khr`] as its low and high words, which needs no 64-bit integers.
#[track_caller]
pub fn read_clock_uvec2_khr<const SCOPE: u32>() -> UVec2 {
    gpu_only("read_clock_uvec2_khr")
}

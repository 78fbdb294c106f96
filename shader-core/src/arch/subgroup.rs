//! Votes, ballots and exchanges among the active invocations of a subgroup.
//!
//! Values are exchanged field by field, so structs, tuples, arrays and matrices work like scalars.

#![expect(unused_variables, reason = "only a GPU reads the arguments")]

use glam::UVec4;

use crate::gpu_only;

/// One bit for each invocation of a subgroup, starting at the lowest bit of `x`.
pub type SubgroupMask = UVec4;

/// The neighbour in a 2 × 2 quad, for [`subgroup_quad_swap`]. Pass it as `{ QuadDirection::Vertical as u32 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum QuadDirection {
    /// 0 swaps with 1, and 2 with 3.
    Horizontal = 0,
    /// 0 swaps with 2, and 1 with 3.
    Vertical = 1,
    /// 0 swaps with 3, and 1 with 2.
    Diagonal = 2,
}

/// True in the active invocation with the lowest id, and in no other.
#[track_caller]
pub fn subgroup_elect() -> bool {
    gpu_only("subgroup_elect")
}

/// Whether `predicate` holds in every active invocation.
#[track_caller]
pub fn subgroup_all(predicate: bool) -> bool {
    gpu_only("subgroup_all")
}

/// Whether `predicate` holds in some active invocation.
#[track_caller]
pub fn subgroup_any(predicate: bool) -> bool {
    gpu_only("subgroup_any")
}

/// Whether every field of `value` is the same in all active invocations.
#[track_caller]
pub fn subgroup_all_equal<T: Copy>(value: T) -> bool {
    gpu_only("subgroup_all_equal")
}

/// The `value` of the invocation `id`, which must be active and the same for the whole subgroup.
#[track_caller]
pub fn subgroup_broadcast<T: Copy>(value: T, id: u32) -> T {
    gpu_only("subgroup_broadcast")
}

/// The `value` of the invocation `ID`, which must be active.
#[track_caller]
pub fn subgroup_broadcast_const<T: Copy, const ID: u32>(value: T) -> T {
    gpu_only("subgroup_broadcast_const")
}

/// The `value` of the active invocation with the lowest id.
#[track_caller]
pub fn subgroup_broadcast_first<T: Copy>(value: T) -> T {
    gpu_only("subgroup_broadcast_first")
}

/// The active invocations in which `predicate` holds.
#[track_caller]
pub fn subgroup_ballot(predicate: bool) -> SubgroupMask {
    gpu_only("subgroup_ballot")
}

/// This invocation's bit of `mask`, which must be the same for the whole subgroup.
#[track_caller]
pub fn subgroup_inverse_ballot(mask: SubgroupMask) -> bool {
    gpu_only("subgroup_inverse_ballot")
}

/// The bit of `mask` for the invocation `id`.
#[track_caller]
pub fn subgroup_ballot_bit_extract(mask: SubgroupMask, id: u32) -> bool {
    gpu_only("subgroup_ballot_bit_extract")
}

/// How many of the subgroup's invocations are in `mask`.
#[track_caller]
pub fn subgroup_ballot_bit_count(mask: SubgroupMask) -> u32 {
    gpu_only("subgroup_ballot_bit_count")
}

/// How many invocations up to and including this one are in `mask`.
#[track_caller]
pub fn subgroup_ballot_inclusive_bit_count(mask: SubgroupMask) -> u32 {
    gpu_only("subgroup_ballot_inclusive_bit_count")
}

/// How many invocations before this one are in `mask`.
#[track_caller]
pub fn subgroup_ballot_exclusive_bit_count(mask: SubgroupMask) -> u32 {
    gpu_only("subgroup_ballot_exclusive_bit_count")
}

/// The lowest invocation in `mask`, or any number if it is empty.
#[track_caller]
pub fn subgroup_ballot_find_lsb(mask: SubgroupMask) -> u32 {
    gpu_only("subgroup_ballot_find_lsb")
}

/// The highest invocation in `mask`, or any number if it is empty.
#[track_caller]
pub fn subgroup_ballot_find_msb(mask: SubgroupMask) -> u32 {
    gpu_only("subgroup_ballot_find_msb")
}

/// The `value` of the invocation `id`, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle<T: Copy>(value: T, id: u32) -> T {
    gpu_only("subgroup_shuffle")
}

/// The `value` of the invocation whose id is this one's `^ mask`, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_xor<T: Copy>(value: T, mask: u32) -> T {
    gpu_only("subgroup_shuffle_xor")
}

/// The `value` of the invocation `delta` before this one, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_up<T: Copy>(value: T, delta: u32) -> T {
    gpu_only("subgroup_shuffle_up")
}

/// The `value` of the invocation `delta` after this one, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_down<T: Copy>(value: T, delta: u32) -> T {
    gpu_only("subgroup_shuffle_down")
}

/// The `value` of the quad's invocation `index`, which must be below 4 and the same for the whole quad.
#[track_caller]
pub fn subgroup_quad_broadcast<T: Copy>(value: T, index: u32) -> T {
    gpu_only("subgroup_quad_broadcast")
}

/// The `value` of the neighbour in a [`QuadDirection`].
#[track_caller]
pub fn subgroup_quad_swap<const DIRECTION: u32, T: Copy>(value: T) -> T {
    gpu_only("subgroup_quad_swap")
}

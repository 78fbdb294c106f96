//! Votes, ballots and exchanges among the active invocations of a subgroup.
//!
//! Values are exchanged field by field, so structs, tuples, arrays and matrices work like scalars.

use glam::UVec4;

use super::value::equal_lanes;
use crate::cpu::call::{Among, Call, Exchange};
use crate::cpu::current;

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
    let lanes = exchange("subgroup_elect", ());
    lanes.values.iter().position(Option::is_some) == Some(lanes.lane)
}

/// Whether `predicate` holds in every active invocation.
#[track_caller]
pub fn subgroup_all(predicate: bool) -> bool {
    exchange("subgroup_all", predicate).active().all(|holds| holds)
}

/// Whether `predicate` holds in some active invocation.
#[track_caller]
pub fn subgroup_any(predicate: bool) -> bool {
    exchange("subgroup_any", predicate).active().any(|holds| holds)
}

/// Whether every field of `value` is the same in all active invocations.
#[track_caller]
pub fn subgroup_all_equal<T: Copy + Send + 'static>(value: T) -> bool {
    let equal = exchange("subgroup_all_equal", value)
        .active()
        .map(|other| equal_lanes(&value, &other))
        .min();
    equal.flatten().expect(
        "on the CPU, `subgroup_all_equal` takes a scalar or a vector: call it for each field",
    )
}

/// The `value` of the invocation `id`, which must be active and the same for the whole subgroup.
#[track_caller]
pub fn subgroup_broadcast<T: Copy + Send + 'static>(value: T, id: u32) -> T {
    broadcast("subgroup_broadcast", value, id)
}

/// The `value` of the invocation `ID`, which must be active.
#[track_caller]
pub fn subgroup_broadcast_const<T: Copy + Send + 'static, const ID: u32>(value: T) -> T {
    broadcast("subgroup_broadcast_const", value, ID)
}

/// The `value` of the active invocation with the lowest id.
#[track_caller]
pub fn subgroup_broadcast_first<T: Copy + Send + 'static>(value: T) -> T {
    exchange("subgroup_broadcast_first", value).active().next().unwrap_or(value)
}

/// The active invocations in which `predicate` holds.
#[track_caller]
pub fn subgroup_ballot(predicate: bool) -> SubgroupMask {
    mask_of(
        exchange("subgroup_ballot", predicate).values.into_iter().map(|vote| vote == Some(true)),
    )
}

/// This invocation's bit of `mask`, which must be the same for the whole subgroup.
#[track_caller]
pub fn subgroup_inverse_ballot(mask: SubgroupMask) -> bool {
    let (own, bits) = bits_of("subgroup_inverse_ballot", mask);
    bits >> own & 1 == 1
}

/// The bit of `mask` for the invocation `id`.
#[track_caller]
pub fn subgroup_ballot_bit_extract(mask: SubgroupMask, id: u32) -> bool {
    bits_of("subgroup_ballot_bit_extract", mask).1.unbounded_shr(id) & 1 == 1
}

/// How many of the subgroup's invocations are in `mask`.
#[track_caller]
pub fn subgroup_ballot_bit_count(mask: SubgroupMask) -> u32 {
    bits_of("subgroup_ballot_bit_count", mask).1.count_ones()
}

/// How many invocations up to and including this one are in `mask`.
#[track_caller]
pub fn subgroup_ballot_inclusive_bit_count(mask: SubgroupMask) -> u32 {
    let (own, bits) = bits_of("subgroup_ballot_inclusive_bit_count", mask);
    (bits & below(own + 1)).count_ones()
}

/// How many invocations before this one are in `mask`.
#[track_caller]
pub fn subgroup_ballot_exclusive_bit_count(mask: SubgroupMask) -> u32 {
    let (own, bits) = bits_of("subgroup_ballot_exclusive_bit_count", mask);
    (bits & below(own)).count_ones()
}

/// The lowest invocation in `mask`, or any number if it is empty.
#[track_caller]
pub fn subgroup_ballot_find_lsb(mask: SubgroupMask) -> u32 {
    bits_of("subgroup_ballot_find_lsb", mask).1.trailing_zeros()
}

/// The highest invocation in `mask`, or any number if it is empty.
#[track_caller]
pub fn subgroup_ballot_find_msb(mask: SubgroupMask) -> u32 {
    bits_of("subgroup_ballot_find_msb", mask).1.checked_ilog2().unwrap_or(u32::MAX)
}

/// The `value` of the invocation `id`, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle<T: Copy + Send + 'static>(value: T, id: u32) -> T {
    shuffle("subgroup_shuffle", value, |_| id as usize)
}

/// The `value` of the invocation whose id is this one's `^ mask`, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_xor<T: Copy + Send + 'static>(value: T, mask: u32) -> T {
    shuffle("subgroup_shuffle_xor", value, |lane| lane ^ mask as usize)
}

/// The `value` of the invocation `delta` before this one, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_up<T: Copy + Send + 'static>(value: T, delta: u32) -> T {
    shuffle("subgroup_shuffle_up", value, |lane| lane.checked_sub(delta as usize).unwrap_or(lane))
}

/// The `value` of the invocation `delta` after this one, or any value if that one is not active.
#[track_caller]
pub fn subgroup_shuffle_down<T: Copy + Send + 'static>(value: T, delta: u32) -> T {
    shuffle("subgroup_shuffle_down", value, |lane| lane.saturating_add(delta as usize))
}

/// The `value` of the quad's invocation `index`, which must be below 4 and the same for the whole quad.
#[track_caller]
pub fn subgroup_quad_broadcast<T: Copy + Send + 'static>(value: T, index: u32) -> T {
    assert!(index < 4, "a quad has no invocation {index}");
    shuffle("subgroup_quad_broadcast", value, |lane| lane & !3 | index as usize)
}

/// The `value` of the neighbour in a [`QuadDirection`].
#[track_caller]
pub fn subgroup_quad_swap<const DIRECTION: u32, T: Copy + Send + 'static>(value: T) -> T {
    shuffle("subgroup_quad_swap", value, |lane| lane ^ (DIRECTION as usize + 1))
}

#[track_caller]
pub(super) fn exchange<T: Copy + Send + 'static>(operation: &'static str, value: T) -> Exchange<T> {
    current::exchange(Call::here(operation, Among::Subgroup), value)
}

/// The value of the lane that `source` makes of this one. Where any value will do, it is the invocation's own.
#[track_caller]
fn shuffle<T: Copy + Send + 'static>(
    operation: &'static str,
    value: T,
    source: impl FnOnce(usize) -> usize,
) -> T {
    let lanes = exchange(operation, value);
    lanes.of(source(lanes.lane)).unwrap_or(value)
}

#[track_caller]
fn broadcast<T: Copy + Send + 'static>(operation: &'static str, value: T, id: u32) -> T {
    let Some(value) = exchange(operation, value).of(id as usize) else {
        panic!("`{operation}` names the invocation {id} of its subgroup, which is not active")
    };
    value
}

/// The mask with these bits, from the lowest on.
pub(crate) fn mask_of(bits: impl Iterator<Item = bool>) -> SubgroupMask {
    let mut mask = UVec4::ZERO;
    bits.enumerate().for_each(|(lane, bit)| mask[lane / 32] |= u32::from(bit) << (lane % 32));
    mask
}

/// This invocation's lane, and the bits of `mask` that belong to its subgroup.
#[track_caller]
fn bits_of(operation: &str, mask: SubgroupMask) -> (u32, u128) {
    let (own, size) = current::subgroup_seat(operation);
    let bits = mask.to_array().iter().rfold(0, |bits, word| bits << 32 | u128::from(*word));
    (own, bits & below(size))
}

/// The bits of the lanes before this one.
fn below(lane: u32) -> u128 {
    !u128::MAX.unbounded_shl(lane)
}

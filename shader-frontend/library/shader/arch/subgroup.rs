//! Votes, ballots and exchanges among the active invocations of a subgroup.

pub type SubgroupMask = UVec4;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum QuadDirection {
    Horizontal = 0,
    Vertical = 1,
    Diagonal = 2,
}

#[intrinsic(subgroup_elect)]
pub fn subgroup_elect() -> bool;

#[intrinsic(subgroup_all)]
pub fn subgroup_all(predicate: bool) -> bool;

#[intrinsic(subgroup_any)]
pub fn subgroup_any(predicate: bool) -> bool;

#[intrinsic(subgroup_all_equal)]
pub fn subgroup_all_equal<T>(value: T) -> bool;

#[intrinsic(subgroup_broadcast)]
pub fn subgroup_broadcast<T>(value: T, id: u32) -> T;

pub fn subgroup_broadcast_const<T, const ID: u32>(value: T) -> T {
    subgroup_broadcast(value, ID)
}

#[intrinsic(subgroup_broadcast_first)]
pub fn subgroup_broadcast_first<T>(value: T) -> T;

#[intrinsic(subgroup_ballot)]
pub fn subgroup_ballot(predicate: bool) -> SubgroupMask;

#[intrinsic(subgroup_inverse_ballot)]
pub fn subgroup_inverse_ballot(mask: SubgroupMask) -> bool;

#[intrinsic(subgroup_ballot_bit_extract)]
pub fn subgroup_ballot_bit_extract(mask: SubgroupMask, id: u32) -> bool;

#[intrinsic(subgroup_ballot_bit_count)]
pub fn subgroup_ballot_bit_count(mask: SubgroupMask) -> u32;

#[intrinsic(subgroup_ballot_inclusive_bit_count)]
pub fn subgroup_ballot_inclusive_bit_count(mask: SubgroupMask) -> u32;

#[intrinsic(subgroup_ballot_exclusive_bit_count)]
pub fn subgroup_ballot_exclusive_bit_count(mask: SubgroupMask) -> u32;

#[intrinsic(subgroup_ballot_find_lsb)]
pub fn subgroup_ballot_find_lsb(mask: SubgroupMask) -> u32;

#[intrinsic(subgroup_ballot_find_msb)]
pub fn subgroup_ballot_find_msb(mask: SubgroupMask) -> u32;

#[intrinsic(subgroup_shuffle)]
pub fn subgroup_shuffle<T>(value: T, id: u32) -> T;

#[intrinsic(subgroup_shuffle_xor)]
pub fn subgroup_shuffle_xor<T>(value: T, mask: u32) -> T;

#[intrinsic(subgroup_shuffle_up)]
pub fn subgroup_shuffle_up<T>(value: T, delta: u32) -> T;

#[intrinsic(subgroup_shuffle_down)]
pub fn subgroup_shuffle_down<T>(value: T, delta: u32) -> T;

#[intrinsic(subgroup_quad_broadcast)]
pub fn subgroup_quad_broadcast<T>(value: T, index: u32) -> T;

pub fn subgroup_quad_swap<const DIRECTION: u32, T>(value: T) -> T {
    quad_swap(value, DIRECTION)
}

#[intrinsic(subgroup_quad_swap)]
fn quad_swap<T>(value: T, direction: u32) -> T;

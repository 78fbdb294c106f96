//! The families of subgroup operations.

use shader::prelude::*;

#[shader(compute(threads(4)), capabilities(GroupNonUniform))]
fn elect(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_elect() as u32;
}

#[shader(compute(threads(4)), capabilities(GroupNonUniform))]
fn size(#[shader(subgroup_size)] size: u32, #[shader(storage_buffer)] out: &mut u32) {
    *out = size;
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformVote))]
fn vote(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_all(*out > 0) as u32;
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformArithmetic))]
fn sum(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_i_add(*out);
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformBallot))]
fn ballot(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_ballot_bit_count(subgroup_ballot(*out > 0));
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformShuffle))]
fn shuffle(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_shuffle_xor(*out, 1);
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformShuffleRelative))]
fn shuffle_up(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_shuffle_up(*out, 1);
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformClustered))]
fn clustered(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_clustered_i_add::<2, _>(*out);
}

#[shader(compute(threads(4)), capabilities(GroupNonUniformQuad))]
fn quad(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_quad_broadcast(*out, 1);
}

/// Also needs `subgroupBroadcastDynamicId`.
#[shader(compute(threads(4)), target = "vulkan1.2", capabilities(GroupNonUniformBallot))]
fn dynamic_broadcast(#[shader(storage_buffer)] out: &mut u32) {
    *out = subgroup_broadcast(*out, *out & 3);
}

/// Also needs `shaderSubgroupExtendedTypes`.
#[shader(compute(threads(4)), capabilities(GroupNonUniformArithmetic, Int64))]
fn wide_sum(#[shader(storage_buffer)] out: &mut u32) {
    *out = (subgroup_i_add(*out as u64) >> 4) as u32;
}

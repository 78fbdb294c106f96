//! Workgroup memory and barriers.

use shader::memory::{Scope, Semantics};
use shader::prelude::*;

use crate::support::Random;

#[shader(compute(threads(4)))]
fn mirror(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &mut [u32; 4],
    #[shader(storage_buffer, descriptor_set = 0, binding = 0)] io: &mut TypedBuffer<[u32; 4]>,
) {
    if index == 0 {
        *tile = **io;
    }
    workgroup_memory_barrier_with_group_sync();
    io[index as usize] = tile[3 - index as usize];
}

#[test]
fn one_type_is_in_both_a_buffer_and_workgroup_memory() {
    let gpu = gpu!(mirror);
    let mut io = gpu.buffer(&[1u32, 2, 3, 4]).unwrap();
    dispatch!(gpu, mirror { io: &mut io });
    assert_eq!(io.read().unwrap(), [4, 3, 2, 1]);
}

const THREADS: usize = 128;

#[derive(Clone, Copy)]
struct Best {
    score: u32,
    place: UVec2,
    is_tied: bool,
}

fn best_of(tile: &mut [Best; THREADS], index: usize) -> Best {
    let mut stride = THREADS / 2;
    while stride > 0 {
        workgroup_memory_barrier_with_group_sync();
        if index < stride {
            let other = tile[index + stride];
            let own = &mut tile[index];
            if other.score > own.score {
                *own = other;
            } else if other.score == own.score {
                own.is_tied = true;
            }
        }
        stride /= 2;
    }
    workgroup_memory_barrier_with_group_sync();
    tile[0]
}

#[shader(compute(threads(THREADS)))]
fn tournament(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(workgroup)] tile: &mut [Best; THREADS],
    #[shader(storage_buffer)] scores: &[[u32; THREADS]],
    #[shader(storage_buffer)] winners: &mut [UVec3],
) {
    let score = scores[group.x as usize][index as usize];
    tile[index as usize] = Best { score, place: uvec2(group.x, index), is_tied: false };
    let best = best_of(tile, index as usize);
    if index == THREADS as u32 - 1 {
        winners[group.x as usize] = best.place.extend(best.score + best.is_tied as u32);
    }
}

#[test]
fn a_helper_reduces_structs_with_barriers_in_a_loop() {
    let gpu = gpu!(tournament);
    let scores: Vec<[u32; THREADS]> =
        Random::new(1).vec(5, |random| std::array::from_fn(|_| random.u32()));
    let mut winners = gpu.zeroed_buffer::<UVec3>(5).unwrap();
    dispatch!(gpu, tournament[5] { scores: &gpu.buffer(&scores).unwrap(), winners: &mut winners });
    let expected = (0..).zip(&scores).map(|(group, scores)| {
        let (index, score) = (0..).zip(scores).max_by_key(|(_, score)| **score).unwrap();
        uvec3(group, index, *score)
    });
    assert_eq!(winners.read().unwrap(), expected.collect::<Vec<_>>());
}

#[shader(compute(threads(8, 8)))]
fn transpose(
    #[shader(local_invocation_id)] id: UVec3,
    #[shader(workgroup)] tile: &mut [[f32; 8]; 8],
    #[shader(workgroup)] scale: &mut f32,
    #[shader(storage_buffer)] io: &mut [[f32; 8]],
) {
    let (x, y) = (id.x as usize, id.y as usize);
    tile[y][x] = io[y][x];
    // This write is out of range, and must not land in a neighbouring row.
    tile[y][x + 8] = -1.0;
    if id == UVec3::ZERO {
        *scale = 2.0;
    }
    workgroup_memory_barrier_with_group_sync();
    io[y][x] = tile[x][y] * *scale;
}

#[test]
fn several_variables_are_shared_and_their_bounds_hold() {
    let gpu = gpu!(transpose);
    let matrix = |entry: fn(usize, usize) -> usize| -> [[f32; 8]; 8] {
        std::array::from_fn(|y| std::array::from_fn(|x| entry(x, y) as f32))
    };
    let mut io = gpu.buffer(&matrix(|x, y| x + 8 * y)).unwrap();
    dispatch!(gpu, transpose { io: &mut io });
    assert_eq!(io.read().unwrap(), matrix(|x, y| 2 * (y + 8 * x)));
}

const BUFFERS: Semantics = Semantics::UNIFORM_MEMORY.union(Semantics::ACQUIRE_RELEASE);

#[shader(compute(threads(THREADS)))]
fn pass_along(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] rows: &mut [[u32; THREADS]; 5],
) {
    let (own, other) = (index as usize, (index as usize + 37) % THREADS);
    rows[0][own] = index;
    device_memory_barrier_with_group_sync();
    rows[1][own] = rows[0][other];
    all_memory_barrier_with_group_sync();
    rows[2][own] = rows[1][other];
    shader::arch::control_barrier::<
        { Scope::Workgroup as u32 },
        { Scope::QueueFamily as u32 },
        { BUFFERS.bits() },
    >();
    rows[3][own] = rows[2][other];
    workgroup_memory_barrier();
    device_memory_barrier();
    all_memory_barrier();
    memory_barrier::<{ Scope::Device as u32 }, { Semantics::SEQUENTIALLY_CONST.bits() }>();
    std::sync::atomic::fence(Ordering::SeqCst);
    control_barrier::<
        { Scope::Workgroup as u32 },
        { Scope::Workgroup as u32 },
        { Semantics::NONE.bits() },
    >();
    rows[4][own] = rows[3][other];
}

#[test]
fn every_kind_of_barrier_orders_a_buffer() {
    let gpu = gpu!(pass_along);
    let mut rows = gpu.zeroed_buffer::<[u32; THREADS]>(5).unwrap();
    dispatch!(gpu, pass_along { rows: &mut rows });
    let expected = [0, 1, 2, 3, 4]
        .map(|step| std::array::from_fn(|index| ((index + 37 * step) % THREADS) as u32));
    assert_eq!(rows.read().unwrap(), expected);
    let text = disassembly!(pass_along);
    assert_eq!((text.count("OpControlBarrier"), text.count("OpMemoryBarrier")), (4, 5));
    assert!(text.has("Coherent"), "{text}");
}

#[shader(compute(threads(8, 8)))]
fn transpose_shared(
    #[shader(local_invocation_id)] id: UVec3,
    #[shader(workgroup)] tile: &[[Shared<f32>; 8]; 8],
    #[shader(workgroup)] scale: &Shared<f32>,
    #[shader(storage_buffer)] io: &[[Shared<f32>; 8]],
) {
    let (x, y) = (id.x as usize, id.y as usize);
    let value = io[y][x].get();
    tile[y][x].set(value);
    tile[y][x + 8].set(-1.0);
    if id == UVec3::ZERO {
        scale.set(2.0);
    }
    workgroup_memory_barrier_with_group_sync();
    let value = tile[x][y].get() * scale.get();
    io[y][x].set(value);
}

#[test]
fn shared_has_the_loads_and_stores_of_a_mutable_reference() {
    let (shared, mutable) = (disassembly!(transpose_shared), disassembly!(transpose));
    for instruction in ["OpLoad", "OpStore", "OpBranchConditional", "OpFunctionCall", "OpAtomic"] {
        assert_eq!(shared.count(instruction), mutable.count(instruction), "{instruction}");
    }
}

#[shader(compute(threads(4)))]
fn exchange(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &[Shared<(u32, bool)>; 4],
    #[shader(storage_buffer)] io: &[Shared<u32>],
) {
    let index = index as usize;
    tile[index].set((io[index].replace(100), index == 0));
    all_memory_barrier_with_group_sync();
    if index < 2 {
        tile[index].swap(&tile[3 - index]);
    }
    all_memory_barrier_with_group_sync();
    let (value, was_first) = tile[index].get();
    io[(index + 1) % 4].update(|old| old + value + 10 * was_first as u32);
}

#[test]
fn shared_values_are_replaced_swapped_and_updated() {
    let gpu = gpu!(exchange);
    let mut io = gpu.buffer(&[1u32, 2, 3, 4]).unwrap();
    dispatch!(gpu, exchange { io: &mut io });
    assert_eq!(io.read().unwrap(), [111, 104, 103, 102]);
}

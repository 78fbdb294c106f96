//! Grids of compute invocations.

use std::thread;

use bytemuck::{Pod, Zeroable};
use shader::cooperative_matrix::{CooperativeMatrix, MATRIX_ACCUMULATOR, ROW_MAJOR};
use shader::cpu::{self, Exclusive, Runner};
use shader::prelude::*;

use crate::support::Random;

#[shader(compute(threads(3, 2, 2)))]
fn places(
    #[shader(global_invocation_id)] global: UVec3,
    #[shader(local_invocation_id)] local: IVec3,
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(workgroup_size)] size: UVec3,
    #[shader(num_workgroups)] groups: UVec3,
    #[shader(storage_buffer)] found: &mut [[UVec3; 6]],
) {
    let extent = size * groups;
    found[((global.z * extent.y + global.y) * extent.x + global.x) as usize] =
        [global, local.as_uvec3(), UVec3::splat(index), group, size, groups];
}

#[test]
fn builtins_are_those_of_vulkan() {
    let gpu = gpu!(places);
    let mut found = vec![[UVec3::ZERO; 6]; 12 * 24];
    let mut buffer = gpu.buffer(&found).unwrap();
    let pipeline = gpu.compute_pipeline(places::Shader).unwrap();
    pipeline.dispatch([2, 4, 3], places::Bindings { found: &mut buffer }).unwrap();
    cpu::dispatch(places, [2, 4, 3], places::Bindings { found: &mut found });
    assert_eq!(found, buffer.read().unwrap());
}

#[test]
fn an_empty_grid_runs_nothing() {
    cpu::dispatch(places, [2, 0, 3], places::Bindings { found: &mut [] });
}

#[shader(compute(threads(10)), capabilities(auto))]
fn seats(
    #[shader(local_invocation_index)] index: u32,
    #[shader(subgroup_id)] subgroup: u32,
    #[shader(num_subgroups)] count: u32,
    #[shader(subgroup_size)] size: u32,
    #[shader(subgroup_eq_mask)] equal: SubgroupMask,
    #[shader(subgroup_ge_mask)] from: SubgroupMask,
    #[shader(subgroup_gt_mask)] after: SubgroupMask,
    #[shader(subgroup_le_mask)] up_to: SubgroupMask,
    #[shader(subgroup_lt_mask)] before: SubgroupMask,
    #[shader(storage_buffer)] found: &mut [[u32; 9]; 10],
) {
    let active = subgroup_ballot(true);
    found[index as usize] =
        [subgroup, count, size, equal.x, from.x, after.x, up_to.x, before.x, active.x];
}

#[test]
fn the_last_subgroup_may_be_partial() {
    let mut found = [[0; 9]; 10];
    Runner::new().subgroup_size(4).dispatch(seats, [1; 3], seats::Bindings { found: &mut found });
    assert_eq!(found[6], [1, 3, 4, 0b0100, 0b1100, 0b1000, 0b0111, 0b0011, 0b1111]);
    assert_eq!(found[9], [2, 3, 4, 0b0010, 0b1110, 0b1100, 0b0011, 0b0001, 0b0011]);
}

#[shader]
struct Lane(#[shader(subgroup_local_invocation_id)] i32);

#[shader]
struct Member {
    #[shader(global_invocation_id)]
    id: UVec3,
    lane: Lane,
}

#[shader(compute(threads(6)), capabilities(auto))]
fn members(member: Member, #[shader(storage_buffer)] found: &mut [i32]) {
    found[member.id.x as usize] = member.lane.0;
}

#[test]
fn structs_of_builtins_are_filled_in() {
    let mut found = [0; 6];
    Runner::new().subgroup_size(4).dispatch(
        members,
        [1; 3],
        members::Bindings { found: &mut found },
    );
    assert_eq!(found, [0, 1, 2, 3, 0, 1]);
}

#[shader(compute(threads(32)), capabilities(auto))]
fn doubled_matrix(#[shader(storage_buffer)] numbers: &mut [f32]) {
    let matrix = CooperativeMatrix::<f32, MATRIX_ACCUMULATOR, 8, 8>::load(numbers, ROW_MAJOR, 8);
    (matrix * 2.0).store(numbers, ROW_MAJOR, 8);
}

#[test]
fn a_subgroup_changes_a_cooperative_matrix_once() {
    let mut numbers = [1.5; 64];
    cpu::dispatch(doubled_matrix, [1; 3], doubled_matrix::Bindings { numbers: &mut numbers });
    assert_eq!(numbers, [3.0; 64]);
}

const THREADS: usize = 64;

/// A prefix sum of each workgroup's values, in place, with the totals counted as well.
#[shader(compute(threads(THREADS)))]
fn scan(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &[Shared<u32>; THREADS],
    #[shader(workgroup)] odd: &AtomicU32,
    #[shader(storage_buffer)] values: &mut [u32],
    #[shader(storage_buffer)] counts: &[AtomicU32],
) {
    let (index, value) = (index as usize, values[id.x as usize]);
    odd.store(0, Ordering::Relaxed);
    tile[index].set(value);
    let mut step = 1;
    while step < THREADS {
        workgroup_memory_barrier_with_group_sync();
        let earlier = index.checked_sub(step).map_or(0, |earlier| tile[earlier].get());
        workgroup_memory_barrier_with_group_sync();
        tile[index].update(|sum| sum + earlier);
        step *= 2;
    }
    odd.fetch_add(value % 2, Ordering::Relaxed);
    workgroup_memory_barrier_with_group_sync();
    values[id.x as usize] = tile[index].get();
    counts[id.x as usize / THREADS].fetch_max(odd.load(Ordering::Relaxed), Ordering::Relaxed);
}

#[test]
fn barriers_workgroup_memory_and_atomics_agree_with_vulkan() {
    let gpu = gpu!(scan);
    let (mut values, mut counts) =
        (Random::new(1).vec(3 * THREADS, |random| random.below(999)), [0; 3]);
    let total = values[THREADS..2 * THREADS].iter().sum();
    let (mut buffer, mut atomics) =
        (gpu.buffer(&values).unwrap(), gpu.zeroed_buffer::<AtomicU32>(3).unwrap());
    dispatch!(gpu, scan[3] { values: &mut buffer, counts: &mut atomics });
    cpu::dispatch(scan, [3, 1, 1], scan::Bindings { values: &mut values, counts: &mut counts });
    assert_eq!(values[2 * THREADS - 1], total);
    assert_eq!(values, buffer.read().unwrap());
    assert_eq!(atomics.cast::<u32>().unwrap().read().unwrap(), counts);
}

#[shader(compute(threads(16)))]
fn sort(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] keys: &[Shared<i32>],
) {
    for round in 0..32 {
        let first = (2 * index + round % 2) as usize;
        if first + 1 < keys.len() && keys[first].get() > keys[first + 1].get() {
            keys[first].swap(&keys[first + 1]);
        }
        device_memory_barrier_with_group_sync();
    }
}

#[test]
fn a_buffer_is_shared_across_barriers() {
    let mut keys = Random::new(2).vec(32, |random| random.i32(-99..99));
    let mut sorted = keys.clone();
    sorted.sort_unstable();
    cpu::dispatch(sort, [1; 3], sort::Bindings { keys: &mut keys });
    assert_eq!(keys, sorted);
}

fn from_next_lane<T: Copy + Send + 'static>(value: T) -> T {
    subgroup_shuffle_xor(value, 1)
}

#[shader(compute(threads(32)), capabilities(auto))]
fn branches(
    #[shader(local_invocation_index)] index: u32,
    #[shader(subgroup_size)] size: u32,
    #[shader(storage_buffer)] found: &mut [[u32; 5]],
) {
    let inner =
        if index % 3 == 1 { subgroup_i_add(index) } else { subgroup_exclusive_i_add(index) };
    let (rejoined, other) = (subgroup_i_add(inner), from_next_lane((index, 0.5f32)).0);
    if index % 4 != 1 {
        found[index as usize] = [size, inner, rejoined, other, subgroup_ballot(true).x];
    }
}

#[test]
fn a_subgroup_splits_and_rejoins_as_on_vulkan() {
    let gpu = gpu!(branches);
    let mut found = vec![[0; 5]; 32];
    let mut buffer = gpu.buffer(&found).unwrap();
    dispatch!(gpu, branches { found: &mut buffer });
    let expected = buffer.read().unwrap();
    let runner = Runner::new().subgroup_size(expected[0][0]);
    runner.dispatch(branches, [1; 3], branches::Bindings { found: &mut found });
    assert_eq!(found, expected);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Line {
    slope: f32,
    start: f32,
}

#[derive(Debug, PartialEq)]
#[repr(C)]
struct Padded {
    count: u32,
    color: Vec4,
}

#[shader(compute(threads(2)), capabilities(auto))]
fn every_kind(
    #[shader(local_invocation_index)] index: u32,
    #[shader(spec_constant(id = 4, default = 2.0))] scale: f32,
    #[shader(spec_constant(id = 7))] shifts: [i32; 2],
    #[shader(push_constant)] line: &Line,
    #[shader(uniform)] color: &Vec4,
    #[shader(storage_buffer)] inputs: &TypedBuffer<[f32]>,
    #[shader(workgroup)] scratch: &mut [f32; 2],
    #[shader(storage_buffer)] rows: &mut RuntimeArray<TypedBuffer<[f32]>>,
    #[shader(storage_buffer)] padded: &mut [Padded],
) {
    let index = index as usize;
    scratch[index] = line.start + line.slope * inputs[index];
    rows[index][1] = scratch[index] * scale + shifts[index] as f32;
    padded[index] = Padded { count: index as u32 + 1, color: *color };
}

#[test]
fn every_kind_of_parameter_takes_ordinary_data() {
    let mut rows: RuntimeArray<TypedBuffer<[f32]>> = [[0.0; 2].into(), [0.0; 3].into()].into();
    let mut padded = [0; 2].map(|count| Padded { count, color: Vec4::ZERO });
    let bindings = every_kind::Bindings {
        line: Line { slope: 10.0, start: 1.0 },
        color: &Vec4::Y,
        inputs: &TypedBuffer::from([2.0, 3.0]),
        rows: &mut rows,
        padded: Exclusive(&mut padded),
    };
    Runner::new().constant(8, -5).dispatch(every_kind, [1; 3], bindings);
    assert_eq!((&*rows[0], &*rows[1]), (&[0.0, 42.0][..], &[0.0, 57.0, 0.0][..]));
    assert_eq!(padded[1], Padded { count: 2, color: Vec4::Y });
}

#[shader(compute(threads(4)), capabilities(auto))]
fn bytes_in_rows(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] rows: &mut RuntimeArray<TypedBuffer<[u8]>>,
) {
    rows[index as usize / 2][index as usize % 2] += subgroup_inclusive_i_add(1) as u8;
    rows[0][2] = 7;
}

#[test]
fn copies_of_a_buffer_are_merged_byte_by_byte() {
    let mut rows: RuntimeArray<TypedBuffer<[u8]>> = [[10; 3].into(), [20; 3].into()].into();
    cpu::dispatch(bytes_in_rows, [2, 1, 1], bytes_in_rows::Bindings { rows: &mut rows });
    assert_eq!((&*rows[0], &*rows[1]), (&[12, 14, 7][..], &[26, 28, 20][..]));
}

#[shader(compute(threads(8)))]
fn count(#[shader(storage_buffer)] total: &mut u32) {
    *total += 1;
}

#[test]
fn a_shader_that_never_waits_runs_on_the_calling_thread() {
    let (caller, mut total) = (thread::current().id(), 0);
    let watched = |total: &mut u32| {
        assert_eq!(thread::current().id(), caller);
        count(total);
    };
    cpu::dispatch(watched, [5, 1, 1], count::Bindings { total: &mut total });
    assert_eq!(total, 40);
}

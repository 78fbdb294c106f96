//! Panics, and the shaders that the CPU refuses to run.

use shader::arch::atomic_i_add;
use shader::cpu::{self, Exclusive, Runner};
use shader::memory::{Scope, Semantics};
use shader::prelude::*;

use super::assert_panics;

#[shader(compute(threads(4, 2)))]
fn divide(#[shader(global_invocation_id)] id: UVec3, #[shader(storage_buffer)] values: &mut [u32]) {
    let index = (id.y * 8 + id.x) as usize;
    workgroup_memory_barrier_with_group_sync();
    values[index] = 100 / values[index] - 1;
    workgroup_memory_barrier_with_group_sync();
}

#[test]
fn a_panic_names_its_invocation_and_frees_those_that_wait() {
    let run = |mut values: Vec<u32>| {
        cpu::dispatch(divide, [2, 1, 1], divide::Bindings { values: &mut values })
    };
    let with =
        |index: usize, value| (0..16).map(|other| if other == index { value } else { 1 }).collect();
    assert_panics(
        &[
            "`divide` panicked in invocation [5, 1, 0] ([1, 1, 0] of workgroup [1, 0, 0]): attempt to divide by zero",
        ],
        || run(with(13, 0)),
    );
    assert_panics(&["invocation [0, 0, 0]", "divide by zero"], || run(with(0, 0)));
    assert_panics(&["invocation [7, 1, 0]", "the len is 15 but the index is 15"], || {
        run(vec![1; 15])
    });
    if cfg!(debug_assertions) {
        assert_panics(&["invocation [2, 0, 0]", "subtract with overflow"], || run(with(2, 101)));
    }
}

#[shader(compute(threads(4)), allow(divergent_barriers))]
fn stray(#[shader(local_invocation_index)] index: u32, #[shader(push_constant)] returns: &u32) {
    if index != 2 {
        workgroup_memory_barrier_with_group_sync();
    } else if *returns == 0 {
        all_memory_barrier_with_group_sync();
    }
}

#[test]
fn a_barrier_that_some_invocation_misses_is_an_error() {
    let run = |returns: u32| cpu::dispatch(stray, [1; 3], stray::Bindings { returns });
    let waits = "waits in `workgroup_memory_barrier_with_group_sync` at tests";
    assert_panics(&[waits, "but invocation [2, 0, 0]", "has returned"], || run(1));
    assert_panics(&[waits, "waits in `all_memory_barrier_with_group_sync`"], || run(0));
}

#[shader(compute(threads(2)))]
fn mutable_tile(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &mut [u32; 2],
    #[shader(storage_buffer)] found: &mut [u32],
) {
    tile[index as usize] = index;
    workgroup_memory_barrier_with_group_sync();
    found[index as usize] = tile[1 - index as usize];
}

#[test]
fn mutable_workgroup_memory_across_a_barrier_is_refused() {
    assert_panics(&["`mutable_tile` cannot run on the CPU", "`&mut [u32; 2]`", "`Shared`"], || {
        cpu::dispatch(mutable_tile, [1; 3], mutable_tile::Bindings { found: &mut [0; 2] });
    });
}

#[shader(compute(threads(2)))]
fn mutable_buffer(
    #[shader(local_invocation_index)] index: u32,
    #[shader(push_constant)] case: &u32,
    #[shader(storage_buffer)] found: &mut [u32],
) {
    workgroup_memory_barrier_with_group_sync();
    match *case {
        0 => device_memory_barrier_with_group_sync(),
        1 => _ = atomic_i_add::<_, { Scope::Device as u32 }, 0>(&mut found[0], 1),
        2 => found[0] = index + 1,
        _ => memory_barrier::<{ Scope::Device as u32 }, { Semantics::RELEASE.bits() }>(),
    }
}

#[test]
fn invocations_cannot_talk_through_a_mutable_buffer() {
    let run = |case: u32| {
        cpu::dispatch(mutable_buffer, [1; 3], mutable_buffer::Bindings { case, found: &mut [0] });
    };
    assert_panics(&["`device_memory_barrier_with_group_sync`", "`found`", "`Shared`"], || run(0));
    assert_panics(&["`atomic_i_add`", "`found`", "`AtomicU32`"], || run(1));
    assert_panics(&["different values to one place in `found`"], || run(2));
    assert_panics(&["`memory_barrier`", "`found`"], || run(3));
    assert_panics(&["the only `&mut` to `found`", "`Shared`"], || {
        let bindings = mutable_buffer::Bindings { case: 2, found: Exclusive(&mut [0]) };
        cpu::dispatch(mutable_buffer, [1; 3], bindings);
    });
}

#[shader(compute(threads(4)), capabilities(auto))]
fn doubtful(
    #[shader(local_invocation_index)] index: u32,
    #[shader(spec_constant(id = 0))] case: u32,
    #[shader(storage_buffer)] found: &mut [u32; 4],
) {
    let found = &mut found[index as usize];
    match case {
        0 => {
            for round in 0..2 {
                *found += subgroup_i_add(round);
                if index < 2 {
                    *found += subgroup_u_max(index);
                }
            }
        }
        1 => *found = subgroup_broadcast(index, 6),
        2 => *found = subgroup_clustered_i_add::<8, _>(index),
        _ => *found = subgroup_all_equal((index, index)).into(),
    }
}

#[test]
fn a_subgroup_operation_without_a_certain_result_is_refused() {
    let run = |runner: Runner| {
        runner.subgroup_size(4).dispatch(
            doubtful,
            [1; 3],
            doubtful::Bindings { found: &mut [0; 4] },
        );
    };
    let case = |case: u32| run(Runner::new().constant(0, case));
    assert_panics(&["split between `subgroup_i_add`", "and `subgroup_u_max`"], || case(0));
    assert_panics(&["names the invocation 6 of its subgroup"], || case(1));
    assert_panics(&["clusters of 8 in a subgroup of 4"], || case(2));
    assert_panics(&["takes a scalar or a vector"], || case(3));
}

#[test]
fn a_choice_that_no_device_offers_is_refused() {
    let run = |runner: Runner| {
        runner.dispatch(doubtful, [1; 3], doubtful::Bindings { found: &mut [0; 4] })
    };
    assert_panics(&["no specialization constant with the id 3"], || {
        run(Runner::new().constant(3, 1))
    });
    assert_panics(&["`case` has the type `u32`", "`f32`"], || run(Runner::new().constant(0, 1.0)));
    assert_panics(&["not 48"], || Runner::new().subgroup_size(48));
}

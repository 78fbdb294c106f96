//! Atomics in buffers and in workgroup memory, against the same operations on the CPU.

use shader::arch::*;
use shader::memory::{Scope, Semantics};
use shader::prelude::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use shader::prelude::*;

use crate::support::Random;

/// Operations whose combined result does not depend on their order, in a buffer and in workgroup memory.
macro_rules! contended {
    ($name:ident: $atomic:ty, $scalar:ty, $count:literal, |$cells:ident, $value:ident| $body:block, $random:expr) => {
        mod $name {
            use super::*;

            fn apply($cells: &[$atomic; $count], $value: $scalar) $body

            #[shader(compute(threads(64)), capabilities(auto))]
            fn contend(
                #[shader(local_invocation_index)] index: u32,
                #[shader(workgroup)] shared: &[$atomic; $count],
                #[shader(storage_buffer)] values: &[$scalar],
                #[shader(storage_buffer)] cells: &[$atomic; $count],
                #[shader(storage_buffer)] copies: &mut [$scalar],
            ) {
                let index = index as usize;
                if let Some(cell) = shared.get(index) {
                    cell.store(7 as $scalar, Relaxed);
                }
                workgroup_memory_barrier_with_group_sync();
                apply(cells, values[index]);
                apply(shared, values[index]);
                workgroup_memory_barrier_with_group_sync();
                if let Some(cell) = shared.get(index) {
                    copies[index] = cell.load(Relaxed);
                }
            }

            #[test]
            fn agree_with_the_cpu() {
                let gpu = gpu!(contend);
                let values: Vec<$scalar> = Random::new(3).vec(64, $random);
                let cells = &gpu.buffer(&[7 as $scalar; $count]).unwrap();
                let mut copies = gpu.zeroed_buffer::<$scalar>($count).unwrap();
                dispatch!(gpu, contend { values: &gpu.buffer(&values).unwrap(), cells, copies: &mut copies });
                let expected = [7 as $scalar; $count].map(<$atomic>::new);
                values.iter().for_each(|value| apply(&expected, *value));
                assert_eq!([cells.read().unwrap(), copies.read().unwrap()], [expected.map(<$atomic>::into_inner); 2]);
            }
        }
    };
}

macro_rules! integers {
    ($($name:ident: $atomic:ty, $scalar:ty;)*) => {$(
        contended!($name: $atomic, $scalar, 9, |cells, value| {
            cells[0].fetch_add(value, Relaxed);
            cells[1].fetch_sub(value, AcqRel);
            cells[2].fetch_min(value, Acquire);
            cells[3].fetch_max(value, Release);
            cells[4].fetch_and(value | !2, SeqCst);
            cells[5].fetch_or(value & 0xff00, Relaxed);
            cells[6].fetch_xor(value, Relaxed);
            let mut old = cells[7].load(Relaxed);
            while let Err(current) = cells[7].compare_exchange_weak(old, old.wrapping_mul(value | 1), AcqRel, Acquire) {
                old = current;
            }
            let _ = cells[8].fetch_update(Relaxed, Relaxed, |old| (old < 40).then_some(old + 2));
        }, |random| random.u64() as $scalar);
    )*};
}

integers! {
    unsigned: core::sync::atomic::AtomicU32, u32;
    signed: std::sync::atomic::AtomicI32, i32;
    wide_unsigned: AtomicU64, u64;
    wide_signed: AtomicI64, i64;
}

// The values are small multiples of a half, so that their sums are exact in any order.
contended!(float: AtomicF32, f32, 2, |cells, value| {
    cells[0].fetch_add(value, Relaxed);
    cells[1].fetch_sub(value, Relaxed);
}, |random| random.i32(-99..99) as f32 * 0.5);

contended!(float_extremes: AtomicF32, f32, 2, |cells, value| {
    cells[0].fetch_min(value, Relaxed);
    cells[1].fetch_max(value, Relaxed);
}, |random| random.f32(-99.0..99.0));

#[repr(C)]
struct Queue {
    length: AtomicU32,
    capacity: u32,
}

impl Queue {
    fn reserve(&self) -> Option<usize> {
        let slot = self.length.fetch_add(1, Relaxed);
        (slot < self.capacity).then_some(slot as usize)
    }
}

#[shader(compute(threads(64)))]
fn compact(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(storage_buffer)] queue: &Queue,
    #[shader(storage_buffer)] items: &mut [u32],
) {
    if id.x.is_multiple_of(3)
        && let Some(slot) = queue.reserve()
    {
        items[slot] = id.x;
    }
}

#[test]
fn a_counter_in_a_struct_hands_out_each_slot_once() {
    let gpu = gpu!(compact);
    let (queue, mut items) =
        (gpu.buffer(&[0u32, 200]).unwrap(), gpu.zeroed_buffer::<u32>(171).unwrap());
    dispatch!(gpu, compact[8] { queue: &queue.cast::<Queue>().unwrap(), items: &mut items });
    let mut items = items.read().unwrap();
    items.sort_unstable();
    assert_eq!(items, (0..512).step_by(3).collect::<Vec<_>>());
    assert_eq!(queue.read().unwrap(), [171, 200]);
    let text = disassembly!(compact);
    assert!(!text.has("NonWritable"), "{text}");
    assert!(
        text.with("OpAtomicIAdd")[0].ends_with("%uint_1 %uint_0 %uint_1"),
        "relaxed, on the device: {text}"
    );
}

/// Every operation in turn, and what each returns.
fn sequence(cell: &AtomicI32, seed: i32) -> [i32; 12] {
    let order = if seed > 0 { Relaxed } else { SeqCst };
    let tagged = |result: Result<i32, i32>| result.unwrap_or_else(|old| !old);
    cell.store(seed, Release);
    [
        cell.fetch_add(5, order),
        cell.fetch_sub(-9, Relaxed),
        cell.fetch_min(3, Relaxed),
        cell.fetch_max(-4, Relaxed),
        cell.fetch_or(0x50, Relaxed),
        cell.fetch_and(0x17, Relaxed),
        cell.fetch_xor(0x0f, Relaxed),
        cell.fetch_nand(0x1e, Relaxed),
        cell.swap(6, Relaxed),
        tagged(cell.compare_exchange(seed, 1, Release, Relaxed)),
        tagged(cell.compare_exchange(6, 2, Relaxed, Acquire)),
        cell.load(SeqCst),
    ]
}

#[shader(compute(threads(3)))]
fn in_turn(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] cells: &[AtomicI32],
    #[shader(storage_buffer)] out: &mut [[i32; 12]],
) {
    let cell = &cells[index as usize];
    let seed = cell.load(Acquire);
    out[index as usize] = sequence(cell, seed);
}

#[test]
fn operations_return_the_old_value() {
    let gpu = gpu!(in_turn);
    let (seeds, mut out) = ([6, -100, i32::MAX], gpu.zeroed_buffer::<[i32; 12]>(3).unwrap());
    dispatch!(gpu, in_turn { cells: &gpu.buffer(&seeds).unwrap(), out: &mut out });
    assert_eq!(out.read().unwrap(), seeds.map(|seed| sequence(&AtomicI32::new(0), seed)));
}

#[shader(compute(threads(4)))]
fn count_at(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] bins: &[AtomicU32],
    #[shader(storage_buffer)] io: &mut [u32],
) {
    io[index as usize] = bins[io[index as usize] as usize].fetch_add(1, Relaxed);
}

#[test]
fn an_operation_out_of_range_changes_nothing() {
    let gpu = gpu!(count_at);
    let (bins, mut io) =
        (gpu.buffer(&[10u32, 20, 30]).unwrap(), gpu.buffer(&[0u32, 2, 1 << 30, u32::MAX]).unwrap());
    dispatch!(gpu, count_at { bins: &bins.slice(..2).unwrap(), io: &mut io });
    assert_eq!((bins.read().unwrap(), io.read().unwrap()), (vec![11, 20, 30], vec![10, 0, 0, 0]));
}

const DEVICE: u32 = Scope::Device as u32;
const NONE: u32 = Semantics::NONE.bits();
const ORDERED: u32 = Semantics::ACQUIRE_RELEASE.bits() | Semantics::UNIFORM_MEMORY.bits();

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tally {
    unsigned: [u32; 9],
    signed: [i32; 3],
    sum: f32,
}

#[shader(compute(threads(64)), capabilities(AtomicFloat32AddEXT))]
fn tally(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] tally: &mut Tally,
) {
    let (cells, signed) = (&mut tally.unsigned, index as i32 - 20);
    atomic_i_add::<u32, { Scope::Device as u32 }, { Semantics::NONE.bits() }>(&mut cells[0], index);
    atomic_i_sub::<_, { Scope::Workgroup as u32 }, ORDERED>(&mut cells[1], index);
    atomic_i_increment::<_, { Scope::QueueFamily as u32 }, NONE>(&mut cells[2]);
    atomic_u_min::<_, DEVICE, NONE>(&mut cells[3], signed as u32 | 4);
    atomic_u_max::<_, DEVICE, NONE>(&mut cells[4], signed as u32);
    atomic_and::<_, DEVICE, NONE>(&mut cells[5], index | 2);
    atomic_or::<_, DEVICE, NONE>(&mut cells[6], index << 8);
    atomic_xor::<_, DEVICE, NONE>(&mut cells[7], index * index);
    if atomic_compare_exchange::<_, DEVICE, ORDERED, NONE>(&mut cells[8], 1, 7) == 7 {
        let old = atomic_exchange::<_, DEVICE, NONE>(&mut cells[8], 30);
        let new = atomic_load::<_, DEVICE, ORDERED>(&cells[8]);
        atomic_store::<_, DEVICE, ORDERED>(&mut cells[8], old + new);
    }
    atomic_i_decrement::<_, DEVICE, NONE>(&mut tally.signed[0]);
    atomic_s_min::<_, DEVICE, NONE>(&mut tally.signed[1], signed);
    atomic_s_max::<_, DEVICE, NONE>(&mut tally.signed[2], signed);
    atomic_f_add::<_, DEVICE, NONE>(&mut tally.sum, 0.5);
}

#[test]
fn plain_numbers_take_the_operations_of_rust_gpu() {
    let gpu = gpu!(tally);
    let mut expected = Tally { unsigned: [7; 9], signed: [7; 3], sum: 7.0 };
    let mut found = gpu.buffer(&[expected]).unwrap();
    dispatch!(gpu, tally { tally: &mut found });
    (0..64).for_each(|index| tally(index, &mut expected));
    assert_eq!(found.read().unwrap(), [expected]);
}

#[shader(compute(threads(64)), capabilities(auto))]
fn doubles(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] sum: &AtomicF64,
) {
    sum.fetch_add(index as f64 + 0.5, Relaxed);
}

/// Few devices can run this, and lavapipe is not among them.
#[test]
fn doubles_are_added_by_one_instruction() {
    crate::support::validate(&doubles::ENTRY);
    let text = disassembly!(doubles);
    assert!(text.has("OpAtomicFAddEXT %double") && text.has("AtomicFloat64AddEXT"), "{text}");
}

#[shader(compute(threads(8)))]
fn checked_count(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] arrivals: &std::sync::atomic::AtomicUsize,
    #[shader(storage_buffer)] out: &mut [u32],
) {
    arrivals.store(0, Relaxed);
    workgroup_memory_barrier_with_group_sync();
    assert!(index % 4 != 1);
    arrivals.fetch_add(1, Relaxed);
    workgroup_memory_barrier_with_group_sync();
    out[index as usize] = arrivals.load(Relaxed) as u32;
}

#[test]
fn an_invocation_that_panicked_changes_no_atomic() {
    let gpu = gpu!(checked_count);
    let mut out = gpu.zeroed_buffer::<u32>(8).unwrap();
    dispatch!(gpu, checked_count { out: &mut out });
    assert_eq!(out.read().unwrap(), [6, 0, 6, 6, 6, 0, 6, 6]);
}

#[shader(compute(threads(4)))]
fn either(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] near: &AtomicU32,
    #[shader(storage_buffer)] far: &[AtomicU32; 2],
) {
    near.store(100, Relaxed);
    workgroup_memory_barrier_with_group_sync();
    let chosen = if index == 2 { near } else { &far[0] };
    chosen.fetch_add(index, Relaxed);
    workgroup_memory_barrier_with_group_sync();
    far[1].store(near.load(Relaxed), Relaxed);
}

#[test]
fn a_reference_chooses_between_kinds_of_memory() {
    let gpu = gpu!(either);
    let far = &gpu.zeroed_buffer::<u32>(2).unwrap();
    dispatch!(gpu, either { far });
    assert_eq!(far.read().unwrap(), [4, 102]);
}

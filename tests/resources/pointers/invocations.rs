//! Pointers among many invocations: atomics, barriers, panics and fragments.

use bytemuck::{Pod, Zeroable};
use shader::image::{format::R32f, shape::D2};
use shader::prelude::*;

use crate::common::cover;

#[shader(compute(threads(64)), capabilities(PhysicalStorageBufferAddresses))]
fn histogram(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] bins: &DeviceSlice<AtomicU32>,
) {
    let bins = unsafe { bins.as_slice() };
    bins[id.x as usize % 4].fetch_add(id.x, Ordering::Relaxed);
}

#[test]
fn atomics_count_and_one_out_of_range_is_dropped() {
    let gpu = gpu!(histogram);
    let counts = gpu.zeroed_buffer::<u32>(4).unwrap();
    let bins = counts.slice(..3).unwrap().cast::<AtomicU32>().unwrap().device_slice().unwrap();
    dispatch!(gpu, histogram[2] { bins });
    assert_eq!(counts.read().unwrap(), [1984, 2016, 2048, 0]);
}

#[shader(compute(threads(64)), capabilities(PhysicalStorageBufferAddresses))]
fn mirror(#[shader(local_invocation_index)] id: u32, #[shader(push_constant)] at: &DevicePtr<u32>) {
    unsafe { at.add(id as usize).write(id * id) };
    device_memory_barrier_with_group_sync();
    unsafe { at.add(64 + id as usize).write(at.add(63 - id as usize).read()) };
}

#[test]
fn a_barrier_orders_writes_through_pointers() {
    let gpu = gpu!(mirror);
    let numbers = gpu.zeroed_buffer::<u32>(128).unwrap();
    dispatch!(gpu, mirror { at: numbers.device_ptr().unwrap() });
    assert_eq!(numbers.read().unwrap()[64..], Vec::from_iter((0..64).rev().map(|id| id * id)));
    assert!(disassembly!(mirror).has("Coherent") && !disassembly!(histogram).has("Coherent"));
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rounds {
    count: DevicePtr<u32>,
    sources: DevicePtr<DevicePtr<u32>>,
    totals: DevicePtr<u32>,
}

#[shader(compute(threads(4)), capabilities(PhysicalStorageBufferAddresses))]
fn run_on(#[shader(local_invocation_index)] id: u32, #[shader(push_constant)] rounds: &Rounds) {
    for _ in 0..unsafe { rounds.count.read() } {
        let source = unsafe { rounds.sources.add(id as usize).read() };
        let total = unsafe { rounds.totals.add(id as usize).as_mut_unchecked() };
        assert!(!source.is_null());
        *total += unsafe { source.read() } + 1;
        workgroup_memory_barrier_with_group_sync();
    }
}

#[test]
fn an_invocation_that_has_panicked_follows_no_pointer() {
    let gpu = gpu!(run_on);
    let (numbers, totals) = (gpu.buffer(&[3_u32, 10]).unwrap(), gpu.buffer(&[7_u32; 4]).unwrap());
    let (count, null) = (numbers.device_ptr().unwrap(), DevicePtr::null());
    let table = gpu.buffer(&[count, null, count.add(1), null]).unwrap();
    let sources = table.device_ptr().unwrap();
    let rounds = Rounds { count, sources, totals: totals.device_ptr().unwrap() };
    dispatch!(gpu, run_on { rounds });
    assert_eq!(totals.read().unwrap(), [19, 7, 40, 7]);
}

#[shader(fragment, capabilities(PhysicalStorageBufferAddresses))]
fn record(#[shader(frag_coord)] at: Vec4, #[shader(push_constant)] row: &DeviceSlice<f32>) -> f32 {
    let row = unsafe { row.as_mut_slice() };
    row[at.x as usize] = at.x;
    0.0
}

#[test]
fn a_fragment_shader_writes_through_a_pointer() {
    let gpu = gpu!(cover, record);
    let (numbers, mut target) =
        (gpu.zeroed_buffer::<f32>(3).unwrap(), gpu.texture::<D2, R32f>([4, 1]).unwrap());
    fill!(gpu, &mut target, record { row: numbers.device_slice().unwrap() });
    assert_eq!(numbers.read().unwrap(), [0.5, 1.5, 2.5]);
}

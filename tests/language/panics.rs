//! A panic ends its invocation, and leaves the others of its workgroup alone.

use shader::prelude::*;

use crate::support::{disassemble, map};

/// What `map` leaves in an output that is never written.
const UNWRITTEN: u32 = 0x6b6b_6b6b;

#[test]
fn a_panic_ends_only_its_own_invocation() {
    fn checked_half(n: u32) -> u32 {
        for divisor in 2..3 {
            assert!(n % divisor == 0);
        }
        n / 2 + n / 4 + n / 8
    }
    fn twice(n: u32) -> u32 {
        checked_half(n) + n.checked_sub(3).unwrap()
    }
    kernel!(on_gpu, twice, u32 => u32);
    let Some(found) = map::<u32, u32>(&on_gpu::ENTRY, &[8, 9, 2, 4]) else { return };
    assert_eq!(found, [12, UNWRITTEN, UNWRITTEN, 4]);
}

#[test]
fn a_panicking_invocation_still_meets_the_barrier() {
    #[shader(compute(threads(4)))]
    fn exchange(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
        #[shader(workgroup)] tile: &mut [u32; 4],
    ) {
        let lane = lane as usize;
        tile[lane] = inputs[lane];
        let chosen = *inputs.get(inputs[lane] as usize).unwrap();
        workgroup_memory_barrier_with_group_sync();
        outputs[lane] = tile[3 - lane] * 10 + chosen;
    }
    let Some(found) = map::<u32, u32>(&exchange::ENTRY, &[2, 900, 3, 0]) else { return };
    assert_eq!(found, [3, UNWRITTEN, 9000, 22]);
}

/// The sum of `value` over eight invocations, in as many steps as `strides` has.
fn sum_of(
    tile: &mut [u32; 8],
    lane: usize,
    value: u32,
    strides: impl Iterator<Item = usize>,
) -> u32 {
    let mut sum = value;
    for stride in strides {
        tile[lane] = sum;
        workgroup_memory_barrier_with_group_sync();
        // The last invocation panics, and its place is never written.
        sum += if lane ^ stride == 7 { 0 } else { tile[lane ^ stride] };
        workgroup_memory_barrier_with_group_sync();
    }
    sum
}

/// Declares `name`, which sums its inputs in the steps that `strides` works out from their count.
macro_rules! summing {
    ($name:ident, $strides:path) => {
        #[shader(compute(threads(8)))]
        fn $name(
            #[shader(local_invocation_index)] lane: u32,
            #[shader(storage_buffer)] inputs: &[u32],
            #[shader(storage_buffer)] outputs: &mut [u32],
            #[shader(workgroup)] tile: &mut [u32; 8],
        ) {
            let (lane, value) = (lane as usize, inputs[lane as usize]);
            assert!(value != 0);
            outputs[lane] = sum_of(tile, lane, value, $strides(inputs.len()));
        }
    };
}

#[test]
fn a_loop_that_counts_barriers_runs_to_its_end_after_a_panic() {
    fn counted(length: usize) -> impl Iterator<Item = usize> {
        let mut levels = 0;
        while 1 << levels < length {
            levels += 1;
        }
        (0..levels).map(|level| 1 << level)
    }
    fn filtered(length: usize) -> impl Iterator<Item = usize> {
        (1..length).filter(|stride| stride.is_power_of_two())
    }
    summing!(after_counting, counted);
    summing!(while_filtering, filtered);
    for entry in [after_counting::ENTRY, while_filtering::ENTRY] {
        let Some(found) = map::<u32, u32>(&entry, &[1, 2, 4, 8, 16, 32, 64, 0]) else { return };
        // The other sums lack what the last invocation was to pass on.
        assert_eq!([found[0], found[7]], [127, UNWRITTEN]);
        // Some drivers survive a missed barrier, so see that only the writes ask about the panic.
        let Some(text) = disassemble(entry.spirv) else { return };
        assert!(text.count("OpLoad %bool %panicked") <= 2, "{text}");
    }
}

#[test]
fn other_loops_are_left_after_a_panic() {
    #[shader(compute(threads(4)))]
    fn steps(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
    ) {
        let step = inputs[lane as usize];
        assert!(step != 0);
        let (mut position, mut count) = (0, 0);
        while position < 100 {
            (position, count) = (position + step, count + 1);
        }
        workgroup_memory_barrier_with_group_sync();
        outputs[lane as usize] = count;
    }
    let Some(found) = map::<u32, u32>(&steps::ENTRY, &[50, 0, 7, 100]) else { return };
    assert_eq!(found, [2, UNWRITTEN, 15, 1]);
    // Some drivers end any loop after a while, so see that this one asks about the panic, as the write does.
    let Some(text) = disassemble(steps::SPIRV) else { return };
    assert_eq!(text.count("OpLoad %bool %panicked"), 2, "{text}");
}

#[test]
fn a_panic_of_the_whole_workgroup_ends_it_before_its_barriers() {
    #[shader(compute(threads(2)))]
    fn rounds(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
    ) {
        let (step, mut position) = (inputs[0], 0);
        assert!(step != 0);
        while position < 10 {
            workgroup_memory_barrier_with_group_sync();
            position += step;
        }
        outputs[lane as usize] = position;
    }
    let Some(found) = map::<u32, u32>(&rounds::ENTRY, &[0, 0]) else { return };
    assert_eq!(found, [UNWRITTEN; 2]);
    assert_eq!(map::<u32, u32>(&rounds::ENTRY, &[4, 0]).unwrap(), [12; 2]);
    let Some(text) = disassemble(rounds::SPIRV) else { return };
    assert!(!text.has("%panicked"), "{text}");
}

#[test]
fn a_pattern_that_failed_is_still_read_in_range() {
    #[shader(compute(threads(2)))]
    fn ends(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
    ) {
        let [.., last] = inputs[..lane as usize] else { panic!() };
        workgroup_memory_barrier_with_group_sync();
        outputs[lane as usize] = last;
    }
    let Some(found) = map::<u32, u32>(&ends::ENTRY, &[5, 6]) else { return };
    assert_eq!(found, [UNWRITTEN, 5]);
    let Some(text) = disassemble(ends::SPIRV) else { return };
    let read =
        text.with("%inputs").into_iter().find(|line| line.contains("OpAccessChain")).unwrap();
    let index = read.rsplit(' ').next().unwrap();
    assert!(text.with(&format!("{index} ="))[0].contains("UMin"), "{text}");
}

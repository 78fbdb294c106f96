//! What the passes do for speed: each does apply, and changes no result.

use bytemuck::{Pod, Zeroable};
use shader::hint::{no_unroll, unroll};
use shader::prelude::*;
use shader::runtime::UntypedBindings;

use crate::support::{Disassembly, Random, map};

fn edgy_numbers() -> Vec<u32> {
    Random::new(9).vec(256, Random::edgy_u32)
}

#[test]
fn guards_that_cannot_fire_are_dropped() {
    fn bounded(number: u32) -> [u32; 4] {
        let table = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];
        let (low, signed) = (number % 7, (number >> 8) as i32);
        let weighted = table.iter().enumerate().map(|(place, digit)| table[place] * digit).sum();
        [table[low as usize + 3], number / (low + 1), signed.abs().max(-5) as u32, weighted]
    }
    assert_same!(bounded, u32 => [u32; 4], edgy_numbers());
    kernel!(on_gpu, bounded, u32 => [u32; 4]);
    let text = disassembly!(on_gpu);
    let own = text.0.split("OpFunctionEnd").next().unwrap();
    for guard in ["UMin", "UMax", "SAbs", "SMax", "OpSelect "] {
        assert!(!own.contains(guard), "{guard} is in {own}");
    }
}

#[test]
fn guards_stay_where_a_bound_wraps() {
    fn wrapping(number: u32) -> [u32; 4] {
        let (low, mut rising, mut least) = (number % 7, u32::MAX - 2, u32::MAX);
        for _ in 0..low {
            rising = rising.wrapping_add(1);
            least = least.min(rising);
        }
        let negative = (number as i32 % 7).max(0) as u32;
        [low.wrapping_sub(3).min(9), (low << 30).max(1 << 30), least.max(5), negative]
    }
    assert_same!(wrapping, u32 => [u32; 4], edgy_numbers());
}

#[test]
fn counters_that_only_look_alike_stay_apart() {
    fn count(number: u32) -> [u32; 5] {
        let ([mut same, mut twin, mut late, mut reset], mut ahead) = ([0_u32; 4], 1);
        let mut sum = 0;
        while same < number % 11 {
            same += 1;
            sum = sum * 3 + twin + late + reset + ahead;
            (twin, reset, ahead) = (twin + 1, reset + 1, ahead + 1);
            if number >> same & 1 == 1 {
                reset = 0;
                late += 1;
            }
        }
        [sum, twin, late, reset, ahead]
    }
    assert_same!(count, u32 => [u32; 5], edgy_numbers());
}

#[test]
fn loops_get_the_hints_that_they_ask_for() {
    fn hinted(number: u32) -> u32 {
        let mut sum = number;
        for step in 0..number % 9 {
            unroll();
            sum = sum.rotate_left(3) ^ step;
        }
        for step in 0..4 {
            no_unroll();
            sum = sum.rotate_left(5) ^ step;
        }
        let short = (0..8).fold(sum, |sum, step| sum.rotate_left(7) ^ step);
        (0..100).fold(short, |sum, step| sum.rotate_left(11) ^ step)
    }
    assert_same!(hinted, u32 => u32, edgy_numbers());
    kernel!(on_gpu, hinted, u32 => u32);
    assert_eq!(hints(&disassembly!(on_gpu)), ["Unroll", "DontUnroll", "Unroll", "None"]);
}

/// With these hints, Mesa makes millions of copies of each loop, and creating the pipeline never ends.
#[test]
fn a_loop_that_counts_far_from_zero_gets_no_unroll_hint() {
    fn far(number: u32) -> u32 {
        let mut sum = (4_194_303..4_194_306).fold(number, |sum, step| sum.rotate_left(7) ^ step);
        for step in 9_000_000..9_000_004 {
            unroll();
            sum = sum.rotate_left(3) ^ step;
        }
        for step in 0..9_000_000 {
            unroll();
            if step > number % 8 {
                break;
            }
            sum = sum.rotate_left(5) ^ step;
        }
        (20..24).fold(sum, |sum, step| sum.rotate_left(11) ^ step)
    }
    kernel!(on_gpu, far, u32 => u32);
    assert_eq!(hints(&disassembly!(on_gpu)), ["None", "None", "None", "Unroll"]);
    assert_same!(far, u32 => u32, edgy_numbers());
}

#[shader(compute(threads(1)))]
fn stir(#[shader(storage_buffer)] words: &mut [u32]) {
    for word in words.iter_mut() {
        *word += 1;
    }
    for word in words {
        *word = (0..16).fold(*word, |word, round| word.rotate_left(3) ^ round);
    }
}

#[test]
fn a_long_body_over_a_buffer_stays_a_loop() {
    let gpu = gpu!(stir);
    let mut words = edgy_numbers().into_iter().map(|number| number / 2).collect::<Vec<_>>();
    let mut buffer = gpu.buffer(&words).unwrap();
    dispatch!(gpu, stir { words: &mut buffer });
    stir(&mut words);
    assert_eq!(buffer.read().unwrap(), words);
    assert_eq!(hints(&disassembly!(stir)), ["None", "DontUnroll", "Unroll"]);
}

fn hints(text: &Disassembly) -> Vec<&str> {
    text.with("OpLoopMerge").into_iter().filter_map(|line| line.rsplit(' ').next()).collect()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    place: Vec3,
    next: u32,
    color: Vec4,
}

#[shader(compute(threads(4)))]
fn follow(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] links: &[Link],
    #[shader(storage_buffer)] found: &mut [f32; 4],
) {
    if let Some(link) = links.get(index as usize)
        && link.place.x + link.place.z > 0.0
    {
        found[index as usize] = link.next as f32 + link.color.x + link.color.w;
    }
}

#[test]
fn neighbours_in_memory_are_read_together() {
    let gpu = gpu!(follow);
    let link = |x, next| Link { place: vec3(x, 9.0, 1.0), next, color: vec4(0.5, 7.0, 7.0, 0.25) };
    let links = gpu.buffer(&[link(1.0, 10), link(-2.0, 20), link(0.0, 30)]).unwrap();
    let mut found = gpu.buffer(&[-1.0_f32; 4]).unwrap();
    dispatch!(gpu, follow { links: &links, found: &mut found });
    assert_eq!(found.read().unwrap(), [10.75, -1.0, 30.75, -1.0]);
    let text = disassembly!(follow);
    assert!(!text.has("OpLoad %float"), "{}", text.0);
    let (next, color) = (text.0.rfind("OpLoad %uint").unwrap(), text.0.find("OpLoad %v4float"));
    assert!(text.0[next..color.unwrap()].contains("OpBranchConditional"), "{}", text.0);
}

#[shader(compute(threads(2)))]
fn scatter(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] places: &[[u32; 4]; 2],
    #[shader(storage_buffer)] moved: &mut [u32],
) {
    for (nth, &place) in places[index as usize].iter().enumerate() {
        moved[place as usize] = 10 * (index + 1) + nth as u32;
    }
}

/// Each iteration reads what an earlier one has stored.
#[shader(compute(threads(1)))]
fn chain(#[shader(storage_buffer)] places: &[u32; 4], #[shader(storage_buffer)] moved: &mut [u32]) {
    for &place in places {
        moved[place as usize] = moved[place as usize - 1] + 1;
    }
}

#[test]
fn stores_that_wait_for_their_loop_keep_their_order_and_guards() {
    let gpu = gpu!(scatter, chain);
    let places = gpu.buffer(&[[0_u32, 2, 0, 1], [4, 7, u32::MAX, 4]]).unwrap();
    let (moved, mut chained) = (gpu.buffer(&[0_u32; 8]).unwrap(), gpu.buffer(&[5_u32; 5]).unwrap());
    dispatch!(
        gpu,
        scatter {
            places: &places.cast::<[[u32; 4]; 2]>().unwrap(),
            moved: &mut moved.slice(..6).unwrap()
        }
    );
    assert_eq!(moved.read().unwrap(), [12, 13, 11, 0, 23, 0, 0, 0]);
    dispatch!(gpu, chain { places: &gpu.buffer(&[1_u32, 2, 3, 4]).unwrap(), moved: &mut chained });
    assert_eq!(chained.read().unwrap(), [5, 6, 7, 8, 9]);
    let loops = [disassembly!(scatter), disassembly!(chain)].map(|text| text.count("OpLoopMerge"));
    assert_eq!(loops, [3, 1]);
}

#[shader(compute(threads(2)))]
fn tiled(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &mut [u32; 2],
    #[shader(storage_buffer)] left: &[UVec2],
    #[shader(storage_buffer)] right: &[UVec2],
    #[shader(storage_buffer)] sums: &mut [u32; 2],
) {
    let (index, mut sum) = (index as usize, 0);
    for step in 0..2 {
        tile[index] = left[step][index] + right[step][index];
        workgroup_memory_barrier_with_group_sync();
        sum += tile[1 - index];
        workgroup_memory_barrier_with_group_sync();
    }
    sums[index] = sum;
}

#[test]
fn a_tiled_kernel_still_reads_zero_from_an_empty_buffer() {
    let gpu = gpu!(tiled);
    let left = gpu.buffer(&[uvec2(1, 2), uvec2(10, 20)]).unwrap();
    let right = gpu.buffer(&[100_u32, 200, 1000, 2000]).unwrap();
    let sums = gpu.buffer(&[0_u32; 2]).unwrap();
    // SAFETY: the module has passed spirv-val, and has no unchecked access.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(&tiled::ENTRY) }.unwrap();
    // A range with half a vector holds none.
    for (right, expected) in [(right.slice(..1).unwrap(), [22, 11]), (right, [2222, 1111])] {
        let bindings = UntypedBindings::default().bind(2, &left).bind(3, &right).bind(4, &sums);
        pipeline.dispatch([1; 3], &bindings).unwrap();
        assert_eq!(sums.read().unwrap(), expected);
    }
    assert_eq!(disassembly!(tiled).count("OpFunctionCall"), 2);
}

/// Reads between barriers, gives up on a `u32::MAX`, and then scatters.
fn exchange(index: usize, tile: &mut [u32; 2], places: &[u32], moved: &mut [u32]) {
    let mut sum = 0;
    for step in 0..2 {
        tile[index] = places[step * 2 + index];
        workgroup_memory_barrier_with_group_sync();
        sum += tile[1 - index];
        workgroup_memory_barrier_with_group_sync();
    }
    let target = Some(index * 2).filter(|first| places[4 + first] != u32::MAX).unwrap();
    for nth in 0..2 {
        moved[places[4 + target + nth] as usize] = sum + nth as u32;
    }
}

macro_rules! exchanging {
    ($name:ident $(, $option:ident)?) => {
        #[shader(compute(threads(2)) $(, $option)?)]
        fn $name(
            #[shader(local_invocation_index)] index: u32,
            #[shader(workgroup)] tile: &mut [u32; 2],
            #[shader(storage_buffer)] places: &[u32],
            #[shader(storage_buffer)] moved: &mut [u32],
        ) {
            exchange(index as usize, tile, places, moved);
        }
    };
}

exchanging!(exchange_plainly);
exchanging!(exchange_in_debug, debug);

#[test]
fn a_tiled_kernel_keeps_its_panics_and_its_debug_mode() {
    let gpu = gpu!(exchange_plainly, exchange_in_debug);
    let mut moved = gpu.buffer(&[0_u32; 4]).unwrap();
    let places = gpu.buffer(&[10_u32, 20, 100, 200, 3, 9, u32::MAX, 0]).unwrap();
    dispatch!(gpu, exchange_plainly { places: &places, moved: &mut moved });
    assert_eq!(moved.read().unwrap(), [0, 0, 0, 220]);
    let places = gpu.buffer(&[10_u32, 20, 100, 200, 3, 1, 2, 0]).unwrap();
    dispatch!(gpu, exchange_in_debug { places: &places, moved: &mut moved });
    assert_eq!(moved.read().unwrap(), [111, 221, 110, 220]);
    assert_eq!(disassembly!(exchange_in_debug).count("OpFunctionCall %void %exchange_in_debug"), 2);
}

#[test]
fn a_lane_out_of_range_is_not_written() {
    fn bump(lane: u32) -> [u32; 5] {
        let (mut three, mut two) = (uvec3(1, 2, 3), uvec2(1, 2));
        three[lane as usize] = 9;
        two[lane as usize] += 4;
        [three.x, three.y, three.z, two.x, two.y]
    }
    kernel!(on_gpu, bump, u32 => [u32; 5]);
    let Some(found) = map::<u32, [u32; 5]>(&on_gpu::ENTRY, &[1, 2, 3, u32::MAX]) else { return };
    assert_eq!(found, [[1, 9, 3, 1, 6], [1, 2, 9, 1, 2], [1, 2, 3, 1, 2], [1, 2, 3, 1, 2]]);
}

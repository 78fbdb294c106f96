//! The panics that a program asks for, and what becomes of the invocation and its workgroup.

use shader::prelude::*;
use shader::runtime::Error;
use shader::runtime::debug::Invocation;

use super::{check_endings, run};

const PAIRS: &[[u32; 2]] = &[[0, 0], [1, 2], [7, 3]];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Empty,
    TooLarge { by: u32 },
}

fn parse(a: u32, b: u32) -> Result<u32, Fault> {
    match a {
        0 => Err(Fault::Empty),
        _ if a > b => Err(Fault::TooLarge { by: a - b }),
        _ => Ok(a),
    }
}

#[test]
fn assertions_and_unwraps_say_what_they_say_on_the_cpu() {
    fn fail([case, a, b]: [u32; 3]) -> u32 {
        match case {
            0 => assert!(a < b && [a, b].iter().all(|x| *x != 9)),
            1 => assert!(a < b, "{a} is not below {:#x}", b + 16),
            2 => assert_eq!(uvec2(a, 1), uvec2(b, 1)),
            3 => assert_ne!(a, b, "both are {a}"),
            4 => assert_eq!(parse(a, b), Ok(1), "for {:?}", (a, b)),
            5 => debug_assert!(a != b),
            6 => debug_assert_eq!([a, b], [1, 2]),
            7 if a == 0 => panic!(),
            8 if a == 1 => panic!("{}, {{{b}}}", a as f32 / 4.0),
            9 if a == 0 => unreachable!(),
            9 if a == 1 => unreachable!("with {b}"),
            10 if a == 0 => todo!(),
            10 if a == 1 => unimplemented!("case {case}"),
            11 => return b.checked_sub(a).unwrap(),
            12 => return b.checked_sub(a).expect("the later comes last"),
            13 => return parse(a, b).unwrap(),
            14 => return parse(a, b).expect("it parses"),
            15 => _ = parse(a, b).unwrap_err(),
            _ => {}
        }
        a
    }
    kernel!(on_gpu, fail, [u32; 3] => u32, debug);
    check_endings(&on_gpu::ENTRY, fail, 16, PAIRS);
}

#[test]
fn a_panic_has_the_place_that_rust_gives_it() {
    #[inline(never)]
    fn apart(a: u32, b: u32) -> u32 {
        b - a
    }
    #[track_caller]
    fn positive(a: u32) -> u32 {
        assert!(a > 0, "zero");
        a
    }
    struct Table([u32; 2]);
    impl core::ops::Index<u32> for Table {
        type Output = u32;
        fn index(&self, index: u32) -> &u32 {
            &self.0[index as usize]
        }
    }
    macro_rules! ordered {
        ($low:expr, $high:expr) => {{
            let gap = $high - $low;
            assert!(gap > 0, "a gap of {gap}");
            gap
        }};
    }
    fn fail([case, a, b]: [u32; 3]) -> u32 {
        match case {
            0 => apart(a, b),
            1 => 1 + positive(a),
            2 => Table([5, 6])[a],
            3 => ordered!(a, b),
            4 => ordered!(0, 1 + (b - a)),
            5 => [a, b].iter().map(|x| 12 / x).sum(),
            6 =>
            /* é */
            {
                12 / a
            }
            _ => Some(a)
                .filter(|present| *present > 0)
                .map(|present| present.wrapping_mul(b).rotate_left(3))
                .unwrap(),
        }
    }
    kernel!(on_gpu, fail, [u32; 3] => u32, debug);
    check_endings(&on_gpu::ENTRY, fail, 8, PAIRS);
}

#[test]
fn the_error_names_the_line_and_the_invocation_and_the_others_finish() {
    const LINE: u32 = line!();
    #[shader(compute(threads(2, 2)), debug)]
    fn gather(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] from: &[u32],
        #[shader(storage_buffer)] to: &mut [u32; 8],
    ) {
        let place = (id.y * 4 + id.x) as usize;
        to[place] = 1 + from[place];
    }
    let gpu = gpu!(gather);
    let (pipeline, mut to) =
        (gpu.compute_pipeline(gather::Shader).unwrap(), gpu.zeroed_buffer::<[u32; 8]>(1).unwrap());
    let mut dispatch = |length| {
        let from = gpu.buffer(&vec![4; length]).unwrap();
        pipeline.dispatch([2, 1, 1], gather::Bindings { from: &from, to: &mut to })
    };
    let error = dispatch(7).unwrap_err();
    let place = format!("{}:{}:25", file!(), LINE + 8);
    let message = "index out of bounds: the len is 7 but the index is 7";
    assert_eq!(
        error.to_string(),
        format!("shader `gather`, invocation [3, 1, 0], panicked at {place}:\n{message}")
    );
    let Error::Panic(panic) = error else { panic!("{error}") };
    assert_eq!((panic.invocation, panic.count), (Invocation::Global([3, 1, 0]), 1));
    assert!(
        dispatch(3).unwrap_err().to_string().ends_with("the first of 5 invocations that panicked")
    );
    assert_eq!(to.read().unwrap(), [[5, 5, 5, 5, 5, 5, 5, 0]]);

    let from = gpu.buffer(&[1; 8]).unwrap();
    pipeline.dispatch([2, 1, 1], gather::Bindings { from: &from, to: &mut to }).unwrap();
}

#[test]
fn a_failed_check_still_meets_the_barriers_and_says_nothing_more() {
    #[shader(compute(threads(4)), debug)]
    fn exchange(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
        #[shader(workgroup)] tile: &mut [u32; 4],
    ) {
        let lane = lane as usize;
        tile[lane] = inputs[lane];
        let share = 60 / inputs[lane];
        for _ in 0..inputs.len() - 2 {
            workgroup_memory_barrier_with_group_sync();
        }
        println!("{lane}");
        outputs[lane] = tile[3 - lane] * 100 + share % inputs[lane];
    }
    let gpu = gpu!(exchange);
    let (output, results) = run(&gpu, &exchange::ENTRY, &[7_u32, 0, 4, 9]);
    assert_eq!(results, [901, 0, 3, 706]);
    let mut lanes = Vec::from_iter(output.prints.iter().map(|print| print.text.trim()));
    lanes.sort_unstable();
    assert_eq!(lanes, ["0", "2", "3"]);
    let panic = output.panic.unwrap();
    assert_eq!((&*panic.message, panic.count), ("attempt to divide by zero", 1));
}

#[test]
fn unchecked_is_checked() {
    fn pick(index: u32) -> u32 {
        // SAFETY: `debug` mode stops the one index that is out of range.
        [1, 2, 3][index as usize % 4] + unsafe { *[1, 2].get_unchecked(index as usize / 4) }
    }
    kernel!(on_gpu, pick, u32 => u32, unchecked, debug);
    let gpu = gpu!(on_gpu);
    let message = |index: u32| run(&gpu, &on_gpu::ENTRY, &[index]).0.panic.unwrap().message;
    assert_eq!(message(3), "index out of bounds: the len is 3 but the index is 3");
    assert!(message(8).contains("get_unchecked requires that the index is within the slice"));
}

//! The operations that rust-gpu declares `unsafe`, and those that only it has.

use spirv_std::arch::*;
use spirv_std::glam::{Vec2, vec2};
use spirv_std::memory::{Scope, Semantics};
use spirv_std::{
    Integer, ScalarComposite, ScalarOrVector, ScalarOrVectorTransform, debug_printfln, spirv,
};

use crate::support::disassemble;

fn add<I: Integer>(place: &mut I, value: I) -> I {
    unsafe { atomic_i_add::<I, { Scope::Device as u32 }, { Semantics::NONE.bits() }>(place, value) }
}

#[derive(Clone, Copy, Debug, PartialEq, ScalarComposite)]
struct Sample {
    weight: u32,
    offsets: [Vec2; 2],
}

fn sum<T: ScalarOrVector<Scalar: Integer>>(value: T) -> T {
    unsafe { subgroup_clustered_i_add::<2, T>(value) }
}

const PUBLISH: Semantics =
    Semantics::RELEASE.union(Semantics::UNIFORM_MEMORY).union(Semantics::MAKE_AVAILABLE);

#[spirv(compute(threads(4)))]
fn exchange(
    #[spirv(local_invocation_index)] index: u32,
    #[spirv(storage_buffer, descriptor_set = 0, binding = 0)] out: &mut [u32],
) {
    let sample = Sample { weight: index + 10, offsets: [vec2(0.0, index as f32); 2] };
    let second = unsafe { subgroup_broadcast(sample, 1) };
    out[index as usize] = second.weight + second.offsets[1].y as u32 + 100 * sum(index);
    memory_barrier::<{ Scope::QueueFamily as u32 }, { PUBLISH.bits() }>();
    add(&mut out[4], index + 1 + u32::from(Semantics::empty().contains(PUBLISH)));
}

#[test]
fn atomics_and_subgroups_work_in_generic_code() {
    let gpu = gpu!(exchange);
    let mut out = gpu.zeroed_buffer::<u32>(5).unwrap();
    dispatch!(gpu, exchange { out: &mut out });
    assert_eq!(out.read().unwrap(), [112, 112, 512, 512, 10]);
}

#[derive(Clone, Copy, Debug, PartialEq, ScalarComposite)]
#[repr(u32)]
enum Side {
    Left,
    Right,
}

impl From<u32> for Side {
    fn from(number: u32) -> Self {
        if number == 0 { Self::Left } else { Self::Right }
    }
}

impl From<Side> for u32 {
    fn from(side: Side) -> Self {
        side as u32
    }
}

#[test]
fn the_derive_transforms_every_field() {
    struct Clear;
    impl ScalarOrVectorTransform for Clear {
        fn transform<T: ScalarOrVector>(&mut self, _: T) -> T {
            T::default()
        }
    }
    let sample = Sample { weight: 3, offsets: [Vec2::ONE; 2] };
    assert_eq!(sample.transform(&mut Clear), Sample { weight: 0, offsets: [Vec2::ZERO; 2] });
    assert_eq!(Side::Right.transform(&mut Clear), Side::Left);
}

#[spirv(compute(threads(1)))]
fn time(#[spirv(storage_buffer, descriptor_set = 0, binding = 0)] ticks: &mut [u64]) {
    ticks[0] = read_clock_khr::<{ Scope::Subgroup as u32 }>();
    let words = read_clock_uvec2_khr::<{ Scope::Subgroup as u32 }>();
    ticks[1] = u64::from(words.y) << 32 | u64::from(words.x);
}

#[test]
fn the_clock_is_read_each_time() {
    let gpu = gpu!(time);
    let mut ticks = gpu.zeroed_buffer::<u64>(2).unwrap();
    dispatch!(gpu, time { ticks: &mut ticks });
    let ticks = ticks.read().unwrap();
    assert!(0 < ticks[0] && ticks[0] <= ticks[1], "{ticks:?}");
    assert!(disassemble(time::SPIRV).is_none_or(|text| text.count("OpReadClockKHR") == 2));
}

#[spirv(compute(threads(1)))]
fn report(#[spirv(push_constant)] at: &Vec2) {
    unsafe {
        debug_printfln!("at %1.1v2f", *at);
        debug_printfln!("%d of %u is %1.2f", -50, 3, 1.5);
        debug_printfln!("mask %x", 255);
        spirv_std::macros::debug_printf!("done");
    }
}

/// The layer prints only if the environment says so when it is loaded, so this test runs itself again.
#[test]
fn a_message_is_printed_by_the_validation_layer() {
    const SWITCH: &str = "VK_LAYER_PRINTF_ENABLE";
    let gpu = gpu!(report);
    if std::env::var_os(SWITCH).is_some() {
        dispatch!(gpu, report { at: vec2(0.5, 2.0) });
        gpu.take_messages().iter().for_each(|message| eprintln!("{message}"));
        return;
    }
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["a_message_is_printed", "--nocapture"])
        .envs([(SWITCH, "1"), ("VK_LAYER_PRINTF_TO_STDOUT", "1")])
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        ["at 0.5, 2.0\n", "-50 of 3 is 1.50\n", "mask ff\n", "done"]
            .iter()
            .all(|line| printed.contains(line)),
        "{output:?}"
    );
}

#[spirv(compute(threads(1)))]
fn specialized(
    #[spirv(spec_constant(id = 4, default = 7))] weights: [u32; 3],
    #[spirv(spec_constant(id = 9, default = [1, 2]))] steps: [u32; 2],
    #[spirv(storage_buffer, descriptor_set = 0, binding = 0)] out: &mut [u32],
) {
    for slot in out {
        *slot = weights[*slot as usize] * 10 + steps[1];
    }
}

#[test]
fn an_array_of_specialization_constants_has_consecutive_ids() {
    let constants = specialized::INTERFACE.spec_constants.iter();
    let constants: Vec<_> =
        constants.map(|constant| (constant.id, constant.default_bits)).collect();
    assert_eq!(constants, [(4, 7), (5, 7), (6, 7), (9, 1), (10, 2)]);
    let gpu = gpu!(specialized);
    let mut out = gpu.buffer(&[2_u32, 0, 1]).unwrap();
    let stage = specialized::Specialization { weights: [3, 4, 5], ..Default::default() };
    let pipeline = gpu.compute_pipeline(stage).unwrap();
    pipeline.dispatch([1, 1, 1], specialized::Bindings { out: &mut out }).unwrap();
    assert_eq!(out.read().unwrap(), [52, 32, 42]);
}

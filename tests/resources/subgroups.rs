//! Every subgroup operation, on Vulkan and on the CPU, against a model that takes whatever subgroups were formed.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul};

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;

use crate::support::Random;

const THREADS: usize = 128;

/// The inputs and the outputs of one subgroup, in the order of its lanes.
type Subgroup<I, O> = (Vec<I>, Vec<O>);
type Operation<T> = fn(T, T) -> T;

/// Declares an entry point in which each invocation reports its subgroup, its lane, and `$body`.
/// `run` gives what each subgroup saw.
macro_rules! subgroup_kernel {
    ($input:ty => $output:ty, |$value:ident, $lane:ident| $body:expr) => {
        #[shader(compute(threads(THREADS)), capabilities(auto))]
        fn kernel(
            #[shader(local_invocation_index)] index: u32,
            #[shader(subgroup_id)] subgroup: u32,
            #[shader(subgroup_local_invocation_id)] $lane: u32,
            #[shader(storage_buffer)] inputs: &[$input],
            #[shader(storage_buffer)] outputs: &mut [$output],
            #[shader(storage_buffer)] seats: &mut [[u32; 2]],
        ) {
            let $value = inputs[index as usize];
            seats[index as usize] = [subgroup, $lane];
            outputs[index as usize] = $body;
        }

        #[allow(dead_code, reason = "one kernel runs on Vulkan alone")]
        fn run(input: impl FnMut(&mut Random) -> $input) -> Vec<Subgroup<$input, $output>> {
            let values = Random::new(5).vec(THREADS, input);
            let (mut outputs, mut seats) = ([<$output>::zeroed(); THREADS], [[0; 2]; THREADS]);
            let bindings =
                kernel::Bindings { inputs: &values, outputs: &mut outputs, seats: &mut seats };
            shader::cpu::dispatch(kernel, [1; 3], bindings);
            [by_subgroup(&seats, &values, &outputs), run_on_vulkan(values)].concat()
        }

        fn run_on_vulkan(values: Vec<$input>) -> Vec<Subgroup<$input, $output>> {
            let Some(gpu) = crate::support::gpu(&[kernel::ENTRY]) else { return Vec::new() };
            let mut outputs = gpu.zeroed_buffer::<$output>(THREADS).unwrap();
            let mut seats = gpu.zeroed_buffer::<[u32; 2]>(THREADS).unwrap();
            dispatch!(
                gpu,
                kernel {
                    inputs: &gpu.buffer(&values).unwrap(),
                    outputs: &mut outputs,
                    seats: &mut seats
                }
            );
            by_subgroup(&seats.read().unwrap(), &values, &outputs.read().unwrap())
        }
    };
}

fn by_subgroup<I: Copy, O: Copy>(
    seats: &[[u32; 2]],
    inputs: &[I],
    outputs: &[O],
) -> Vec<Subgroup<I, O>> {
    let mut order: Vec<_> = (0..seats.len()).collect();
    order.sort_by_key(|&index| seats[index]);
    let subgroups = order.chunk_by(|&left, &right| seats[left][0] == seats[right][0]);
    subgroups
        .map(|members| members.iter().map(|&index| (inputs[index], outputs[index])).unzip())
        .collect()
}

/// The reduction, the two scans and the reduction over clusters of four, at one lane.
fn model<T: Copy>(values: &[T], lane: usize, identity: T, operation: Operation<T>) -> [T; 4] {
    let ranges = [0..values.len(), 0..lane + 1, 0..lane, lane & !3..(lane & !3) + 4];
    ranges.map(|range| values[range].iter().copied().fold(identity, operation))
}

fn check_arithmetic<T: Pod + Debug + PartialEq, const N: usize>(
    subgroups: Vec<Subgroup<T, [[T; 4]; N]>>,
    operations: [(T, Operation<T>); N],
) {
    for (values, outputs) in subgroups {
        for (lane, found) in outputs.into_iter().enumerate() {
            let expected =
                operations.map(|(identity, operation)| model(&values, lane, identity, operation));
            assert_eq!(found, expected, "lane {lane} of {values:?}");
        }
    }
}

macro_rules! arithmetic {
    (
        $name:ident: $type:ty, $count:literal, $random:expr;
        $($reduce:ident, $inclusive:ident, $exclusive:ident, $clustered:ident: $identity:expr, $operation:expr;)*
    ) => {
        mod $name {
            use super::*;

            subgroup_kernel!($type => [[$type; 4]; $count], |value, lane| {
                [$([$reduce(value), $inclusive(value), $exclusive(value), $clustered::<4, _>(value)]),*]
            });

            #[test]
            fn agrees_with_the_model() {
                check_arithmetic(run($random), [$(($identity, $operation)),*]);
            }
        }
    };
}

arithmetic! {
    unsigned: u32, 7, |random| random.u32() | 0x11;
    subgroup_i_add, subgroup_inclusive_i_add, subgroup_exclusive_i_add, subgroup_clustered_i_add:
        0, u32::wrapping_add;
    subgroup_i_mul, subgroup_inclusive_i_mul, subgroup_exclusive_i_mul, subgroup_clustered_i_mul:
        1, u32::wrapping_mul;
    subgroup_u_min, subgroup_inclusive_u_min, subgroup_exclusive_u_min, subgroup_clustered_u_min:
        u32::MAX, u32::min;
    subgroup_u_max, subgroup_inclusive_u_max, subgroup_exclusive_u_max, subgroup_clustered_u_max:
        0, u32::max;
    subgroup_and, subgroup_inclusive_and, subgroup_exclusive_and, subgroup_clustered_and:
        !0, u32::bitand;
    subgroup_or, subgroup_inclusive_or, subgroup_exclusive_or, subgroup_clustered_or:
        0, u32::bitor;
    subgroup_xor, subgroup_inclusive_xor, subgroup_exclusive_xor, subgroup_clustered_xor:
        0, u32::bitxor;
}

arithmetic! {
    signed_vectors: IVec2, 3, |random| ivec2(random.i32(-99..99), random.i32(-99..99));
    subgroup_i_add, subgroup_inclusive_i_add, subgroup_exclusive_i_add, subgroup_clustered_i_add:
        IVec2::ZERO, IVec2::add;
    subgroup_s_min, subgroup_inclusive_s_min, subgroup_exclusive_s_min, subgroup_clustered_s_min:
        IVec2::MAX, IVec2::min;
    subgroup_s_max, subgroup_inclusive_s_max, subgroup_exclusive_s_max, subgroup_clustered_s_max:
        IVec2::MIN, IVec2::max;
}

arithmetic! {
    wide: u64, 2, Random::u64;
    subgroup_i_add, subgroup_inclusive_i_add, subgroup_exclusive_i_add, subgroup_clustered_i_add:
        0, u64::wrapping_add;
    subgroup_u_max, subgroup_inclusive_u_max, subgroup_exclusive_u_max, subgroup_clustered_u_max:
        0, u64::max;
}

// Sums and products of small powers of two are exact in any order.
arithmetic! {
    floats: f32, 4, |random| random.pick(&[-2.0, -1.0, 0.5, 1.0, 2.0, -0.5]);
    subgroup_f_add, subgroup_inclusive_f_add, subgroup_exclusive_f_add, subgroup_clustered_f_add:
        0.0, f32::add;
    subgroup_f_mul, subgroup_inclusive_f_mul, subgroup_exclusive_f_mul, subgroup_clustered_f_mul:
        1.0, f32::mul;
    subgroup_f_min, subgroup_inclusive_f_min, subgroup_exclusive_f_min, subgroup_clustered_f_min:
        f32::INFINITY, f32::min;
    subgroup_f_max, subgroup_inclusive_f_max, subgroup_exclusive_f_max, subgroup_clustered_f_max:
        f32::NEG_INFINITY, f32::max;
}

mod logic {
    use super::*;

    subgroup_kernel!(u32 => [[u32; 4]; 3], |value, lane| {
        let truth = value == 1;
        [
            [
                subgroup_logical_and(truth),
                subgroup_inclusive_logical_and(truth),
                subgroup_exclusive_logical_and(truth),
                subgroup_clustered_logical_and::<4, _>(truth),
            ],
            [
                subgroup_logical_or(truth),
                subgroup_inclusive_logical_or(truth),
                subgroup_exclusive_logical_or(truth),
                subgroup_clustered_logical_or::<4, _>(truth),
            ],
            [
                subgroup_logical_xor(truth),
                subgroup_inclusive_logical_xor(truth),
                subgroup_exclusive_logical_xor(truth),
                subgroup_clustered_logical_xor::<4, _>(truth),
            ],
        ]
        .map(|truths| truths.map(u32::from))
    });

    #[test]
    fn agrees_with_the_model() {
        check_arithmetic(
            run(|random| random.below(2)),
            [(1, u32::bitand), (0, u32::bitor), (0, u32::bitxor)],
        );
    }
}

mod votes {
    use super::*;

    subgroup_kernel!(u32 => [u32; 14], |value, lane| {
        let mask = subgroup_ballot(value > 0 || lane == 1);
        [
            subgroup_elect() as u32,
            subgroup_all(value > 0) as u32,
            subgroup_any(value > 6) as u32,
            subgroup_all_equal(value) as u32,
            subgroup_all_equal(uvec2(value / 8, 1)) as u32,
            subgroup_all_equal(uvec2(1, lane)) as u32,
            mask.x,
            subgroup_inverse_ballot(mask) as u32,
            subgroup_ballot_bit_extract(mask, lane ^ 1) as u32,
            subgroup_ballot_bit_count(mask),
            subgroup_ballot_inclusive_bit_count(mask),
            subgroup_ballot_exclusive_bit_count(mask),
            subgroup_ballot_find_lsb(mask),
            subgroup_ballot_find_msb(mask),
        ]
    });

    #[test]
    fn agree_with_the_model() {
        for (values, outputs) in run(|random| random.below(8)) {
            let bits: Vec<u32> =
                (0..).zip(&values).map(|(lane, value)| (*value > 0 || lane == 1).into()).collect();
            let voters: Vec<u32> =
                (0..).zip(&bits).filter(|(_, bit)| **bit == 1).map(|(lane, _)| lane).collect();
            for (lane, found) in outputs.into_iter().enumerate() {
                let expected = [
                    (lane == 0).into(),
                    values.iter().all(|value| *value > 0).into(),
                    values.iter().any(|value| *value > 6).into(),
                    values.iter().all(|value| *value == values[0]).into(),
                    1,
                    0,
                    voters.iter().filter_map(|lane| 1u32.checked_shl(*lane)).sum(),
                    bits[lane],
                    bits[lane ^ 1],
                    voters.len() as u32,
                    bits[..=lane].iter().sum(),
                    bits[..lane].iter().sum(),
                    voters[0],
                    voters[voters.len() - 1],
                ];
                assert_eq!(found, expected, "lane {lane} of {values:?}");
            }
        }
    }
}

mod equal_fields {
    use super::*;

    subgroup_kernel!(u32 => [u32; 2], |value, lane| {
        [subgroup_all_equal((value, Vec2::ONE)) as u32, subgroup_all_equal((value, lane)) as u32]
    });

    #[test]
    fn are_all_compared() {
        for (_, outputs) in run_on_vulkan(vec![3; THREADS]) {
            assert!(outputs.iter().all(|found| *found == [1, 0]), "{outputs:?}");
        }
    }
}

mod exchanges {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    struct Parcel {
        place: Vec2,
        marks: [u32; 2],
    }

    const HORIZONTAL: u32 = QuadDirection::Horizontal as u32;

    subgroup_kernel!(Parcel => [Parcel; 12], |value, lane| {
        let (up, down) = (subgroup_shuffle_up(value, 1), subgroup_shuffle_down(value, 2));
        [
            subgroup_broadcast(value, 2),
            subgroup_broadcast(value, subgroup_broadcast_first(value.marks[0]) % 4),
            subgroup_broadcast_const::<_, 3>(value),
            subgroup_broadcast_first(value),
            subgroup_shuffle(value, value.marks[1] % 4),
            subgroup_shuffle_xor(value, 3),
            if lane >= 1 { up } else { value },
            if lane % 4 < 2 { down } else { value },
            subgroup_quad_broadcast(value, 1),
            subgroup_quad_swap::<HORIZONTAL, _>(value),
            subgroup_quad_swap::<{ QuadDirection::Vertical as u32 }, _>(value),
            subgroup_quad_swap::<{ QuadDirection::Diagonal as u32 }, _>(Some(value)).unwrap_or(value),
        ]
    });

    #[test]
    fn move_whole_structs() {
        let parcel = |random: &mut Random| Parcel {
            place: vec2(random.f32(0.0..1.0), random.f32(0.0..1.0)),
            marks: [random.u32(), random.u32()],
        };
        for (values, outputs) in run(parcel) {
            for (lane, found) in outputs.into_iter().enumerate() {
                let (chosen, own) =
                    (values[0].marks[0] as usize % 4, values[lane].marks[1] as usize % 4);
                let (up, down) = (lane.saturating_sub(1), lane | 2);
                let sources = [
                    2,
                    chosen,
                    3,
                    0,
                    own,
                    lane ^ 3,
                    up,
                    down,
                    lane & !3 | 1,
                    lane ^ 1,
                    lane ^ 2,
                    lane ^ 3,
                ];
                assert_eq!(found, sources.map(|source| values[source]), "lane {lane}");
            }
        }
    }
}

mod other_types {
    use super::*;

    subgroup_kernel!(u32 => [u32; 5], |value, lane| {
        let matrix = subgroup_shuffle_xor(Mat3::from_diagonal(Vec3::splat(value as f32)), 1);
        [
            subgroup_clustered_i_add::<2, _>(value as u8).into(),
            subgroup_clustered_s_min::<2, _>(I16Vec2::splat(-(value as i16))).y as u32,
            subgroup_clustered_f_add::<2, _>(f64::from(value)) as u32,
            subgroup_clustered_u_max::<2, _>(value as usize) as u32,
            matrix.z_axis.z as u32,
        ]
    });

    #[test]
    fn are_combined_in_pairs() {
        for (values, outputs) in run(|random| random.below(256)) {
            for (lane, found) in outputs.into_iter().enumerate() {
                let (other, sum) = (values[lane ^ 1], values[lane] + values[lane ^ 1]);
                let larger = other.max(values[lane]);
                assert_eq!(found, [sum % 256, larger.wrapping_neg(), sum, larger, other]);
            }
        }
    }
}

mod halves {
    use shader::half::f16;

    use super::*;

    subgroup_kernel!(f32 => f32, |value, lane| subgroup_clustered_f_add::<2, _>(f16::from_f32(value)).to_f32());

    #[test]
    fn are_added_in_pairs() {
        for (values, outputs) in run(|random| random.below(500) as f32) {
            let sums: Vec<_> =
                (0..values.len()).map(|lane| values[lane] + values[lane ^ 1]).collect();
            assert_eq!(outputs, sums);
        }
    }
}

mod branches {
    use super::*;

    subgroup_kernel!(u32 => UVec2, |value, lane| {
        if value % 2 == 1 { uvec2(subgroup_i_add(value), subgroup_elect() as u32) } else { UVec2::ZERO }
    });

    #[test]
    fn leave_inactive_invocations_out() {
        for (values, outputs) in run(|random| random.below(100)) {
            let is_odd = |value: &u32| value % 2 == 1;
            let (sum, first) =
                (values.iter().copied().filter(is_odd).sum(), values.iter().position(is_odd));
            for (lane, found) in outputs.into_iter().enumerate() {
                assert_eq!(found, uvec2(sum, (first == Some(lane)).into()) * (values[lane] % 2));
            }
        }
    }
}

#[shader(compute(threads(THREADS)), capabilities(GroupNonUniform))]
fn neighbours(
    #[shader(subgroup_id)] subgroup: u32,
    #[shader(subgroup_size)] size: u32,
    #[shader(subgroup_local_invocation_id)] lane: u32,
    #[shader(workgroup)] tile: &mut [u32; THREADS],
    #[shader(storage_buffer)] out: &mut [u32],
) {
    let seat = subgroup * size + lane;
    tile[seat as usize] = seat;
    subgroup_memory_barrier();
    subgroup_memory_barrier_buffer();
    subgroup_memory_barrier_image();
    subgroup_memory_barrier_shared();
    subgroup_barrier();
    out[seat as usize] = tile[seat as usize ^ 1];
}

#[test]
fn a_subgroup_barrier_shares_memory_within_the_subgroup() {
    let gpu = gpu!(neighbours);
    let mut out = gpu.zeroed_buffer::<u32>(THREADS).unwrap();
    dispatch!(gpu, neighbours { out: &mut out });
    assert_eq!(out.read().unwrap(), (0..THREADS as u32).map(|seat| seat ^ 1).collect::<Vec<_>>());
}

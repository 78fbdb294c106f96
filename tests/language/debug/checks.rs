//! The checks that a debug build adds: indices, ranges, arithmetic, and the preconditions of `core` and glam.

#![allow(clippy::cast_abs_to_unsigned, reason = "`abs` is under test")]

use shader::glam::{I64Vec2, U8Vec2};
use shader::prelude::*;

use super::check_endings;

const MIN: u32 = i32::MIN as u32;

/// Both sides of each edge of the 8-bit and the 32-bit integers.
const EDGES: &[[u32; 2]] = &[
    [7, 3],
    [3, 7],
    [5, 0],
    [0, 1],
    [1, 31],
    [1, 32],
    [127, 1],
    [128, 255],
    [255, 1],
    [65536, 65535],
    [65536, 65536],
    [MIN - 1, 1],
    [MIN, 1],
    [MIN, u32::MAX],
    [u32::MAX, 1],
    [u32::MAX, u32::MAX],
];

/// Positions before, at and after the end of four elements.
const POSITIONS: &[[u32; 2]] =
    &[[0, 0], [1, 2], [2, 1], [3, 3], [0, 4], [4, 4], [1, 5], [5, 5], [9, 2]];

#[test]
fn operators_overflow_as_on_the_cpu() {
    fn operate([case, a, b]: [u32; 3]) -> u32 {
        let (x, y) = (a as i32, b as i32);
        match case {
            0 => a + b,
            1 => a - b,
            2 => a * b,
            3 => a / b,
            4 => a % b,
            5 => a << b,
            6 => (x >> y) as u32,
            7 => (x + y) as u32,
            8 => (x - y) as u32,
            9 => (x * y) as u32,
            10 => (x / y) as u32,
            11 => (x % y) as u32,
            12 => -x as u32,
            13 => (a as u8 + b as u8).into(),
            14 => (a as i8 * b as i8) as u32,
            15 => (a as u16 * b as u16).into(),
            16 => (a as u8 >> b).into(),
            17 => (((a as u64) << 32) * b as u64 >> 32) as u32,
            18 => (((x as i64) << 31) * y as i64 >> 20) as u32,
            19 => {
                let mut total = 1;
                total += a / 2;
                total *= b;
                total
            }
            _ => 1 + (&a + &b) / 2 + -128_i8 as u32 / 2,
        }
    }
    kernel!(on_gpu, operate, [u32; 3] => u32, capabilities(auto), debug);
    check_endings(&on_gpu::ENTRY, operate, 21, EDGES);
}

#[test]
fn methods_of_numbers_panic_as_on_the_cpu() {
    fn call([case, a, b]: [u32; 3]) -> u32 {
        let (x, y) = (a as i32, b as i32);
        match case {
            0 => a.pow(b % 40),
            1 => x.abs() as u32,
            2 => b.ilog2(),
            3 => a.ilog(b),
            4 => x.isqrt() as u32,
            5 => x.div_euclid(y) as u32,
            6 => x.rem_euclid(y) as u32,
            7 => a.div_ceil(b),
            8 => a.next_multiple_of(b),
            9 => a.next_power_of_two(),
            10 => x.wrapping_div(y) as u32,
            11 => x.overflowing_rem(y).0 as u32,
            12 => a.strict_add(b),
            13 => 4.clamp(x, y) as u32,
            14 => 4.0_f32.clamp((a % 16) as f32, (b % 16) as f32) as u32,
            15 => [a, b].iter().sum(),
            16 => [a, b].into_iter().product(),
            17 => (0..9).step_by(b as usize % 4).count() as u32,
            _ => u8::try_from(a).unwrap().into(),
        }
    }
    kernel!(on_gpu, call, [u32; 3] => u32, capabilities(auto), debug);
    check_endings(&on_gpu::ENTRY, call, 19, EDGES);
}

#[test]
fn vectors_overflow_as_on_the_cpu() {
    fn operate([case, a, b]: [u32; 3]) -> u32 {
        let (u, v) = (uvec2(1, a), uvec2(2, b));
        match case {
            0 => (u + v).y,
            1 => (u * b).y,
            2 => (u / v).y,
            3 => (-u.as_ivec2()).y as u32,
            4 => u.dot(v),
            5 => u.element_sum(),
            6 => u.as_ivec2().abs().y as u32,
            7 => (u << b).y,
            8 => (U8Vec2::new(9, a as u8) - v.as_u8vec2()).y.into(),
            _ => (I64Vec2::splat(a.into()) * i64::from(b)).y as u32,
        }
    }
    kernel!(on_gpu, operate, [u32; 3] => u32, capabilities(auto), debug);
    check_endings(&on_gpu::ENTRY, operate, 10, EDGES);
}

#[test]
fn indices_and_ranges_panic_as_on_the_cpu() {
    fn index([case, a, b]: [u32; 3]) -> u32 {
        let (mut array, i, j) = ([10, 20, 30, 40], a as usize, b as usize);
        match case {
            0 => array[i],
            1 => array[1..][i],
            2 => [array; 2][i][j],
            3 => array[i..j].len() as u32,
            4 => array[i..=j].len() as u32,
            5 => array[i..].len() as u32,
            6 => array[..j].len() as u32,
            7 => array[..=j].len() as u32,
            8 => array.split_at(i).1.len() as u32,
            9 => array.chunks(i).count() as u32,
            10 => array.windows(i).count() as u32,
            11 => uvec3(1, 2, 3)[i],
            12 => Mat3::IDENTITY.col(i).x as u32,
            _ => {
                match case {
                    13 => array[i] = 1,
                    14 => array[j] += 1,
                    15 => array.swap(i, j),
                    16 => array.rotate_left(i),
                    17 => array[..i % 4].copy_from_slice(&[1]),
                    _ => array.copy_within(i..j, 2),
                }
                array[0] + array[2] * 100
            }
        }
    }
    kernel!(on_gpu, index, [u32; 3] => u32, debug);
    check_endings(&on_gpu::ENTRY, index, 19, POSITIONS);
}

/// The library wraps and reads ahead in these, which is not the user's doing.
#[test]
fn what_does_not_panic_on_the_cpu_is_not_reported() {
    fn harmless([a, b]: [u32; 2]) -> u32 {
        let (x, y, array) = (a as i32, b as i32, [a, b, 3]);
        let parts = [
            a.wrapping_mul(b).wrapping_sub(a.rotate_left(b)),
            (core::num::Wrapping(a) + core::num::Wrapping(b)).0,
            x.checked_div(y).or(x.checked_neg()).unwrap_or(x.saturating_mul(y)) as u32,
            x.unsigned_abs() ^ x.abs_diff(y) ^ a.midpoint(b) ^ a.checked_ilog2().unwrap_or(0),
            (a..=a.saturating_add(2)).rev().fold(0, |all, each| all ^ each),
            array.iter().zip(&array[1..]).skip(b as usize).map(|(a, b)| a ^ b).max().unwrap_or(0),
            array.get(a as usize..b as usize).map_or(0, |part| part.len() as u32),
            uvec2(a, b).wrapping_add(UVec2::MAX).saturating_sub(UVec2::ONE).y,
        ];
        parts.into_iter().fold(0, |all, part| all.rotate_left(3) ^ part)
    }
    kernel!(on_gpu, harmless, [u32; 2] => u32, debug);
    crate::support::check_same(&on_gpu::ENTRY, EDGES, harmless);
}

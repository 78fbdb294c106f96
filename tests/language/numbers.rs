//! Operators and casts on scalars, at the edges of their ranges.

use shader::prelude::*;

use crate::support::{Random, check_same};

fn edgy_pairs() -> Vec<[u32; 2]> {
    Random::new(7).vec(512, |random| [random.edgy_u32(), random.edgy_u32()])
}

#[test]
fn integers_divide_and_shift_as_in_rust() {
    fn operate([a, b]: [u32; 2]) -> [u32; 8] {
        let (signed, divisor) = (a as i32, b as i32);
        let can_divide = divisor != 0 && (signed, divisor) != (i32::MIN, -1);
        [
            if b == 0 { 0 } else { a / b },
            if b == 0 { 0 } else { a % b },
            if can_divide { (signed / divisor) as u32 } else { 0 },
            if can_divide { (signed % divisor) as u32 } else { 0 },
            a << (b % 32),
            (signed >> (b % 32)) as u32,
            a.wrapping_shr(b),
            !a & b | a ^ 5,
        ]
    }
    assert_same!(operate, [u32; 2] => [u32; 8], edgy_pairs());
}

#[test]
fn operators_overflow_as_in_a_release_build() {
    fn operate([a, b]: [u32; 2]) -> [i32; 10] {
        let (x, y, byte, short) = (a as i32, b as i32, a as i8, a as u16);
        let (lanes, narrow) = (ivec2(x, y) >> b, -128 * byte + -3);
        [
            x + y,
            x - y,
            x * y,
            -x,
            x.abs(),
            x << b,
            lanes.x,
            narrow as i32,
            (byte >> y) as i32,
            (short << b) as i32,
        ]
    }
    fn wrapping([a, b]: [u32; 2]) -> [i32; 10] {
        let (x, y, byte, short) = (a as i32, b as i32, a as i8, a as u16);
        [
            x.wrapping_add(y),
            x.wrapping_sub(y),
            x.wrapping_mul(y),
            x.wrapping_neg(),
            x.wrapping_abs(),
            x.wrapping_shl(b),
            x.wrapping_shr(b),
            byte.wrapping_mul(-128).wrapping_sub(3).into(),
            byte.wrapping_shr(b).into(),
            short.wrapping_shl(b).into(),
        ]
    }
    kernel!(on_gpu, operate, [u32; 2] => [i32; 10]);
    check_same(&on_gpu::ENTRY, &edgy_pairs(), wrapping);
}

#[test]
fn floats_saturate_when_cast() {
    fn cast(x: f32) -> [u32; 6] {
        let lanes = vec2(x, -x);
        [
            x as u32,
            x as i32 as u32,
            x as u8 as u32,
            x as i16 as u32,
            lanes.as_ivec2().y as u32,
            lanes.as_uvec2().y,
        ]
    }
    let values = [
        0.0,
        0.9,
        1.5,
        5.0,
        255.5,
        300.0,
        4e4,
        2_147_483_520.0,
        2_147_483_648.0,
        4_294_967_040.0,
        4_294_967_296.0,
        1e20,
    ];
    assert_same!(cast, f32 => [u32; 6], values.iter().flat_map(|x| [*x, -x]).collect::<Vec<_>>());
}

#[test]
fn integers_extend_by_the_sign_of_their_source() {
    fn cast([a, b]: [u32; 2]) -> [u32; 6] {
        let wide = a as i32 as i64 * 3 + b as i64;
        [
            a as i8 as u32,
            a as u8 as i32 as u32,
            a as i16 as u16 as u32,
            (wide >> 32) as u32,
            wide as u32,
            (a > b) as u32,
        ]
    }
    assert_same!(cast, [u32; 2] => [u32; 6], edgy_pairs());
}

#[test]
fn bools_have_operators() {
    fn operate(n: u32) -> [u32; 4] {
        let (a, b) = (n & 1 == 1, n & 2 == 2);
        let mut c = a;
        c ^= b;
        c |= n > 60;
        [(a & b | !a) as u32, c as u32, (a < b) as u32 + 2 * (a >= b) as u32, (a == b) as u32]
    }
    check!(operate => [u32; 4]);
}

#[test]
fn operators_take_references_and_mixed_operands() {
    fn operate(n: u32) -> [i32; 4] {
        let (x, v) = (n as i32 - 20, ivec3(n as i32, -7, 3));
        let (r, w) = (&x, &v);
        let mut sum = r + r * 2 - &5;
        sum += r;
        let mixed = 100 / (w * w + 1) + v % 4 - (2 * -w >> 1_u32);
        [sum + -r, mixed.x, mixed.y, (r < &0) as i32 + (w == &ivec3(3, -7, 3)) as i32]
    }
    check!(operate => [i32; 4]);
}

#[test]
fn float_literals_round_once() {
    fn bits(n: u32) -> [u32; 2] {
        // Through `f64`, this would round to even twice and end one step lower.
        let nearly_half_way = 1.000_000_059_604_644_775_390_625_000_001_f32;
        [nearly_half_way.to_bits() + n, (1e-3_f32).to_bits() + 2f32.to_bits() / 4]
    }
    check!(bits => [u32; 2]);
}

//! Narrow integers that wrap, and signed ones that are widened. NVIDIA's driver gets the plain instructions wrong.

use shader::glam::{I16Vec2, I64Vec3};
use shader::prelude::*;

/// Every pair of the edges of 8, 16 and 32 bits.
fn edges() -> Vec<[u32; 2]> {
    let edges =
        [0, 1, 7, 15, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x1234_8081, 1 << 31, u32::MAX];
    edges.into_iter().flat_map(|a| edges.map(|b| [a, b])).collect()
}

/// Declares a test of each way to negate the least number of a type, before each operation that reads its sign.
macro_rules! negations {
    ($name:ident: $signed:ident, $unsigned:ident) => {
        mod $name {
            fn observe(number: $signed, other: $signed) -> u32 {
                let widened = (i64::from(number) >> 20) as u32 ^ i32::from(number) as u32;
                let has_top_bit = number as $unsigned > $signed::MAX as $unsigned;
                let signs = u32::from(number < other) + 2 * u32::from(has_top_bit);
                [number >> 1, number.min(other), number.wrapping_div(other | 1)]
                    .into_iter()
                    .fold(widened ^ (signs << 24), |hash, part| hash.rotate_left(9) ^ part as u32)
            }

            fn negate([a, b]: [u32; 2]) -> [u32; 8] {
                let (x, y) = (a as $signed, b as $signed);
                [
                    observe(x.wrapping_neg(), y),
                    observe($signed::MIN.wrapping_sub(x.wrapping_shl(b)), y),
                    observe((x ^ y).wrapping_mul(-1), y),
                    observe((!(x | y)).wrapping_add(1), y),
                    observe(a.wrapping_add(b).wrapping_neg() as $signed, y),
                    observe(x.wrapping_shl(b).wrapping_neg(), y),
                    observe((b as $unsigned).wrapping_neg() as $signed, x),
                    observe(x.wrapping_abs(), y),
                ]
            }

            #[test]
            fn the_least_number_is_its_own_negation() {
                assert_same!(negate, [u32; 2] => [u32; 8], super::edges());
            }
        }
    };
}

negations!(bytes: i8, u8);
negations!(shorts: i16, u16);

#[test]
fn a_widened_number_keeps_its_sign_when_shifted_by_half_the_width() {
    fn scale([a, b]: [u32; 2]) -> [i64; 7] {
        let (x, y) = (a as i32, b as i32);
        let lanes: I64Vec3 = ivec3(x ^ 1, y ^ 1, x ^ y).as_i64vec3() << 31;
        [
            i64::from(x) << 31,
            i64::from(y) * (1 << 31),
            (i64::from(x as i16) << 16) << 15,
            (i32::from(y as i16 >> 1) << 15).into(),
            (i32::from(x as i8 >> 1) * (1 << 15)).into(),
            lanes.x ^ (lanes.y >> 1) ^ (lanes.z >> 2),
            (I16Vec2::new(x as i16, y as i16).wrapping_mul(I16Vec2::NEG_ONE).as_ivec2() << 15_u32)
                .y
                .into(),
        ]
    }
    assert_same!(scale, [u32; 2] => [i64; 7], edges());
}

#[test]
fn a_negative_number_that_is_widened_and_then_unsigned_is_large() {
    fn spread([a, b]: [u32; 2]) -> [u32; 6] {
        let (short, byte) = (a as i16 as u32, (b as i8).wrapping_neg() as u32);
        let size = |number: u32| (number as f32 / 65536.0).round() as u32 / 1024;
        [short % 3, short / (b % 5 + 1), byte % (a | 1), byte / 7, size(short), size(byte)]
    }
    assert_same!(spread, [u32; 2] => [u32; 6], edges());
}

//! Types that are not written, and that change the result if they are guessed wrong.

use shader::prelude::*;

#[test]
fn literals_fall_back_as_in_rust() {
    fn run(n: u32) -> [u32; 5] {
        let beyond_f32 = 16_777_217.0;
        let high_bit = 1 << 31;
        let mut index = 0;
        index += 1;
        [
            (beyond_f32 - 16_777_216.0) as f32 as u32,
            (high_bit >> 31) as u32,
            [n, 7][index],
            ((if n > 3 { 1 << 31 } else { 1 }) as u64 >> 32) as u32 ^ { !0 } as u8 as u32,
            (!0 as u32 >> 28) + (-1 as i32 / 2) as u32,
        ]
    }
    check!(run => [u32; 5]);
}

#[test]
fn a_fallback_float_that_folds_needs_no_capability() {
    fn scale(n: u32) -> f32 {
        let factor = 1.0 / 4.0;
        n as f32 * factor as f32 + (1_u64 << 40 >> 38) as f32
    }
    kernel!(on_gpu, scale, u32 => f32, capabilities());
    crate::support::check_same(&on_gpu::ENTRY, &[0, 3, 9], scale);
}

#[test]
fn types_flow_backwards_through_calls() {
    fn takes(value: UVec2, small: u32) -> u32 {
        value.x + value.y + small
    }
    fn run(n: u32) -> [u32; 4] {
        let mut later = Default::default();
        let mut found = None;
        let converted = (n, 3).into();
        let mut values = [Default::default(); 2];
        if n > 4 {
            found = Some(!0);
            later = 9;
        }
        values[1] = takes(converted, later);
        let total: u32 = (1..4).map(|term| term * n).sum();
        [
            found.unwrap_or(n) >> 30,
            values[1],
            total,
            u32::from(n > 9) + u32::try_from(n as i32 - 5).unwrap_or(77),
        ]
    }
    check!(run => [u32; 4]);
}

#[test]
fn a_literal_beside_a_vector_or_a_matrix_is_its_lane_type() {
    fn run(n: u32) -> [f32; 4] {
        let (half, one) = (0.5, 1.0);
        let v = half * vec2(n as f32, 2.0) + one;
        let m = 2.0 * Mat2::IDENTITY * (one - half);
        let double = |value| value * 2.0;
        let doubled: f32 = double(v.x);
        [(m * v).x, (1.0 / v * 4.0).y.round(), doubled, f32::max(half, 0.25)]
    }
    check!(run => [f32; 4]);
}

#[test]
fn coercions_apply_inside_other_expressions() {
    struct Holder<'a> {
        values: &'a [u32],
    }
    fn length(values: Option<&[u32]>) -> u32 {
        values.map_or(0, |values| values.len() as u32)
    }
    fn shared(value: &u32) -> u32 {
        *value
    }
    fn run(n: u32) -> u32 {
        let (mut x, array) = (n, [1, 2, 3]);
        let rows: [&[u32]; 2] = [&array, &[n]];
        let holder = Holder { values: &array };
        let either = if n > 5 { &mut x } else { &array[0] };
        length(Some(&array))
            + shared(&&either)
            + rows[n as usize % 2][0]
            + (&array as &[u32]).len() as u32
            + holder.values[2]
    }
    check!(run);
}

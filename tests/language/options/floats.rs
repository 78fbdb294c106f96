//! `strict_floats` and `fast_math`. The library's tests have each function on the special values.

use shader::prelude::*;

use super::assert_counts;
use crate::support::{Random, check_close, check_same, map};

fn ordinary_numbers<const N: usize>() -> Vec<[f32; N]> {
    Random::new(3)
        .vec(256, |random| [(); N].map(|()| (random.below(1 << 24) + 1) as f32 / 4_000_037.0))
}

#[test]
fn strict_arithmetic_that_rounds_to_the_nearest_has_the_bits_of_the_cpu() {
    fn formulas([a, b, c, d]: [f32; 4]) -> [f32; 9] {
        let (u, v) = (vec4(a, b, c, d), vec4(d, -a, b, -c));
        let moved = Mat3::from_cols(u.xyz(), v.xyz(), u.wzy()) * v.yzw();
        let square = Mat4::from_cols(u, v, u.wzyx(), v.yxwz());
        // glam sums four lanes in another order on other CPUs.
        let wide = if cfg!(target_arch = "x86_64") { u.dot(v) } else { 0.0 };
        [
            a * b - c * d,
            a + 1000.0 - 1000.0,
            a * c + b * c,
            u.xyz().dot(v.xyz()),
            wide,
            u.xyz().cross(v.xyz()).y,
            moved.z,
            (square * square).z_axis.y,
            a.to_bits() as f32,
        ]
    }
    kernel!(on_gpu, formulas, [f32; 4] => [f32; 9], strict_floats, rounding_mode_rte);
    check_same(&on_gpu::ENTRY, &ordinary_numbers(), formulas);
    assert_counts(&on_gpu::ENTRY, &[("OpDot", 0), ("Cross", 0)]);
}

#[test]
fn strict_arithmetic_is_kept_apart_in_helpers_too() {
    #[inline(never)]
    fn polynomial(x: f32) -> f32 {
        (x * 3.0 + 2.0) * x
    }
    fn twice(x: f32) -> f32 {
        polynomial(x) - polynomial(-x)
    }
    kernel!(strict, twice, f32 => f32, strict_floats);
    kernel!(uncontracted, twice, f32 => f32, contraction_off);
    kernel!(usual, twice, f32 => f32);
    let mode = "SignedZeroInfNanPreserve 32";
    assert_counts(&strict::ENTRY, &[("NoContraction", 5), (mode, 1)]);
    assert_counts(&uncontracted::ENTRY, &[("NoContraction", 5), (mode, 0)]);
    assert_counts(&usual::ENTRY, &[("NoContraction", 0), (mode, 0)]);
}

fn guarded_functions([a, b]: [f32; 2]) -> [f32; 16] {
    let lanes = vec2(a, b);
    [
        a.round(),
        a.fract(),
        a.signum(),
        a % (b + 0.5),
        a.powf(b),
        a.atan2(b),
        a.tanh(),
        a.asinh(),
        (a + 1.5).acosh(),
        a.hypot(b),
        a.cbrt(),
        a.exp_m1(),
        a.ln_1p(),
        (lanes.round() + lanes.fract()).y,
        (lanes.signum() + lanes % 0.75).x,
        lanes.powf(1.5).y,
    ]
}

kernel!(fast, guarded_functions, [f32; 2] => [f32; 16], fast_math, unchecked);

#[test]
fn fast_math_agrees_with_the_cpu_on_ordinary_numbers() {
    check_close(&fast::ENTRY, &ordinary_numbers(), guarded_functions, 1e-3);
}

#[test]
fn fast_math_has_no_guards() {
    // The one branch is the kernel's own.
    assert_counts(
        &fast::ENTRY,
        &[("OpSelect", 0), ("OpBranchConditional", 1), ("NClamp", 0), ("OpFRem", 2), ("Fract", 2)],
    );
}

#[test]
fn fast_math_has_the_meaning_of_the_instructions() {
    fn bare(x: f32) -> [f32; 3] {
        [x.fract(), (x + 1.75).signum(), (x * 1e20) as i32 as f32]
    }
    kernel!(on_gpu, bare, f32 => [f32; 3], fast_math);
    let Some(found) = map::<f32, [f32; 3]>(&on_gpu::ENTRY, &[-1.75]) else { return };
    assert_eq!(found, [[0.25, 0.0, i32::MIN as f32]]);
}

#[test]
fn fast_math_rounds_large_doubles() {
    fn rounded(x: f64) -> [f64; 3] {
        [x.round(), DVec2::splat(x).round().y, x.round_ties_even()]
    }
    kernel!(on_gpu, rounded, f64 => [f64; 3], fast_math, capabilities(Float64));
    check_same(&on_gpu::ENTRY, &[-2.75, 0.25, 1e9 + 0.75, 4_503_599_627_370_497.0], rounded);
}

//! The float types.

use super::prelude::*;

// SAFETY: the clamped number fits an `i32`.
compare! {
    exact: Wide, Exact, for (T) in [(f32), (f64)]
    (a: T, b: T, c: T) {
        a.abs(); a.floor(); a.ceil(); a.trunc(); a.round(); a.round_ties_even(); a.fract(); a.signum();
        a.min(b); a.max(b); a.copysign(b); a.clamp(b, c);
        a % b; a % 1.0; a % 0.125; a % -64.0; a % 0.1; a % -289.0; (a * 1048576.0) % b; a.partial_cmp(&b);
        unsafe { a.clamp(-1e6, 1e6).to_int_unchecked::<i32>() };
    }
}

compare! {
    bits: AnyBits, Exact, for (T) in [(f32), (f64)]
    (a: T, b: T) {
        T::RADIX; T::MANTISSA_DIGITS; T::DIGITS; T::MIN_EXP; T::MAX_EXP; T::MIN_10_EXP; T::MAX_10_EXP; T::EPSILON;
        T::MIN; T::MAX; T::MIN_POSITIVE; T::NAN; T::INFINITY; T::NEG_INFINITY;
        a.is_nan(); a.is_infinite(); a.is_finite(); a.is_normal(); a.is_subnormal(); a.classify(); a.is_sign_positive();
        a.is_sign_negative(); a.next_up(); a.next_down();
        a.total_cmp(&b);
    }
}

compare! {
    as_bits: Wide, Exact, for (T, Bits) in [(f32, u32), (f64, u64)]
    (a: T, bits: Bits) {
        a.to_bits(); T::from_bits(bits);
    }
}

compare! {
    constants: Wide, Exact,
    (a: f32) {
        { use core::f32::consts::*; [PI, TAU, E, FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, FRAC_PI_6] };
        { use core::f32::consts::*; [FRAC_PI_8, FRAC_1_PI, FRAC_2_PI, FRAC_2_SQRT_PI, SQRT_2, FRAC_1_SQRT_2, LN_2] };
        { use core::f32::consts::*; [LN_10, LOG2_E, LOG2_10, LOG10_E, LOG10_2, GOLDEN_RATIO, EULER_GAMMA] };
        { use core::f64::consts::*; [PI, TAU, E, FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, FRAC_PI_6] };
        { use core::f64::consts::*; [FRAC_PI_8, FRAC_1_PI, FRAC_2_PI, FRAC_2_SQRT_PI, SQRT_2, FRAC_1_SQRT_2, LN_2] };
        { use core::f64::consts::*; [LN_10, LOG2_E, LOG2_10, LOG10_E, LOG10_2, GOLDEN_RATIO, EULER_GAMMA] };
        core::f32::EPSILON; core::f64::MAX; core::u32::MAX; core::i32::MIN;
    }
}

compare! {
    rounded: Wide, Relative(1e-6), for (T) in [(f32), (f64)]
    (a: T, b: T) {
        a.sqrt(); a.recip(); a.to_degrees(); a.to_radians();
        a.hypot(b); a.midpoint(b); a.abs_sub(b); a.rem_euclid(b); a.abs().mul_add(b.abs(), 3.0);
    }
}

compare! {
    powers: Wide, Relative(1e-4),
    (a: f32, b: f32) {
        a.exp(); a.exp2(); a.exp_m1(); a.ln_1p(); a.cbrt(); a.cosh();
        a.powf(b); a.powf(0.0); a.powf(1.0); a.powf(2.0); a.powf(5.0); a.powf(9.0); a.powf(16.0); a.powf(-1.0);
        a.powf(-2.0); a.powf(0.5); a.powf(2.2);
        a.powi(0); a.powi(3); a.powi(-2); a.powi(32); a.powi(b.clamp(-3.0, 9.0) as i32);
    }
}

compare! {
    unbounded_arguments: Wide, Absolute(5e-4),
    (a: f32, b: f32) {
        a.ln(); a.log2(); a.log10(); a.atan(); a.asin(); a.acos(); a.tanh(); a.asinh(); a.acosh(); a.atan2(b);
        a.log(3.0);
    }
}

compare! {
    bounded_arguments: Moderate, Absolute(1e-3),
    (a: f32, b: f32) {
        a.sin(); a.cos(); a.sin_cos(); a.sinh(); a.atanh(); (a / 3.0).tan(); a.div_euclid(b);
        (a.round() * 3.0).div_euclid(3.0);
    }
}

compare! {
    float_ext: Moderate, Absolute(1e-5), for (T) in [(f32), (f64)]
    (a: T, b: T, c: T) {
        a.lerp(b, c); a.lerp_monotonic(b, c); a.smoothstep(b, c); a.move_towards(b, c);
        T::inverse_lerp(a, b, c); a.remap(b, c, 1.0, 3.0); a.fract_gl(); a.step(b); a.saturate();
    }
}

compare! {
    half: Wide, Relative(2e-3),
    (a: f16, b: f16, x: f32) {
        a + b; a - b; a * b; -a; a % b; a < b; a == b; a.min(b); a.max(b); a.clamp(b, f16::MAX); a.copysign(b);
        a.total_cmp(&b);
        a.to_f32(); a.to_f32_const(); a.signum(); a.is_sign_positive(); a.is_sign_negative(); f32::from(a);
        f16::from_f32(x); f16::from_f32_const(x);
        [a, b].iter().sum::<f16>(); [a, b].iter().product::<f16>();
    }
}

compare! {
    half_bits: AnyBits, Exact,
    (bits: u16, bytes: [u8; 2]) {
        f16::from_bits(bits | 0x400).to_bits(); f16::from_bits(bits | 0x400).is_nan();
        f16::from_bits(bits | 0x400).is_infinite(); f16::from_bits(bits | 0x400).is_finite();
        f16::from_bits(bits | 0x400).is_normal(); f16::from_bits(bits | 0x400).classify();
        f16::from_bits(bits | 0x400).to_le_bytes(); f16::from_bits(bits | 0x400).to_be_bytes();
        f16::from_bits(bits | 0x400).to_ne_bytes();
        f16::from_le_bytes([bytes[0] & 0x7b | 4, bytes[1] & 0x7b | 4]);
        f16::from_be_bytes([bytes[0] & 0x7b | 4, bytes[1] & 0x7b | 4]);
        f16::from_ne_bytes([bytes[0] & 0x7b | 4, bytes[1] & 0x7b | 4]); f16::from(bytes[0]);
        f16::RADIX; f16::DIGITS; f16::MANTISSA_DIGITS; f16::MIN_EXP; f16::MAX_EXP; f16::MIN_10_EXP; f16::MAX_10_EXP;
        f16::EPSILON; f16::INFINITY; f16::NEG_INFINITY; f16::NAN; f16::MIN; f16::MAX; f16::MIN_POSITIVE; f16::ONE;
        f16::ZERO; f16::NEG_ZERO; f16::NEG_ONE; f16::PI; f16::E; f16::FRAC_PI_2; f16::FRAC_PI_3; f16::FRAC_PI_4;
        f16::FRAC_PI_6; f16::FRAC_PI_8; f16::FRAC_1_PI; f16::FRAC_2_PI; f16::FRAC_2_SQRT_PI; f16::SQRT_2;
        f16::FRAC_1_SQRT_2; f16::LN_2; f16::LN_10; f16::LOG2_E; f16::LOG2_10; f16::LOG10_E; f16::LOG10_2;
        f16::MIN_POSITIVE_SUBNORMAL.to_bits(); f16::MAX_SUBNORMAL.to_bits();
    }
}

compare! {
    half_and_double: Moderate, Relative(2e-3),
    (a: f16, x: f64) {
        a.to_f64(); a.to_f64_const(); f16::from_f64(x); f16::from_f64_const(x);
    }
}

//! Floats under `strict_floats`, with NaN, the infinities and both zeros.
//!
//! Adding `0.0` drops the sign of a zero where Rust leaves that open. Multiplying by zero or by infinity leaves only
//! the special values, whose results are exact.

use super::prelude::*;

compare! {
    exact: Special, Exact, for (T) in [(f32), (f64)]
    (a: T, b: T, c: T) {
        -a; a.abs(); a.floor(); a.ceil(); a.trunc(); a.round(); a.round_ties_even(); a.fract(); a.signum();
        a.min(b) + 0.0; a.max(b) + 0.0; a.clamp(b, c); a.clamp(-1.0, 1.0); a.copysign(b); a.saturate(); a.step(b);
        a % b; a % 2.0; a % 0.1; a.partial_cmp(&b); a * 0.0; a + 0.0; 0.0 - a; a - a; a * 1.0;
        [a == b, a != b, a < b, a <= b, !(a < b), !(a >= b), a == a, a != a];
        if a < b { 1 } else if a >= b { 2 } else { 3 };
        [(a - b).is_nan(), (a / b).is_infinite(), (a * b).is_finite(), (a * 1e37 * 1e37).is_infinite()];
        (a as u32, a as i32, a as u8, a as i16, a as u64, a as i64); ((a * 1e30) as u32, (a * 1e30) as i32);
        (a.signum() * 0.499_999_97).round(); (a.signum() * 8_388_609.0).round(); (a.trunc() * 1024.0) % 0.3;
        (a * 0.0) as f64; (a * T::INFINITY) as f32;
    }
}

compare! {
    rounded: Special, Relative(1e-6), for (T) in [(f32), (f64)]
    (a: T, b: T, c: T) {
        a + b; a - b; a * b; a / b; a.sqrt(); a.recip(); a.to_degrees(); a.hypot(b); a.midpoint(b); a.abs_sub(b);
        a.rem_euclid(b); a.mul_add(b, c * 1e4); a.powi(3); a.powi(-1); a.powi(0); a.fract_gl();
        (a * 1e20).hypot(b * 1e20);
    }
}

compare! {
    powers: Special, Relative(2e-4),
    (a: f32, b: f32) {
        a.exp(); a.exp2(); a.exp_m1(); a.ln_1p(); a.cbrt(); a.cosh(); a.powf(b); a.powf(0.0); a.powf(3.0);
        a.powf(-1.0); a.powf(0.5); a.powf(1e10);
    }
}

compare! {
    curves: Special, Absolute(1e-3),
    (a: f32, b: f32) {
        a.ln(); a.log2(); a.log10(); (a / 64.0).sin(); (a / 64.0).cos(); (a / 256.0).tan(); a.asin(); a.acos();
        a.atan(); a.atan2(b); a.sinh(); a.tanh(); a.asinh(); a.acosh(); a.atanh(); a.div_euclid(b * 1.1);
        (a * 1e20).asinh(); (a * 1e20).acosh(); a.smoothstep(b, 4.0); a.lerp(b, 0.25);
    }
}

compare! {
    at_zero: Special, Exact,
    (a: f32) {
        (a * 0.0).sin(); (a * 0.0).tan(); (a * 0.0).asin(); (a * 0.0).atan(); (a * 0.0).sinh(); (a * 0.0).tanh();
        (a * 0.0).asinh(); (a * 0.0).atanh(); (a * 0.0).atan2(2.0); a.signum().atan2(f32::INFINITY);
    }
}

compare! {
    lanes: Special, Exact, for (V) in [(Vec3), (DVec2)]
    (a: V, b: V, c: V) {
        a.abs(); a.floor(); a.ceil(); a.trunc(); a.round(); a.fract(); a.signum(); a.min(b); a.max(b); a.clamp(b, c);
        a.saturate(); a.step(b); a % b; a.cmpne(b); a == b; (a - b).is_nan_mask();
    }
}

compare! {
    geometry: Special, Absolute(1e-4), for (V) in [(Vec2), (Vec4)]
    (a: V, b: V) {
        a.min(b); a.max(b); a.dot(b).is_nan(); a.length(); a.length_recip(); a.normalize(); a.try_normalize();
        a.normalize_or_zero(); a.distance(b); a.recip(); a.sqrt(); a.ln();
    }
}

compare! {
    half: Special, Relative(2e-3),
    (a: f16, b: f16) {
        a + b; a * b; -a; a < b; a != b; a.min(b) + f16::ZERO; a.max(b) + f16::ZERO; a.clamp(f16::NEG_ONE, f16::ONE);
        a.is_normal(); f16::from_f32(a.to_f32() * 1e3);
    }
}

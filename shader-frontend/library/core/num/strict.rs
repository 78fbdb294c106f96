//! What stands in for the instructions under `strict_floats`, one lane at a time.
//!
//! Vulkan promises nothing of these instructions where an operand or the result is NaN, infinite or a negative zero, so
//! selects answer there. Inside a stand-in the library means what it does by default. Each is generic over its scalar.

const PI: f32 = crate::core::f32::consts::PI;

/// Above this, `sinh` and `cosh` are infinite.
const HYPERBOLIC_LIMIT: f32 = 89.415985;

pub fn strict_min<T>(a: T, b: T) -> T {
    op_select((a < b) | b.is_nan(), a, b)
}

pub fn strict_max<T>(a: T, b: T) -> T {
    op_select((a > b) | b.is_nan(), a, b)
}

pub fn strict_clamp<T>(x: T, low: T, high: T) -> T {
    op_select(x < low, low, op_select(x > high, high, x))
}

/// glam's vectors give `b` if either is NaN.
pub fn strict_lane_min<T>(a: T, b: T) -> T {
    op_select(a < b, a, b)
}

pub fn strict_lane_max<T>(a: T, b: T) -> T {
    op_select(a > b, a, b)
}

pub fn strict_lane_clamp<T>(x: T, low: T, high: T) -> T {
    strict_lane_min(strict_lane_max(x, low), high)
}

pub fn strict_abs<T>(x: T) -> T {
    x.copysign(T::MAX)
}

pub fn strict_sign<T>(x: T) -> T {
    op_select(x == 0.0, 0.0, x.signum())
}

/// The `result` of rounding `x`, which has its sign even if it is zero.
fn rounded<T>(x: T, result: T) -> T {
    op_select(x.is_finite(), result.copysign(x), x)
}

pub fn strict_floor<T>(x: T) -> T {
    rounded(x, x.floor())
}

pub fn strict_ceil<T>(x: T) -> T {
    rounded(x, x.ceil())
}

pub fn strict_trunc<T>(x: T) -> T {
    rounded(x, x.trunc())
}

pub fn strict_round_even<T>(x: T) -> T {
    rounded(x, x.round_ties_even())
}

pub fn strict_fract_gl<T>(x: T) -> T {
    x - strict_floor(x)
}

/// Whether a number is neither zero, nor infinite, nor NaN.
fn is_ordinary<T>(x: T) -> bool {
    x.is_finite() & (x != 0.0)
}

pub fn strict_fma<T>(a: T, b: T, c: T) -> T {
    let fused = op_select(c.is_finite(), op_select(c == 0.0, a * b, a.mul_add(b, c)), c);
    op_select(is_ordinary(a) & is_ordinary(b), fused, a * b + c)
}

/// The `result` of a function that has none below zero, and that is `at_zero` there and infinite at infinity.
fn of_positive<T>(x: T, result: T, at_zero: T) -> T {
    op_select(x == 0.0, at_zero, op_select(x < 0.0, T::NAN, op_select(x.is_finite(), result, x)))
}

pub fn strict_sqrt<T>(x: T) -> T {
    of_positive(x, x.sqrt(), x)
}

pub fn strict_inverse_sqrt<T>(x: T) -> T {
    1.0 / strict_sqrt(x)
}

pub fn strict_ln<T>(x: f32) -> f32 {
    of_positive(x, x.ln(), f32::NEG_INFINITY)
}

pub fn strict_log2<T>(x: f32) -> f32 {
    of_positive(x, x.log2(), f32::NEG_INFINITY)
}

/// The `result` of a power of `x` that overflows from `limit` on.
fn growing(x: f32, result: f32, limit: f32) -> f32 {
    op_select(
        x >= limit,
        f32::INFINITY,
        op_select(x < -2.0 * limit, 0.0, op_select(x.is_nan(), x, result)),
    )
}

pub fn strict_exp<T>(x: f32) -> f32 {
    growing(x, x.exp(), 88.72284)
}

pub fn strict_exp2<T>(x: f32) -> f32 {
    growing(x, x.exp2(), 128.0)
}

pub fn strict_power<T>(x: f32, n: f32) -> f32 {
    let (size, exponent) = (strict_abs(x), n * strict_log2::<f32>(strict_abs(x)));
    let magnitude = growing(exponent, op_pow(size, n), 128.0);
    let is_whole = strict_floor(n) == n;
    let is_odd = strict_fract_gl(n * 0.5) == 0.5;
    let signed = op_select(is_odd, magnitude.copysign(x), magnitude);
    let is_one = (n == 0.0) | (x == 1.0) | (size == 1.0) & n.is_infinite();
    op_select(is_one, 1.0, op_select((x < 0.0) & x.is_finite() & !is_whole, f32::NAN, signed))
}

/// The `result` of a function that keeps the sign of zero, and that has none unless `is_defined`.
fn odd(x: f32, result: f32, is_defined: bool) -> f32 {
    op_select(x == 0.0, x, op_select(is_defined, result, f32::NAN))
}

pub fn strict_sin<T>(x: f32) -> f32 {
    odd(x, x.sin(), x.is_finite())
}

pub fn strict_cos<T>(x: f32) -> f32 {
    op_select(x.is_finite(), x.cos(), f32::NAN)
}

pub fn strict_tan<T>(x: f32) -> f32 {
    odd(x, x.tan(), x.is_finite())
}

pub fn strict_asin<T>(x: f32) -> f32 {
    odd(x, x.asin(), strict_abs(x) <= 1.0)
}

pub fn strict_acos<T>(x: f32) -> f32 {
    op_select(strict_abs(x) <= 1.0, x.acos(), f32::NAN)
}

pub fn strict_atan<T>(x: f32) -> f32 {
    odd(x, op_select(x.is_finite(), x.atan(), (PI / 2.0).copysign(x)), !x.is_nan())
}

pub fn strict_atan2<T>(y: f32, x: f32) -> f32 {
    let backwards = op_select(x.is_sign_negative(), PI, 0.0);
    let upright = op_select(x.is_infinite(), PI / 4.0 + backwards / 2.0, PI / 2.0);
    let is_level = (y == 0.0) | y.is_finite() & x.is_infinite();
    let slanted = op_select(y.is_finite() & (x != 0.0), op_atan2(strict_abs(y), x), upright);
    op_select(
        x.is_nan() | y.is_nan(),
        f32::NAN,
        op_select(is_level, backwards, slanted).copysign(y),
    )
}

pub fn strict_sinh<T>(x: f32) -> f32 {
    let overflows = strict_abs(x) > HYPERBOLIC_LIMIT;
    odd(x, op_select(overflows, f32::INFINITY.copysign(x), x.sinh()), !x.is_nan())
}

pub fn strict_cosh<T>(x: f32) -> f32 {
    op_select(strict_abs(x) > HYPERBOLIC_LIMIT, f32::INFINITY, op_select(x.is_nan(), x, x.cosh()))
}

pub fn strict_tanh<T>(x: f32) -> f32 {
    odd(x, op_tanh(strict_clamp(x, -10.0, 10.0)), !x.is_nan())
}

pub fn strict_asinh<T>(x: f32) -> f32 {
    op_select(is_ordinary(x), x.asinh(), x)
}

pub fn strict_acosh<T>(x: f32) -> f32 {
    op_select(x < 1.0, f32::NAN, op_select(x.is_finite(), x.acosh(), x))
}

pub fn strict_atanh<T>(x: f32) -> f32 {
    let size = strict_abs(x);
    odd(x, op_select(size == 1.0, f32::INFINITY.copysign(x), x.atanh()), size <= 1.0)
}

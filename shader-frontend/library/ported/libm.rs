//! The functions of `libm` that are methods of the floats. Those for `f32` end in `f`.

pub fn fabsf(x: f32) -> f32 {
    x.abs()
}

pub fn floorf(x: f32) -> f32 {
    x.floor()
}

pub fn ceilf(x: f32) -> f32 {
    x.ceil()
}

pub fn roundf(x: f32) -> f32 {
    x.round()
}

pub fn truncf(x: f32) -> f32 {
    x.trunc()
}

pub fn rintf(x: f32) -> f32 {
    x.round_ties_even()
}

pub fn roundevenf(x: f32) -> f32 {
    x.round_ties_even()
}

pub fn sqrtf(x: f32) -> f32 {
    x.sqrt()
}

pub fn cbrtf(x: f32) -> f32 {
    x.cbrt()
}

pub fn expf(x: f32) -> f32 {
    x.exp()
}

pub fn exp2f(x: f32) -> f32 {
    x.exp2()
}

pub fn expm1f(x: f32) -> f32 {
    x.exp_m1()
}

pub fn logf(x: f32) -> f32 {
    x.ln()
}

pub fn log2f(x: f32) -> f32 {
    x.log2()
}

pub fn log10f(x: f32) -> f32 {
    x.log10()
}

pub fn log1pf(x: f32) -> f32 {
    x.ln_1p()
}

pub fn sinf(x: f32) -> f32 {
    x.sin()
}

pub fn cosf(x: f32) -> f32 {
    x.cos()
}

pub fn tanf(x: f32) -> f32 {
    x.tan()
}

pub fn asinf(x: f32) -> f32 {
    x.asin()
}

pub fn acosf(x: f32) -> f32 {
    x.acos()
}

pub fn atanf(x: f32) -> f32 {
    x.atan()
}

pub fn sinhf(x: f32) -> f32 {
    x.sinh()
}

pub fn coshf(x: f32) -> f32 {
    x.cosh()
}

pub fn tanhf(x: f32) -> f32 {
    x.tanh()
}

pub fn asinhf(x: f32) -> f32 {
    x.asinh()
}

pub fn acoshf(x: f32) -> f32 {
    x.acosh()
}

pub fn atanhf(x: f32) -> f32 {
    x.atanh()
}

pub fn powf(x: f32, y: f32) -> f32 {
    x.powf(y)
}

pub fn atan2f(x: f32, y: f32) -> f32 {
    x.atan2(y)
}

pub fn hypotf(x: f32, y: f32) -> f32 {
    x.hypot(y)
}

pub fn copysignf(x: f32, y: f32) -> f32 {
    x.copysign(y)
}

pub fn fminf(x: f32, y: f32) -> f32 {
    x.min(y)
}

pub fn fmaxf(x: f32, y: f32) -> f32 {
    x.max(y)
}

pub fn fmodf(x: f32, y: f32) -> f32 {
    x % y
}

pub fn fmaf(x: f32, y: f32, z: f32) -> f32 {
    x.mul_add(y, z)
}

pub fn sincosf(x: f32) -> (f32, f32) {
    x.sin_cos()
}

pub fn fabs(x: f64) -> f64 {
    x.abs()
}

pub fn floor(x: f64) -> f64 {
    x.floor()
}

pub fn ceil(x: f64) -> f64 {
    x.ceil()
}

pub fn round(x: f64) -> f64 {
    x.round()
}

pub fn trunc(x: f64) -> f64 {
    x.trunc()
}

pub fn rint(x: f64) -> f64 {
    x.round_ties_even()
}

pub fn roundeven(x: f64) -> f64 {
    x.round_ties_even()
}

pub fn sqrt(x: f64) -> f64 {
    x.sqrt()
}

pub fn cbrt(x: f64) -> f64 {
    x.cbrt()
}

pub fn exp(x: f64) -> f64 {
    x.exp()
}

pub fn exp2(x: f64) -> f64 {
    x.exp2()
}

pub fn expm1(x: f64) -> f64 {
    x.exp_m1()
}

pub fn log(x: f64) -> f64 {
    x.ln()
}

pub fn log2(x: f64) -> f64 {
    x.log2()
}

pub fn log10(x: f64) -> f64 {
    x.log10()
}

pub fn log1p(x: f64) -> f64 {
    x.ln_1p()
}

pub fn sin(x: f64) -> f64 {
    x.sin()
}

pub fn cos(x: f64) -> f64 {
    x.cos()
}

pub fn tan(x: f64) -> f64 {
    x.tan()
}

pub fn asin(x: f64) -> f64 {
    x.asin()
}

pub fn acos(x: f64) -> f64 {
    x.acos()
}

pub fn atan(x: f64) -> f64 {
    x.atan()
}

pub fn sinh(x: f64) -> f64 {
    x.sinh()
}

pub fn cosh(x: f64) -> f64 {
    x.cosh()
}

pub fn tanh(x: f64) -> f64 {
    x.tanh()
}

pub fn asinh(x: f64) -> f64 {
    x.asinh()
}

pub fn acosh(x: f64) -> f64 {
    x.acosh()
}

pub fn atanh(x: f64) -> f64 {
    x.atanh()
}

pub fn pow(x: f64, y: f64) -> f64 {
    x.powf(y)
}

pub fn atan2(x: f64, y: f64) -> f64 {
    x.atan2(y)
}

pub fn hypot(x: f64, y: f64) -> f64 {
    x.hypot(y)
}

pub fn copysign(x: f64, y: f64) -> f64 {
    x.copysign(y)
}

pub fn fmin(x: f64, y: f64) -> f64 {
    x.min(y)
}

pub fn fmax(x: f64, y: f64) -> f64 {
    x.max(y)
}

pub fn fmod(x: f64, y: f64) -> f64 {
    x % y
}

pub fn fma(x: f64, y: f64, z: f64) -> f64 {
    x.mul_add(y, z)
}

pub fn sincos(x: f64) -> (f64, f64) {
    x.sin_cos()
}

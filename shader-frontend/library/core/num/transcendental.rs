//! Exponentials, logarithms and trigonometry, which Vulkan has for `f32` but not for `f64`.

const LN_2: f32 = crate::core::f32::consts::LN_2;
const LOG10_2: f32 = crate::core::f32::consts::LOG10_2;

/// `fast_math` wants no guard around an instruction, and under `strict_floats` each has its own.
fn needs_guards() -> bool {
    !is_fast_math() & !is_strict()
}

impl f32 {
    #[op(Sin)]
    pub fn sin(self) -> f32;
    #[op(Cos)]
    pub fn cos(self) -> f32;
    #[op(Tan)]
    pub fn tan(self) -> f32;
    #[op(Asin)]
    pub fn asin(self) -> f32;
    #[op(Acos)]
    pub fn acos(self) -> f32;
    #[op(Atan)]
    pub fn atan(self) -> f32;
    #[op(Sinh)]
    pub fn sinh(self) -> f32;
    #[op(Cosh)]
    pub fn cosh(self) -> f32;
    #[op(Atanh)]
    pub fn atanh(self) -> f32;
    #[op(Exp)]
    pub fn exp(self) -> f32;
    #[op(Exp2)]
    pub fn exp2(self) -> f32;
    #[op(Ln)]
    pub fn ln(self) -> f32;
    #[op(Log2)]
    pub fn log2(self) -> f32;

    pub fn sin_cos(self) -> (f32, f32) {
        (self.sin(), self.cos())
    }
    pub fn log(self, base: f32) -> f32 {
        self.log2() / base.log2()
    }
    pub fn log10(self) -> f32 {
        self.log2() * LOG10_2
    }
    /// The instruction is undefined for a negative base and for `0^0`. A constant exponent folds the selects away.
    pub fn powf(self, n: f32) -> f32 {
        if is_constant(n) & (n == op_trunc(n)) & (n >= 0.0) & (n <= 8.0) {
            return power(self, n as u32);
        }
        if !needs_guards() {
            return op_pow(self, n);
        }
        let magnitude = op_pow(op_select(n == op_trunc(n), op_abs(self), self), n);
        let is_odd = n * 0.5 - op_floor(n * 0.5) == 0.5;
        op_select(n == 0.0, 1.0, op_select(is_odd & (self < 0.0), -magnitude, magnitude))
    }
    /// The instruction is undefined at the origin, and may ignore the sign of a zero.
    pub fn atan2(self, x: f32) -> f32 {
        if !needs_guards() {
            return op_atan2(self, x);
        }
        let at_origin = (self == 0.0) & (x == 0.0);
        op_atan2(op_abs(self), op_select(at_origin, 1f32.copysign(x), x)).copysign(self)
    }
    /// The instruction may divide one infinity by another.
    pub fn tanh(self) -> f32 {
        op_tanh(if needs_guards() { op_clamp(self, -10.0, 10.0) } else { self })
    }
    /// The instruction may square its argument, and cancels for a negative one.
    pub fn asinh(self) -> f32 {
        if !needs_guards() {
            return op_asinh(self);
        }
        let size = op_abs(self);
        op_select(size > 1e9, size.ln() + LN_2, op_asinh(size)).copysign(self)
    }
    pub fn acosh(self) -> f32 {
        if !needs_guards() {
            return op_acosh(self);
        }
        op_select(self > 1e9, self.ln() + LN_2, op_acosh(self))
    }
    pub fn cbrt(self) -> f32 {
        let guess = op_pow(op_abs(self), 1.0 / 3.0).copysign(self);
        if is_fast_math() {
            return guess;
        }
        let is_own_root = (self == 0.0) | is_strict() & self.is_infinite();
        op_select(is_own_root, self, guess + (self / (guess * guess) - guess) * (1.0 / 3.0))
    }
    /// Near zero, where the subtraction would cancel, this is the Taylor series.
    pub fn exp_m1(self) -> f32 {
        if is_fast_math() {
            return self.exp() - 1.0;
        }
        let tail = 1.0 / 24.0 + self * (1.0 / 120.0 + self * (1.0 / 720.0 + self * (1.0 / 5040.0)));
        op_select(
            op_abs(self) < 0.35,
            self * (1.0 + self * (0.5 + self * (1.0 / 6.0 + self * tail))),
            self.exp() - 1.0,
        )
    }
    /// Near zero, where the addition would lose digits, this is the series of `2 atanh(x / (2 + x))`.
    pub fn ln_1p(self) -> f32 {
        if is_fast_math() {
            return (1.0 + self).ln();
        }
        let ratio = self / (2.0 + self);
        let square = ratio * ratio;
        let tail = 1.0 / 5.0 + square * (1.0 / 7.0 + square * (1.0 / 9.0));
        op_select(
            op_abs(ratio) < 0.2,
            2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * tail)),
            (1.0 + self).ln(),
        )
    }
}

impl f64 {
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn sin(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn cos(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn tan(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn asin(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn acos(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn atan(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn sinh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn cosh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn tanh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn asinh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn acosh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn atanh(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn exp(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn exp2(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn exp_m1(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn ln(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn ln_1p(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn log2(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn log10(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn cbrt(self) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn sin_cos(self) -> (f64, f64);
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn log(self, base: f64) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn powf(self, n: f64) -> f64;
    #[unsupported = "Vulkan has this function for `f32` only; convert with `as f32` first"]
    pub fn atan2(self, x: f64) -> f64;
}

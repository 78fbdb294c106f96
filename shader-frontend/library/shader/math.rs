//! The methods of `f32` and `f64`, under the trait through which crates without `std` reach them.

/// `shader::Float`. Each body finds the inherent method of the same name.
pub trait FloatMath:
    Copy
    + PartialOrd
    + Add<Self, Output = Self>
    + Sub<Self, Output = Self>
    + Mul<Self, Output = Self>
    + Div<Self, Output = Self>
    + Rem<Self, Output = Self>
    + Neg<Output = Self>
{
    fn abs(self) -> Self {
        self.abs()
    }
    fn signum(self) -> Self {
        self.signum()
    }
    fn copysign(self, sign: Self) -> Self {
        self.copysign(sign)
    }
    fn min(self, other: Self) -> Self {
        self.min(other)
    }
    fn max(self, other: Self) -> Self {
        self.max(other)
    }
    fn recip(self) -> Self {
        self.recip()
    }
    fn floor(self) -> Self {
        self.floor()
    }
    fn ceil(self) -> Self {
        self.ceil()
    }
    fn round(self) -> Self {
        self.round()
    }
    fn round_ties_even(self) -> Self {
        self.round_ties_even()
    }
    fn trunc(self) -> Self {
        self.trunc()
    }
    fn fract(self) -> Self {
        self.fract()
    }
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self.mul_add(factor, term)
    }
    fn div_euclid(self, divisor: Self) -> Self {
        self.div_euclid(divisor)
    }
    fn rem_euclid(self, divisor: Self) -> Self {
        self.rem_euclid(divisor)
    }
    fn powi(self, exponent: i32) -> Self {
        self.powi(exponent)
    }
    fn powf(self, exponent: Self) -> Self {
        self.powf(exponent)
    }
    fn sqrt(self) -> Self {
        self.sqrt()
    }
    fn cbrt(self) -> Self {
        self.cbrt()
    }
    fn hypot(self, other: Self) -> Self {
        self.hypot(other)
    }
    fn exp(self) -> Self {
        self.exp()
    }
    fn exp2(self) -> Self {
        self.exp2()
    }
    fn exp_m1(self) -> Self {
        self.exp_m1()
    }
    fn ln(self) -> Self {
        self.ln()
    }
    fn ln_1p(self) -> Self {
        self.ln_1p()
    }
    fn log(self, base: Self) -> Self {
        self.log(base)
    }
    fn log2(self) -> Self {
        self.log2()
    }
    fn log10(self) -> Self {
        self.log10()
    }
    fn sin(self) -> Self {
        self.sin()
    }
    fn cos(self) -> Self {
        self.cos()
    }
    fn tan(self) -> Self {
        self.tan()
    }
    fn sin_cos(self) -> (Self, Self) {
        self.sin_cos()
    }
    fn asin(self) -> Self {
        self.asin()
    }
    fn acos(self) -> Self {
        self.acos()
    }
    fn atan(self) -> Self {
        self.atan()
    }
    fn atan2(self, x: Self) -> Self {
        self.atan2(x)
    }
    fn sinh(self) -> Self {
        self.sinh()
    }
    fn cosh(self) -> Self {
        self.cosh()
    }
    fn tanh(self) -> Self {
        self.tanh()
    }
    fn asinh(self) -> Self {
        self.asinh()
    }
    fn acosh(self) -> Self {
        self.acosh()
    }
    fn atanh(self) -> Self {
        self.atanh()
    }
}

impl FloatMath for f32 {}
impl FloatMath for f64 {}

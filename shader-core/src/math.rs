//! The methods of `f32` and `f64` that `core` lacks.

use core::ops::{Add, Div, Mul, Neg, Rem, Sub};

use libm::Libm;

use crate::sealed::Sealed;

macro_rules! float_trait {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) -> $result:ty = $body:expr;)*) => {
        /// Gives `f32` and `f64` their mathematical methods in a crate that does not link `std`.
        ///
        /// The prelude brings it into scope. Where `std` is linked, its own methods are found first.
        pub trait Float:
            Sealed
            + Copy
            + PartialOrd
            + Add<Output = Self>
            + Sub<Output = Self>
            + Mul<Output = Self>
            + Div<Output = Self>
            + Rem<Output = Self>
            + Neg<Output = Self>
        {
            $(
                #[doc = concat!("The same as `f32::", stringify!($name), "`.")]
                fn $name($this $(, $argument: $type)*) -> $result;
            )*
        }

        impl Float for f32 {
            $(fn $name($this $(, $argument: $type)*) -> $result { $body })*
        }

        impl Float for f64 {
            $(fn $name($this $(, $argument: $type)*) -> $result { $body })*
        }
    };
}

float_trait! {
    fn abs(self) -> Self = Libm::<Self>::fabs(self);
    fn signum(self) -> Self = Self::signum(self);
    fn copysign(self, sign: Self) -> Self = Self::copysign(self, sign);
    fn min(self, other: Self) -> Self = Self::min(self, other);
    fn max(self, other: Self) -> Self = Self::max(self, other);
    fn recip(self) -> Self = 1.0 / self;
    fn floor(self) -> Self = Libm::<Self>::floor(self);
    fn ceil(self) -> Self = Libm::<Self>::ceil(self);
    fn round(self) -> Self = Libm::<Self>::round(self);
    fn round_ties_even(self) -> Self = Libm::<Self>::rint(self);
    fn trunc(self) -> Self = Libm::<Self>::trunc(self);
    fn fract(self) -> Self = self - Libm::<Self>::trunc(self);
    fn mul_add(self, factor: Self, term: Self) -> Self = Libm::<Self>::fma(self, factor, term);
    fn div_euclid(self, divisor: Self) -> Self = {
        let quotient = Libm::<Self>::trunc(self / divisor);
        if self % divisor < 0.0 { quotient - Self::signum(divisor) } else { quotient }
    };
    fn rem_euclid(self, divisor: Self) -> Self = {
        let remainder = self % divisor;
        if remainder < 0.0 { remainder + Self::abs(divisor) } else { remainder }
    };
    fn powi(self, exponent: i32) -> Self = libm::pow(self as f64, exponent as f64) as Self;
    fn powf(self, exponent: Self) -> Self = Libm::<Self>::pow(self, exponent);
    fn sqrt(self) -> Self = Libm::<Self>::sqrt(self);
    fn cbrt(self) -> Self = Libm::<Self>::cbrt(self);
    fn hypot(self, other: Self) -> Self = Libm::<Self>::hypot(self, other);
    fn exp(self) -> Self = Libm::<Self>::exp(self);
    fn exp2(self) -> Self = Libm::<Self>::exp2(self);
    fn exp_m1(self) -> Self = Libm::<Self>::expm1(self);
    fn ln(self) -> Self = Libm::<Self>::log(self);
    fn ln_1p(self) -> Self = Libm::<Self>::log1p(self);
    fn log(self, base: Self) -> Self = Libm::<Self>::log(self) / Libm::<Self>::log(base);
    fn log2(self) -> Self = Libm::<Self>::log2(self);
    fn log10(self) -> Self = Libm::<Self>::log10(self);
    fn sin(self) -> Self = Libm::<Self>::sin(self);
    fn cos(self) -> Self = Libm::<Self>::cos(self);
    fn tan(self) -> Self = Libm::<Self>::tan(self);
    fn sin_cos(self) -> (Self, Self) = Libm::<Self>::sincos(self);
    fn asin(self) -> Self = Libm::<Self>::asin(self);
    fn acos(self) -> Self = Libm::<Self>::acos(self);
    fn atan(self) -> Self = Libm::<Self>::atan(self);
    fn atan2(self, x: Self) -> Self = Libm::<Self>::atan2(self, x);
    fn sinh(self) -> Self = Libm::<Self>::sinh(self);
    fn cosh(self) -> Self = Libm::<Self>::cosh(self);
    fn tanh(self) -> Self = Libm::<Self>::tanh(self);
    fn asinh(self) -> Self = Libm::<Self>::asinh(self);
    fn acosh(self) -> Self = Libm::<Self>::acosh(self);
    fn atanh(self) -> Self = Libm::<Self>::atanh(self);
}

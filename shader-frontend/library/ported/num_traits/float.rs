//! The traits of floats.

/// The methods that `FloatMath` has are in scope wherever this trait is.
#[unsupported_members(integer_decode)]
pub trait Float: FloatMath + Num + NumCast {
    fn nan() -> Self {
        Self::NAN
    }
    fn infinity() -> Self {
        Self::INFINITY
    }
    fn neg_infinity() -> Self {
        Self::NEG_INFINITY
    }
    fn neg_zero() -> Self {
        -0.0
    }
    fn min_value() -> Self {
        Self::MIN
    }
    fn max_value() -> Self {
        Self::MAX
    }
    fn min_positive_value() -> Self {
        Self::MIN_POSITIVE
    }
    fn epsilon() -> Self {
        Self::EPSILON
    }
    fn is_nan(self) -> bool {
        self.is_nan()
    }
    fn is_infinite(self) -> bool {
        self.is_infinite()
    }
    fn is_finite(self) -> bool {
        self.is_finite()
    }
    fn is_normal(self) -> bool {
        self.is_normal()
    }
    fn is_subnormal(self) -> bool {
        self.is_subnormal()
    }
    fn is_sign_positive(self) -> bool {
        self.is_sign_positive()
    }
    fn is_sign_negative(self) -> bool {
        self.is_sign_negative()
    }
    fn classify(self) -> FpCategory {
        self.classify()
    }
    fn to_degrees(self) -> Self {
        self.to_degrees()
    }
    fn to_radians(self) -> Self {
        self.to_radians()
    }
    fn clamp(self, low: Self, high: Self) -> Self {
        self.clamp(low, high)
    }
    fn abs_sub(self, other: Self) -> Self {
        self.abs_sub(other)
    }
}

impl<T: intrinsics::Float> Float for T {}

// Each has a part of the methods of `Float`, and rustc has checked that no other is called.
pub use self::{Float as FloatCore, Float as Real};

pub trait FloatConst {
    fn E() -> Self {
        crate::core::f64::consts::E as Self
    }
    fn FRAC_1_PI() -> Self {
        crate::core::f64::consts::FRAC_1_PI as Self
    }
    fn FRAC_1_SQRT_2() -> Self {
        crate::core::f64::consts::FRAC_1_SQRT_2 as Self
    }
    fn FRAC_2_PI() -> Self {
        crate::core::f64::consts::FRAC_2_PI as Self
    }
    fn FRAC_2_SQRT_PI() -> Self {
        crate::core::f64::consts::FRAC_2_SQRT_PI as Self
    }
    fn FRAC_PI_2() -> Self {
        crate::core::f64::consts::FRAC_PI_2 as Self
    }
    fn FRAC_PI_3() -> Self {
        crate::core::f64::consts::FRAC_PI_3 as Self
    }
    fn FRAC_PI_4() -> Self {
        crate::core::f64::consts::FRAC_PI_4 as Self
    }
    fn FRAC_PI_6() -> Self {
        crate::core::f64::consts::FRAC_PI_6 as Self
    }
    fn FRAC_PI_8() -> Self {
        crate::core::f64::consts::FRAC_PI_8 as Self
    }
    fn LN_10() -> Self {
        crate::core::f64::consts::LN_10 as Self
    }
    fn LN_2() -> Self {
        crate::core::f64::consts::LN_2 as Self
    }
    fn LOG10_E() -> Self {
        crate::core::f64::consts::LOG10_E as Self
    }
    fn LOG2_E() -> Self {
        crate::core::f64::consts::LOG2_E as Self
    }
    fn PI() -> Self {
        crate::core::f64::consts::PI as Self
    }
    fn SQRT_2() -> Self {
        crate::core::f64::consts::SQRT_2 as Self
    }
    fn TAU() -> Self {
        crate::core::f64::consts::TAU as Self
    }
    fn LOG10_2() -> Self {
        crate::core::f64::consts::LOG10_2 as Self
    }
    fn LOG2_10() -> Self {
        crate::core::f64::consts::LOG2_10 as Self
    }
}

impl<T: intrinsics::Float> FloatConst for T {}

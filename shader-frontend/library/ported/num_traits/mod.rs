//! `num_traits`, for the numbers that a GPU has.

pub mod cast;
pub mod float;
pub mod int;

pub use self::cast::{AsPrimitive, FromPrimitive, NumCast, ToPrimitive, cast};
pub use self::float::{Float, FloatConst};
pub use self::int::*;
pub use self::pow::pow;

pub mod real {
    pub use super::float::Real;
}

pub mod identities {
    pub use super::{One, Zero, one, zero};
}

pub mod sign {
    pub use super::{Signed, Unsigned, abs, signum};
}

pub mod bounds {
    pub use super::Bounded;
}

pub mod pow {
    pub use super::Pow;

    pub fn pow<T: One>(base: T, exponent: usize) -> T {
        let (mut result, mut square, mut rest) = (one::<T>(), base, exponent);
        while rest > 0 {
            if rest & 1 == 1 {
                result = result * square.clone();
            }
            (square, rest) = (square.clone() * square, rest >> 1);
        }
        result
    }
}

pub trait Zero: Add<Self, Output = Self> {
    fn zero() -> Self;
    fn is_zero(&self) -> bool;
    fn set_zero(&mut self) {
        *self = Zero::zero();
    }
}

impl<T: Number> Zero for T {
    fn zero() -> Self {
        0 as T
    }
    fn is_zero(&self) -> bool {
        *self == 0 as T
    }
}

pub trait One: Mul<Self, Output = Self> {
    fn one() -> Self;
    fn is_one(&self) -> bool {
        *self == one::<Self>()
    }
    fn set_one(&mut self) {
        *self = One::one();
    }
}

impl<T: Number> One for T {
    fn one() -> Self {
        1 as T
    }
}

pub fn zero<T: Zero>() -> T {
    Zero::zero()
}

pub fn one<T: One>() -> T {
    One::one()
}

pub trait NumOps:
    Add<Self, Output = Self>
    + Sub<Self, Output = Self>
    + Mul<Self, Output = Self>
    + Div<Self, Output = Self>
    + Rem<Self, Output = Self>
{
}
impl<T> NumOps for T {}

pub trait NumAssignOps:
    AddAssign<Self> + SubAssign<Self> + MulAssign<Self> + DivAssign<Self> + RemAssign<Self>
{
}
impl<T> NumAssignOps for T {}

pub trait Num: PartialEq + Zero + One + NumOps {}
impl<T: Number> Num for T {}

pub trait NumAssign: Num + NumAssignOps {}
impl<T: Num> NumAssign for T {}

pub trait Unsigned: Num {}
impl<T: UnsignedInteger> Unsigned for T {}

pub trait Signed: Num + Neg<Output = Self> {
    fn abs(&self) -> Self {
        Self::abs(*self)
    }
    fn abs_sub(&self, other: &Self) -> Self {
        if *self <= *other { 0 as Self } else { *self - *other }
    }
    fn signum(&self) -> Self {
        Self::signum(*self)
    }
    /// A float's zero counts by its sign.
    fn is_positive(&self) -> bool {
        Self::signum(*self) > 0 as Self
    }
    fn is_negative(&self) -> bool {
        Self::signum(*self) < 0 as Self
    }
}
impl<T: intrinsics::Signed> Signed for T {}

pub fn abs<T: Signed>(value: T) -> T {
    Signed::abs(&value)
}

pub fn signum<T: Signed>(value: T) -> T {
    Signed::signum(&value)
}

pub trait Bounded {
    fn min_value() -> Self {
        Self::MIN
    }
    fn max_value() -> Self {
        Self::MAX
    }
}
impl<T: Number> Bounded for T {}

pub trait Pow<Exponent> {
    type Output;
    fn pow(self, exponent: Exponent) -> Self::Output;
}

impl<T: intrinsics::Float> Pow<T> for T {
    type Output = T;
    fn pow(self, exponent: T) -> T {
        self.powf(exponent)
    }
}

impl<T: intrinsics::Float, Exponent: Integer> Pow<Exponent> for T {
    type Output = T;
    fn pow(self, exponent: Exponent) -> T {
        self.powi(exponent as i32)
    }
}

impl<T: Integer, Exponent: UnsignedInteger> Pow<Exponent> for T {
    type Output = T;
    fn pow(self, exponent: Exponent) -> T {
        self.pow(exponent as u32)
    }
}

pub trait MulAdd<A = Self, B = Self> {
    type Output;
    fn mul_add(self, factor: A, term: B) -> Self::Output;
}

impl<T: intrinsics::Float> MulAdd<T, T> for T {
    type Output = T;
    fn mul_add(self, factor: T, term: T) -> T {
        self.mul_add(factor, term)
    }
}

impl<T: Integer> MulAdd<T, T> for T {
    type Output = T;
    fn mul_add(self, factor: T, term: T) -> T {
        self * factor + term
    }
}

pub trait Inv {
    type Output;
    fn inv(self) -> Self::Output;
}

impl<T: intrinsics::Float> Inv for T {
    type Output = T;
    fn inv(self) -> T {
        self.recip()
    }
}

pub trait Euclid: Div<Self, Output = Self> + Rem<Self, Output = Self> {
    fn div_euclid(&self, divisor: &Self) -> Self {
        Self::div_euclid(*self, *divisor)
    }
    fn rem_euclid(&self, divisor: &Self) -> Self {
        Self::rem_euclid(*self, *divisor)
    }
}
impl<T: Number> Euclid for T {}

pub fn clamp<T>(value: T, low: T, high: T) -> T {
    if value < low { low } else { clamp_max(value, high) }
}

pub fn clamp_min<T>(value: T, low: T) -> T {
    if value < low { low } else { value }
}

pub fn clamp_max<T>(value: T, high: T) -> T {
    if value > high { high } else { value }
}

//! The traits of integers.

pub trait PrimInt:
    Copy
    + Num
    + NumCast
    + Bounded
    + Ord
    + Not<Output = Self>
    + BitAnd<Self, Output = Self>
    + BitOr<Self, Output = Self>
    + BitXor<Self, Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + CheckedAdd
    + CheckedSub
    + CheckedMul
    + CheckedDiv
    + Saturating
{
    fn count_ones(self) -> u32 {
        self.count_ones()
    }
    fn count_zeros(self) -> u32 {
        self.count_zeros()
    }
    fn leading_ones(self) -> u32 {
        self.leading_ones()
    }
    fn leading_zeros(self) -> u32 {
        self.leading_zeros()
    }
    fn trailing_ones(self) -> u32 {
        self.trailing_ones()
    }
    fn trailing_zeros(self) -> u32 {
        self.trailing_zeros()
    }
    fn rotate_left(self, count: u32) -> Self {
        self.rotate_left(count)
    }
    fn rotate_right(self, count: u32) -> Self {
        self.rotate_right(count)
    }
    fn pow(self, count: u32) -> Self {
        self.pow(count)
    }
    fn swap_bytes(self) -> Self {
        self.swap_bytes()
    }
    fn reverse_bits(self) -> Self {
        self.reverse_bits()
    }
    fn to_le(self) -> Self {
        self.to_le()
    }
    fn to_be(self) -> Self {
        self.to_be()
    }
}

impl<T: Integer> PrimInt for T {}

pub trait Saturating {
    fn saturating_add(self, other: Self) -> Self {
        self.saturating_add(other)
    }
    fn saturating_sub(self, other: Self) -> Self {
        self.saturating_sub(other)
    }
}

impl<T: Integer> Saturating for T {}

pub trait CheckedAdd: Add<Self, Output = Self> {
    fn checked_add(&self, other: &Self) -> Option<Self> {
        Self::checked_add(*self, *other)
    }
}
impl<T: Integer> CheckedAdd for T {}

pub trait CheckedSub: Sub<Self, Output = Self> {
    fn checked_sub(&self, other: &Self) -> Option<Self> {
        Self::checked_sub(*self, *other)
    }
}
impl<T: Integer> CheckedSub for T {}

pub trait CheckedMul: Mul<Self, Output = Self> {
    fn checked_mul(&self, other: &Self) -> Option<Self> {
        Self::checked_mul(*self, *other)
    }
}
impl<T: Integer> CheckedMul for T {}

pub trait CheckedDiv: Div<Self, Output = Self> {
    fn checked_div(&self, other: &Self) -> Option<Self> {
        Self::checked_div(*self, *other)
    }
}
impl<T: Integer> CheckedDiv for T {}

pub trait CheckedRem: Rem<Self, Output = Self> {
    fn checked_rem(&self, other: &Self) -> Option<Self> {
        Self::checked_rem(*self, *other)
    }
}
impl<T: Integer> CheckedRem for T {}

pub trait WrappingAdd: Add<Self, Output = Self> {
    fn wrapping_add(&self, other: &Self) -> Self {
        Self::wrapping_add(*self, *other)
    }
}
impl<T: Integer> WrappingAdd for T {}

pub trait WrappingSub: Sub<Self, Output = Self> {
    fn wrapping_sub(&self, other: &Self) -> Self {
        Self::wrapping_sub(*self, *other)
    }
}
impl<T: Integer> WrappingSub for T {}

pub trait WrappingMul: Mul<Self, Output = Self> {
    fn wrapping_mul(&self, other: &Self) -> Self {
        Self::wrapping_mul(*self, *other)
    }
}
impl<T: Integer> WrappingMul for T {}

pub trait SaturatingAdd: Add<Self, Output = Self> {
    fn saturating_add(&self, other: &Self) -> Self {
        Self::saturating_add(*self, *other)
    }
}
impl<T: Integer> SaturatingAdd for T {}

pub trait SaturatingSub: Sub<Self, Output = Self> {
    fn saturating_sub(&self, other: &Self) -> Self {
        Self::saturating_sub(*self, *other)
    }
}
impl<T: Integer> SaturatingSub for T {}

pub trait SaturatingMul: Mul<Self, Output = Self> {
    fn saturating_mul(&self, other: &Self) -> Self {
        Self::saturating_mul(*self, *other)
    }
}
impl<T: Integer> SaturatingMul for T {}

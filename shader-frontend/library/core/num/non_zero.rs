//! `NonZero`, as a checked divisor or count.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct NonZero<T>(T);

pub type NonZeroU8 = NonZero<u8>;
pub type NonZeroU16 = NonZero<u16>;
pub type NonZeroU32 = NonZero<u32>;
pub type NonZeroU64 = NonZero<u64>;
pub type NonZeroUsize = NonZero<usize>;
pub type NonZeroI8 = NonZero<i8>;
pub type NonZeroI16 = NonZero<i16>;
pub type NonZeroI32 = NonZero<i32>;
pub type NonZeroI64 = NonZero<i64>;
pub type NonZeroIsize = NonZero<isize>;

#[unsupported_members(abs, cast_signed, cast_unsigned, checked_abs, checked_add, checked_mul)]
#[unsupported_members(checked_neg, checked_next_power_of_two, checked_pow, count_ones, div_ceil)]
#[unsupported_members(ilog10, ilog2, is_negative, is_positive, is_power_of_two, isqrt)]
#[unsupported_members(leading_zeros, midpoint, overflowing_abs, overflowing_neg, saturating_abs)]
#[unsupported_members(saturating_add, saturating_mul, saturating_neg, saturating_pow)]
#[unsupported_members(trailing_zeros, unsigned_abs, wrapping_abs, wrapping_neg)]
impl<T> NonZero<T> {
    pub const BITS: u32 = T::BITS;
    pub const MIN: Self = Self(if T::MIN == 0 { 1 } else { T::MIN });
    pub const MAX: Self = Self(T::MAX);

    pub fn new(value: T) -> Option<Self> {
        if value == 0 { None } else { Some(Self(value)) }
    }
    pub unsafe fn new_unchecked(value: T) -> Self {
        Self(value)
    }
    pub fn get(self) -> T {
        self.0
    }
}

impl<T: Integer> From<NonZero<T>> for T {
    fn from(value: NonZero<T>) -> T {
        value.0
    }
}

impl<T: UnsignedInteger> Div<NonZero<T>> for T {
    type Output = T;
    fn div(self, rhs: NonZero<T>) -> T {
        self / rhs.0
    }
}

impl<T: UnsignedInteger> Rem<NonZero<T>> for T {
    type Output = T;
    fn rem(self, rhs: NonZero<T>) -> T {
        self % rhs.0
    }
}

//! Conversions between numbers.

pub trait AsPrimitive<T>: Copy {
    fn as_(self) -> T {
        self as T
    }
}

impl<S: intrinsics::Scalar, T: Number> AsPrimitive<T> for S {}

/// The value of a number in the type `T`, if it is within that type's range.
pub trait Fit<T> {
    fn fit(self) -> Option<T>;
}

impl<S: Number, T: intrinsics::Float> Fit<T> for S {
    fn fit(self) -> Option<T> {
        Some(self as T)
    }
}

impl<S: Integer, T: Integer> Fit<T> for S {
    fn fit(self) -> Option<T> {
        let converted = self as T;
        (converted as S == self && (converted < 0) == (self < 0)).then_some(converted)
    }
}

impl<S: intrinsics::Float, T: Integer> Fit<T> for S {
    fn fit(self) -> Option<T> {
        // Both bounds are zero or powers of two, so they are exact.
        let (whole, end) = (self.trunc(), (T::MAX / 2 + 1) as S * 2.0);
        (whole >= T::MIN as S && whole < end).then_some(self as T)
    }
}

pub trait ToPrimitive {
    fn to_i8(&self) -> Option<i8> {
        <Self as Fit<i8>>::fit(*self)
    }
    fn to_u8(&self) -> Option<u8> {
        <Self as Fit<u8>>::fit(*self)
    }
    fn to_i16(&self) -> Option<i16> {
        <Self as Fit<i16>>::fit(*self)
    }
    fn to_u16(&self) -> Option<u16> {
        <Self as Fit<u16>>::fit(*self)
    }
    fn to_i32(&self) -> Option<i32> {
        <Self as Fit<i32>>::fit(*self)
    }
    fn to_u32(&self) -> Option<u32> {
        <Self as Fit<u32>>::fit(*self)
    }
    fn to_i64(&self) -> Option<i64> {
        <Self as Fit<i64>>::fit(*self)
    }
    fn to_u64(&self) -> Option<u64> {
        <Self as Fit<u64>>::fit(*self)
    }
    fn to_isize(&self) -> Option<isize> {
        <Self as Fit<isize>>::fit(*self)
    }
    fn to_usize(&self) -> Option<usize> {
        <Self as Fit<usize>>::fit(*self)
    }
    fn to_f32(&self) -> Option<f32> {
        <Self as Fit<f32>>::fit(*self)
    }
    fn to_f64(&self) -> Option<f64> {
        <Self as Fit<f64>>::fit(*self)
    }
}

impl<T: Number> ToPrimitive for T {}

pub trait FromPrimitive {
    fn from_i8(number: i8) -> Option<Self> {
        cast(number)
    }
    fn from_u8(number: u8) -> Option<Self> {
        cast(number)
    }
    fn from_i16(number: i16) -> Option<Self> {
        cast(number)
    }
    fn from_u16(number: u16) -> Option<Self> {
        cast(number)
    }
    fn from_i32(number: i32) -> Option<Self> {
        cast(number)
    }
    fn from_u32(number: u32) -> Option<Self> {
        cast(number)
    }
    fn from_i64(number: i64) -> Option<Self> {
        cast(number)
    }
    fn from_u64(number: u64) -> Option<Self> {
        cast(number)
    }
    fn from_isize(number: isize) -> Option<Self> {
        cast(number)
    }
    fn from_usize(number: usize) -> Option<Self> {
        cast(number)
    }
    fn from_f32(number: f32) -> Option<Self> {
        cast(number)
    }
    fn from_f64(number: f64) -> Option<Self> {
        cast(number)
    }
}

impl<T: Number> FromPrimitive for T {}

pub trait NumCast: ToPrimitive {
    fn from<T>(number: T) -> Option<Self> {
        <T as Fit<Self>>::fit(number)
    }
}

impl<T: Number> NumCast for T {}

pub fn cast<T, U: NumCast>(number: T) -> Option<U> {
    NumCast::from(number)
}

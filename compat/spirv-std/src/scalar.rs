//! The classes of scalars, for generic shader code.

use shader::arch;

use crate::ScalarOrVector;

/// A number or a `bool`.
pub trait Scalar: ScalarOrVector<Scalar = Self> {}

/// An integer or a float.
pub trait Number: Scalar {}

/// An integer of 8 to 64 bits.
pub trait Integer: Number + num_traits::PrimInt + arch::Integer {
    /// How many bits it has.
    const WIDTH: usize = 8 * size_of::<Self>();
    /// Whether it can be negative.
    const SIGNED: bool;
}

/// An [`Integer`] that can be negative.
pub trait SignedInteger: Integer + num_traits::Signed + arch::SignedInteger {}

/// An [`Integer`] that cannot be negative.
pub trait UnsignedInteger: Integer + num_traits::Unsigned + arch::UnsignedInteger {}

/// `f32` or `f64`.
pub trait Float: Number + num_traits::Float + arch::FloatingPoint {
    /// How many bits it has.
    const WIDTH: usize = 8 * size_of::<Self>();
}

/// Compiles only for an integer.
pub fn assert_is_integer<T: Integer>() {}

macro_rules! numbers {
    ($($class:ident $(, signed $is_signed:literal)?: $types:tt;)*) => {
        $(numbers!(@each $class [$($is_signed)?] $types);)*
    };
    (@each $class:ident $signedness:tt [$($number:ty),*]) => {$(
        impl Scalar for $number {}
        impl Number for $number {}
        impl $class for $number {}
        numbers!(@integer $number, $signedness);
    )*};
    (@integer $number:ty, [$($is_signed:literal)?]) => {$(
        impl Integer for $number {
            const SIGNED: bool = $is_signed;
        }
    )?};
}

numbers! {
    SignedInteger, signed true: [i8, i16, i32, i64];
    UnsignedInteger, signed false: [u8, u16, u32, u64];
    Float: [f32, f64];
}

impl Scalar for bool {}

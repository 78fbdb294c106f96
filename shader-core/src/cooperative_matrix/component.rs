//! The numbers that a cooperative matrix holds, and the slices that it is kept in.

use bytemuck::Pod;
use glam::{UVec2, UVec4};

use crate::sealed::Sealed;

/// An integer or a float of a fixed width. A device has cooperative matrices of only some of these.
#[diagnostic::on_unimplemented(
    message = "a cooperative matrix cannot hold `{Self}`",
    note = "it holds integers or floats of a fixed width, such as `f16`, `f32`, `i8` or `i32`"
)]
pub trait MatrixComponent: Pod + Sealed {
    #[doc(hidden)]
    const NOTHING: Self;

    #[doc(hidden)]
    fn widen(self) -> Wide;

    #[doc(hidden)]
    fn narrow(wide: Wide) -> Self;
}

/// An element of a slice in which a matrix of `T` can be: `T` itself, or words that hold the bytes of several.
#[diagnostic::on_unimplemented(
    message = "a cooperative matrix of `{T}` cannot be in a slice of `{Self}`",
    note = "use a slice of `{T}`, or of `u32`, `UVec2` or `UVec4` that holds its bytes; `convert` changes the type"
)]
pub trait MatrixStorage<T>: Pod + Sealed {}

#[diagnostic::do_not_recommend]
impl<T: MatrixComponent> MatrixStorage<T> for T {}
#[diagnostic::do_not_recommend]
impl<T: MatrixComponent> MatrixStorage<T> for UVec2 {}
#[diagnostic::do_not_recommend]
impl<T: MatrixComponent> MatrixStorage<T> for UVec4 {}

macro_rules! packed_in_words {
    ($($narrow:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl MatrixStorage<$narrow> for u32 {}
    )*};
}

packed_in_words!(i8, u8, i16, u16);
#[cfg(feature = "f16")]
packed_in_words!(half::f16);

/// Any component, without loss. The CPU computes with these, so that one function serves every mix of types.
#[derive(Clone, Copy)]
pub enum Wide {
    Integer(i128),
    Float(f64),
}

impl Wide {
    fn float(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Float(float) => float,
        }
    }

    fn combine(
        self,
        other: Self,
        integers: fn(i128, i128) -> i128,
        floats: fn(f64, f64) -> f64,
    ) -> Self {
        match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => Self::Integer(integers(left, right)),
            _ => Self::Float(floats(self.float(), other.float())),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        self.combine(other, i128::wrapping_add, |left, right| left + right)
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.combine(other, i128::wrapping_sub, |left, right| left - right)
    }

    pub(super) fn times(self, other: Self) -> Self {
        self.combine(other, i128::wrapping_mul, |left, right| left * right)
    }

    pub(super) fn over(self, other: Self) -> Self {
        Self::Float(self.float() / other.float())
    }
}

macro_rules! components {
    ($($type:ty),*; $zero:expr, |$value:ident| $widen:expr, |$wide:ident| $narrow:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl MatrixComponent for $type {
            const NOTHING: Self = $zero;

            fn widen(self) -> Wide {
                let $value = self;
                $widen
            }

            fn narrow($wide: Wide) -> Self {
                $narrow
            }
        }
    )*};
}

components!(i8, i16, i32, i64, u8, u16, u32, u64; 0, |value| Wide::Integer(value.into()), |wide| match wide {
    Wide::Integer(integer) => integer as Self,
    Wide::Float(float) => match Self::try_from(float as i128) {
        Ok(integer) if !float.is_nan() => integer,
        _ => panic!("{float} is out of range for a cooperative matrix of `{}`", core::any::type_name::<Self>()),
    },
});

components!(f32, f64; 0.0, |value| Wide::Float(value as _), |wide| match wide {
    Wide::Integer(integer) => integer as Self,
    Wide::Float(float) => float as Self,
});

#[cfg(feature = "f16")]
components!(half::f16; Self::ZERO, |value| Wide::Float(value.to_f64()), |wide| Self::from_f64(wide.float()));

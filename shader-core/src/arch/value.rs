//! The classes of scalars and vectors that GPU operations take.

use core::any::Any;

use glam::*;

use super::operator::{Lanes, Operator, lane_by_lane};
use crate::sealed::Sealed;

/// A scalar, or one of glam's vectors.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scalar or a vector",
    note = "apply the operation to each field or column"
)]
pub trait ScalarOrVector: Copy + Sealed + Lanes {
    /// The type of one lane.
    type Scalar;
}

macro_rules! scalars_and_vectors {
    ($($(#[$condition:meta])? $scalar:ty: $($vector:ty = $lanes:literal),*;)*) => {
        $(
            $(#[$condition])?
            scalars_and_vectors!(@one $scalar, $scalar);
            $(
                scalars_and_vectors!(@one $scalar, $vector);
                scalars_and_vectors!(@vector $scalar, $vector, $lanes);
            )*
        )*

        /// Whether two values are equal, if they are scalars or vectors.
        #[inline]
        pub(super) fn equal_lanes(left: &dyn Any, right: &dyn Any) -> Option<bool> {
            let comparisons: &[Comparison] = &[$($(#[$condition])? equal::<$scalar>, $(equal::<$vector>,)*)*];
            comparisons.iter().find_map(|equal| equal(left, right))
        }
    };
    (@vector $scalar:ty, $vector:ty, $lanes:literal) => {
        impl Lanes for $vector {
            #[inline]
            fn apply_operator(operator: Operator, left: Self, right: Self) -> Self {
                lane_by_lane::<_, $scalar, $lanes>(operator, left, right)
            }

            #[inline]
            fn identity_of(operator: Operator) -> Self {
                Self::splat(Lanes::identity_of(operator))
            }
        }
    };
    (@one $scalar:ty, $type:ty) => {
        impl Sealed for $type {}

        #[diagnostic::do_not_recommend]
        impl ScalarOrVector for $type {
            type Scalar = $scalar;
        }
    };
}

scalars_and_vectors! {
    bool: BVec2 = 2, BVec3 = 3, BVec4 = 4;
    i8: I8Vec2 = 2, I8Vec3 = 3, I8Vec4 = 4;
    u8: U8Vec2 = 2, U8Vec3 = 3, U8Vec4 = 4;
    i16: I16Vec2 = 2, I16Vec3 = 3, I16Vec4 = 4;
    u16: U16Vec2 = 2, U16Vec3 = 3, U16Vec4 = 4;
    i32: IVec2 = 2, IVec3 = 3, IVec4 = 4;
    u32: UVec2 = 2, UVec3 = 3, UVec4 = 4;
    i64: I64Vec2 = 2, I64Vec3 = 3, I64Vec4 = 4;
    u64: U64Vec2 = 2, U64Vec3 = 3, U64Vec4 = 4;
    isize: ;
    usize: ;
    f32: Vec2 = 2, Vec3 = 3, Vec3A = 3, Vec4 = 4;
    f64: DVec2 = 2, DVec3 = 3, DVec4 = 4;
    #[cfg(feature = "f16")]
    half::f16: ;
}

type Comparison = fn(&dyn Any, &dyn Any) -> Option<bool>;

fn equal<T: PartialEq + 'static>(left: &dyn Any, right: &dyn Any) -> Option<bool> {
    Some(left.downcast_ref::<T>()? == right.downcast_ref::<T>()?)
}

macro_rules! class {
    ($(#[$attribute:meta])* $name:ident: $($type:ty),*) => {
        $(#[$attribute])*
        pub trait $name: Copy + Sealed {}

        $(
            #[diagnostic::do_not_recommend]
            impl $name for $type {}
        )*
    };
}

class! {
    /// An integer of any width.
    #[diagnostic::on_unimplemented(
        message = "this operation takes integers, not `{Self}`",
        note = "the functions for floats have `_f_` in their names, and those for `bool` have `_logical_`"
    )]
    Integer: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize
}

class! {
    /// A signed integer of any width.
    #[diagnostic::on_unimplemented(
        message = "this operation takes signed integers, not `{Self}`",
        note = "the functions for unsigned integers have `_u_` in their names, and those for floats have `_f_`"
    )]
    SignedInteger: i8, i16, i32, i64, isize
}

class! {
    /// An unsigned integer of any width.
    #[diagnostic::on_unimplemented(
        message = "this operation takes unsigned integers, not `{Self}`",
        note = "the functions for signed integers have `_s_` in their names, and those for floats have `_f_`"
    )]
    UnsignedInteger: u8, u16, u32, u64, usize
}

class! {
    /// A float of any width.
    #[diagnostic::on_unimplemented(
        message = "this operation takes floats, not `{Self}`",
        note = "the functions for integers have `_i_`, `_s_` or `_u_` in their names"
    )]
    FloatingPoint: f32, f64
}

#[cfg(feature = "f16")]
#[diagnostic::do_not_recommend]
impl FloatingPoint for half::f16 {}

class! {
    /// `bool`.
    #[diagnostic::on_unimplemented(
        message = "this operation takes `bool`, not `{Self}`",
        note = "the bitwise functions for integers have no `_logical_` in their names"
    )]
    Boolean: bool
}

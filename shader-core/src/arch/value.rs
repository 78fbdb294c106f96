//! The classes of scalars and vectors that GPU operations take.

use glam::*;

use crate::sealed::Sealed;

/// A scalar, or one of glam's vectors.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scalar or a vector",
    note = "apply the operation to each field or column"
)]
pub trait ScalarOrVector: Copy + Sealed {
    /// The type of one lane.
    type Scalar;
}

macro_rules! scalars_and_vectors {
    ($($scalar:ty: $($vector:ty),*;)*) => {$(
        scalars_and_vectors!(@one $scalar, $scalar);
        $(scalars_and_vectors!(@one $scalar, $vector);)*
    )*};
    (@one $scalar:ty, $type:ty) => {
        impl Sealed for $type {}

        #[diagnostic::do_not_recommend]
        impl ScalarOrVector for $type {
            type Scalar = $scalar;
        }
    };
}

scalars_and_vectors! {
    bool: BVec2, BVec3, BVec4;
    i8: I8Vec2, I8Vec3, I8Vec4;
    u8: U8Vec2, U8Vec3, U8Vec4;
    i16: I16Vec2, I16Vec3, I16Vec4;
    u16: U16Vec2, U16Vec3, U16Vec4;
    i32: IVec2, IVec3, IVec4;
    u32: UVec2, UVec3, UVec4;
    i64: I64Vec2, I64Vec3, I64Vec4;
    u64: U64Vec2, U64Vec3, U64Vec4;
    isize: ;
    usize: ;
    f32: Vec2, Vec3, Vec3A, Vec4;
    f64: DVec2, DVec3, DVec4;
}

#[cfg(feature = "f16")]
scalars_and_vectors! {
    half::f16: ;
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

//! The types that a table's arguments and results may have.

use std::cmp::Ordering;
use std::num::FpCategory;
use std::slice::Iter;

use shader::glam::*;
use shader::half::f16;

use super::shape::{Kind, Shape};

/// A type that a result may have.
pub trait Value {
    fn shape() -> Shape;

    /// Appends the bits of each scalar.
    fn write(&self, scalars: &mut Vec<u64>);

    fn bits(&self) -> Vec<u64> {
        let mut scalars = Vec::new();
        self.write(&mut scalars);
        scalars
    }
}

/// A type that an argument may have.
pub trait Argument: Value + Copy {
    fn read(scalars: &mut Iter<u64>) -> Self;
}

macro_rules! scalars {
    ($($type:ty: $kind:expr, $to_bits:expr, $from_bits:expr;)*) => {$(
        impl Value for $type {
            fn shape() -> Shape {
                Shape::Scalar($kind)
            }

            fn write(&self, scalars: &mut Vec<u64>) {
                scalars.push($to_bits(*self) as u64 & (u64::MAX >> (64 - $kind.bits())));
            }
        }

        impl Argument for $type {
            fn read(scalars: &mut Iter<u64>) -> Self {
                $from_bits(*scalars.next().expect("the shape counts every scalar"))
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty),*) => {
        scalars!($($type: Kind::Integer { bits: <$type>::BITS, is_signed: <$type>::MIN != 0 },
            |value| value, |bits| bits as $type;)*);
    };
}

integers!(u8, i8, u16, i16, u32, i32, u64, i64);

scalars! {
    bool: Kind::Bool, u8::from, |bits| bits != 0;
    usize: Kind::Index, |value| value, |bits| bits as usize;
    f16: Kind::Float { bits: 16 }, f16::to_bits, |bits| f16::from_bits(bits as u16);
    f32: Kind::Float { bits: 32 }, f32::to_bits, |bits| f32::from_bits(bits as u32);
    f64: Kind::Float { bits: 64 }, f64::to_bits, f64::from_bits;
}

macro_rules! structs {
    ($build:ident $fields:tt, $adjust:expr, $($type:ident: $part:ty),*) => {
        $(structs!(@one $build $fields, $adjust, $type, $part);)*
    };
    (@one $build:ident ($($field:ident),*), $adjust:expr, $type:ident, $part:ty) => {
        impl Value for $type {
            fn shape() -> Shape {
                let parts = [$((concat!("#.", stringify!($field)).to_owned(), <$part>::shape())),*];
                Shape::composite(concat!(stringify!($type::$build), "(#)"), parts)
            }

            fn write(&self, scalars: &mut Vec<u64>) {
                $(self.$field.write(scalars);)*
            }
        }

        impl Argument for $type {
            fn read(scalars: &mut Iter<u64>) -> Self {
                $(let $field = <$part>::read(scalars);)*
                $adjust(Self::$build($($field),*))
            }
        }
    };
}

structs! { new(x, y), |vector| vector, Vec2: f32, DVec2: f64, BVec2: bool, I8Vec2: i8, U8Vec2: u8, I16Vec2: i16 }
structs! { new(x, y), |vector| vector, U16Vec2: u16, IVec2: i32, UVec2: u32, I64Vec2: i64, U64Vec2: u64 }
structs! { new(x, y, z), |vector| vector, Vec3: f32, Vec3A: f32, DVec3: f64, BVec3: bool, I8Vec3: i8, U8Vec3: u8 }
structs! { new(x, y, z), |vector| vector, I16Vec3: i16, U16Vec3: u16, IVec3: i32, UVec3: u32, I64Vec3: i64 }
structs! { new(x, y, z), |vector| vector, U64Vec3: u64 }
structs! { new(x, y, z, w), |vector| vector, Vec4: f32, DVec4: f64, BVec4: bool, I8Vec4: i8, U8Vec4: u8, I16Vec4: i16 }
structs! { new(x, y, z, w), |vector| vector, U16Vec4: u16, IVec4: i32, UVec4: u32, I64Vec4: i64, U64Vec4: u64 }
structs! { from_xyzw(x, y, z, w), Self::normalize, Quat: f32, DQuat: f64 }
structs! { from_cols(x_axis, y_axis), |matrix| matrix, Mat2: Vec2, DMat2: DVec2 }
structs! { from_cols(x_axis, y_axis, z_axis), |matrix| matrix, Mat3: Vec3, Mat3A: Vec3A, DMat3: DVec3 }
structs! { from_cols(x_axis, y_axis, z_axis), |affine| affine, Affine2: Vec2, DAffine2: DVec2 }
structs! { from_cols(x_axis, y_axis, z_axis, w_axis), |matrix| matrix, Mat4: Vec4, DMat4: DVec4 }
structs! { from_cols(x_axis, y_axis, z_axis, w_axis), |affine| affine, Affine3: Vec3, Affine3A: Vec3A, DAffine3: DVec3 }

/// Types that are read through another.
macro_rules! proxies {
    ($($type:ty as $proxy:ty: |$value:ident| $read:expr;)*) => {$(
        impl Value for $type {
            fn shape() -> Shape {
                Shape::composite("", [(stringify!($read).replace(stringify!($value), "#"), <$proxy>::shape())])
            }

            fn write(&self, scalars: &mut Vec<u64>) {
                let $value = *self;
                $read.write(scalars);
            }
        }
    )*};
}

proxies! {
    BVec3A as u32: |value| value.bitmask();
    BVec4A as u32: |value| value.bitmask();
    Ordering as i32: |value| (value as i32);
    FpCategory as i32: |value| (value as i32);
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<$($type: Value),*> Value for ($($type,)*) {
            fn shape() -> Shape {
                Shape::composite("(#,)", [$((format!("#.{}", $index), $type::shape())),*])
            }

            fn write(&self, scalars: &mut Vec<u64>) {
                $(self.$index.write(scalars);)*
            }
        }

        impl<$($type: Argument),*> Argument for ($($type,)*) {
            fn read(scalars: &mut Iter<u64>) -> Self {
                ($($type::read(scalars),)*)
            }
        }
    )*};
}

tuples! {
    (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5)
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn shape() -> Shape {
        Shape::composite("[#]", (0..N).map(|index| (format!("#[{index}]"), T::shape())))
    }

    fn write(&self, scalars: &mut Vec<u64>) {
        self.iter().for_each(|element| element.write(scalars));
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn read(scalars: &mut Iter<u64>) -> Self {
        std::array::from_fn(|_| T::read(scalars))
    }
}

impl<T: Value> Value for Option<T> {
    fn shape() -> Shape {
        Shape::Optional(Box::new(T::shape()))
    }

    fn write(&self, scalars: &mut Vec<u64>) {
        self.is_some().write(scalars);
        match self {
            Some(value) => value.write(scalars),
            None => scalars.extend(T::shape().kinds().iter().map(|_| 0)),
        }
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(scalars: &mut Iter<u64>) -> Self {
        bool::read(scalars).then_some(T::read(scalars))
    }
}

impl<T: Value, E: Value> Value for Result<T, E> {
    fn shape() -> Shape {
        Shape::composite(
            "",
            [
                ("#.ok()".to_owned(), Option::<T>::shape()),
                ("#.err()".to_owned(), Option::<E>::shape()),
            ],
        )
    }

    fn write(&self, scalars: &mut Vec<u64>) {
        self.as_ref().ok().write(scalars);
        self.as_ref().err().write(scalars);
    }
}

impl<T: Value> Value for &T {
    fn shape() -> Shape {
        T::shape()
    }

    fn write(&self, scalars: &mut Vec<u64>) {
        T::write(self, scalars);
    }
}

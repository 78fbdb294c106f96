//! The classes of vectors, and of values that are made of scalars and vectors.

use core::num::NonZeroUsize;

use shader::glam::*;

use crate::Scalar;

/// A scalar or a vector. Its associated type `Scalar` is that of one lane.
pub trait ScalarOrVector:
    shader::arch::ScalarOrVector<Scalar: Copy + Default> + ScalarComposite + Default
{
    /// How many lanes it has.
    const N: NonZeroUsize;
}

/// A vector with `N` lanes of type `T`.
pub trait Vector<T: Scalar, const N: usize>:
    ScalarOrVector<Scalar = T> + From<[T; N]> + Into<[T; N]>
{
}

/// A value that subgroup operations can exchange. It can be derived.
///
/// A shader exchanges any `Copy` value field by field, and so never calls [`Self::transform`].
pub trait ScalarComposite: Copy + Send + Sync + 'static {
    /// The value with each of its scalars and vectors replaced by what `transform` makes of it.
    fn transform<F: ScalarOrVectorTransform>(self, transform: &mut F) -> Self;
}

/// What [`ScalarComposite::transform`] applies.
pub trait ScalarOrVectorTransform {
    /// Replaces a scalar or a vector.
    fn transform<T: ScalarOrVector>(&mut self, value: T) -> T;

    /// Replaces a scalar.
    fn transform_scalar<T: Scalar>(&mut self, value: T) -> T {
        self.transform(value)
    }

    /// Replaces a vector.
    fn transform_vector<V: Vector<S, N>, S: Scalar, const N: usize>(&mut self, value: V) -> V {
        self.transform(value)
    }
}

/// A scalar or a vector whose first lanes are a `T`.
pub trait VectorTruncateInto<T> {
    /// Those lanes.
    fn truncate_into(self) -> T;
}

impl<T: ScalarComposite, const N: usize> ScalarComposite for [T; N] {
    fn transform<F: ScalarOrVectorTransform>(self, transform: &mut F) -> Self {
        self.map(|element| element.transform(transform))
    }
}

impl<T: ScalarOrVector> VectorTruncateInto<T> for T {
    fn truncate_into(self) -> T {
        self
    }
}

macro_rules! lanes {
    ($($scalar:ty: $($vector:ty = $count:literal),*;)*) => {$(
        lanes!(@one $scalar, 1, transform_scalar);
        $(
            lanes!(@one $vector, $count, transform_vector);

            impl Vector<$scalar, $count> for $vector {}

            impl VectorTruncateInto<$scalar> for $vector {
                fn truncate_into(self) -> $scalar {
                    self.x
                }
            }
        )*
    )*};
    (@one $type:ty, $count:literal, $method:ident) => {
        impl ScalarOrVector for $type {
            const N: NonZeroUsize = NonZeroUsize::new($count).unwrap();
        }

        impl ScalarComposite for $type {
            fn transform<F: ScalarOrVectorTransform>(self, transform: &mut F) -> Self {
                transform.$method(self)
            }
        }
    };
}

lanes! {
    bool: BVec2 = 2, BVec3 = 3, BVec4 = 4;
    f32: Vec2 = 2, Vec3 = 3, Vec3A = 3, Vec4 = 4;
    f64: DVec2 = 2, DVec3 = 3, DVec4 = 4;
    i32: IVec2 = 2, IVec3 = 3, IVec4 = 4;
    u32: UVec2 = 2, UVec3 = 3, UVec4 = 4;
    i8: ;
    u8: ;
    i16: ;
    u16: ;
    i64: ;
    u64: ;
}

macro_rules! truncations {
    ($($two:ty, $three:ty, $four:ty;)*) => {$(
        truncations!(@one $three, $two, xy);
        truncations!(@one $four, $two, xy);
        truncations!(@one $four, $three, xyz);
    )*};
    (@one $long:ty, $short:ty, $swizzle:ident) => {
        impl VectorTruncateInto<$short> for $long {
            fn truncate_into(self) -> $short {
                self.$swizzle()
            }
        }
    };
}

truncations! {
    Vec2, Vec3, Vec4;
    DVec2, DVec3, DVec4;
    IVec2, IVec3, IVec4;
    UVec2, UVec3, UVec4;
}

//! The one vector type behind all of glam's, and how its lanes are put together and taken apart.

mod casts;
mod convert;
mod float;
mod geometry;
mod integer;
mod mask;
pub mod names;
mod number;

/// `SIMD` marks the types that glam keeps in 16 aligned bytes.
pub struct Vector<T, const N: usize, const SIMD: bool>;

pub type Vector2<T> = Vector<T, 2, false>;
pub type Vector3<T> = Vector<T, 3, false>;
pub type Vector4<T> = <T as Lane>::Vector4;

/// Names the four-lane vector of a number, which is `SIMD` only for `f32`.
pub trait Lane {
    type Vector4;
}

impl Lane for f32 {
    type Vector4 = Vec4;
}

impl Lane for f64 {
    type Vector4 = DVec4;
}

impl<T: Integer> Lane for T {
    type Vector4 = Vector<T, 4, false>;
}

impl<T, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    pub fn splat(value: T) -> Self {
        splat(value)
    }
    pub fn from_array(array: [T; N]) -> Self {
        vector_from_array(array)
    }
}

impl<T, const SIMD: bool> Vector<T, 2, SIMD> {
    #[op(Construct)]
    pub fn new(x: T, y: T) -> Self;
    pub(crate) fn from_each_lane(mut f: impl FnMut(usize) -> T) -> Self {
        Self::new(f(0), f(1))
    }
    pub(crate) fn fold_lanes(self, f: impl Fn(T, T) -> T) -> T {
        f(self.x, self.y)
    }
}

impl<T, const SIMD: bool> Vector<T, 3, SIMD> {
    #[op(Construct)]
    pub fn new(x: T, y: T, z: T) -> Self;
    pub(crate) fn from_each_lane(mut f: impl FnMut(usize) -> T) -> Self {
        Self::new(f(0), f(1), f(2))
    }
    pub(crate) fn fold_lanes(self, f: impl Fn(T, T) -> T) -> T {
        f(f(self.x, self.y), self.z)
    }
}

impl<T, const SIMD: bool> Vector<T, 4, SIMD> {
    #[op(Construct)]
    pub fn new(x: T, y: T, z: T, w: T) -> Self;
    pub(crate) fn from_each_lane(mut f: impl FnMut(usize) -> T) -> Self {
        Self::new(f(0), f(1), f(2), f(3))
    }
    pub(crate) fn fold_lanes(self, f: impl Fn(T, T) -> T) -> T {
        f(f(f(self.x, self.y), self.z), self.w)
    }
}

impl<T: Number> Vector<T, 2, false> {
    pub const AXES: [Self; 2] = [Self::X, Self::Y];

    #[op(Construct)]
    pub fn extend(self, z: T) -> Vector3<T>;
}

impl<T: Number, const SIMD: bool> Vector<T, 3, SIMD> {
    pub const Z: Self = Self::new(0 as T, 0 as T, 1 as T);
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    #[op(Construct)]
    pub fn extend(self, w: T) -> Vector4<T>;
    pub fn truncate(self) -> Vector2<T> {
        self.xy()
    }
    pub fn with_z(self, z: T) -> Self {
        Self::new(self.x, self.y, z)
    }
}

impl<T: Number, const SIMD: bool> Vector<T, 4, SIMD> {
    pub const Z: Self = Self::new(0 as T, 0 as T, 1 as T, 0 as T);
    pub const W: Self = Self::new(0 as T, 0 as T, 0 as T, 1 as T);
    pub const AXES: [Self; 4] = [Self::X, Self::Y, Self::Z, Self::W];

    pub fn truncate(self) -> Vector3<T> {
        self.xyz()
    }
    pub fn with_z(self, z: T) -> Self {
        Self::new(self.x, self.y, z, self.w)
    }
    pub fn with_w(self, w: T) -> Self {
        Self::new(self.x, self.y, self.z, w)
    }
}

impl<T: Signed, const SIMD: bool> Vector<T, 3, SIMD> {
    pub const NEG_Z: Self = Self::ZERO - Self::Z;
}

impl<T: Signed, const SIMD: bool> Vector<T, 4, SIMD> {
    pub const NEG_Z: Self = Self::ZERO - Self::Z;
    pub const NEG_W: Self = Self::ZERO - Self::W;
}

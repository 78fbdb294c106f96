//! The swizzle traits, whose methods the compiler makes from their names.

#[swizzles]
pub trait Vec2Swizzles {
    type Vec3;
    type Vec4;
}

#[swizzles]
pub trait Vec3Swizzles {
    type Vec2;
    type Vec4;
}

#[swizzles]
pub trait Vec4Swizzles {
    type Vec2;
    type Vec3;
}

impl<T: Number> Vec2Swizzles for Vector<T, 2, false> {
    type Vec3 = Vector3<T>;
    type Vec4 = Vector4<T>;
}

impl<T: Number, const SIMD: bool> Vec3Swizzles for Vector<T, 3, SIMD> {
    type Vec2 = Vector2<T>;
    type Vec4 = Vector4<T>;
}

impl<T: Number, const SIMD: bool> Vec4Swizzles for Vector<T, 4, SIMD> {
    type Vec2 = Vector2<T>;
    type Vec3 = Vector3<T>;
}

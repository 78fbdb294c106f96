//! The shapes of images. The compiler knows each by its name.

/// The shape of an image.
pub trait Shape {
    type Position;
    type Size;
    type Coordinate;
    type Gradient;
    type Projected;
    type Offset;
}

pub struct D1;
impl Shape for D1 {
    type Position = i32;
    type Size = u32;
    type Coordinate = f32;
    type Gradient = f32;
    type Projected = Vec2;
    type Offset = i32;
}

pub struct D1Array;
impl Shape for D1Array {
    type Position = IVec2;
    type Size = UVec2;
    type Coordinate = Vec2;
    type Gradient = f32;
    type Projected = Vec3;
    type Offset = i32;
}

pub struct D2;
impl Shape for D2 {
    type Position = IVec2;
    type Size = UVec2;
    type Coordinate = Vec2;
    type Gradient = Vec2;
    type Projected = Vec3;
    type Offset = IVec2;
}

pub struct D2Array;
impl Shape for D2Array {
    type Position = IVec3;
    type Size = UVec3;
    type Coordinate = Vec3;
    type Gradient = Vec2;
    type Projected = Vec4;
    type Offset = IVec2;
}

pub struct D2Multisampled;
impl Shape for D2Multisampled {
    type Position = IVec2;
    type Size = UVec2;
    type Coordinate = Vec2;
    type Gradient = Vec2;
    type Projected = Vec3;
    type Offset = IVec2;
}

pub struct D2MultisampledArray;
impl Shape for D2MultisampledArray {
    type Position = IVec3;
    type Size = UVec3;
    type Coordinate = Vec3;
    type Gradient = Vec2;
    type Projected = Vec4;
    type Offset = IVec2;
}

pub struct D3;
impl Shape for D3 {
    type Position = IVec3;
    type Size = UVec3;
    type Coordinate = Vec3;
    type Gradient = Vec3;
    type Projected = Vec4;
    type Offset = IVec3;
}

pub struct Cube;
impl Shape for Cube {
    type Position = IVec3;
    type Size = UVec2;
    type Coordinate = Vec3;
    type Gradient = Vec3;
    type Projected = Vec4;
    type Offset = IVec2;
}

pub struct CubeArray;
impl Shape for CubeArray {
    type Position = IVec3;
    type Size = UVec3;
    type Coordinate = Vec4;
    type Gradient = Vec3;
    type Projected = Vec4;
    type Offset = IVec2;
}

pub struct Buffer;
impl Shape for Buffer {
    type Position = i32;
    type Size = u32;
    type Coordinate = f32;
    type Gradient = f32;
    type Projected = Vec2;
    type Offset = i32;
}

pub struct Subpass;
impl Shape for Subpass {
    type Position = IVec2;
    type Size = UVec2;
    type Coordinate = Vec2;
    type Gradient = Vec2;
    type Projected = Vec3;
    type Offset = IVec2;
}

pub struct SubpassMultisampled;
impl Shape for SubpassMultisampled {
    type Position = IVec2;
    type Size = UVec2;
    type Coordinate = Vec2;
    type Gradient = Vec2;
    type Projected = Vec3;
    type Offset = IVec2;
}

// rustc has checked these classes already; they are here for the generic code that names them.
pub trait Filtered: Shape {}
impl<S: Shape> Filtered for S {}
pub trait Compared: Shape {}
impl<S: Shape> Compared for S {}
pub trait Projective: Shape {}
impl<S: Shape> Projective for S {}
pub trait Gathered: Shape {}
impl<S: Shape> Gathered for S {}
pub trait Shifted: Shape {}
impl<S: Shape> Shifted for S {}
pub trait Fetched: Shape {}
impl<S: Shape> Fetched for S {}
pub trait Addressed: Shape {}
impl<S: Shape> Addressed for S {}
pub trait Attachment: Shape {}
impl<S: Shape> Attachment for S {}
pub trait SingleSampled: Shape {}
impl<S: Shape> SingleSampled for S {}
pub trait Multisampled: Shape {}
impl<S: Shape> Multisampled for S {}

/// A value that can stand for the coordinate `Expected`.
pub trait Coordinate<Expected>: Copy {}
impl Coordinate<f32> for f32 {}
impl Coordinate<i32> for i32 {}
impl Coordinate<i32> for u32 {}
impl<T, E, const N: usize, const A: bool, const B: bool> Coordinate<Vector<E, N, A>>
    for Vector<T, N, B>
{
}

//! glam's names for the vector types, and their constructors.

pub type Vec2 = Vector<f32, 2, false>;
pub type Vec3 = Vector<f32, 3, false>;
pub type Vec3A = Vector<f32, 3, true>;
pub type Vec4 = Vector<f32, 4, true>;
pub type DVec2 = Vector<f64, 2, false>;
pub type DVec3 = Vector<f64, 3, false>;
pub type DVec4 = Vector<f64, 4, false>;
pub type I8Vec2 = Vector<i8, 2, false>;
pub type I8Vec3 = Vector<i8, 3, false>;
pub type I8Vec4 = Vector<i8, 4, false>;
pub type U8Vec2 = Vector<u8, 2, false>;
pub type U8Vec3 = Vector<u8, 3, false>;
pub type U8Vec4 = Vector<u8, 4, false>;
pub type I16Vec2 = Vector<i16, 2, false>;
pub type I16Vec3 = Vector<i16, 3, false>;
pub type I16Vec4 = Vector<i16, 4, false>;
pub type U16Vec2 = Vector<u16, 2, false>;
pub type U16Vec3 = Vector<u16, 3, false>;
pub type U16Vec4 = Vector<u16, 4, false>;
pub type IVec2 = Vector<i32, 2, false>;
pub type IVec3 = Vector<i32, 3, false>;
pub type IVec4 = Vector<i32, 4, false>;
pub type UVec2 = Vector<u32, 2, false>;
pub type UVec3 = Vector<u32, 3, false>;
pub type UVec4 = Vector<u32, 4, false>;
pub type I64Vec2 = Vector<i64, 2, false>;
pub type I64Vec3 = Vector<i64, 3, false>;
pub type I64Vec4 = Vector<i64, 4, false>;
pub type U64Vec2 = Vector<u64, 2, false>;
pub type U64Vec3 = Vector<u64, 3, false>;
pub type U64Vec4 = Vector<u64, 4, false>;
pub type ISizeVec2 = Vector<isize, 2, false>;
pub type ISizeVec3 = Vector<isize, 3, false>;
pub type ISizeVec4 = Vector<isize, 4, false>;
pub type USizeVec2 = Vector<usize, 2, false>;
pub type USizeVec3 = Vector<usize, 3, false>;
pub type USizeVec4 = Vector<usize, 4, false>;
pub type BVec2 = Vector<bool, 2, false>;
pub type BVec3 = Vector<bool, 3, false>;
pub type BVec3A = Vector<bool, 3, true>;
pub type BVec4 = Vector<bool, 4, false>;
pub type BVec4A = Vector<bool, 4, true>;

#[op(Construct)]
pub fn vec2(x: f32, y: f32) -> Vec2;
#[op(Construct)]
pub fn vec3(x: f32, y: f32, z: f32) -> Vec3;
#[op(Construct)]
pub fn vec3a(x: f32, y: f32, z: f32) -> Vec3A;
#[op(Construct)]
pub fn vec4(x: f32, y: f32, z: f32, w: f32) -> Vec4;
#[op(Construct)]
pub fn dvec2(x: f64, y: f64) -> DVec2;
#[op(Construct)]
pub fn dvec3(x: f64, y: f64, z: f64) -> DVec3;
#[op(Construct)]
pub fn dvec4(x: f64, y: f64, z: f64, w: f64) -> DVec4;
#[op(Construct)]
pub fn i8vec2(x: i8, y: i8) -> I8Vec2;
#[op(Construct)]
pub fn i8vec3(x: i8, y: i8, z: i8) -> I8Vec3;
#[op(Construct)]
pub fn i8vec4(x: i8, y: i8, z: i8, w: i8) -> I8Vec4;
#[op(Construct)]
pub fn u8vec2(x: u8, y: u8) -> U8Vec2;
#[op(Construct)]
pub fn u8vec3(x: u8, y: u8, z: u8) -> U8Vec3;
#[op(Construct)]
pub fn u8vec4(x: u8, y: u8, z: u8, w: u8) -> U8Vec4;
#[op(Construct)]
pub fn i16vec2(x: i16, y: i16) -> I16Vec2;
#[op(Construct)]
pub fn i16vec3(x: i16, y: i16, z: i16) -> I16Vec3;
#[op(Construct)]
pub fn i16vec4(x: i16, y: i16, z: i16, w: i16) -> I16Vec4;
#[op(Construct)]
pub fn u16vec2(x: u16, y: u16) -> U16Vec2;
#[op(Construct)]
pub fn u16vec3(x: u16, y: u16, z: u16) -> U16Vec3;
#[op(Construct)]
pub fn u16vec4(x: u16, y: u16, z: u16, w: u16) -> U16Vec4;
#[op(Construct)]
pub fn ivec2(x: i32, y: i32) -> IVec2;
#[op(Construct)]
pub fn ivec3(x: i32, y: i32, z: i32) -> IVec3;
#[op(Construct)]
pub fn ivec4(x: i32, y: i32, z: i32, w: i32) -> IVec4;
#[op(Construct)]
pub fn uvec2(x: u32, y: u32) -> UVec2;
#[op(Construct)]
pub fn uvec3(x: u32, y: u32, z: u32) -> UVec3;
#[op(Construct)]
pub fn uvec4(x: u32, y: u32, z: u32, w: u32) -> UVec4;
#[op(Construct)]
pub fn i64vec2(x: i64, y: i64) -> I64Vec2;
#[op(Construct)]
pub fn i64vec3(x: i64, y: i64, z: i64) -> I64Vec3;
#[op(Construct)]
pub fn i64vec4(x: i64, y: i64, z: i64, w: i64) -> I64Vec4;
#[op(Construct)]
pub fn u64vec2(x: u64, y: u64) -> U64Vec2;
#[op(Construct)]
pub fn u64vec3(x: u64, y: u64, z: u64) -> U64Vec3;
#[op(Construct)]
pub fn u64vec4(x: u64, y: u64, z: u64, w: u64) -> U64Vec4;
#[op(Construct)]
pub fn isizevec2(x: isize, y: isize) -> ISizeVec2;
#[op(Construct)]
pub fn isizevec3(x: isize, y: isize, z: isize) -> ISizeVec3;
#[op(Construct)]
pub fn isizevec4(x: isize, y: isize, z: isize, w: isize) -> ISizeVec4;
#[op(Construct)]
pub fn usizevec2(x: usize, y: usize) -> USizeVec2;
#[op(Construct)]
pub fn usizevec3(x: usize, y: usize, z: usize) -> USizeVec3;
#[op(Construct)]
pub fn usizevec4(x: usize, y: usize, z: usize, w: usize) -> USizeVec4;
#[op(Construct)]
pub fn bvec2(x: bool, y: bool) -> BVec2;
#[op(Construct)]
pub fn bvec3(x: bool, y: bool, z: bool) -> BVec3;
#[op(Construct)]
pub fn bvec3a(x: bool, y: bool, z: bool) -> BVec3A;
#[op(Construct)]
pub fn bvec4(x: bool, y: bool, z: bool, w: bool) -> BVec4;
#[op(Construct)]
pub fn bvec4a(x: bool, y: bool, z: bool, w: bool) -> BVec4A;

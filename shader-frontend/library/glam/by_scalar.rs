//! The modules in which glam also lists its types, by their scalar.

pub mod bool {
    pub use crate::glam::{
        BVec2, BVec3, BVec3A, BVec4, BVec4A, bvec2, bvec3, bvec3a, bvec4, bvec4a,
    };
}

pub mod f32 {
    pub use crate::glam::{
        Affine2, Affine3, Affine3A, Mat2, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4, mat2,
        mat3, mat3a, mat4, quat, vec2, vec3, vec3a, vec4,
    };
}

pub mod f64 {
    pub use crate::glam::{
        DAffine2, DAffine3, DMat2, DMat3, DMat4, DQuat, DVec2, DVec3, DVec4, dmat2, dmat3, dmat4,
        dquat, dvec2, dvec3, dvec4,
    };
}

pub mod i8 {
    pub use crate::glam::{I8Vec2, I8Vec3, I8Vec4, i8vec2, i8vec3, i8vec4};
}

pub mod u8 {
    pub use crate::glam::{U8Vec2, U8Vec3, U8Vec4, u8vec2, u8vec3, u8vec4};
}

pub mod i16 {
    pub use crate::glam::{I16Vec2, I16Vec3, I16Vec4, i16vec2, i16vec3, i16vec4};
}

pub mod u16 {
    pub use crate::glam::{U16Vec2, U16Vec3, U16Vec4, u16vec2, u16vec3, u16vec4};
}

pub mod i32 {
    pub use crate::glam::{IVec2, IVec3, IVec4, ivec2, ivec3, ivec4};
}

pub mod u32 {
    pub use crate::glam::{UVec2, UVec3, UVec4, uvec2, uvec3, uvec4};
}

pub mod i64 {
    pub use crate::glam::{I64Vec2, I64Vec3, I64Vec4, i64vec2, i64vec3, i64vec4};
}

pub mod u64 {
    pub use crate::glam::{U64Vec2, U64Vec3, U64Vec4, u64vec2, u64vec3, u64vec4};
}

pub mod isize {
    pub use crate::glam::{ISizeVec2, ISizeVec3, ISizeVec4, isizevec2, isizevec3, isizevec4};
}

pub mod usize {
    pub use crate::glam::{USizeVec2, USizeVec3, USizeVec4, usizevec2, usizevec3, usizevec4};
}

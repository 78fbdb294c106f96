//! Packing floats into words.

#[op(PackHalf2x16)]
pub fn vec2_to_f16x2(vector: Vec2) -> u32;
#[op(UnpackHalf2x16)]
pub fn f16x2_to_vec2(word: u32) -> Vec2;
#[op(PackUnorm4x8)]
pub fn vec4_to_u8x4_unorm(vector: Vec4) -> u32;
#[op(UnpackUnorm4x8)]
pub fn u8x4_to_vec4_unorm(word: u32) -> Vec4;
#[op(PackSnorm4x8)]
pub fn vec4_to_u8x4_snorm(vector: Vec4) -> u32;
#[op(UnpackSnorm4x8)]
pub fn u8x4_to_vec4_snorm(word: u32) -> Vec4;
#[op(PackUnorm2x16)]
pub fn vec2_to_u16x2_unorm(vector: Vec2) -> u32;
#[op(UnpackUnorm2x16)]
pub fn u16x2_to_vec2_unorm(word: u32) -> Vec2;
#[op(PackSnorm2x16)]
pub fn vec2_to_u16x2_snorm(vector: Vec2) -> u32;
#[op(UnpackSnorm2x16)]
pub fn u16x2_to_vec2_snorm(word: u32) -> Vec2;

pub fn f32_to_f16(value: f32) -> u32 {
    vec2_to_f16x2(vec2(value, 0.0))
}

pub fn f16_to_f32(word: u32) -> f32 {
    f16x2_to_vec2(word).x
}

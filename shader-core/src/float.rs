//! Packing floats into words, for compact buffers and vertex data.
//!
//! The first lane takes the lowest bits. None of these needs an 8- or 16-bit capability. A device may round a value
//! that lies between two representable ones either way; the CPU rounds to the nearest.

use glam::{Vec2, Vec4};

/// Packs two floats as 16-bit floats, like GLSL's `packHalf2x16`.
pub fn vec2_to_f16x2(vector: Vec2) -> u32 {
    f32_to_f16(vector.x) | f32_to_f16(vector.y) << 16
}

/// Unpacks two 16-bit floats, like GLSL's `unpackHalf2x16`.
pub fn f16x2_to_vec2(word: u32) -> Vec2 {
    Vec2::new(f16_to_f32(word), f16_to_f32(word >> 16))
}

/// The bits of the nearest 16-bit float, in the low half of the result.
pub fn f32_to_f16(value: f32) -> u32 {
    let size = value.abs();
    let bits = if value.is_nan() {
        HALF_NAN
    } else if size < SMALLEST_NORMAL_HALF {
        libm::rintf(size / SMALLEST_HALF) as u32
    } else {
        let rebiased = size.to_bits() - EXPONENT_SHIFT;
        let to_even = (1 << (DROPPED_BITS - 1)) - 1 + ((rebiased >> DROPPED_BITS) & 1);
        ((rebiased + to_even) >> DROPPED_BITS).min(HALF_INFINITY)
    };
    bits | if value.is_sign_negative() { HALF_SIGN } else { 0 }
}

/// The 16-bit float in the low half of `word`.
pub fn f16_to_f32(word: u32) -> f32 {
    let size = match word & (HALF_SIGN - 1) {
        bits @ ..0x400 => bits as f32 * SMALLEST_HALF,
        bits @ ..HALF_INFINITY => f32::from_bits((bits << DROPPED_BITS) + EXPONENT_SHIFT),
        HALF_INFINITY => f32::INFINITY,
        _ => f32::NAN,
    };
    if word & HALF_SIGN == 0 { size } else { -size }
}

/// Clamps four floats to 0..=1 and packs them as bytes, like GLSL's `packUnorm4x8`.
pub fn vec4_to_u8x4_unorm(vector: Vec4) -> u32 {
    u32::from_le_bytes((vector.saturate() * 255.0).round().as_u8vec4().to_array())
}

/// Clamps four floats to -1..=1 and packs them as signed bytes, like GLSL's `packSnorm4x8`.
pub fn vec4_to_u8x4_snorm(vector: Vec4) -> u32 {
    u32::from_le_bytes(
        (vector.clamp(Vec4::NEG_ONE, Vec4::ONE) * 127.0).round().as_i8vec4().as_u8vec4().to_array(),
    )
}

/// Clamps two floats to 0..=1 and packs them in 16 bits each, like GLSL's `packUnorm2x16`.
pub fn vec2_to_u16x2_unorm(vector: Vec2) -> u32 {
    let halves = (vector.saturate() * 65535.0).round().as_uvec2();
    halves.x | halves.y << 16
}

/// Clamps two floats to -1..=1 and packs them in 16 bits each, like GLSL's `packSnorm2x16`.
pub fn vec2_to_u16x2_snorm(vector: Vec2) -> u32 {
    let halves =
        (vector.clamp(Vec2::NEG_ONE, Vec2::ONE) * 32767.0).round().as_ivec2().as_uvec2() & 0xffff;
    halves.x | halves.y << 16
}

/// Unpacks four bytes to 0..=1, like GLSL's `unpackUnorm4x8`.
pub fn u8x4_to_vec4_unorm(word: u32) -> Vec4 {
    Vec4::from_array(word.to_le_bytes().map(f32::from)) / 255.0
}

/// Unpacks four signed bytes to -1..=1, like GLSL's `unpackSnorm4x8`.
pub fn u8x4_to_vec4_snorm(word: u32) -> Vec4 {
    (Vec4::from_array(word.to_le_bytes().map(|byte| f32::from(byte as i8))) / 127.0)
        .max(Vec4::NEG_ONE)
}

/// Unpacks two 16-bit numbers to 0..=1, like GLSL's `unpackUnorm2x16`.
pub fn u16x2_to_vec2_unorm(word: u32) -> Vec2 {
    Vec2::new(f32::from(word as u16), f32::from((word >> 16) as u16)) / 65535.0
}

/// Unpacks two signed 16-bit numbers to -1..=1, like GLSL's `unpackSnorm2x16`.
pub fn u16x2_to_vec2_snorm(word: u32) -> Vec2 {
    (Vec2::new(f32::from(word as i16), f32::from((word >> 16) as i16)) / 32767.0).max(Vec2::NEG_ONE)
}

const HALF_SIGN: u32 = 0x8000;
const HALF_INFINITY: u32 = 0x7c00;
const HALF_NAN: u32 = 0x7e00;
const SMALLEST_HALF: f32 = 1.0 / (1 << 24) as f32;
const SMALLEST_NORMAL_HALF: f32 = 1.0 / (1 << 14) as f32;
/// How many more mantissa bits an `f32` has.
const DROPPED_BITS: u32 = 13;
/// The difference between the two exponent biases, in an `f32`'s exponent field.
const EXPONENT_SHIFT: u32 = (127 - 15) << 23;

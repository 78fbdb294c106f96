//! Packing, and GLSL's functions.

use super::prelude::*;

compare! {
    packing: Wide, Absolute(1e-6),
    (word: u32) {
        float::u8x4_to_vec4_unorm(word); float::u8x4_to_vec4_snorm(word); float::u16x2_to_vec2_unorm(word);
        float::u16x2_to_vec2_snorm(word); float::f16x2_to_vec2(word | 0x0400_0400);
        float::f16_to_f32(word | 0x0400_0400);
        float::vec2_to_f16x2(float::f16x2_to_vec2(word & 0xfbff_fbff | 0x0800_0800));
        float::f32_to_f16(float::f16_to_f32(word & 0xfbff | 0x0800));
        float::vec4_to_u8x4_unorm(float::u8x4_to_vec4_unorm(word) * 2.0);
        float::vec4_to_u8x4_snorm(float::u8x4_to_vec4_snorm(word) * 2.0);
        float::vec2_to_u16x2_unorm(float::u16x2_to_vec2_unorm(word) * 2.0);
        float::vec2_to_u16x2_snorm(float::u16x2_to_vec2_snorm(word) * 2.0);
    }
}

compare! {
    habits: Moderate, Absolute(1e-3), for (V) in [(f32), (Vec3)]
    (a: V, b: V, c: V, s: f32) {
        glsl::mix(a, b, c); glsl::mix(a, b, 0.25); glsl::step(a, b); glsl::step(s, b); glsl::smoothstep(a, b, c);
        glsl::smoothstep(0.0, 2.0, c);
        glsl::min(a, s); glsl::max(a, b); glsl::clamp(a, -1.0, s); glsl::modulo(a, b); glsl::modulo(a, s);
        glsl::pow(a.abs(), b); glsl::atan2(a, b); glsl::faceforward(a, b, c);
        glsl::saturate(a); glsl::fract(a); glsl::radians(a); glsl::degrees(a); glsl::atan(a); glsl::sinh(a);
        glsl::cosh(a); glsl::tanh(a); glsl::tan(a / 4.0); glsl::asin(a / 4.0); glsl::acos(a / 4.0);
        glsl::sign(a.trunc()); glsl::inversesqrt(a.abs());
    }
}

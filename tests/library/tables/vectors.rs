//! Vectors and masks.

use super::prelude::*;

compare! {
    every_lane_type: Moderate, Absolute(1e-5),
    for (V, T) in [(Vec2, f32), (Vec3, f32), (Vec4, f32), (DVec3, f64), (IVec3, i32), (UVec2, u32), (U8Vec4, u8)]
    (a: V, b: V, c: V, s: T, numbers: [T; 4]) {
        V::ZERO; V::ONE; V::MIN; V::MAX; V::X; V::Y; V::AXES; V::splat(s); V::default(); V::select(a.cmplt(b), a, c);
        a.map(|lane| lane + s);
        V::from_array(a.to_array()); V::from_slice(&numbers); after(numbers, |numbers| a.write_to_slice(numbers));
        a.with_x(s); a.with_y(s);
        a.dot(b); a.dot_into_vec(b); a.min(b); a.max(b); a.cmpeq(b); a.cmpne(b); a.cmplt(b); a.cmple(b); a.cmpgt(b);
        a.cmpge(b); a.clamp(b, c);
        a.length_squared(); a.min_element(); a.max_element(); a.min_position(); a.max_position(); a.element_sum();
        a.element_product();
        [a, b, c].iter().sum::<V>(); [a, b].iter().product::<V>(); V::from(a.cmplt(b)); *a.as_ref();
        V::from(a.to_array());
    }
}

compare! {
    signed: Moderate, Absolute(1e-5), for (V) in [(Vec2), (Vec3A), (IVec4), (I16Vec2)]
    (a: V, b: V) {
        V::NEG_ONE; V::NEG_X; V::NEG_Y; a.abs(); a.signum(); a.is_negative_bitmask(); a.is_negative_mask();
        a.distance_squared(b); a.div_euclid(b); a.rem_euclid(b);
    }
}

compare! {
    two_lanes: Moderate, Absolute(1e-5), for (V, T) in [(Vec2, f32), (IVec2, i32)]
    (a: V, b: V, s: T) {
        V::new(s, a.x); a.extend(s); a.perp(); a.perp_dot(b); a.rotate(b); a.yx(); a.xyy(); a.yxyx(); V::from((s, a.y));
        <(T, T)>::from(a); <[T; 2]>::from(a);
    }
}

compare! {
    three_lanes: Moderate, Absolute(1e-5), for (V, T) in [(Vec3, f32), (Vec3A, f32), (IVec3, i32)]
    (a: V, b: V, s: T) {
        V::new(s, a.x, b.y); V::Z; V::NEG_Z; a.extend(s); a.truncate(); a.with_z(s); a.cross(b); a.zxy(); a.xz();
        a.xyxy(); a.with_zx(b.xy());
        V::from((s, a.y, b.z)); V::from((a.xy(), s)); <(T, T, T)>::from(a);
    }
}

compare! {
    four_lanes: Moderate, Exact, for (V, T) in [(Vec4, f32), (IVec4, i32)]
    (a: V, b: V, s: T) {
        V::new(s, a.x, b.y, a.w); V::Z; V::W; V::NEG_Z; V::NEG_W; a.truncate(); a.with_z(s); a.with_w(s); a.wzyx();
        a.xyz(); a.zw(); a.with_wxz(b.xyz());
        V::from((s, a.y, b.z, a.x)); V::from((a.xyz(), s)); V::from((s, a.xyz())); V::from((a.xy(), s, b.x));
        V::from((a.xy(), b.zw())); <(T, T, T, T)>::from(a);
    }
}

compare! {
    integers: Wide, Exact, for (V, U) in [(IVec3, UVec3), (I64Vec2, U64Vec2)]
    (a: V, b: V, u: U) {
        a.manhattan_distance(b); a.checked_manhattan_distance(b); a.chebyshev_distance(b); a.checked_add(b);
        a.wrapping_add(b); a.saturating_add(b); a.checked_sub(b); a.wrapping_sub(b); a.saturating_sub(b);
        a.checked_mul(b); a.wrapping_mul(b); a.saturating_mul(b); a.checked_div(b); a.wrapping_div(b);
        a.saturating_div(b);
        a.checked_add_unsigned(u); a.wrapping_add_unsigned(u); a.saturating_add_unsigned(u); a.checked_sub_unsigned(u);
        a.wrapping_sub_unsigned(u); a.saturating_sub_unsigned(u);
        u.checked_add_signed(a); u.wrapping_add_signed(a); u.saturating_add_signed(a);
        u.checked_manhattan_distance(u >> 1u32); U::try_from(a).ok(); V::try_from(u).ok();
    }
}

compare! {
    masks: Moderate, Exact, for (V, Mask) in [(Vec2, BVec2), (IVec3, BVec3), (Vec4, BVec4A)]
    (a: V, b: V, flag: bool, index: usize) {
        Mask::TRUE; Mask::FALSE; Mask::splat(flag); Mask::default(); a.cmplt(b).any(); a.cmplt(b).all();
        a.cmplt(b).bitmask(); a.cmplt(b).test(index); after(a.cmplt(b), |mask| mask.set(index, flag));
        !a.cmplt(b) & a.cmpgt(V::ZERO) | b.cmpgt(V::ONE) ^ Mask::splat(flag); a.cmplt(b) == Mask::TRUE;
    }
}

compare! {
    constructors: Moderate, Exact,
    (x: f32, flag: bool) {
        vec2(1.0, 2.0); dvec2(1.0, 2.0); i8vec2(1, 2); u8vec2(1, 2); i16vec2(1, 2); u16vec2(1, 2); ivec2(1, 2);
        uvec2(1, 2); i64vec2(1, 2); u64vec2(1, 2);
        vec3(1.0, 2.0, 3.0); dvec3(1.0, 2.0, 3.0); i8vec3(1, 2, 3); u8vec3(1, 2, 3); i16vec3(1, 2, 3); u16vec3(1, 2, 3);
        ivec3(1, 2, 3); uvec3(1, 2, 3); i64vec3(1, 2, 3); u64vec3(1, 2, 3);
        vec4(1.0, 2.0, 3.0, 4.0); dvec4(1.0, 2.0, 3.0, 4.0); i8vec4(1, 2, 3, 4); u8vec4(1, 2, 3, 4);
        i16vec4(1, 2, 3, 4); u16vec4(1, 2, 3, 4); ivec4(1, 2, 3, 4); uvec4(1, 2, 3, 4); i64vec4(1, 2, 3, 4);
        u64vec4(1, 2, 3, 4);
        vec3a(x, 1.0, 2.0); bvec2(flag, true); bvec3(flag, true, false); bvec3a(true, flag, false);
        bvec4(true, false, flag, true); bvec4a(true, false, true, flag);
        <[u32; 3]>::from(BVec3::new(flag, true, false)); BVec2::from_array([flag, false]);
    }
}

compare! {
    casts_of_two: Wide, Exact,
    (a: Vec2) {
        a.as_dvec2(); a.as_i8vec2(); a.as_u8vec2(); a.as_i16vec2(); a.as_u16vec2(); a.as_ivec2(); a.as_uvec2();
        a.as_i64vec2(); a.as_u64vec2(); a.as_ivec2().as_vec2(); DVec2::from(a); I64Vec2::from(a.as_uvec2());
    }
}

compare! {
    casts_of_three: Wide, Exact,
    (a: IVec3) {
        a.as_vec3(); a.as_dvec3(); a.as_i8vec3(); a.as_u8vec3(); a.as_i16vec3(); a.as_u16vec3(); a.as_uvec3();
        a.as_i64vec3(); a.as_u64vec3(); a.as_vec3a(); a.as_vec3a().as_ivec3(); Vec3A::from(a.as_vec3());
        Vec3::from(a.as_vec3a());
    }
}

compare! {
    casts_of_four: Wide, Exact,
    (a: DVec4) {
        a.as_vec4(); a.as_i8vec4(); a.as_u8vec4(); a.as_i16vec4(); a.as_u16vec4(); a.as_ivec4(); a.as_uvec4();
        a.as_i64vec4(); a.as_u64vec4(); a.as_u8vec4().as_dvec4();
    }
}

compare! {
    exact_floats: Wide, Exact, for (V) in [(Vec3), (DVec2)]
    (a: V, b: V) {
        a.floor(); a.ceil(); a.trunc(); a.round(); a.fract(); a.saturate(); a.copysign(b); a.step(b); a % b;
    }
}

compare! {
    float_classes: AnyBits, Exact, for (V) in [(Vec2), (Vec4)]
    (a: V) {
        V::NAN; V::INFINITY; V::NEG_INFINITY; a.is_finite(); a.is_finite_mask(); a.is_nan(); a.is_nan_mask();
        a.is_negative_mask();
    }
}

compare! {
    geometry: Moderate, Absolute(1e-4), for (V, T) in [(Vec2, f32), (Vec3, f32), (Vec4, f32), (DVec3, f64)]
    (a: V, b: V, c: V, s: T) {
        a.fract_gl(); a.recip(); a.length(); a.length_recip(); a.normalize(); a.try_normalize();
        a.normalize_or_zero(); a.normalize_and_length(); a.abs().sqrt();
        a.normalize().is_normalized(); a.is_normalized(); a.floor().saturate().normalize_or(b);
        a.floor().saturate().try_normalize(); (a * 0.0).normalize_and_length();
        a.distance(b); a.midpoint(b); a.project_onto(b); a.reject_from(b); a.project_onto_normalized(b.normalize());
        a.reject_from_normalized(b.normalize()); a.reflect(b.normalize());
        a.lerp(b, s); a.lerp_monotonic(b, s); a.move_towards(b, s); a.abs_diff_eq(b, s); a.mul_add(b, c);
        a.smoothstep(b, c); a.normalize().refract(b.normalize(), s);
        a.clamp_length(2.0, 4.0); a.clamp_length_min(s.abs()); a.clamp_length_max(s.abs());
    }
}

compare! {
    transcendental: Moderate, Absolute(1e-3), for (V) in [(Vec2), (Vec3)]
    (a: V, s: f32) {
        a.exp(); a.exp2(); a.sin(); a.cos(); a.sin_cos(); a.abs().ln(); a.abs().log2(); a.abs().powf(s); a.powf(3.0);
        a.powf(s.round());
    }
}

compare! {
    plane: Moderate, Absolute(2e-3),
    (a: Vec2, b: Vec2, s: f32) {
        Vec2::from_angle(s); a.to_angle(); a.angle_to(b); a.rotate_angle(s); a.rotate_towards(b, s);
    }
}

compare! {
    space: Moderate, Absolute(2e-3), for (V) in [(Vec3), (Vec3A)]
    (a: V, b: V, point: Vec4, s: f32) {
        V::from_homogeneous(point); a.to_homogeneous(); point.project(); a.angle_between(b);
        a.angle_to(b, a.cross(b).normalize());
        a.rotate_x(s); a.rotate_y(s); a.rotate_z(s); a.rotate_axis(b.normalize(), s); a.rotate_towards(b, s);
        a.any_orthogonal_vector(); a.normalize().any_orthonormal_vector(); a.normalize().any_orthonormal_pair();
        a.slerp(b, s / 4.0); (V::X * a.x).slerp(V::X * b.x, s / 4.0); point.xyz().to_vec3a();
        Vec3A::from_vec4(point).to_vec3();
    }
}

//! Quaternions, Euler angles and cameras.

use super::prelude::*;

compare! {
    quaternions: Moderate, Absolute(2e-3),
    (a: Quat, b: Quat, v: Vec3, w: Vec4, s: f32) {
        Quat::IDENTITY; Quat::NAN.is_nan(); Quat::from_xyzw(v.x, s, v.y, v.z); Quat::default(); quat(s, v.x, v.y, v.z);
        Quat::from_array(w.to_array());
        Quat::from_vec4(w); Quat::from_slice(&w.to_array()); after([0.0; 4], |numbers| a.write_to_slice(numbers));
        Quat::from_axis_angle(v.normalize(), s); Quat::from_scaled_axis(v); Quat::from_scaled_axis(v * 0.0);
        Quat::from_rotation_x(s); Quat::from_rotation_y(s); Quat::from_rotation_z(s);
        Quat::from_mat3(&Mat3::from_quat(a)); Quat::from_mat3a(&Mat3A::from_quat(a));
        Quat::from_mat4(&Mat4::from_quat(a)); Quat::from_affine3(&Affine3::from_quat(a));
        Quat::from_affine3a(&Affine3A::from_quat(a)); Quat::from_rotation_axes(a * Vec3::X, a * Vec3::Y, a * Vec3::Z);
        Quat::from_rotation_arc(v.normalize(), a * Vec3::X);
        Quat::from_rotation_arc_colinear(v.normalize(), a * Vec3::X);
        Quat::from_rotation_arc(Vec3::X, Vec3::X * s.signum()); Quat::from_rotation_arc_2d(v.xy().normalize(), Vec2::Y);
        Quat::from_rotation_arc_2d(Vec2::X, Vec2::X * s.signum());
        a.to_array(); a.xyz(); a.to_axis_angle(); a.to_scaled_axis(); a.conjugate(); a.inverse(); a.is_finite();
        a.is_normalized(); a.is_near_identity(); (a * s).length(); (a * s).length_squared(); (a * s).length_recip();
        (a * s).normalize();
        a.dot(b); a.angle_between(b); a.mul_quat(b); a.lerp(b, s / 4.0); a.slerp(b, s / 4.0); a.slerp_long(b, s / 4.0);
        a.rotate_towards(b, s / 4.0); a.abs_diff_eq(b, s / 4.0); a.mul_vec3(v); a.mul_vec3a(v.into());
        a * b; a * v; (a * s) * v; a + b; a - b; -a; a / s; a == b; after(a, |a| { *a *= b; *a += b; *a *= 2.0 });
        [a, b].iter().sum::<Quat>(); [a, b].iter().product::<Quat>();
        Vec4::from(a); <[f32; 4]>::from(a); <(f32, f32, f32, f32)>::from(a); *a.as_ref();
    }
}

compare! {
    euler_angles: Moderate, Absolute(5e-3), for (R) in [(Quat), (Mat3), (Mat4)]
    (v: Vec3, q: Quat, low: usize, high: usize) {
        R::from_euler(ORDERS[(high * 10 + low) % 24], v.x, v.y, v.z); R::from_euler(EulerRot::default(), v.x, v.y, v.z);
        R::from_euler(EulerRot::XYZ, v.x, v.y, v.z).to_euler(ORDERS[(high * 10 + low) % 24]);
        R::from_euler(ORDERS[high], v.x, 0.0, 0.0).to_euler(ORDERS[high]);
    }
}

compare! {
    views: Moderate, Absolute(1e-4),
    (eye: Vec3, v: Vec3, up: Vec3) {
        camera::rh::view::look_at_mat4(eye, v, up); camera::rh::view::look_to_mat4(eye, v.normalize(), up);
        camera::rh::view::look_at_affine3(eye, v, up); camera::rh::view::look_to_affine3(eye, v.normalize(), up);
        camera::rh::view::look_at_affine3a(eye, v, up); camera::rh::view::look_to_affine3a(eye, v.normalize(), up);
        camera::rh::view::look_at_mat3(eye, v, up); camera::rh::view::look_to_mat3(v.normalize(), up);
        camera::rh::view::look_at_mat3a(eye, v, up); camera::rh::view::look_to_mat3a(v.normalize(), up);
        camera::rh::view::look_at_quat(eye, v, up); camera::rh::view::look_to_quat(v.normalize(), up);
        camera::lh::view::look_at_mat4(eye, v, up); camera::lh::view::look_to_mat4(eye, v.normalize(), up);
        camera::lh::view::look_at_affine3(eye, v, up); camera::lh::view::look_to_affine3(eye, v.normalize(), up);
        camera::lh::view::look_at_affine3a(eye, v, up); camera::lh::view::look_to_affine3a(eye, v.normalize(), up);
        camera::lh::view::look_at_mat3(eye, v, up); camera::lh::view::look_to_mat3(v.normalize(), up);
        camera::lh::view::look_at_mat3a(eye, v, up); camera::lh::view::look_to_mat3a(v.normalize(), up);
        camera::lh::view::look_at_quat(eye, v, up); camera::lh::view::look_to_quat(v.normalize(), up);
        camera::model::look_at_mat4(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_mat4(eye, v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_at_affine3(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_affine3(eye, v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_at_affine3a(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_affine3a(eye, v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_at_mat3(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_mat3(v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_at_mat3a(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_mat3a(v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_at_quat(eye, v, up, Vec3::NEG_Z, Vec3::Y);
        camera::model::look_to_quat(v.normalize(), up, Vec3::NEG_Z, Vec3::Y);
    }
}

compare! {
    projections: Moderate, Absolute(2e-3),
    (s: f32, t: f32) {
        camera::rh::proj::opengl::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::rh::proj::opengl::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::opengl::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::vulkan::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::rh::proj::vulkan::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::vulkan::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::vulkan::perspective_infinite(1.0, 5.0 + s, 4.5 + t);
        camera::rh::proj::vulkan::perspective_infinite_reverse(1.0, 5.0 + s, 4.5 + t);
        camera::rh::proj::directx::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::rh::proj::directx::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::directx::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::rh::proj::directx::perspective_infinite(1.0, 5.0 + s, 4.5 + t);
        camera::rh::proj::directx::perspective_infinite_reverse(1.0, 5.0 + s, 4.5 + t);
        camera::lh::proj::opengl::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::lh::proj::opengl::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::opengl::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::vulkan::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::lh::proj::vulkan::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::vulkan::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::vulkan::perspective_infinite(1.0, 5.0 + s, 4.5 + t);
        camera::lh::proj::vulkan::perspective_infinite_reverse(1.0, 5.0 + s, 4.5 + t);
        camera::lh::proj::directx::perspective(1.0 + s / 8.0, 1.5, 0.1, 9.0 + s);
        camera::lh::proj::directx::orthographic(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::directx::frustum(s, 5.0, -7.0, t, 0.5, 9.0);
        camera::lh::proj::directx::perspective_infinite(1.0, 5.0 + s, 4.5 + t);
        camera::lh::proj::directx::perspective_infinite_reverse(1.0, 5.0 + s, 4.5 + t);
    }
}

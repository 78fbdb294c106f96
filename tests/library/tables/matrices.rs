//! Matrices and affine transforms.

use super::prelude::*;

compare! {
    every_size: Moderate, Absolute(1e-3),
    for (M, V, T) in [(Mat2, Vec2, f32), (Mat3, Vec3, f32), (Mat4, Vec4, f32), (DMat2, DVec2, f64)]
    (a: M, b: M, v: V, s: T, numbers: [T; 16], index: usize) {
        M::ZERO; M::IDENTITY; M::NAN.is_nan(); M::default(); M::from_diagonal(v); M::from_cols_slice(&numbers);
        M::from_rows_slice(&numbers);
        a.to_cols_array(); a.to_rows_array(); a.to_cols_array_2d(); a.transpose(); a.diagonal(); a.determinant();
        a.inverse(); a.try_inverse(); a.inverse_or_zero(); a.recip(); a.abs(); a.is_finite(); a.is_nan();
        (a * 0.0).try_inverse();
        M::from_cols_array(&a.to_cols_array()); M::from_rows_array(&a.to_cols_array());
        M::from_cols_array_2d(&a.to_cols_array_2d()); *a.as_ref();
        after(numbers, |numbers| a.write_cols_to_slice(numbers)); a.col(index); a.row(index);
        after(a, |a| a.set_row(index, v)); after(a, |a| *a.col_mut(1) = v);
        a.mul_scalar(s); a.div_scalar(s); a.mul_diagonal_scale(v); a.abs_diff_eq(b, s + 4.0); a == b; a == a;
        a * v; a * b; &a * &v; a + b; a - b; -a; a * s; 2.0 * a; a / s; s / a;
        after(a, |a| { *a += b; *a *= b; *a -= b; *a *= 2.0; *a /= s });
        [a, b].iter().sum::<M>(); [a, b].iter().product::<M>();
    }
}

compare! {
    two_columns: Moderate, Absolute(1e-3),
    (a: Mat2, b: Mat2, wide: Mat3, v: Vec2, s: f32, index: usize) {
        mat2(v, a.x_axis); Mat2::from_cols(a.y_axis, v); Mat2::from_rows(v, a.y_axis); a.add_mat2(&b); a.sub_mat2(&b);
        a.mul_mat2(&b); a.mul_vec2(v);
        a.transpose_mul_vec2(v); a.mul_transpose_vec2(v);
        Mat2::from_angle(s); Mat2::from_scale_angle(v, s); Mat2::from_mat3(wide); Mat2::from_mat3a(wide.into());
        Mat2::from_mat3_minor(wide, index % 3, index / 3); Mat2::from_mat3a_minor(wide.into(), 1, 2);
    }
}

compare! {
    three_columns: Moderate, Absolute(1e-3), for (M) in [(Mat3), (Mat3A)]
    (a: M, wide: Mat4, v: Vec3, q: Quat, s: f32, index: usize) {
        M::from_rows(a.z_axis, a.x_axis, a.y_axis); a.add_mat3(&M::from_mat4(wide)); a.sub_mat3(&M::from_mat4(wide));
        a.mul_mat3(&M::from_mat4(wide)); a.mul_vec3(v); a.transpose_mul_vec3(v); a.mul_transpose_vec3(v);
        a.mul_vec3a(v.into()); a.inverse();
        M::from_mat2(mat2(v.xy(), v.zx())); M::from_mat4_minor(wide, index % 4, index / 3); M::from_translation(v.xy());
        M::from_scale(v.xy()); M::from_diagonal(v);
        M::from_angle(s); M::from_rotation_x(s); M::from_rotation_y(s); M::from_rotation_z(s);
        M::from_scale_angle_translation(v.xy(), s, v.zx());
        M::from_axis_angle(v.normalize(), s); M::from_quat(q); a.transform_point2(v.xy()); a.transform_vector2(v.xy());
    }
}

compare! {
    four_columns: Moderate, Absolute(1e-3),
    (a: Mat4, b: Mat4, v: Vec4, narrow: Mat3A) {
        mat4(v, a.x_axis, b.y_axis, v); Mat4::from_rows(v, a.x_axis, b.y_axis, a.w_axis); a.add_mat4(&b);
        a.sub_mat4(&b); a.mul_mat4(&b); a.mul_vec4(v); a.transpose_mul_vec4(v); a.mul_transpose_vec4(v);
        a.project_point3(v.xyz()); a.project_point3a(v.xyz().into()); a.transform_point3a(v.xyz().into());
        a.transform_vector3a(v.xyz().into()); Mat4::from_mat3a(narrow);
        narrow.transpose_mul_vec3a(v.xyz().into()); narrow.mul_transpose_vec3a(v.xyz().into());
        mat3(v.xyz(), v.yzw(), v.zwx()); mat3a(narrow.y_axis, narrow.z_axis, Vec3A::X);
    }
}

compare! {
    placements: Moderate, Absolute(1e-3), for (M) in [(Mat4), (Affine3A)]
    (a: M, linear: Mat3, v: Vec3, w: Vec3, q: Quat, s: f32) {
        M::from_mat3(linear); M::from_mat3_translation(linear, v); M::from_translation(v); M::from_scale(v);
        M::from_quat(q); M::from_axis_angle(v.normalize(), s);
        M::from_rotation_x(s); M::from_rotation_y(s); M::from_rotation_z(s); M::from_rotation_translation(q, v);
        M::from_scale_rotation_translation(v, q, w);
        M::from_scale_rotation_translation(v, q, w).to_scale_rotation_translation(); a.transform_point3(v);
        a.transform_vector3(v);
    }
}

compare! {
    affines: Moderate, Absolute(1e-3), for (A, M) in [(Affine2, Mat3), (Affine3, Mat4), (Affine3A, Mat4)]
    (a: A, b: A, matrix: M, numbers: [f32; 12], s: f32) {
        A::ZERO; A::IDENTITY; A::NAN.is_nan(); A::default(); a.to_cols_array(); a.to_cols_array_2d(); a.inverse();
        a.is_finite(); a.abs_diff_eq(b, s + 4.0); a == b;
        A::from_cols_slice(&numbers); A::from_cols_array(&a.to_cols_array());
        A::from_cols_array_2d(&a.to_cols_array_2d()); after(numbers, |numbers| a.write_cols_to_slice(numbers));
        a * b; a * matrix; matrix * a; M::from(a); after(a, |a| *a *= b); [a, b].iter().product::<A>(); a.translation;
    }
}

compare! {
    affines_of_the_plane: Moderate, Absolute(1e-3),
    (a: Affine2, linear: Mat2, matrix: Mat3, v: Vec2, w: Vec2, s: f32) {
        Affine2::from_mat2(linear); Affine2::from_mat2_translation(linear, v); Affine2::from_mat3(matrix);
        Affine2::from_mat3a(matrix.into()); Affine2::from_scale(v); Affine2::from_angle(s);
        Affine2::from_translation(v); Affine2::from_angle_translation(s, v);
        Affine2::from_scale_angle_translation(v, s, w);
        a.to_scale_angle_translation(); a.transform_point2(v); a.transform_vector2(v); a.matrix2;
    }
}

compare! {
    affines_of_space: Moderate, Absolute(1e-3),
    (a: Affine3A, matrix: Mat4, v: Vec3A) {
        Affine3A::from_mat4(matrix); Affine3::from(a); Affine3A::from(Affine3::from_mat4(matrix));
        a.transform_point3a(v); a.transform_vector3a(v); a.matrix3;
    }
}

compare! {
    doubles: Moderate, Absolute(1e-5),
    (a: DMat4, q: DQuat, v: DVec3, affine: DAffine3, flat: DAffine2) {
        a.inverse(); a.as_mat4().as_dmat4(); DMat3::from_mat4(a).as_mat3().as_dmat3();
        flat.matrix2.as_mat2().as_dmat2(); q.as_quat().as_dquat();
        flat.as_affine2().as_daffine2(); affine.as_affine3().as_daffine3(); affine.as_affine3a(); affine.inverse();
        DMat4::from_scale_rotation_translation(v, q, v); q * v;
        dmat2(v.xy(), v.yz()); dmat3(v, v.zxy(), -v); dmat4(a.w_axis, a.z_axis, a.y_axis, a.x_axis);
        dquat(v.x, v.y, v.z, 1.0);
    }
}

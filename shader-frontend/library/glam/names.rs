//! glam's names for the matrix, quaternion and affine types, and their constructors.

pub type Mat2 = Matrix2<f32>;
pub type Mat3 = Matrix3<f32, false>;
pub type Mat3A = Matrix3<f32, true>;
pub type Mat4 = Matrix4<f32, true>;
pub type Quat = Quaternion<f32>;
pub type Affine2 = Affine2Of<f32>;
pub type Affine3 = Affine3Of<f32, false>;
pub type Affine3A = Affine3Of<f32, true>;
pub type DMat2 = Matrix2<f64>;
pub type DMat3 = Matrix3<f64, false>;
pub type DMat4 = Matrix4<f64, false>;
pub type DQuat = Quaternion<f64>;
pub type DAffine2 = Affine2Of<f64>;
pub type DAffine3 = Affine3Of<f64, false>;

pub fn mat2(x_axis: Vec2, y_axis: Vec2) -> Mat2 {
    Mat2::from_cols(x_axis, y_axis)
}

pub fn mat3(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Mat3 {
    Mat3::from_cols(x_axis, y_axis, z_axis)
}

pub fn mat3a(x_axis: Vec3A, y_axis: Vec3A, z_axis: Vec3A) -> Mat3A {
    Mat3A::from_cols(x_axis, y_axis, z_axis)
}

pub fn mat4(x_axis: Vec4, y_axis: Vec4, z_axis: Vec4, w_axis: Vec4) -> Mat4 {
    Mat4::from_cols(x_axis, y_axis, z_axis, w_axis)
}

pub fn dmat2(x_axis: DVec2, y_axis: DVec2) -> DMat2 {
    DMat2::from_cols(x_axis, y_axis)
}

pub fn dmat3(x_axis: DVec3, y_axis: DVec3, z_axis: DVec3) -> DMat3 {
    DMat3::from_cols(x_axis, y_axis, z_axis)
}

pub fn dmat4(x_axis: DVec4, y_axis: DVec4, z_axis: DVec4, w_axis: DVec4) -> DMat4 {
    DMat4::from_cols(x_axis, y_axis, z_axis, w_axis)
}

pub fn quat(x: f32, y: f32, z: f32, w: f32) -> Quat {
    Quat::from_xyzw(x, y, z, w)
}

pub fn dquat(x: f64, y: f64, z: f64, w: f64) -> DQuat {
    DQuat::from_xyzw(x, y, z, w)
}

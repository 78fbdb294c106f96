//! The transform of an instance.

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Matrix4x3 {
    pub x_axis: Vec3,
    pub y_axis: Vec3,
    pub z_axis: Vec3,
    pub w_axis: Vec3,
}

impl Matrix4x3 {
    pub fn from_affine3a(affine: Affine3A) -> Self {
        Self::from_mat3_translation(affine.matrix3.into(), affine.translation.into())
    }

    pub fn from_mat3(linear: Mat3) -> Self {
        Self::from_mat3_translation(linear, Vec3::ZERO)
    }

    pub fn from_mat3_translation(linear: Mat3, translation: Vec3) -> Self {
        Self {
            x_axis: linear.x_axis,
            y_axis: linear.y_axis,
            z_axis: linear.z_axis,
            w_axis: translation,
        }
    }

    pub fn from_mat4(matrix: Mat4) -> Self {
        Self::from_mat3_translation(Mat3::from_mat4(matrix), matrix.w_axis.truncate())
    }

    pub fn to_affine3a(self) -> Affine3A {
        Affine3A::from_mat3_translation(self.to_mat3(), self.w_axis)
    }

    pub fn to_mat3(self) -> Mat3 {
        Mat3::from_cols(self.x_axis, self.y_axis, self.z_axis)
    }

    pub fn to_mat3a(self) -> Mat3A {
        self.to_mat3().into()
    }

    pub fn to_mat4(self) -> Mat4 {
        self.to_affine3a().into()
    }
}

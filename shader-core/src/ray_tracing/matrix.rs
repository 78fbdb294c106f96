//! The transform of an instance.

use glam::{Affine3A, Mat3, Mat3A, Mat4, Vec3};

/// An affine transform as four columns, which is how shaders are given that of an instance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Matrix4x3 {
    /// Where the x axis goes.
    pub x_axis: Vec3,
    /// Where the y axis goes.
    pub y_axis: Vec3,
    /// Where the z axis goes.
    pub z_axis: Vec3,
    /// The translation.
    pub w_axis: Vec3,
}

impl Matrix4x3 {
    /// The same transform.
    pub fn from_affine3a(affine: Affine3A) -> Self {
        Self::from_mat3_translation(affine.matrix3.into(), affine.translation.into())
    }

    /// A transform without a translation.
    pub fn from_mat3(linear: Mat3) -> Self {
        Self::from_mat3_translation(linear, Vec3::ZERO)
    }

    /// `linear`, and then a translation.
    pub fn from_mat3_translation(linear: Mat3, translation: Vec3) -> Self {
        Self {
            x_axis: linear.x_axis,
            y_axis: linear.y_axis,
            z_axis: linear.z_axis,
            w_axis: translation,
        }
    }

    /// The first three rows of a matrix.
    pub fn from_mat4(matrix: Mat4) -> Self {
        Self::from_mat3_translation(Mat3::from_mat4(matrix), matrix.w_axis.truncate())
    }

    /// The same transform, with the methods that apply it.
    pub fn to_affine3a(self) -> Affine3A {
        Affine3A::from_mat3_translation(self.to_mat3(), self.w_axis)
    }

    /// The transform without its translation.
    pub fn to_mat3(self) -> Mat3 {
        Mat3::from_cols(self.x_axis, self.y_axis, self.z_axis)
    }

    /// The transform without its translation, in aligned columns.
    pub fn to_mat3a(self) -> Mat3A {
        self.to_mat3().into()
    }

    /// The same transform, with a fourth row.
    pub fn to_mat4(self) -> Mat4 {
        self.to_affine3a().into()
    }
}

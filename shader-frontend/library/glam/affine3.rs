//! Affine transforms of space.

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Affine3Of<T, const SIMD: bool> {
    pub matrix3: Matrix3<T, SIMD>,
    pub translation: Vector<T, 3, SIMD>,
}

impl<T, const SIMD: bool> Placement for Affine3Of<T, SIMD> {
    type Real = T;
}

impl<T, const SIMD: bool> Transform for Affine3Of<T, SIMD> {}

impl<T, const SIMD: bool> Mul for Affine3Of<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Self {
            matrix3: self.matrix3 * rhs.matrix3,
            translation: self.matrix3 * rhs.translation + self.translation,
        }
    }
}

impl<T, const SIMD: bool> Deref for Affine3Of<T, SIMD> {
    type Target = Columns4<Vector<T, 3, SIMD>>;
    fn deref(&self) -> &Columns4<Vector<T, 3, SIMD>> {
        let matrix = self.matrix3;
        &Columns4 {
            x_axis: matrix.x_axis,
            y_axis: matrix.y_axis,
            z_axis: matrix.z_axis,
            w_axis: self.translation,
        }
    }
}

impl<T, const SIMD: bool> DerefMut for Affine3Of<T, SIMD> {
    fn deref_mut(&mut self) -> &mut Columns4<Vector<T, 3, SIMD>> {
        refuse(
            "an affine transform's columns cannot be changed by name; write `matrix3` and `translation`",
        )
    }
}

/// A copy of the columns, which glam shows as fields.
pub struct Columns4<V> {
    pub x_axis: V,
    pub y_axis: V,
    pub z_axis: V,
    pub w_axis: V,
}

impl<T, const SIMD: bool> Affine3Of<T, SIMD> {
    pub const IDENTITY: Self =
        Self { matrix3: Matrix3::<T, SIMD>::IDENTITY, translation: splat(0.0 as T) };
    pub const ZERO: Self = Self { matrix3: Matrix3::<T, SIMD>::ZERO, translation: splat(0.0 as T) };
    pub const NAN: Self = Self { matrix3: Matrix3::<T, SIMD>::NAN, translation: splat(T::NAN) };

    pub fn from_cols(
        x_axis: Vector<T, 3, SIMD>,
        y_axis: Vector<T, 3, SIMD>,
        z_axis: Vector<T, 3, SIMD>,
        w_axis: Vector<T, 3, SIMD>,
    ) -> Self {
        Self { matrix3: Matrix3::<T, SIMD>::from_cols(x_axis, y_axis, z_axis), translation: w_axis }
    }
    pub fn from_cols_slice(slice: &[T]) -> Self {
        Self {
            matrix3: Matrix3::<T, SIMD>::from_cols_slice(slice),
            translation: <Vector<T, 3, SIMD>>::from_each_lane(|lane| slice[9 + lane]),
        }
    }
    pub fn from_cols_array(array: &[T; 12]) -> Self {
        Self::from_cols_slice(array)
    }
    pub fn from_cols_array_2d(&[a, b, c, d]: &[[T; 3]; 4]) -> Self {
        Self::from_cols(a.into(), b.into(), c.into(), d.into())
    }
    pub fn to_cols_array_2d(&self) -> [[T; 3]; 4] {
        let [a, b, c] = self.matrix3.to_cols_array_2d();
        [a, b, c, self.translation.to_array()]
    }
    pub fn to_cols_array(&self) -> [T; 12] {
        let columns = self.to_cols_array_2d();
        crate::core::array::from_fn(|index| columns[index / 3][index % 3])
    }
    pub fn write_cols_to_slice(&self, slice: &mut [T]) {
        slice.copy_from_slice(&self.to_cols_array())
    }
    pub fn inverse(&self) -> Self {
        let matrix3 = self.matrix3.inverse();
        Self { matrix3, translation: -(matrix3 * self.translation) }
    }
    pub fn is_finite(&self) -> bool {
        self.matrix3.is_finite() & self.translation.is_finite()
    }
    pub fn is_nan(&self) -> bool {
        self.matrix3.is_nan() | self.translation.is_nan()
    }
    pub fn abs_diff_eq(&self, rhs: Self, max_abs_diff: T) -> bool {
        self.matrix3.abs_diff_eq(rhs.matrix3, max_abs_diff)
            & self.translation.abs_diff_eq(rhs.translation, max_abs_diff)
    }
    pub fn transform_vector3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.matrix3 * rhs
    }
    pub fn transform_point3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.matrix3 * rhs + self.translation.with_simd::<false>()
    }
    pub fn from_mat3_translation(matrix: Matrix3<T, false>, translation: Vector3<T>) -> Self {
        Self { matrix3: matrix_cast(matrix), translation: cast(translation) }
    }
    pub fn from_mat3(matrix: Matrix3<T, false>) -> Self {
        Self::from_mat3_translation(matrix, Vector3::<T>::ZERO)
    }
    pub fn from_mat4(matrix: Matrix4Of<T>) -> Self {
        Self {
            matrix3: Matrix3::<T, SIMD>::from_mat4(matrix),
            translation: cast(matrix.w_axis.xyz()),
        }
    }
    pub fn to_scale_rotation_translation(&self) -> (Vector3<T>, Quaternion<T>, Vector3<T>) {
        let matrix: Matrix3<T, false> = matrix_cast(self.matrix3);
        let width = matrix.x_axis.length().copysign(matrix.determinant());
        let scale = Vector3::<T>::new(width, matrix.y_axis.length(), matrix.z_axis.length());
        (
            scale,
            Quaternion::<T>::from_mat3(&matrix.mul_diagonal_scale(scale.recip())),
            cast(self.translation),
        )
    }
}

impl<const SIMD: bool> Affine3Of<f32, SIMD> {
    pub fn as_daffine3(&self) -> DAffine3 {
        affine_cast(*self)
    }
}

impl Affine3Of<f32, true> {
    pub fn transform_vector3a(&self, rhs: Vec3A) -> Vec3A {
        self.matrix3 * rhs
    }
    pub fn transform_point3a(&self, rhs: Vec3A) -> Vec3A {
        self.matrix3 * rhs + self.translation
    }
}

impl Affine3Of<f64, false> {
    pub fn as_affine3(&self) -> Affine3 {
        affine_cast(*self)
    }
    pub fn as_affine3a(&self) -> Affine3A {
        affine_cast(*self)
    }
}

fn affine_cast<A, T, const SIMD: bool>(affine: A) -> Affine3Of<T, SIMD> {
    Affine3Of { matrix3: matrix_cast(affine.matrix3), translation: cast(affine.translation) }
}

impl From<Affine3> for Affine3A {
    fn from(affine: Affine3) -> Self {
        affine_cast(affine)
    }
}

impl From<Affine3A> for Affine3 {
    fn from(affine: Affine3A) -> Self {
        affine_cast(affine)
    }
}

impl<T, const SIMD: bool, const WIDE: bool> From<Affine3Of<T, SIMD>> for Matrix4<T, WIDE> {
    fn from(affine: Affine3Of<T, SIMD>) -> Self {
        Self::from_mat3_translation(matrix_cast(affine.matrix3), cast(affine.translation))
    }
}

impl<T, const SIMD: bool, const WIDE: bool> Mul<Matrix4<T, WIDE>> for Affine3Of<T, SIMD> {
    type Output = Matrix4<T, WIDE>;
    fn mul(self, rhs: Matrix4<T, WIDE>) -> Matrix4<T, WIDE> {
        <Matrix4<T, WIDE>>::from(self) * rhs
    }
}

impl<T, const SIMD: bool, const WIDE: bool> Mul<Affine3Of<T, SIMD>> for Matrix4<T, WIDE> {
    type Output = Self;
    fn mul(self, rhs: Affine3Of<T, SIMD>) -> Self {
        self * Self::from(rhs)
    }
}

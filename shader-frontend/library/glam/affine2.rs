//! Affine transforms of the plane.

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Affine2Of<T> {
    pub matrix2: Matrix2<T>,
    pub translation: Vector2<T>,
}

impl<T> Transform for Affine2Of<T> {}

impl<T> Mul for Affine2Of<T> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Self {
            matrix2: self.matrix2 * rhs.matrix2,
            translation: self.matrix2 * rhs.translation + self.translation,
        }
    }
}

impl<T> Deref for Affine2Of<T> {
    type Target = Columns3<Vector2<T>>;
    fn deref(&self) -> &Columns3<Vector2<T>> {
        let matrix = self.matrix2;
        &Columns3 { x_axis: matrix.x_axis, y_axis: matrix.y_axis, z_axis: self.translation }
    }
}

impl<T> DerefMut for Affine2Of<T> {
    fn deref_mut(&mut self) -> &mut Columns3<Vector2<T>> {
        refuse(
            "an affine transform's columns cannot be changed by name; write `matrix2` and `translation`",
        )
    }
}

/// A copy of the columns, which glam shows as fields.
pub struct Columns3<V> {
    pub x_axis: V,
    pub y_axis: V,
    pub z_axis: V,
}

impl<T> Affine2Of<T> {
    pub const IDENTITY: Self =
        Self { matrix2: Matrix2::<T>::IDENTITY, translation: splat(0.0 as T) };
    pub const ZERO: Self = Self { matrix2: Matrix2::<T>::ZERO, translation: splat(0.0 as T) };
    pub const NAN: Self = Self { matrix2: Matrix2::<T>::NAN, translation: splat(T::NAN) };

    pub fn from_cols(x_axis: Vector2<T>, y_axis: Vector2<T>, z_axis: Vector2<T>) -> Self {
        Self { matrix2: Matrix2::<T>::from_cols(x_axis, y_axis), translation: z_axis }
    }
    pub fn from_cols_slice(slice: &[T]) -> Self {
        Self {
            matrix2: Matrix2::<T>::from_cols_slice(slice),
            translation: <Vector2<T>>::from_each_lane(|lane| slice[4 + lane]),
        }
    }
    pub fn from_cols_array(array: &[T; 6]) -> Self {
        Self::from_cols_slice(array)
    }
    pub fn from_cols_array_2d(&[a, b, c]: &[[T; 2]; 3]) -> Self {
        Self::from_cols(a.into(), b.into(), c.into())
    }
    pub fn to_cols_array_2d(&self) -> [[T; 2]; 3] {
        let [a, b] = self.matrix2.to_cols_array_2d();
        [a, b, self.translation.to_array()]
    }
    pub fn to_cols_array(&self) -> [T; 6] {
        let columns = self.to_cols_array_2d();
        crate::core::array::from_fn(|index| columns[index / 2][index % 2])
    }
    pub fn write_cols_to_slice(&self, slice: &mut [T]) {
        slice.copy_from_slice(&self.to_cols_array())
    }
    pub fn inverse(&self) -> Self {
        let matrix2 = self.matrix2.inverse();
        Self { matrix2, translation: -(matrix2 * self.translation) }
    }
    pub fn is_finite(&self) -> bool {
        self.matrix2.is_finite() & self.translation.is_finite()
    }
    pub fn is_nan(&self) -> bool {
        self.matrix2.is_nan() | self.translation.is_nan()
    }
    pub fn abs_diff_eq(&self, rhs: Self, max_abs_diff: T) -> bool {
        self.matrix2.abs_diff_eq(rhs.matrix2, max_abs_diff)
            & self.translation.abs_diff_eq(rhs.translation, max_abs_diff)
    }
    pub fn transform_vector2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.matrix2 * rhs
    }
    pub fn transform_point2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.matrix2 * rhs + self.translation
    }
    pub fn from_mat2_translation(matrix2: Matrix2<T>, translation: Vector2<T>) -> Self {
        Self { matrix2, translation }
    }
    pub fn from_mat2(matrix2: Matrix2<T>) -> Self {
        Self { matrix2, translation: Vector2::<T>::ZERO }
    }
    pub fn from_mat3(matrix: Matrix3<T, false>) -> Self {
        Self::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.z_axis.xy())
    }
    pub fn from_scale(scale: Vector2<T>) -> Self {
        Self::from_mat2(Matrix2::<T>::from_diagonal(scale))
    }
    pub fn from_angle(angle: T) -> Self {
        Self::from_mat2(Matrix2::<T>::from_angle(angle))
    }
    pub fn from_translation(translation: Vector2<T>) -> Self {
        Self { matrix2: Matrix2::<T>::IDENTITY, translation }
    }
    pub fn from_angle_translation(angle: T, translation: Vector2<T>) -> Self {
        Self { matrix2: Matrix2::<T>::from_angle(angle), translation }
    }
    pub fn from_scale_angle_translation(
        scale: Vector2<T>,
        angle: T,
        translation: Vector2<T>,
    ) -> Self {
        Self { matrix2: Matrix2::<T>::from_scale_angle(scale, angle), translation }
    }
    pub fn to_scale_angle_translation(&self) -> (Vector2<T>, T, Vector2<T>) {
        let Matrix2 { x_axis, y_axis, .. } = self.matrix2;
        let scale = Vector2::<T>::new(
            x_axis.length().copysign(self.matrix2.determinant()),
            y_axis.length(),
        );
        (scale, (-y_axis.x).atan2(y_axis.y), self.translation)
    }
}

impl Affine2Of<f32> {
    pub fn from_mat3a(matrix: Mat3A) -> Self {
        Self::from_mat3(matrix.into())
    }
    pub fn as_daffine2(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(matrix_cast(self.matrix2), cast(self.translation))
    }
}

impl Affine2Of<f64> {
    pub fn as_affine2(&self) -> Affine2 {
        Affine2::from_mat2_translation(matrix_cast(self.matrix2), cast(self.translation))
    }
}

impl<T, const SIMD: bool> From<Affine2Of<T>> for Matrix3<T, SIMD> {
    fn from(affine: Affine2Of<T>) -> Self {
        let Matrix2 { x_axis, y_axis, .. } = affine.matrix2;
        Self::from_cols(
            cast(x_axis.extend(0.0)),
            cast(y_axis.extend(0.0)),
            cast(affine.translation.extend(1.0)),
        )
    }
}

impl<T, const SIMD: bool> Mul<Matrix3<T, SIMD>> for Affine2Of<T> {
    type Output = Matrix3<T, SIMD>;
    fn mul(self, rhs: Matrix3<T, SIMD>) -> Matrix3<T, SIMD> {
        <Matrix3<T, SIMD>>::from(self) * rhs
    }
}

impl<T, const SIMD: bool> Mul<Affine2Of<T>> for Matrix3<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: Affine2Of<T>) -> Self {
        self * Self::from(rhs)
    }
}

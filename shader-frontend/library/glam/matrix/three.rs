//! Matrices of three columns.

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Matrix3<T, const SIMD: bool> {
    pub x_axis: Vector<T, 3, SIMD>,
    pub y_axis: Vector<T, 3, SIMD>,
    pub z_axis: Vector<T, 3, SIMD>,
}

impl<T, const SIMD: bool> Square for Matrix3<T, SIMD> {
    type Element = T;
    type Column = Vector<T, 3, SIMD>;
    type Diagonal = Vector3<T>;
    const SIZE: usize = 3;
    fn from_each_column(mut f: impl FnMut(usize) -> Vector<T, 3, SIMD>) -> Self {
        Self::from_cols(f(0), f(1), f(2))
    }
}

impl<T, const SIMD: bool> Transform for Matrix3<T, SIMD> {}

impl<T, const SIMD: bool> Mul<Vector<T, 3, SIMD>> for Matrix3<T, SIMD> {
    type Output = Vector<T, 3, SIMD>;
    fn mul(self, rhs: Vector<T, 3, SIMD>) -> Vector<T, 3, SIMD> {
        self.x_axis * rhs.x + self.y_axis * rhs.y + self.z_axis * rhs.z
    }
}

impl<T, const SIMD: bool> Mul for Matrix3<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Self::from_cols(self * rhs.x_axis, self * rhs.y_axis, self * rhs.z_axis)
    }
}

impl<T, const SIMD: bool> Mul<T> for Matrix3<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: T) -> Self {
        self.mul_scalar(rhs)
    }
}

impl<T, const SIMD: bool> Div<T> for Matrix3<T, SIMD> {
    type Output = Self;
    fn div(self, rhs: T) -> Self {
        self.div_scalar(rhs)
    }
}

impl<T: Float, const SIMD: bool> Mul<Matrix3<T, SIMD>> for T {
    type Output = Matrix3<T, SIMD>;
    fn mul(self, rhs: Matrix3<T, SIMD>) -> Matrix3<T, SIMD> {
        rhs.mul_scalar(self)
    }
}

impl<T: Float, const SIMD: bool> Div<Matrix3<T, SIMD>> for T {
    type Output = Matrix3<T, SIMD>;
    fn div(self, rhs: Matrix3<T, SIMD>) -> Matrix3<T, SIMD> {
        Square::from_each_column(|column| self / rhs.col(column))
    }
}

impl<T, const SIMD: bool> AsRef<[T; 9]> for Matrix3<T, SIMD> {
    fn as_ref(&self) -> &[T; 9] {
        &self.to_cols_array()
    }
}

impl<T, const SIMD: bool> Matrix3<T, SIMD> {
    pub const IDENTITY: Self =
        Self::from_cols(Vector::<T, 3, SIMD>::X, Vector::<T, 3, SIMD>::Y, Vector::<T, 3, SIMD>::Z);

    pub fn from_cols(
        x_axis: Vector<T, 3, SIMD>,
        y_axis: Vector<T, 3, SIMD>,
        z_axis: Vector<T, 3, SIMD>,
    ) -> Self {
        Self { x_axis, y_axis, z_axis }
    }
    pub fn from_rows(
        row0: Vector<T, 3, SIMD>,
        row1: Vector<T, 3, SIMD>,
        row2: Vector<T, 3, SIMD>,
    ) -> Self {
        Self::from_cols(row0, row1, row2).transpose()
    }
    pub fn from_cols_array(array: &[T; 9]) -> Self {
        Self::from_cols_slice(array)
    }
    pub fn from_rows_array(array: &[T; 9]) -> Self {
        Self::from_rows_slice(array)
    }
    pub fn from_cols_array_2d(array: &[[T; 3]; 3]) -> Self {
        Self::from_each_column(|column| vector_from_array(array[column]))
    }
    pub fn to_cols_array(&self) -> [T; 9] {
        let Self { x_axis: a, y_axis: b, z_axis: c } = *self;
        [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z]
    }
    pub fn to_rows_array(&self) -> [T; 9] {
        self.transpose().to_cols_array()
    }
    pub fn to_cols_array_2d(&self) -> [[T; 3]; 3] {
        [self.x_axis.to_array(), self.y_axis.to_array(), self.z_axis.to_array()]
    }
    #[precondition(check_three_columns)]
    pub fn col(&self, index: usize) -> Vector<T, 3, SIMD> {
        match index {
            0 => self.x_axis,
            1 => self.y_axis,
            _ => self.z_axis,
        }
    }
    #[precondition(check_three_columns)]
    pub fn col_mut(&mut self, index: usize) -> &mut Vector<T, 3, SIMD> {
        match index {
            0 => &mut self.x_axis,
            1 => &mut self.y_axis,
            _ => &mut self.z_axis,
        }
    }
    #[precondition(check_three_columns)]
    pub fn row(&self, index: usize) -> Vector<T, 3, SIMD> {
        Vector::<T, 3, SIMD>::new(self.x_axis[index], self.y_axis[index], self.z_axis[index])
    }
    #[precondition(check_three_columns)]
    pub fn set_row(&mut self, index: usize, row: Vector<T, 3, SIMD>) {
        self.x_axis[index] = row.x;
        self.y_axis[index] = row.y;
        self.z_axis[index] = row.z;
    }
    pub fn transpose(&self) -> Self {
        Self::from_cols(self.row(0), self.row(1), self.row(2))
    }
    pub fn add_mat3(&self, rhs: &Self) -> Self {
        *self + *rhs
    }
    pub fn sub_mat3(&self, rhs: &Self) -> Self {
        *self - *rhs
    }
    pub fn mul_mat3(&self, rhs: &Self) -> Self {
        *self * *rhs
    }
    pub fn mul_vec3(&self, rhs: Vector3<T>) -> Vector3<T> {
        *self * rhs
    }
    pub fn transpose_mul_vec3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.transpose() * rhs
    }
    pub fn mul_transpose_vec3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.transpose() * rhs
    }

    pub fn from_mat2(matrix: Matrix2<T>) -> Self {
        Affine2Of::<T>::from_mat2(matrix).into()
    }
    pub fn from_mat4(matrix: Matrix4Of<T>) -> Self {
        Self::from_cols(
            cast(matrix.x_axis.xyz()),
            cast(matrix.y_axis.xyz()),
            cast(matrix.z_axis.xyz()),
        )
    }
    pub fn from_mat4_minor(matrix: Matrix4Of<T>, column: usize, row: usize) -> Self {
        matrix_minor(matrix, column, row)
    }
    pub fn from_translation(translation: Vector2<T>) -> Self {
        Affine2Of::<T>::from_translation(translation).into()
    }
    pub fn from_scale(scale: Vector2<T>) -> Self {
        Self::from_diagonal(scale.extend(1.0))
    }
    pub fn from_angle(angle: T) -> Self {
        Self::from_rotation_z(angle)
    }
    pub fn from_scale_angle_translation(
        scale: Vector2<T>,
        angle: T,
        translation: Vector2<T>,
    ) -> Self {
        Affine2Of::<T>::from_scale_angle_translation(scale, angle, translation).into()
    }
    pub fn from_rotation_x(angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cos, sin, 0.0, -sin, cos])
    }
    pub fn from_rotation_y(angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_cols_array(&[cos, 0.0, -sin, 0.0, 1.0, 0.0, sin, 0.0, cos])
    }
    pub fn from_rotation_z(angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_cols_array(&[cos, sin, 0.0, -sin, cos, 0.0, 0.0, 0.0, 1.0])
    }
    pub fn from_axis_angle(axis: Vector3<T>, angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_rodrigues_terms(cos, axis * sin, axis, axis * (1.0 - cos))
    }
    pub fn from_quat(rotation: Quaternion<T>) -> Self {
        let (axis, twice) = (rotation.xyz(), rotation.xyz() * 2.0);
        Self::from_rodrigues_terms(1.0 - axis.dot(twice), twice * rotation.w, axis, twice)
    }
    pub fn from_euler(order: EulerRot, a: T, b: T, c: T) -> Self {
        Self::from_quat(Quaternion::<T>::from_euler(order, a, b, c))
    }
    pub fn to_euler(&self, order: EulerRot) -> (T, T, T) {
        euler_angles(*self, order)
    }
    pub fn determinant(&self) -> T {
        self.x_axis.dot(self.y_axis.cross(self.z_axis))
    }
    pub fn inverse(&self) -> Self {
        let Self { x_axis: a, y_axis: b, z_axis: c } = *self;
        let first = b.cross(c);
        Self::from_rows(first, c.cross(a), a.cross(b)) * (1.0 / a.dot(first))
    }
    pub fn transform_vector2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.x_axis.xy() * rhs.x + self.y_axis.xy() * rhs.y
    }
    pub fn transform_point2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.transform_vector2(rhs) + self.z_axis.xy()
    }

    /// The matrix of `v * diagonal + skew.cross(v) + left * right.dot(v)`.
    fn from_rodrigues_terms(
        diagonal: T,
        skew: Vector3<T>,
        left: Vector3<T>,
        right: Vector3<T>,
    ) -> Self {
        Self::from_cols(
            cast(left * right.x + Vector3::<T>::new(diagonal, skew.z, -skew.y)),
            cast(left * right.y + Vector3::<T>::new(-skew.z, diagonal, skew.x)),
            cast(left * right.z + Vector3::<T>::new(skew.y, -skew.x, diagonal)),
        )
    }
}

impl<const SIMD: bool> Matrix3<f32, SIMD> {
    pub fn mul_vec3a(&self, rhs: Vec3A) -> Vec3A {
        *self * rhs
    }
    pub fn as_dmat3(&self) -> DMat3 {
        matrix_cast(*self)
    }
}

impl Matrix3<f32, true> {
    pub fn transpose_mul_vec3a(&self, rhs: Vec3A) -> Vec3A {
        self.transpose() * rhs
    }
    pub fn mul_transpose_vec3a(&self, rhs: Vec3A) -> Vec3A {
        self.transpose() * rhs
    }
}

impl Matrix3<f64, false> {
    pub fn as_mat3(&self) -> Mat3 {
        matrix_cast(*self)
    }
}

impl Mul<Vec3A> for Mat3 {
    type Output = Vec3A;
    fn mul(self, rhs: Vec3A) -> Vec3A {
        (self * rhs.to_vec3()).to_vec3a()
    }
}

impl Mul<Vec3> for Mat3A {
    type Output = Vec3;
    fn mul(self, rhs: Vec3) -> Vec3 {
        (self * rhs.to_vec3a()).to_vec3()
    }
}

impl From<Mat3A> for Mat3 {
    fn from(matrix: Mat3A) -> Self {
        matrix_cast(matrix)
    }
}

impl From<Mat3> for Mat3A {
    fn from(matrix: Mat3) -> Self {
        matrix_cast(matrix)
    }
}

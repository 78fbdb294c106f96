//! Matrices of two columns.

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Matrix2<T> {
    pub x_axis: Vector2<T>,
    pub y_axis: Vector2<T>,
    alignment: [Vector4<T>; 0],
}

impl<T> PartialEq for Matrix2<T> {
    fn eq(&self, rhs: &Self) -> bool {
        (self.x_axis == rhs.x_axis) & (self.y_axis == rhs.y_axis)
    }
}

impl<T> Square for Matrix2<T> {
    type Element = T;
    type Column = Vector2<T>;
    type Diagonal = Vector2<T>;
    const SIZE: usize = 2;
    fn from_each_column(mut f: impl FnMut(usize) -> Vector2<T>) -> Self {
        Self::from_cols(f(0), f(1))
    }
}

impl<T> Transform for Matrix2<T> {}

impl<T> Mul<Vector2<T>> for Matrix2<T> {
    type Output = Vector2<T>;
    fn mul(self, rhs: Vector2<T>) -> Vector2<T> {
        self.x_axis * rhs.x + self.y_axis * rhs.y
    }
}

impl<T> Mul for Matrix2<T> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Self::from_cols(self * rhs.x_axis, self * rhs.y_axis)
    }
}

impl<T> Mul<T> for Matrix2<T> {
    type Output = Self;
    fn mul(self, rhs: T) -> Self {
        self.mul_scalar(rhs)
    }
}

impl<T> Div<T> for Matrix2<T> {
    type Output = Self;
    fn div(self, rhs: T) -> Self {
        self.div_scalar(rhs)
    }
}

impl<T: Float> Mul<Matrix2<T>> for T {
    type Output = Matrix2<T>;
    fn mul(self, rhs: Matrix2<T>) -> Matrix2<T> {
        rhs.mul_scalar(self)
    }
}

impl<T: Float> Div<Matrix2<T>> for T {
    type Output = Matrix2<T>;
    fn div(self, rhs: Matrix2<T>) -> Matrix2<T> {
        Square::from_each_column(|column| self / rhs.col(column))
    }
}

impl<T> AsRef<[T; 4]> for Matrix2<T> {
    fn as_ref(&self) -> &[T; 4] {
        &self.to_cols_array()
    }
}

impl<T> Matrix2<T> {
    pub const IDENTITY: Self = Self::from_cols(Vector2::<T>::X, Vector2::<T>::Y);

    pub fn from_cols(x_axis: Vector2<T>, y_axis: Vector2<T>) -> Self {
        Self { x_axis, y_axis, alignment: [] }
    }
    pub fn from_rows(row0: Vector2<T>, row1: Vector2<T>) -> Self {
        Self::from_cols(row0, row1).transpose()
    }
    pub fn from_cols_array(array: &[T; 4]) -> Self {
        Self::from_cols_slice(array)
    }
    pub fn from_rows_array(array: &[T; 4]) -> Self {
        Self::from_rows_slice(array)
    }
    pub fn from_cols_array_2d(array: &[[T; 2]; 2]) -> Self {
        Self::from_each_column(|column| vector_from_array(array[column]))
    }
    pub fn to_cols_array(&self) -> [T; 4] {
        let Self { x_axis: a, y_axis: b, .. } = *self;
        [a.x, a.y, b.x, b.y]
    }
    pub fn to_rows_array(&self) -> [T; 4] {
        self.transpose().to_cols_array()
    }
    pub fn to_cols_array_2d(&self) -> [[T; 2]; 2] {
        [self.x_axis.to_array(), self.y_axis.to_array()]
    }
    #[precondition(check_two_columns)]
    pub fn col(&self, index: usize) -> Vector2<T> {
        match index {
            0 => self.x_axis,
            _ => self.y_axis,
        }
    }
    #[precondition(check_two_columns)]
    pub fn col_mut(&mut self, index: usize) -> &mut Vector2<T> {
        match index {
            0 => &mut self.x_axis,
            _ => &mut self.y_axis,
        }
    }
    #[precondition(check_two_columns)]
    pub fn row(&self, index: usize) -> Vector2<T> {
        Vector2::<T>::new(self.x_axis[index], self.y_axis[index])
    }
    #[precondition(check_two_columns)]
    pub fn set_row(&mut self, index: usize, row: Vector2<T>) {
        self.x_axis[index] = row.x;
        self.y_axis[index] = row.y;
    }
    pub fn transpose(&self) -> Self {
        Self::from_cols(self.row(0), self.row(1))
    }
    pub fn add_mat2(&self, rhs: &Self) -> Self {
        *self + *rhs
    }
    pub fn sub_mat2(&self, rhs: &Self) -> Self {
        *self - *rhs
    }
    pub fn mul_mat2(&self, rhs: &Self) -> Self {
        *self * *rhs
    }
    pub fn mul_vec2(&self, rhs: Vector2<T>) -> Vector2<T> {
        *self * rhs
    }
    pub fn transpose_mul_vec2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.transpose() * rhs
    }
    pub fn mul_transpose_vec2(&self, rhs: Vector2<T>) -> Vector2<T> {
        self.transpose() * rhs
    }

    pub fn from_angle(angle: T) -> Self {
        let x_axis = Vector2::<T>::from_angle(angle);
        Self::from_cols(x_axis, x_axis.perp())
    }
    pub fn from_scale_angle(scale: Vector2<T>, angle: T) -> Self {
        Self::from_angle(angle).mul_diagonal_scale(scale)
    }
    pub fn from_mat3(matrix: Matrix3<T, false>) -> Self {
        Self::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy())
    }
    pub fn from_mat3_minor(matrix: Matrix3<T, false>, column: usize, row: usize) -> Self {
        matrix_minor(matrix, column, row)
    }
    pub fn determinant(&self) -> T {
        self.x_axis.perp_dot(self.y_axis)
    }
    pub fn inverse(&self) -> Self {
        Self::from_rows(-self.y_axis.perp(), self.x_axis.perp()) * (1.0 / self.determinant())
    }
}

impl Matrix2<f32> {
    pub fn from_mat3a(matrix: Mat3A) -> Self {
        Self::from_mat3(matrix.into())
    }
    pub fn from_mat3a_minor(matrix: Mat3A, column: usize, row: usize) -> Self {
        matrix_minor(matrix, column, row)
    }
    pub fn as_dmat2(&self) -> DMat2 {
        matrix_cast(*self)
    }
}

impl Matrix2<f64> {
    pub fn as_mat2(&self) -> Mat2 {
        matrix_cast(*self)
    }
}

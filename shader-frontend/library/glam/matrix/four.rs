//! Matrices of four columns.

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Matrix4<T, const SIMD: bool> {
    pub x_axis: Vector<T, 4, SIMD>,
    pub y_axis: Vector<T, 4, SIMD>,
    pub z_axis: Vector<T, 4, SIMD>,
    pub w_axis: Vector<T, 4, SIMD>,
}

impl<T, const SIMD: bool> Square for Matrix4<T, SIMD> {
    type Element = T;
    type Column = Vector<T, 4, SIMD>;
    type Diagonal = Vector<T, 4, SIMD>;
    const SIZE: usize = 4;
    fn from_each_column(mut f: impl FnMut(usize) -> Vector<T, 4, SIMD>) -> Self {
        Self::from_cols(f(0), f(1), f(2), f(3))
    }
}

impl<T, const SIMD: bool> Transform for Matrix4<T, SIMD> {}

impl<T, const SIMD: bool> Mul<Vector<T, 4, SIMD>> for Matrix4<T, SIMD> {
    type Output = Vector<T, 4, SIMD>;
    fn mul(self, rhs: Vector<T, 4, SIMD>) -> Vector<T, 4, SIMD> {
        self.x_axis * rhs.x + self.y_axis * rhs.y + self.z_axis * rhs.z + self.w_axis * rhs.w
    }
}

impl<T, const SIMD: bool> Mul for Matrix4<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Self::from_cols(self * rhs.x_axis, self * rhs.y_axis, self * rhs.z_axis, self * rhs.w_axis)
    }
}

impl<T, const SIMD: bool> Mul<T> for Matrix4<T, SIMD> {
    type Output = Self;
    fn mul(self, rhs: T) -> Self {
        self.mul_scalar(rhs)
    }
}

impl<T, const SIMD: bool> Div<T> for Matrix4<T, SIMD> {
    type Output = Self;
    fn div(self, rhs: T) -> Self {
        self.div_scalar(rhs)
    }
}

impl<T: Float, const SIMD: bool> Mul<Matrix4<T, SIMD>> for T {
    type Output = Matrix4<T, SIMD>;
    fn mul(self, rhs: Matrix4<T, SIMD>) -> Matrix4<T, SIMD> {
        rhs.mul_scalar(self)
    }
}

impl<T: Float, const SIMD: bool> Div<Matrix4<T, SIMD>> for T {
    type Output = Matrix4<T, SIMD>;
    fn div(self, rhs: Matrix4<T, SIMD>) -> Matrix4<T, SIMD> {
        Square::from_each_column(|column| self / rhs.col(column))
    }
}

impl<T, const SIMD: bool> AsRef<[T; 16]> for Matrix4<T, SIMD> {
    fn as_ref(&self) -> &[T; 16] {
        &self.to_cols_array()
    }
}

impl<T, const SIMD: bool> Matrix4<T, SIMD> {
    pub const IDENTITY: Self = Self::from_cols(
        Vector::<T, 4, SIMD>::X,
        Vector::<T, 4, SIMD>::Y,
        Vector::<T, 4, SIMD>::Z,
        Vector::<T, 4, SIMD>::W,
    );

    pub fn from_cols(
        x_axis: Vector<T, 4, SIMD>,
        y_axis: Vector<T, 4, SIMD>,
        z_axis: Vector<T, 4, SIMD>,
        w_axis: Vector<T, 4, SIMD>,
    ) -> Self {
        Self { x_axis, y_axis, z_axis, w_axis }
    }
    pub fn from_rows(
        row0: Vector<T, 4, SIMD>,
        row1: Vector<T, 4, SIMD>,
        row2: Vector<T, 4, SIMD>,
        row3: Vector<T, 4, SIMD>,
    ) -> Self {
        Self::from_cols(row0, row1, row2, row3).transpose()
    }
    pub fn from_cols_array(array: &[T; 16]) -> Self {
        Self::from_cols_slice(array)
    }
    pub fn from_rows_array(array: &[T; 16]) -> Self {
        Self::from_rows_slice(array)
    }
    pub fn from_cols_array_2d(array: &[[T; 4]; 4]) -> Self {
        Self::from_each_column(|column| vector_from_array(array[column]))
    }
    pub fn to_cols_array(&self) -> [T; 16] {
        let Self { x_axis: a, y_axis: b, z_axis: c, w_axis: d } = *self;
        [a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w]
    }
    pub fn to_rows_array(&self) -> [T; 16] {
        self.transpose().to_cols_array()
    }
    pub fn to_cols_array_2d(&self) -> [[T; 4]; 4] {
        [
            self.x_axis.to_array(),
            self.y_axis.to_array(),
            self.z_axis.to_array(),
            self.w_axis.to_array(),
        ]
    }
    #[precondition(check_four_columns)]
    pub fn col(&self, index: usize) -> Vector<T, 4, SIMD> {
        match index {
            0 => self.x_axis,
            1 => self.y_axis,
            2 => self.z_axis,
            _ => self.w_axis,
        }
    }
    #[precondition(check_four_columns)]
    pub fn col_mut(&mut self, index: usize) -> &mut Vector<T, 4, SIMD> {
        match index {
            0 => &mut self.x_axis,
            1 => &mut self.y_axis,
            2 => &mut self.z_axis,
            _ => &mut self.w_axis,
        }
    }
    #[precondition(check_four_columns)]
    pub fn row(&self, index: usize) -> Vector<T, 4, SIMD> {
        Vector::<T, 4, SIMD>::new(
            self.x_axis[index],
            self.y_axis[index],
            self.z_axis[index],
            self.w_axis[index],
        )
    }
    #[precondition(check_four_columns)]
    pub fn set_row(&mut self, index: usize, row: Vector<T, 4, SIMD>) {
        self.x_axis[index] = row.x;
        self.y_axis[index] = row.y;
        self.z_axis[index] = row.z;
        self.w_axis[index] = row.w;
    }
    pub fn transpose(&self) -> Self {
        Self::from_cols(self.row(0), self.row(1), self.row(2), self.row(3))
    }
    pub fn add_mat4(&self, rhs: &Self) -> Self {
        *self + *rhs
    }
    pub fn sub_mat4(&self, rhs: &Self) -> Self {
        *self - *rhs
    }
    pub fn mul_mat4(&self, rhs: &Self) -> Self {
        *self * *rhs
    }
    pub fn mul_vec4(&self, rhs: Vector<T, 4, SIMD>) -> Vector<T, 4, SIMD> {
        *self * rhs
    }
    pub fn transpose_mul_vec4(&self, rhs: Vector<T, 4, SIMD>) -> Vector<T, 4, SIMD> {
        self.transpose() * rhs
    }
    pub fn mul_transpose_vec4(&self, rhs: Vector<T, 4, SIMD>) -> Vector<T, 4, SIMD> {
        self.transpose() * rhs
    }

    pub fn from_mat3_translation(matrix: Matrix3<T, false>, translation: Vector3<T>) -> Self {
        Self::from_cols(
            matrix.x_axis.extend(0.0),
            matrix.y_axis.extend(0.0),
            matrix.z_axis.extend(0.0),
            translation.extend(1.0),
        )
    }
    pub fn from_mat3(matrix: Matrix3<T, false>) -> Self {
        Self::from_mat3_translation(matrix, Vector3::<T>::ZERO)
    }
    pub fn from_euler(order: EulerRot, a: T, b: T, c: T) -> Self {
        Self::from_mat3(Matrix3::<T, false>::from_euler(order, a, b, c))
    }
    pub fn to_euler(&self, order: EulerRot) -> (T, T, T) {
        euler_angles(*self, order)
    }
    pub fn to_scale_rotation_translation(&self) -> (Vector3<T>, Quaternion<T>, Vector3<T>) {
        Affine3Of::<T, false>::from_mat4(*self).to_scale_rotation_translation()
    }
    pub fn transform_vector3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.x_axis.xyz() * rhs.x + self.y_axis.xyz() * rhs.y + self.z_axis.xyz() * rhs.z
    }
    pub fn transform_point3(&self, rhs: Vector3<T>) -> Vector3<T> {
        self.transform_vector3(rhs) + self.w_axis.xyz()
    }
    pub fn project_point3(&self, rhs: Vector3<T>) -> Vector3<T> {
        (*self * rhs.extend(1.0)).project()
    }
    pub fn determinant(&self) -> T {
        let (left, right) = (wedge(self.x_axis, self.y_axis), wedge(self.z_axis, self.w_axis));
        left.0.dot(right.1) + left.1.dot(right.0)
    }
    #[inline(never)]
    pub fn inverse(&self) -> Self {
        let (left, right) = (wedge(self.x_axis, self.y_axis), wedge(self.z_axis, self.w_axis));
        let adjugate = Self::from_rows(
            cofactors(self.y_axis, right),
            -cofactors(self.x_axis, right),
            cofactors(self.w_axis, left),
            -cofactors(self.z_axis, left),
        );
        adjugate * (1.0 / (left.0.dot(right.1) + left.1.dot(right.0)))
    }
}

/// The six 2 by 2 minors of two columns: those without the last row, and those with it.
fn wedge<T, const SIMD: bool>(
    a: Vector<T, 4, SIMD>,
    b: Vector<T, 4, SIMD>,
) -> (Vector3<T>, Vector3<T>) {
    (a.xyz().cross(b.xyz()), a.xyz() * b.w - b.xyz() * a.w)
}

/// The 3 by 3 minors of a column and a `wedge`, with alternating signs.
fn cofactors<T, const SIMD: bool>(
    column: Vector<T, 4, SIMD>,
    pair: (Vector3<T>, Vector3<T>),
) -> Vector<T, 4, SIMD> {
    (column.xyz().cross(pair.1) + pair.0 * column.w).extend(-column.xyz().dot(pair.0))
}

impl Matrix4<f32, true> {
    pub fn from_mat3a(matrix: Mat3A) -> Self {
        Self::from_mat3(matrix.into())
    }
    pub fn transform_vector3a(&self, rhs: Vec3A) -> Vec3A {
        self.transform_vector3(rhs.to_vec3()).to_vec3a()
    }
    pub fn transform_point3a(&self, rhs: Vec3A) -> Vec3A {
        self.transform_point3(rhs.to_vec3()).to_vec3a()
    }
    pub fn project_point3a(&self, rhs: Vec3A) -> Vec3A {
        self.project_point3(rhs.to_vec3()).to_vec3a()
    }
    pub fn as_dmat4(&self) -> DMat4 {
        matrix_cast(*self)
    }
}

impl Matrix4<f64, false> {
    pub fn as_mat4(&self) -> Mat4 {
        matrix_cast(*self)
    }
}

impl<T, const SIMD: bool> Placement for Matrix4<T, SIMD> {
    type Real = T;
}

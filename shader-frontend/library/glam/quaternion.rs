//! Quaternions.

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Quaternion<T> {
    pub x: T,
    pub y: T,
    pub z: T,
    pub w: T,
    alignment: [Vector4<T>; 0],
}

impl<T> Quaternion<T> {
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);
    pub const NAN: Self = Self::from_xyzw(T::NAN, T::NAN, T::NAN, T::NAN);

    pub fn from_xyzw(x: T, y: T, z: T, w: T) -> Self {
        Self { x, y, z, w, alignment: [] }
    }
    pub fn from_array([x, y, z, w]: [T; 4]) -> Self {
        Self::from_xyzw(x, y, z, w)
    }
    pub fn from_vec4(vector: Vector4<T>) -> Self {
        Self::from_xyzw(vector.x, vector.y, vector.z, vector.w)
    }
    pub fn from_slice(slice: &[T]) -> Self {
        Self::from_xyzw(slice[0], slice[1], slice[2], slice[3])
    }
    pub fn write_to_slice(self, slice: &mut [T]) {
        lanes(self).write_to_slice(slice)
    }
    pub fn to_array(&self) -> [T; 4] {
        [self.x, self.y, self.z, self.w]
    }
    pub fn xyz(self) -> Vector3<T> {
        Vector3::<T>::new(self.x, self.y, self.z)
    }
    pub fn from_axis_angle(axis: Vector3<T>, angle: T) -> Self {
        let (sin, cos) = (angle * 0.5).sin_cos();
        Self::from_vec4((axis * sin).extend(cos))
    }
    pub fn from_scaled_axis(axis: Vector3<T>) -> Self {
        Self::from_axis_angle(axis.normalize_or_zero(), axis.length())
    }
    pub fn from_rotation_x(angle: T) -> Self {
        Self::from_axis_angle(Vector3::<T>::X, angle)
    }
    pub fn from_rotation_y(angle: T) -> Self {
        Self::from_axis_angle(Vector3::<T>::Y, angle)
    }
    pub fn from_rotation_z(angle: T) -> Self {
        Self::from_axis_angle(Vector3::<T>::Z, angle)
    }
    pub fn from_euler(order: EulerRot, a: T, b: T, c: T) -> Self {
        euler_rotation(order, a, b, c)
    }
    /// Each candidate is the quaternion times four of one component. The choice keeps that component large.
    pub fn from_rotation_axes(x: Vector3<T>, y: Vector3<T>, z: Vector3<T>) -> Self {
        let sum = Vector3::<T>::new(y.z + z.y, z.x + x.z, x.y + y.x);
        let turn = Vector3::<T>::new(y.z - z.y, z.x - x.z, x.y - y.x);
        let square = 1.0 + op_abs(z.z) + op_abs(op_select(z.z <= 0.0, y.y - x.x, y.y + x.x));
        let by_x = Vector4::<T>::new(square, sum.z, sum.y, turn.x);
        let by_y = Vector4::<T>::new(sum.z, square, sum.x, turn.y);
        let by_z = Vector4::<T>::new(sum.y, sum.x, square, turn.z);
        let chosen = op_select(
            z.z <= 0.0,
            op_select(y.y <= x.x, by_x, by_y),
            op_select(y.y <= -x.x, by_z, turn.extend(square)),
        );
        Self::from_vec4(chosen * (0.5 * op_inverse_sqrt(square)))
    }
    pub fn from_mat3(matrix: &Matrix3<T, false>) -> Self {
        Self::from_rotation_axes(matrix.x_axis, matrix.y_axis, matrix.z_axis)
    }
    pub fn from_mat4(matrix: &Matrix4Of<T>) -> Self {
        Self::from_mat3(&Matrix3::<T, false>::from_mat4(*matrix))
    }
    pub fn from_affine3(affine: &Affine3Of<T, false>) -> Self {
        Self::from_mat3(&affine.matrix3)
    }
    pub fn from_rotation_arc(from: Vector3<T>, to: Vector3<T>) -> Self {
        shortest_arc(from, to, from.any_orthonormal_vector())
    }
    pub fn from_rotation_arc_colinear(from: Vector3<T>, to: Vector3<T>) -> Self {
        Self::from_rotation_arc(from, op_select(from.dot(to) < 0.0, -to, to))
    }
    pub fn from_rotation_arc_2d(from: Vector2<T>, to: Vector2<T>) -> Self {
        shortest_arc(from.extend(0.0), to.extend(0.0), Vector3::<T>::Z)
    }
    pub fn to_axis_angle(self) -> (Vector3<T>, T) {
        let sin = self.xyz().length();
        if sin >= 1e-8 {
            (self.xyz() / sin, 2.0 * sin.atan2(self.w))
        } else {
            (Vector3::<T>::X, 0.0)
        }
    }
    pub fn to_scaled_axis(self) -> Vector3<T> {
        let (axis, angle) = self.to_axis_angle();
        axis * angle
    }
    pub fn to_euler(self, order: EulerRot) -> (T, T, T) {
        Matrix3::<T, false>::from_quat(self).to_euler(order)
    }
    pub fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }
    pub fn inverse(self) -> Self {
        self.conjugate()
    }
    pub fn dot(self, rhs: Self) -> T {
        lanes(self).dot(lanes(rhs))
    }
    pub fn length(self) -> T {
        lanes(self).length()
    }
    pub fn length_squared(self) -> T {
        self.dot(self)
    }
    pub fn length_recip(self) -> T {
        lanes(self).length_recip()
    }
    pub fn normalize(self) -> Self {
        Self::from_vec4(lanes(self).normalize())
    }
    pub fn is_finite(self) -> bool {
        lanes(self).is_finite()
    }
    pub fn is_nan(self) -> bool {
        lanes(self).is_nan()
    }
    pub fn is_normalized(self) -> bool {
        lanes(self).is_normalized()
    }
    pub fn is_near_identity(self) -> bool {
        self.w.abs() > 1.0 - 1e-6
    }
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: T) -> bool {
        lanes(self).abs_diff_eq(lanes(rhs), max_abs_diff)
    }
    pub fn angle_between(self, rhs: Self) -> T {
        2.0 * op_min(self.dot(rhs).abs(), 1.0).acos()
    }
    pub fn rotate_towards(self, rhs: Self, max_angle: T) -> Self {
        if self.angle_between(rhs) <= 1e-4 {
            return rhs;
        }
        let target = if max_angle < 0.0 { (self - rhs * self.dot(rhs)).normalize() } else { rhs };
        let gap = self.angle_between(target);
        if gap <= 1e-4 { target } else { self.slerp(target, op_min(max_angle.abs() / gap, 1.0)) }
    }
    pub fn lerp(self, end: Self, s: T) -> Self {
        (self * (1.0 - s) + nearer(self, end) * s).normalize()
    }
    pub fn slerp(self, end: Self, s: T) -> Self {
        self.slerp_long(nearer(self, end), s)
    }
    pub fn slerp_long(self, end: Self, s: T) -> Self {
        let cosine = self.dot(end);
        if cosine.abs() > 1.0 - T::EPSILON {
            (self * (1.0 - s) + end * s).normalize()
        } else {
            along_arc(self, end, cosine, s)
        }
    }
    pub fn mul_vec3(self, rhs: Vector3<T>) -> Vector3<T> {
        let axis = self.xyz();
        rhs * (self.w * self.w - axis.dot(axis))
            + (axis * axis.dot(rhs) + axis.cross(rhs) * self.w) * 2.0
    }
    pub fn mul_quat(self, rhs: Self) -> Self {
        let (a, b) = (self.xyz(), rhs.xyz());
        Self::from_vec4((b * self.w + a * rhs.w + a.cross(b)).extend(self.w * rhs.w - a.dot(b)))
    }
}

impl Quaternion<f32> {
    pub fn from_mat3a(matrix: &Mat3A) -> Self {
        Self::from_mat3(&Mat3::from(*matrix))
    }
    pub fn from_affine3a(affine: &Affine3A) -> Self {
        Self::from_mat3a(&affine.matrix3)
    }
    pub fn mul_vec3a(self, rhs: Vec3A) -> Vec3A {
        self * rhs
    }
    pub fn as_dquat(self) -> DQuat {
        DQuat::from_vec4(cast(lanes(self)))
    }
}

impl Quaternion<f64> {
    pub fn as_quat(self) -> Quat {
        Quat::from_vec4(cast(lanes(self)))
    }
}

fn lanes<T>(rotation: Quaternion<T>) -> Vector4<T> {
    Vector4::<T>::new(rotation.x, rotation.y, rotation.z, rotation.w)
}

/// Whichever of the two quaternions of the rotation `end` is nearer to `start`.
fn nearer<T>(start: Quaternion<T>, end: Quaternion<T>) -> Quaternion<T> {
    end * op_select(start.dot(end) < 0.0, -1.0 as T, 1.0)
}

fn shortest_arc<T>(
    from: Vector3<T>,
    to: Vector3<T>,
    axis_if_opposite: Vector3<T>,
) -> Quaternion<T> {
    let cosine = from.dot(to);
    let if_parallel = op_select(cosine > 0.0, Vector4::<T>::W, axis_if_opposite.extend(0.0));
    let halfway = from.cross(to).extend(1.0 + cosine).normalize();
    Quaternion::<T>::from_vec4(op_select(
        cosine.abs() > 1.0 - 2.0 * T::EPSILON,
        if_parallel,
        halfway,
    ))
}

impl<T> Transform for Quaternion<T> {}

impl<T> PartialEq for Quaternion<T> {
    fn eq(&self, rhs: &Self) -> bool {
        lanes(*self) == lanes(*rhs)
    }
}

impl<T> Add for Quaternion<T> {
    type Output = Self;
    fn add(self, rhs: Self) -> Self {
        Self::from_vec4(lanes(self) + lanes(rhs))
    }
}

impl<T> Sub for Quaternion<T> {
    type Output = Self;
    fn sub(self, rhs: Self) -> Self {
        Self::from_vec4(lanes(self) - lanes(rhs))
    }
}

impl<T> Neg for Quaternion<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::from_vec4(-lanes(self))
    }
}

impl<T> Mul for Quaternion<T> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        self.mul_quat(rhs)
    }
}

impl<T> Mul<T> for Quaternion<T> {
    type Output = Self;
    fn mul(self, rhs: T) -> Self {
        Self::from_vec4(lanes(self) * rhs)
    }
}

impl<T> Div<T> for Quaternion<T> {
    type Output = Self;
    fn div(self, rhs: T) -> Self {
        Self::from_vec4(lanes(self) / rhs)
    }
}

impl<T, const SIMD: bool> Mul<Vector<T, 3, SIMD>> for Quaternion<T> {
    type Output = Vector<T, 3, SIMD>;
    fn mul(self, rhs: Vector<T, 3, SIMD>) -> Vector<T, 3, SIMD> {
        cast(self.mul_vec3(cast(rhs)))
    }
}

impl<T, const SIMD: bool> From<Quaternion<T>> for Vector<T, 4, SIMD> {
    fn from(rotation: Quaternion<T>) -> Self {
        lanes(rotation)
    }
}

impl<T> From<Quaternion<T>> for (T, T, T, T) {
    fn from(rotation: Quaternion<T>) -> Self {
        lanes(rotation).into()
    }
}

impl<T> From<Quaternion<T>> for [T; 4] {
    fn from(rotation: Quaternion<T>) -> Self {
        rotation.to_array()
    }
}

impl<T> AsRef<[T; 4]> for Quaternion<T> {
    fn as_ref(&self) -> &[T; 4] {
        &self.to_array()
    }
}

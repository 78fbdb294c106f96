//! Vectors of floats as points and directions.

const PI: f64 = crate::core::f64::consts::PI;

impl<T: Float, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    pub fn length(self) -> T {
        op_sqrt(op_dot(self, self))
    }
    pub fn length_recip(self) -> T {
        op_inverse_sqrt(op_dot(self, self))
    }
    pub fn distance(self, rhs: Self) -> T {
        let offset = self - rhs;
        op_sqrt(op_dot(offset, offset))
    }
    pub fn normalize(self) -> Self {
        self * op_inverse_sqrt(op_dot(self, self))
    }
    pub fn is_normalized(self) -> bool {
        op_abs(op_dot(self, self) - 1.0) <= 2e-4
    }
    pub fn try_normalize(self) -> Option<Self> {
        if self.has_direction() { Some(self.normalize()) } else { None }
    }
    pub fn normalize_or(self, fallback: Self) -> Self {
        op_select(self.has_direction(), self.normalize(), fallback)
    }
    pub fn normalize_or_zero(self) -> Self {
        self.normalize_or(Self::ZERO)
    }
    pub fn normalize_and_length(self) -> (Self, T) {
        (self.normalize_or(Self::X), op_select(self.has_direction(), self.length(), 0.0))
    }
    pub fn project_onto(self, rhs: Self) -> Self {
        rhs * (op_dot(self, rhs) / op_dot(rhs, rhs))
    }
    pub fn project_onto_normalized(self, rhs: Self) -> Self {
        rhs * op_dot(self, rhs)
    }
    pub fn reject_from(self, rhs: Self) -> Self {
        self - self.project_onto(rhs)
    }
    pub fn reject_from_normalized(self, rhs: Self) -> Self {
        self - self.project_onto_normalized(rhs)
    }
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * op_dot(self, normal))
    }
    pub fn refract(self, normal: Self, eta: T) -> Self {
        let incoming = op_dot(self, normal);
        let outgoing_squared = 1.0 - eta * eta * (1.0 - incoming * incoming);
        op_select(
            outgoing_squared >= 0.0,
            self * eta - normal * (eta * incoming + op_sqrt(outgoing_squared)),
            Self::ZERO,
        )
    }
    pub fn move_towards(self, rhs: Self, step: T) -> Self {
        let gap = self.distance(rhs);
        op_select(gap <= op_max(step, 1e-4), rhs, self + (rhs - self) * (step / gap))
    }
    pub fn clamp_length(self, min: T, max: T) -> Self {
        op_select(
            op_dot(self, self) < min * min,
            self.normalize() * min,
            self.clamp_length_max(max),
        )
    }
    pub fn clamp_length_min(self, min: T) -> Self {
        op_select(op_dot(self, self) < min * min, self.normalize() * min, self)
    }
    pub fn clamp_length_max(self, max: T) -> Self {
        op_select(op_dot(self, self) > max * max, self.normalize() * max, self)
    }

    /// Asked before dividing, because a driver may assume that the quotient is finite.
    pub(crate) fn has_direction(self) -> bool {
        let square = op_dot(self, self);
        (square > 0.0) & square.is_finite()
    }
    pub(crate) fn cosine_to(self, rhs: Self) -> T {
        op_clamp(op_dot(self, rhs) / (self.length() * rhs.length()), -1.0, 1.0)
    }
}

impl<T: Float> Vector<T, 2, false> {
    pub fn from_angle(angle: T) -> Self {
        Self::new(angle.cos(), angle.sin())
    }
    pub fn to_angle(self) -> T {
        self.y.atan2(self.x)
    }
    pub fn angle_to(self, rhs: Self) -> T {
        self.perp_dot(rhs).atan2(self.dot(rhs))
    }
    pub fn rotate_angle(self, angle: T) -> Self {
        self.rotate(Self::from_angle(angle))
    }
    pub fn rotate_towards(self, rhs: Self, max_angle: T) -> Self {
        let gap = self.angle_to(rhs);
        self.rotate_angle(
            op_clamp(max_angle, gap.abs() - PI as T, gap.abs()) * (1.0 as T).copysign(gap),
        )
    }
}

impl<T: Float, const SIMD: bool> Vector<T, 3, SIMD> {
    #[op(Cross)]
    pub fn cross(self, rhs: Self) -> Self;
    pub fn from_homogeneous(point: Vector4<T>) -> Self {
        Self::new(point.x, point.y, point.z) / point.w
    }
    pub fn to_homogeneous(self) -> Vector4<T> {
        self.extend(1.0)
    }
    pub fn angle_between(self, rhs: Self) -> T {
        self.cosine_to(rhs).acos()
    }
    pub fn angle_to(self, rhs: Self, axis: Self) -> T {
        self.cross(rhs).dot(axis).atan2(self.dot(rhs))
    }
    pub fn rotate_x(self, angle: T) -> Self {
        self.with_yz(self.yz().rotate_angle(angle))
    }
    pub fn rotate_y(self, angle: T) -> Self {
        self.with_zx(self.zx().rotate_angle(angle))
    }
    pub fn rotate_z(self, angle: T) -> Self {
        self.with_xy(self.xy().rotate_angle(angle))
    }
    pub fn rotate_axis(self, axis: Self, angle: T) -> Self {
        Quaternion::<T>::from_axis_angle(axis.with_simd(), angle) * self
    }
    pub fn rotate_towards(self, rhs: Self, max_angle: T) -> Self {
        let gap = self.angle_between(rhs);
        let axis = self.cross(rhs).normalize_or(self.any_orthogonal_vector().normalize());
        self.rotate_axis(axis, op_clamp(max_angle, gap - PI as T, gap))
    }
    pub fn any_orthogonal_vector(self) -> Self {
        op_select(
            self.x.abs() > self.y.abs(),
            Self::new(-self.z, 0.0, self.x),
            Self::new(0.0, self.z, -self.y),
        )
    }
    pub fn any_orthonormal_vector(self) -> Self {
        self.any_orthonormal_pair().1
    }
    /// The images of the x and y axes under the reflection that takes the nearer pole to `-self`.
    pub fn any_orthonormal_pair(self) -> (Self, Self) {
        let pole = (1.0 as T).copysign(self.z);
        let mirror = Self::new(self.x / (pole + self.z), self.y / (pole + self.z), 1.0);
        (Self::X - mirror * (pole * self.x), Self::Y * pole - mirror * self.y)
    }
    pub fn slerp(self, rhs: Self, s: T) -> Self {
        let (cosine, length) = (self.cosine_to(rhs), self.length().lerp_monotonic(rhs.length(), s));
        if cosine.abs() < 1.0 - 3e-7 {
            along_arc(self.normalize(), rhs.normalize(), cosine, s) * length
        } else if cosine < 0.0 {
            self.normalize().rotate_axis(self.any_orthogonal_vector().normalize(), PI as T * s)
                * length
        } else {
            self.lerp(rhs, s)
        }
    }
}

impl Vector<f32, 3, false> {
    pub fn to_vec3a(self) -> Vec3A {
        self.with_simd()
    }
}

impl Vector<f32, 3, true> {
    pub fn to_vec3(self) -> Vec3 {
        self.with_simd()
    }
    pub fn from_vec4(vector: Vec4) -> Self {
        vector.xyz().with_simd()
    }
}

impl<T: Float, const SIMD: bool> Vector<T, 4, SIMD> {
    pub fn project(self) -> Vector3<T> {
        self.xyz() / self.w
    }
}

/// The point at `s` on the great circle from one unit vector to another.
pub fn along_arc<V, T>(from: V, to: V, cosine: T, s: T) -> V {
    let angle = cosine.acos();
    (from * (angle * (1.0 - s)).sin() + to * (angle * s).sin()) / angle.sin()
}

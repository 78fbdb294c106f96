//! What matrices, quaternions and affine transforms share.

/// A type with an `IDENTITY` and a product.
pub trait Transform {}

impl<M: Transform> Default for M {
    fn default() -> M {
        M::IDENTITY
    }
}

impl<M: Transform> AddAssign for M {
    fn add_assign(&mut self, rhs: M) {
        *self = *self + rhs;
    }
}

impl<M: Transform> SubAssign for M {
    fn sub_assign(&mut self, rhs: M) {
        *self = *self - rhs;
    }
}

impl<M: Transform + Mul<R>, R> MulAssign<R> for M {
    fn mul_assign(&mut self, rhs: R) {
        *self = *self * rhs;
    }
}

impl<M: Transform + Div<R>, R> DivAssign<R> for M {
    fn div_assign(&mut self, rhs: R) {
        *self = *self / rhs;
    }
}

impl<M: Transform> Sum for M {
    fn sum<I: Iterator<Item = M>>(iter: I) -> M {
        iter.fold(crate::core::intrinsics::zeroed::<M>(), |total, item| total + item)
    }
}

impl<M: Transform> Sum<&M> for M {
    fn sum<I: Iterator<Item = &M>>(iter: I) -> M {
        iter.copied().sum()
    }
}

impl<M: Transform> Product for M {
    fn product<I: Iterator<Item = M>>(iter: I) -> M {
        iter.fold(M::IDENTITY, |total, item| total * item)
    }
}

impl<M: Transform> Product<&M> for M {
    fn product<I: Iterator<Item = &M>>(iter: I) -> M {
        iter.copied().product()
    }
}

/// A transform of space with `from_mat3` and `from_mat3_translation`.
pub trait Placement {
    type Real;
}

impl<M: Placement> M {
    pub fn from_translation(translation: Vector3<M::Real>) -> M {
        M::from_mat3_translation(Linear::<M>::IDENTITY, translation)
    }
    pub fn from_scale(scale: Vector3<M::Real>) -> M {
        M::from_mat3(Linear::<M>::from_diagonal(scale))
    }
    pub fn from_quat(rotation: Quaternion<M::Real>) -> M {
        M::from_mat3(Linear::<M>::from_quat(rotation))
    }
    pub fn from_axis_angle(axis: Vector3<M::Real>, angle: M::Real) -> M {
        M::from_mat3(Linear::<M>::from_axis_angle(axis, angle))
    }
    pub fn from_rotation_x(angle: M::Real) -> M {
        M::from_mat3(Linear::<M>::from_rotation_x(angle))
    }
    pub fn from_rotation_y(angle: M::Real) -> M {
        M::from_mat3(Linear::<M>::from_rotation_y(angle))
    }
    pub fn from_rotation_z(angle: M::Real) -> M {
        M::from_mat3(Linear::<M>::from_rotation_z(angle))
    }
    pub fn from_rotation_translation(
        rotation: Quaternion<M::Real>,
        translation: Vector3<M::Real>,
    ) -> M {
        M::from_mat3_translation(Linear::<M>::from_quat(rotation), translation)
    }
    pub fn from_scale_rotation_translation(
        scale: Vector3<M::Real>,
        rotation: Quaternion<M::Real>,
        translation: Vector3<M::Real>,
    ) -> M {
        M::from_mat3_translation(
            Linear::<M>::from_quat(rotation).mul_diagonal_scale(scale),
            translation,
        )
    }
}

type Linear<M> = Matrix3<<M as Placement>::Real, false>;

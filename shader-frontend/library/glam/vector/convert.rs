//! The conversions of vectors, and their sums and products.

impl<T, const N: usize, const SIMD: bool> Vector<T, N, SIMD> {
    /// The same lanes in the other layout, which only memory can tell apart.
    pub(crate) fn with_simd<const OTHER: bool>(self) -> Vector<T, N, OTHER> {
        cast(self)
    }
}

impl From<Vec3> for Vec3A {
    fn from(vector: Vec3) -> Self {
        cast(vector)
    }
}

impl From<Vec3A> for Vec3 {
    fn from(vector: Vec3A) -> Self {
        cast(vector)
    }
}

impl<T, const N: usize, const SIMD: bool> From<[T; N]> for Vector<T, N, SIMD> {
    fn from(array: [T; N]) -> Self {
        vector_from_array(array)
    }
}

impl<T, const N: usize, const SIMD: bool> From<Vector<T, N, SIMD>> for [T; N] {
    fn from(vector: Vector<T, N, SIMD>) -> Self {
        vector_to_array(vector)
    }
}

impl<T> From<(T, T)> for Vector<T, 2, false> {
    fn from((x, y): (T, T)) -> Self {
        Self::new(x, y)
    }
}

impl<T, const SIMD: bool> From<(T, T, T)> for Vector<T, 3, SIMD> {
    fn from((x, y, z): (T, T, T)) -> Self {
        Self::new(x, y, z)
    }
}

impl<T, const SIMD: bool> From<(T, T, T, T)> for Vector<T, 4, SIMD> {
    fn from((x, y, z, w): (T, T, T, T)) -> Self {
        Self::new(x, y, z, w)
    }
}

impl<T> From<Vector<T, 2, false>> for (T, T) {
    fn from(vector: Vector<T, 2, false>) -> Self {
        (vector.x, vector.y)
    }
}

impl<T, const SIMD: bool> From<Vector<T, 3, SIMD>> for (T, T, T) {
    fn from(vector: Vector<T, 3, SIMD>) -> Self {
        (vector.x, vector.y, vector.z)
    }
}

impl<T, const SIMD: bool> From<Vector<T, 4, SIMD>> for (T, T, T, T) {
    fn from(vector: Vector<T, 4, SIMD>) -> Self {
        (vector.x, vector.y, vector.z, vector.w)
    }
}

impl<T, const SIMD: bool> From<(Vector2<T>, T)> for Vector<T, 3, SIMD> {
    fn from((xy, z): (Vector2<T>, T)) -> Self {
        Self::new(xy.x, xy.y, z)
    }
}

impl<T, const PART: bool, const SIMD: bool> From<(Vector<T, 3, PART>, T)> for Vector<T, 4, SIMD> {
    fn from((xyz, w): (Vector<T, 3, PART>, T)) -> Self {
        xyz.extend(w)
    }
}

impl<T, const PART: bool, const SIMD: bool> From<(T, Vector<T, 3, PART>)> for Vector<T, 4, SIMD> {
    fn from((x, rest): (T, Vector<T, 3, PART>)) -> Self {
        Self::new(x, rest.x, rest.y, rest.z)
    }
}

impl<T, const SIMD: bool> From<(Vector2<T>, T, T)> for Vector<T, 4, SIMD> {
    fn from((xy, z, w): (Vector2<T>, T, T)) -> Self {
        Self::new(xy.x, xy.y, z, w)
    }
}

impl<T, const SIMD: bool> From<(Vector2<T>, Vector2<T>)> for Vector<T, 4, SIMD> {
    fn from((xy, zw): (Vector2<T>, Vector2<T>)) -> Self {
        Self::new(xy.x, xy.y, zw.x, zw.y)
    }
}

impl<T: Number, const N: usize, const MASK: bool, const SIMD: bool> From<Vector<bool, N, MASK>>
    for Vector<T, N, SIMD>
{
    fn from(mask: Vector<bool, N, MASK>) -> Self {
        op_select(mask, Self::ONE, Self::ZERO)
    }
}

impl<T: Widens<U>, U, const N: usize, const SIMD: bool> From<Vector<T, N, SIMD>>
    for Vector<U, N, false>
{
    fn from(vector: Vector<T, N, SIMD>) -> Self {
        cast(vector)
    }
}

impl<T: Integer, U: Integer, const N: usize> TryFrom<Vector<T, N, false>> for Vector<U, N, false> {
    type Error = TryFromIntError;
    fn try_from(vector: Vector<T, N, false>) -> Result<Self, TryFromIntError> {
        cast::<_, Self>(vector)
            .unless_any(|lane| U::try_from(vector[lane]).is_err())
            .ok_or(TryFromIntError(()))
    }
}

/// A reference to a copy, which a shared borrow cannot tell from the original.
impl<T, const N: usize, const SIMD: bool> AsRef<[T; N]> for Vector<T, N, SIMD> {
    fn as_ref(&self) -> &[T; N] {
        &self.to_array()
    }
}

impl<T, const N: usize, const SIMD: bool> AsMut<[T; N]> for Vector<T, N, SIMD> {
    fn as_mut(&mut self) -> &mut [T; N] {
        refuse(
            "a vector cannot be borrowed as an array; index it, or use `to_array` and `from_array`",
        )
    }
}

impl<T, const N: usize, const SIMD: bool> Sum for Vector<T, N, SIMD> {
    #[checked]
    fn sum<I: Iterator<Item = Self>>(iter: I) -> Self {
        iter.fold(Self::ZERO, |total, item| total + item)
    }
}

impl<T, const N: usize, const SIMD: bool> Sum<&Vector<T, N, SIMD>> for Vector<T, N, SIMD> {
    #[checked]
    fn sum<I: Iterator<Item = &Self>>(iter: I) -> Self {
        iter.copied().sum()
    }
}

impl<T, const N: usize, const SIMD: bool> Product for Vector<T, N, SIMD> {
    #[checked]
    fn product<I: Iterator<Item = Self>>(iter: I) -> Self {
        iter.fold(Self::ONE, |total, item| total * item)
    }
}

impl<T, const N: usize, const SIMD: bool> Product<&Vector<T, N, SIMD>> for Vector<T, N, SIMD> {
    #[checked]
    fn product<I: Iterator<Item = &Self>>(iter: I) -> Self {
        iter.copied().product()
    }
}

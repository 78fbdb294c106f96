//! What square matrices of every size share.

mod four;
mod three;
mod two;

/// A matrix with as many rows as columns.
pub trait Square {
    type Element;
    type Column;
    type Diagonal;
    const SIZE: usize;

    fn from_each_column(f: impl FnMut(usize) -> Self::Column) -> Self;
}

/// Names the 4 by 4 matrix of a float, which is `SIMD` only for `f32`.
pub trait Precision {
    type Matrix4;
}

impl Precision for f32 {
    type Matrix4 = Mat4;
}

impl Precision for f64 {
    type Matrix4 = DMat4;
}

pub type Matrix4Of<T> = <T as Precision>::Matrix4;

impl<M: Square> M {
    pub const ZERO: M = M::from_each_column(|_| <M::Column>::ZERO);
    pub const NAN: M = M::from_each_column(|_| <M::Column>::NAN);

    pub fn from_diagonal(diagonal: M::Diagonal) -> M {
        matrix_from_fn(|column, row| if column == row { diagonal[row] } else { 0.0 })
    }
    pub fn from_cols_slice(slice: &[M::Element]) -> M {
        matrix_from_fn(|column, row| slice[column * M::SIZE + row])
    }
    pub fn from_rows_slice(slice: &[M::Element]) -> M {
        matrix_from_fn(|column, row| slice[row * M::SIZE + column])
    }
    pub fn write_cols_to_slice(&self, slice: &mut [M::Element]) {
        slice.copy_from_slice(&self.to_cols_array())
    }
    pub fn diagonal(&self) -> M::Column {
        <M::Column>::from_each_lane(|index| self.col(index)[index])
    }
    pub fn try_inverse(&self) -> Option<M> {
        let inverse = self.inverse();
        ((self.determinant() != 0.0) & inverse.is_finite()).then_some(inverse)
    }
    pub fn inverse_or_zero(&self) -> M {
        self.try_inverse().unwrap_or(M::ZERO)
    }
    pub fn mul_scalar(&self, rhs: M::Element) -> M {
        M::from_each_column(|column| self.col(column) * rhs)
    }
    pub fn div_scalar(&self, rhs: M::Element) -> M {
        M::from_each_column(|column| self.col(column) / rhs)
    }
    pub fn mul_diagonal_scale(&self, scale: M::Diagonal) -> M {
        M::from_each_column(|column| self.col(column) * scale[column])
    }
    pub fn recip(&self) -> M {
        M::from_each_column(|column| self.col(column).recip())
    }
    pub fn abs(&self) -> M {
        M::from_each_column(|column| self.col(column).abs())
    }
    pub fn is_finite(&self) -> bool {
        all_columns::<M>(|column| self.col(column).is_finite())
    }
    pub fn is_nan(&self) -> bool {
        !all_columns::<M>(|column| !self.col(column).is_nan())
    }
    pub fn abs_diff_eq(&self, rhs: M, max_abs_diff: M::Element) -> bool {
        all_columns::<M>(|column| self.col(column).abs_diff_eq(rhs.col(column), max_abs_diff))
    }
}

impl<M: Square> Add for M {
    type Output = M;
    fn add(self, rhs: M) -> M {
        M::from_each_column(|column| self.col(column) + rhs.col(column))
    }
}

impl<M: Square> Sub for M {
    type Output = M;
    fn sub(self, rhs: M) -> M {
        M::from_each_column(|column| self.col(column) - rhs.col(column))
    }
}

impl<M: Square> Neg for M {
    type Output = M;
    fn neg(self) -> M {
        M::from_each_column(|column| -self.col(column))
    }
}

impl<M: Square, A> AsMut<A> for M {
    fn as_mut(&mut self) -> &mut A {
        refuse("a matrix cannot be borrowed as an array; use `to_cols_array` and `from_cols_array`")
    }
}

fn all_columns<M: Square>(f: impl Fn(usize) -> bool) -> bool {
    f(0) & f(1) & (M::SIZE < 3 || f(2)) & (M::SIZE < 4 || f(3))
}

fn matrix_from_fn<M: Square>(element: impl Fn(usize, usize) -> M::Element) -> M {
    M::from_each_column(|column| <M::Column>::from_each_lane(|row| element(column, row)))
}

/// `as` for each element.
pub fn matrix_cast<A, B>(matrix: A) -> B {
    B::from_each_column(|column| cast(matrix.col(column)))
}

/// What remains without one column and one row.
fn matrix_minor<A, B>(matrix: A, without_column: usize, without_row: usize) -> B {
    matrix_from_fn(|column, row| {
        matrix.col(column + (column >= without_column) as usize)
            [row + (row >= without_row) as usize]
    })
}

//! The operators of cooperative matrices, which work component by component.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{CooperativeMatrix, MatrixComponent, Wide};
use crate::arch::FloatingPoint;

macro_rules! operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $wide:ident $(, $class:ident)?) => {
        impl<T: MatrixComponent $(+ $class)?, const USE: u32, const ROWS: u32, const COLS: u32> $operator
            for CooperativeMatrix<T, USE, ROWS, COLS>
        {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::from_fn(|index| T::narrow(self.components[index].widen().$wide(other.components[index].widen())))
            }
        }

        impl<T: MatrixComponent $(+ $class)?, const USE: u32, const ROWS: u32, const COLS: u32> $assigning
            for CooperativeMatrix<T, USE, ROWS, COLS>
        {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, plus);
operator!(Sub::sub, SubAssign::sub_assign, minus);
operator!(Mul::mul, MulAssign::mul_assign, times);
// A GPU could not guard the division of integers against a zero.
operator!(Div::div, DivAssign::div_assign, over, FloatingPoint);

impl<T: MatrixComponent, const USE: u32, const ROWS: u32, const COLS: u32> Mul<T>
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        self * Self::splat(factor)
    }
}

impl<T: MatrixComponent, const USE: u32, const ROWS: u32, const COLS: u32> MulAssign<T>
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    fn mul_assign(&mut self, factor: T) {
        *self = *self * factor;
    }
}

impl<T: MatrixComponent + Neg, const USE: u32, const ROWS: u32, const COLS: u32> Neg
    for CooperativeMatrix<T, USE, ROWS, COLS>
{
    type Output = Self;

    fn neg(self) -> Self {
        self * T::narrow(Wide::Integer(-1))
    }
}

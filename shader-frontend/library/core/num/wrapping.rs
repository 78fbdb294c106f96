//! `Wrapping`, which in a shader is the plain operators.

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Wrapping<T>(pub T);

impl<T> Wrapping<T> {
    pub fn reverse_bits(self) -> Self {
        Wrapping(self.0.reverse_bits())
    }
}

impl<T> Neg for Wrapping<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Wrapping(self.0.wrapping_neg())
    }
}

impl<T> Not for Wrapping<T> {
    type Output = Self;
    fn not(self) -> Self {
        Wrapping(!self.0)
    }
}

/// The right side of a compound assignment, which may be wrapped or bare.
trait WrappingOperand<T> {
    fn bare(self) -> T;
}

impl<T> WrappingOperand<T> for Wrapping<T> {
    fn bare(self) -> T {
        self.0
    }
}

impl<T: Integer> WrappingOperand<T> for T {
    fn bare(self) -> T {
        self
    }
}

impl<T> Add for Wrapping<T> {
    type Output = Self;
    fn add(self, rhs: Self) -> Self {
        Wrapping(self.0 + rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> AddAssign<R> for Wrapping<T> {
    fn add_assign(&mut self, rhs: R) {
        self.0 += rhs.bare();
    }
}

impl<T> Sub for Wrapping<T> {
    type Output = Self;
    fn sub(self, rhs: Self) -> Self {
        Wrapping(self.0 - rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> SubAssign<R> for Wrapping<T> {
    fn sub_assign(&mut self, rhs: R) {
        self.0 -= rhs.bare();
    }
}

impl<T> Mul for Wrapping<T> {
    type Output = Self;
    fn mul(self, rhs: Self) -> Self {
        Wrapping(self.0 * rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> MulAssign<R> for Wrapping<T> {
    fn mul_assign(&mut self, rhs: R) {
        self.0 *= rhs.bare();
    }
}

impl<T> Div for Wrapping<T> {
    type Output = Self;
    fn div(self, rhs: Self) -> Self {
        Wrapping(self.0 / rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> DivAssign<R> for Wrapping<T> {
    fn div_assign(&mut self, rhs: R) {
        self.0 /= rhs.bare();
    }
}

impl<T> Rem for Wrapping<T> {
    type Output = Self;
    fn rem(self, rhs: Self) -> Self {
        Wrapping(self.0 % rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> RemAssign<R> for Wrapping<T> {
    fn rem_assign(&mut self, rhs: R) {
        self.0 %= rhs.bare();
    }
}

impl<T> BitAnd for Wrapping<T> {
    type Output = Self;
    fn bitand(self, rhs: Self) -> Self {
        Wrapping(self.0 & rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> BitAndAssign<R> for Wrapping<T> {
    fn bitand_assign(&mut self, rhs: R) {
        self.0 &= rhs.bare();
    }
}

impl<T> BitOr for Wrapping<T> {
    type Output = Self;
    fn bitor(self, rhs: Self) -> Self {
        Wrapping(self.0 | rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> BitOrAssign<R> for Wrapping<T> {
    fn bitor_assign(&mut self, rhs: R) {
        self.0 |= rhs.bare();
    }
}

impl<T> BitXor for Wrapping<T> {
    type Output = Self;
    fn bitxor(self, rhs: Self) -> Self {
        Wrapping(self.0 ^ rhs.0)
    }
}

impl<T, R: WrappingOperand<T>> BitXorAssign<R> for Wrapping<T> {
    fn bitxor_assign(&mut self, rhs: R) {
        self.0 ^= rhs.bare();
    }
}

impl<T> Shl<usize> for Wrapping<T> {
    type Output = Self;
    fn shl(self, n: usize) -> Self {
        Wrapping(self.0 << n)
    }
}

impl<T> ShlAssign<usize> for Wrapping<T> {
    fn shl_assign(&mut self, n: usize) {
        self.0 <<= n;
    }
}

impl<T> Shr<usize> for Wrapping<T> {
    type Output = Self;
    fn shr(self, n: usize) -> Self {
        Wrapping(self.0 >> n)
    }
}

impl<T> ShrAssign<usize> for Wrapping<T> {
    fn shr_assign(&mut self, n: usize) {
        self.0 >>= n;
    }
}

impl<T> Sum for Wrapping<T> {
    fn sum<I: Iterator<Item = Self>>(iter: I) -> Self {
        Wrapping(iter.map(|item| item.0).sum())
    }
}

impl<T> Sum<&Wrapping<T>> for Wrapping<T> {
    fn sum<I: Iterator<Item = &Self>>(iter: I) -> Self {
        iter.copied().sum()
    }
}

impl<T> Product for Wrapping<T> {
    fn product<I: Iterator<Item = Self>>(iter: I) -> Self {
        Wrapping(iter.map(|item| item.0).product())
    }
}

impl<T> Product<&Wrapping<T>> for Wrapping<T> {
    fn product<I: Iterator<Item = &Self>>(iter: I) -> Self {
        iter.copied().product()
    }
}

//! The classes of values that GPU operations take, for the generic code that names them.

pub trait ScalarOrVector: Copy {
    type Scalar;
}

impl<T: Scalar> ScalarOrVector for T {
    type Scalar = T;
}

impl<T, const N: usize, const SIMD: bool> ScalarOrVector for Vector<T, N, SIMD> {
    type Scalar = T;
}

pub trait AnyInteger: Copy {}
impl<T: Integer> AnyInteger for T {}

pub trait AnySignedInteger: Copy {}
impl<T: SignedInteger> AnySignedInteger for T {}

pub trait AnyUnsignedInteger: Copy {}
impl<T: UnsignedInteger> AnyUnsignedInteger for T {}

pub trait FloatingPoint: Copy {}
impl<T: Float> FloatingPoint for T {}
impl FloatingPoint for f16 {}

pub trait Boolean: Copy {}
impl Boolean for bool {}

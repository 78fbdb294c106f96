//! The classes of scalars and vectors, for the generic code that names them.

pub trait ScalarOrVector: crate::shader::arch::ScalarOrVector + ScalarComposite + Default {
    const N: NonZero<usize>;
}

impl<T: intrinsics::Scalar> ScalarOrVector for T {
    const N: NonZero<usize> = NonZero::<usize>::new(1).unwrap();
}

impl<T, const LANES: usize, const SIMD: bool> ScalarOrVector
    for glam::vector::Vector<T, LANES, SIMD>
{
    const N: NonZero<usize> = NonZero::<usize>::new(LANES).unwrap();
}

pub trait Vector<T, const N: usize>:
    ScalarOrVector<Scalar = T> + From<[T; N]> + Into<[T; N]>
{
}
impl<T, const N: usize, const SIMD: bool> Vector<T, N> for glam::vector::Vector<T, N, SIMD> {}

/// Subgroup operations take any value apart by themselves, so what the derive adds is never needed.
#[unsupported_members(transform)]
pub trait ScalarComposite: Copy {}
impl<T> ScalarComposite for T {}

pub trait VectorTruncateInto<T> {
    fn truncate_into(self) -> T;
}

impl<T: intrinsics::Scalar> VectorTruncateInto<T> for T {
    fn truncate_into(self) -> T {
        self
    }
}

impl<T: intrinsics::Scalar, const N: usize, const SIMD: bool> VectorTruncateInto<T>
    for glam::vector::Vector<T, N, SIMD>
{
    fn truncate_into(self) -> T {
        self.x
    }
}

impl<T, const N: usize, const SIMD: bool, const KEPT: usize, const KEPT_SIMD: bool>
    VectorTruncateInto<glam::vector::Vector<T, KEPT, KEPT_SIMD>>
    for glam::vector::Vector<T, N, SIMD>
{
    fn truncate_into(self) -> glam::vector::Vector<T, KEPT, KEPT_SIMD> {
        let kept: [T; KEPT] = crate::core::array::from_fn(|index| self[index]);
        vector_from_array(kept)
    }
}

pub trait Scalar: ScalarOrVector<Scalar = Self> {}
impl<T: intrinsics::Scalar> Scalar for T {}

pub trait Number: Scalar {}
impl<T: intrinsics::Number> Number for T {}

pub trait Integer: Number + num_traits::PrimInt + AnyInteger {
    const WIDTH: usize = bit_width::<Self>() as usize;
    const SIGNED: bool = Self::MIN != 0;
}
impl<T: intrinsics::Integer> Integer for T {}

pub trait SignedInteger: Integer + num_traits::Signed + AnySignedInteger {}
impl<T: intrinsics::SignedInteger> SignedInteger for T {}

pub trait UnsignedInteger: Integer + num_traits::Unsigned + AnyUnsignedInteger {}
impl<T: intrinsics::UnsignedInteger> UnsignedInteger for T {}

pub trait Float: Number + num_traits::Float + FloatingPoint {
    const WIDTH: usize = bit_width::<Self>() as usize;
}
impl<T: intrinsics::Float> Float for T {}

pub fn assert_is_integer<T>() {}

//! What the compiler implements for the library, and what the library implements for the compiler.

/// Numbers, `f16` and `bool`. The compiler knows the members of this class and of those below.
pub trait Scalar {}
/// The integers, `f32` and `f64`.
pub trait Number {}
/// The integers.
pub trait Integer {}
/// The signed integers.
pub trait SignedInteger {}
/// The unsigned integers.
pub trait UnsignedInteger {}
/// `f32` and `f64`.
pub trait Float {}
/// The signed integers, `f32` and `f64`.
pub trait Signed {}

/// `as`, also lane by lane.
#[intrinsic(cast)]
pub fn cast<T, U>(value: T) -> U;
/// A scalar in every lane. A scalar `V` has one lane.
#[intrinsic(splat)]
pub fn splat<V, T>(value: T) -> V;
/// One lane of a vector.
#[intrinsic(lane)]
pub fn lane<V, T>(vector: V, index: usize) -> T;
#[intrinsic(vector_from_array)]
pub fn vector_from_array<A, V>(array: A) -> V;
#[intrinsic(vector_to_array)]
pub fn vector_to_array<V, A>(vector: V) -> A;

#[intrinsic(slice_length)]
pub fn slice_length<T>(slice: &[T]) -> usize;
#[intrinsic(element_unchecked)]
pub fn element_unchecked<T>(slice: &[T], index: usize) -> &T;
#[intrinsic(element_unchecked)]
pub fn element_unchecked_mut<T>(slice: &mut [T], index: usize) -> &mut T;
#[intrinsic(subslice_unchecked)]
pub fn subslice_unchecked<T>(slice: &[T], start: usize, length: usize) -> &[T];
#[intrinsic(subslice_unchecked)]
pub fn subslice_unchecked_mut<T>(slice: &mut [T], start: usize, length: usize) -> &mut [T];

/// A copy of any value.
#[intrinsic(read)]
pub fn read<T>(source: &T) -> T;
/// A value that will be overwritten before it is read.
#[intrinsic(zeroed)]
pub fn undefined<T>() -> T;
#[intrinsic(zeroed)]
pub fn zeroed<T>() -> T;
/// The size on the host.
#[intrinsic(byte_size)]
pub fn byte_size<T>() -> usize;
/// The size on the host of a value, which may be a slice.
#[intrinsic(referent_size)]
pub fn referent_size<T>(value: &T) -> usize;
/// The alignment on the host.
#[intrinsic(byte_alignment)]
pub fn byte_alignment<T>() -> usize;
/// The bits in a scalar, or in a lane of a vector.
#[intrinsic(bit_width)]
pub fn bit_width<T>() -> u32;
/// Whether a value is known where the call is lowered.
#[intrinsic(is_constant)]
pub fn is_constant<T>(value: T) -> bool;
/// Whether NaN, the infinities and the sign of zero have to come out right. Each instruction then sees to its own.
#[intrinsic(is_strict)]
pub fn is_strict() -> bool;
/// Whether a float function is to be the bare instruction of its name.
#[intrinsic(is_fast_math)]
pub fn is_fast_math() -> bool;
/// Whether every index is taken to be in range.
#[intrinsic(trusts_indices)]
pub fn trusts_indices() -> bool;
/// Forbids the driver to fuse or rearrange the operation that gave `value`.
#[intrinsic(uncontracted)]
pub fn uncontracted<T>(value: T) -> T;
#[intrinsic(discriminant_of)]
pub fn discriminant_of<T>(value: &T) -> i32;
/// A compile error at the user's call, if it is lowered. `reason` is the cause, a semicolon, and the fix.
#[intrinsic(refuse)]
pub fn refuse(reason: &str) -> !;

pub fn clone_of_array<T, const N: usize>(array: &[T; N]) -> [T; N] {
    crate::core::array::from_fn(|index| Clone::clone(&array[index]))
}

pub fn default_array<T, const N: usize>() -> [T; N] {
    crate::core::array::from_fn(|_| <T as Default>::default())
}

pub fn slices_are_equal<T, U>(left: &[T], right: &[U]) -> bool {
    left.len() == right.len() && (0..left.len()).all(|index| left[index] == right[index])
}

pub fn order_of_numbers<T>(left: T, right: T) -> Ordering {
    if left < right {
        Ordering::Less
    } else if left == right {
        Ordering::Equal
    } else {
        Ordering::Greater
    }
}

pub fn partial_order_of_numbers<T>(left: T, right: T) -> Option<Ordering> {
    if (left <= right) | (left > right) { Some(order_of_numbers(left, right)) } else { None }
}

pub fn is_tie(order: Ordering) -> bool {
    matches!(order, Ordering::Equal)
}

pub fn is_partial_tie(order: Option<Ordering>) -> bool {
    matches!(order, Some(Ordering::Equal))
}

pub fn order_of_slices<T, U>(left: &[T], right: &[U]) -> Ordering {
    for index in 0..left.len().min(right.len()) {
        let order = Ord::cmp(&left[index], &right[index]);
        if !is_tie(order) {
            return order;
        }
    }
    order_of_numbers(left.len(), right.len())
}

pub fn partial_order_of_slices<T, U>(left: &[T], right: &[U]) -> Option<Ordering> {
    for index in 0..left.len().min(right.len()) {
        let order = PartialOrd::partial_cmp(&left[index], &right[index]);
        if !is_partial_tie(order) {
            return order;
        }
    }
    Some(order_of_numbers(left.len(), right.len()))
}

// The compiler indexes and dereferences these types itself. The impls are for bounds and for calls by name.

impl<T> Deref for &T {
    type Target = T;
    fn deref(&self) -> &T {
        *self
    }
}

impl<T> Deref for &mut T {
    type Target = T;
    fn deref(&self) -> &T {
        *self
    }
}

impl<T> DerefMut for &mut T {
    fn deref_mut(&mut self) -> &mut T {
        *self
    }
}

/// A type with built-in indexing.
pub trait Sequence {
    type Element;
}

impl<T> Sequence for [T] {
    type Element = T;
}

impl<T, const N: usize> Sequence for [T; N] {
    type Element = T;
}

impl<T, const N: usize, const SIMD: bool> Sequence for Vector<T, N, SIMD> {
    type Element = T;
}

impl<S: Sequence> Index<usize> for S {
    type Output = S::Element;
    #[checked]
    fn index(&self, index: usize) -> &S::Element {
        &self[index]
    }
}

impl<S: Sequence> IndexMut<usize> for S {
    #[checked]
    fn index_mut(&mut self, index: usize) -> &mut S::Element {
        &mut self[index]
    }
}

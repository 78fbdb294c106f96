//! Functions for what glam and `core` offer as methods. They run on the CPU too.

use crate::{Scalar, SignedInteger, UnsignedInteger, Vector};

/// Whether some lane is true.
pub fn any<V: Vector<bool, N>, const N: usize>(vector: V) -> bool {
    vector.into().contains(&true)
}

/// Whether every lane is true.
pub fn all<V: Vector<bool, N>, const N: usize>(vector: V) -> bool {
    !vector.into().contains(&false)
}

/// The lane at `index`.
///
/// # Safety
/// rust-gpu asks for an index in range. Here it is checked like any other.
#[track_caller]
pub unsafe fn vector_extract_dynamic<T: Scalar, const N: usize>(
    vector: impl Vector<T, N>,
    index: usize,
) -> T {
    vector.into()[index]
}

/// `vector` with `element` in the lane at `index`.
///
/// # Safety
/// rust-gpu asks for an index in range. Here it is checked like any other.
#[track_caller]
pub unsafe fn vector_insert_dynamic<T: Scalar, V: Vector<T, N>, const N: usize>(
    vector: V,
    index: usize,
    element: T,
) -> V {
    let mut lanes: [T; N] = vector.into();
    lanes[index] = element;
    lanes.into()
}

/// The smaller of two unsigned integers.
pub fn unsigned_min<T: UnsignedInteger>(left: T, right: T) -> T {
    left.min(right)
}

/// The larger of two unsigned integers.
pub fn unsigned_max<T: UnsignedInteger>(left: T, right: T) -> T {
    left.max(right)
}

/// The smaller of two signed integers.
pub fn signed_min<T: SignedInteger>(left: T, right: T) -> T {
    left.min(right)
}

/// The larger of two signed integers.
pub fn signed_max<T: SignedInteger>(left: T, right: T) -> T {
    left.max(right)
}

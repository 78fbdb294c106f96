//! What `debug_printf!` expands to.

use crate::{Scalar, Vector};

/// Compiles only for a `T`.
pub fn assert_is_type<T>(value: T) -> T {
    value
}

/// Compiles only for a vector of `N` lanes of type `T`.
pub fn assert_is_vector<T: Scalar, V: Vector<T, N>, const N: usize>(vector: V) -> V {
    vector
}

/// Hands a message to the validation layer. On the CPU it does nothing.
///
/// # Safety
/// There is nothing to uphold. It is `unsafe` because rust-gpu's macro has to stand in such a block.
#[doc(hidden)]
pub unsafe fn print_message<Values>(_format: &str, _values: Values) {}

//! What generated code calls in a crate that does not depend on `shader` itself. It is no part of the interface.

pub use shader::*;

pub use crate::__spirv_std_with_ash as __with_ash;

/// Keeps generated code that needs this crate's `ash` feature.
#[cfg(feature = "ash")]
#[doc(hidden)]
#[macro_export]
macro_rules! __spirv_std_with_ash {
    ($($tokens:tt)*) => { $($tokens)* };
}

/// Drops generated code that needs this crate's `ash` feature.
#[cfg(not(feature = "ash"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __spirv_std_with_ash {
    ($($tokens:tt)*) => {};
}

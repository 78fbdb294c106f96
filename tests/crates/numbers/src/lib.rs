//! Of an older edition, with features, and with `shader` under another name.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs)]

gpu::export!();

#[cfg(feature = "coarse")]
#[path = "coarse.rs"]
mod precision;
#[cfg(not(feature = "coarse"))]
mod precision {
    pub const STEP: u32 = 1;
}

/// A number that has been rounded.
#[derive(Clone, Copy)]
pub struct Rounded(pub u32);

/// Rounds down to a step that the crate's features choose.
pub fn round(value: u32) -> Rounded {
    let step = if cfg!(feature = "fine") { 2 } else { precision::STEP };
    Rounded(value / step * step)
}

/// Only this crate's own macro can call it by its path.
#[doc(hidden)]
pub fn offset() -> u32 {
    1000
}

/// Adds [`offset`] to an expression.
#[macro_export]
macro_rules! shifted {
    ($value:expr) => {{
        let value = $crate::offset();
        value + $value
    }};
}

/// Writes an entry point, in the caller's crate, that adds [`offset`] to what a function gives.
#[macro_export]
macro_rules! shifted_kernel {
    ($name:ident, $function:path) => {
        #[shader::shader(compute(threads(1)))]
        fn $name(
            #[shader(storage_buffer)] input: &[u32],
            #[shader(storage_buffer)] output: &mut [u32],
        ) {
            output[0] = $crate::offset() + $function(input[0]);
        }
    };
}

//! A package of the 2024 edition, with a target of each kind. Its doctests are merged into one file.
//!
//! ```
//! use shader::prelude::*;
//!
//! fn helper() -> u32 {
//!     old::edited() + 1
//! }
//!
//! #[shader(compute(threads(1)))]
//! fn in_merged_doctest(#[shader(storage_buffer)] out: &mut [u32]) {
//!     out[0] = helper();
//! }
//!
//! report::report!(in_merged_doctest);
//! ```
//!
//! ```standalone_crate
//! #[shader::shader]
//! mod kernels {
//!     #[shader::shader(compute(threads(1)))]
//!     pub fn in_standalone_doctest(#[shader(storage_buffer)] out: &mut [u32]) {
//!         out[0] = app::edited::helper();
//!     }
//! }
//!
//! fn main() {
//!     report::report!(kernels::in_standalone_doctest);
//! }
//! ```

shader::export!();

pub mod edited;
pub mod editions;
pub mod includes;
pub mod names;
pub mod paths;

use shader::prelude::*;

#[cfg(test)]
const WHILE_TESTING: u32 = tests::ONLY_HERE;
#[cfg(not(test))]
const WHILE_TESTING: u32 = 2;

/// Has one item for each way in which rustdoc may read this crate.
mod read_by {
    #[cfg(all(test, doctest))]
    pub const RUSTDOC: &str = "rustdoc's `--test` does not set `cfg(test)`";
    #[cfg(not(all(test, doctest)))]
    pub const RUSTDOC: u32 = 3;
}

#[shader(compute(threads(1)))]
pub fn in_library(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = WHILE_TESTING;
    out[1] = read_by::RUSTDOC;
}

#[cfg(test)]
mod tests {
    use super::*;

    pub const ONLY_HERE: u32 = 1;

    #[shader(compute(threads(1)))]
    fn in_test_module(#[shader(storage_buffer)] out: &mut [u32]) {
        in_library(out);
    }

    #[test]
    fn report() {
        const ONLY_HERE: u32 = 7;

        #[shader(compute(threads(1)))]
        fn in_test_function(#[shader(storage_buffer)] out: &mut [u32]) {
            out[0] = ONLY_HERE + WHILE_TESTING;
        }

        report::report!(in_test_module, in_test_function);
    }
}

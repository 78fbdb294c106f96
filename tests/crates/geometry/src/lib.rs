//! Without `std`, in several files, and with a dependency of its own.

#![no_std]

extern crate alloc;

shader::export!();

pub mod shapes;

pub use digits::*;
use shader::prelude::*;

/// Host code, which no shader could hold.
pub fn describe(shape: &dyn shapes::Shape) -> alloc::string::String {
    alloc::format!("{:?} \"away\"\n", shape.distance(Vec3::ZERO))
}

/// An entry point that is compiled with the library.
#[shader(compute(threads(1)))]
pub fn round_first(
    #[shader(storage_buffer)] input: &[u32],
    #[shader(storage_buffer)] output: &mut [u32],
) {
    output[0] = round(input[0]).0;
}

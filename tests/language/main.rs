//! Rust's meaning on the GPU: each test runs a function on Vulkan and on the CPU, with inputs from a buffer.

// The tests spell things in every way that a user might, on purpose.
#![allow(clippy::style, clippy::complexity, clippy::never_loop, clippy::large_enum_variant)]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

/// Compares a `fn(u32) -> u32`, or one with the given result type, on the numbers from 0 to 63.
macro_rules! check {
    ($function:path) => {
        check!($function => u32)
    };
    ($function:path => $output:ty) => {
        assert_same!($function, u32 => $output, (0..64).collect::<Vec<u32>>())
    };
}

mod bounds;
mod bytes;
mod closures;
mod constants;
mod control;
mod data;
mod debug;
mod enums;
mod faults;
mod generics;
mod guard_words;
mod inference;
mod macros;
mod names;
mod numbers;
mod options;
mod ordinary;
mod panics;
mod references;
mod rivals;
mod traits;
mod widths;

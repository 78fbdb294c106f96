//! What the test binaries share: a validated device, SPIRV-Tools, random numbers, and comparison with the CPU.
//!
//! A binary includes this with `#[macro_use] #[path = "../support/mod.rs"] mod support;`. Nothing here needs cargo
//! or the sources at run time.

#![allow(dead_code, unused_imports, unused_macros, reason = "each test binary uses a part of this")]

#[macro_use]
mod compare;
#[macro_use]
mod device;
mod random;
mod tools;

use std::io::Write;
use std::panic::Location;

pub use compare::{Tolerance, agree, assert_all_close, check_close, check_same, map};
pub use device::{Gpu, gpu, gpu_with_all_features};
pub use random::Random;
pub use tools::{Disassembly, disassemble, spirv_val, validate};

/// Says by name that the running test, or a part of it, cannot run here. In CI that is a failure.
#[track_caller]
pub fn skip(reason: impl std::fmt::Display) {
    assert!(
        std::env::var_os("CI").is_none_or(|value| value.is_empty()),
        "this test cannot run: {reason}"
    );
    let thread = std::thread::current();
    let test = thread
        .name()
        .filter(|&name| name != "main")
        .map_or(Location::caller().to_string(), str::to_owned);
    // The test harness captures `eprintln!`, and hides it when the test passes.
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}

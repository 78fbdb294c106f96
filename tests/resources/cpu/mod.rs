//! Entry points run on the CPU, against Vulkan or against values worked out separately.

mod compute;
mod failures;
mod fragments;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Checks that `run` panics with a message that has each of these parts.
#[track_caller]
fn assert_panics<R>(parts: &[&str], run: impl FnOnce() -> R) {
    let Err(payload) = catch_unwind(AssertUnwindSafe(run)) else { panic!("nothing panicked") };
    let message = payload.downcast::<String>().unwrap();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

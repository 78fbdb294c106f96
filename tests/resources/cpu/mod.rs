//! Entry points run on the CPU, against Vulkan or against values worked out separately.

mod compute;
mod failures;
mod fragments;
mod images;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Checks that `run` panics with a message that has each of these parts.
#[track_caller]
fn assert_panics<R>(parts: &[&str], run: impl FnOnce() -> R) {
    let Err(payload) = catch_unwind(AssertUnwindSafe(run)) else { panic!("nothing panicked") };
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

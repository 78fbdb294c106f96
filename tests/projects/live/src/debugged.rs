//! A module in `debug` mode holds the text of its file, so that any edit there changes it.

use shader::prelude::*;

#[shader(compute(threads(1)), debug)]
pub fn checked(#[shader(storage_buffer)] out: &mut [u32]) {
    assert!(out.len() > 4, "only {} words", out.len());
}

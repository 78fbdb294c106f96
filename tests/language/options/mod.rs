//! The options that change what an entry point means.

mod controls;
mod floats;
mod isolation;
mod unchecked;

use shader::interface::Entry;

use crate::support::{disassemble, validate};

/// Checks how often a valid module has each of these instructions.
#[track_caller]
fn assert_counts(entry: &Entry, expected: &[(&str, usize)]) {
    validate(entry);
    let Some(module) = disassemble(entry.spirv) else { return };
    for &(words, count) in expected {
        assert_eq!(module.count(words), count, "{words} in\n{module}");
    }
}

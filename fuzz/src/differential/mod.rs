//! Runs generated programs on the CPU and on Vulkan, and compares the results.

mod command;
mod cpu;
mod digest;
mod outputs;
mod package;
mod shrink;
#[cfg(test)]
mod tests;
mod vulkan;

use std::fmt;

pub use self::command::{compare, record, replay, show};
use self::cpu::Cpu;
use self::outputs::{INPUTS, Outputs};
use self::shrink::shrink;
use self::vulkan::Vulkan;
use crate::compile::NoModule;

/// Which build of a program is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Overflow wraps, and a run that panics is not compared.
    Release,
    /// Overflow panics, and the output of a run that panics is a digest of its message.
    Debug,
}

/// What went wrong with a program that rustc accepts.
#[derive(Clone, Debug)]
enum Failure {
    /// The compiler refused it, or panicked.
    NoModule(NoModule),
    /// spirv-val said this of the module.
    Invalid(String),
    /// The driver or the validation layer said this.
    Device(String),
    /// The results differ in this way.
    Differs(String),
}

impl Failure {
    /// Compares what Vulkan made of a program with what the CPU computed.
    fn of(found: Result<Outputs, Self>, expected: &Outputs) -> Option<Self> {
        found.map_or_else(Some, |found| found.difference_from(expected).map(Self::Differs))
    }

    /// Whether both are likely to have one cause, so that shrinking does not drift from one fault to another.
    fn resembles(&self, other: &Self) -> bool {
        let gist = |failure: &Self| -> Vec<String> {
            let text = failure.to_string();
            let words =
                text.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic));
            words.take(5).map(str::to_owned).collect()
        };
        gist(self) == gist(other)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoModule(reason) => reason.fmt(formatter),
            Self::Invalid(message) => write!(formatter, "invalid SPIR-V: {message}"),
            Self::Device(message) => write!(formatter, "Vulkan said: {message}"),
            Self::Differs(how) => write!(formatter, "the results are not equal: {how}"),
        }
    }
}

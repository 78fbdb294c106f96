//! Tests the shader compiler on generated programs. `docs/testing.md` says how to run it.

pub mod compile;
pub mod differential;
pub mod generate;
pub mod limits;
pub mod mutation;
#[allow(
    missing_docs,
    reason = "the tests share this file, and its methods are named after their results"
)]
#[path = "../../tests/support/random.rs"]
pub mod random;
pub mod tree;
mod usage;

/// Why a command could not do its work, or what it found.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The result of a command or of one of its steps.
pub type Result<T> = std::result::Result<T, Error>;

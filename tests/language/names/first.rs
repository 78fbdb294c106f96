//! One of two modules that import all of each other.

pub use super::second::*;

pub type Alias<T> = [T; LENGTH];

pub fn shadowed() -> u32 {
    2
}

/// Hides the one that `second::*` brings in.
pub fn value(n: u32) -> u32 {
    n + private()
}

fn private() -> u32 {
    100
}

pub mod inner {
    use super::super::*;

    pub(in crate::names) fn deep(n: u32) -> u32 {
        self::super::value(n) + shadowed() + crate::names::CONFIGURED
    }
}

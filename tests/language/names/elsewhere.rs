//! One of two modules that import all of each other.

pub use super::first::*;

pub const LENGTH: usize = 2;

pub enum Kind {
    Even,
    Odd,
}

pub trait Doubling {
    fn doubled(self) -> Self;
}

impl Doubling for u32 {
    fn doubled(self) -> u32 {
        self * 2
    }
}

pub fn value(n: u32) -> u32 {
    n * private()
}

pub fn from_both() -> u32 {
    shadowed() + inner::deep(LENGTH as u32)
}

fn private() -> u32 {
    7
}

//! The methods of the number types.

mod bits;
mod division;
mod float;
mod integer;
mod non_zero;
mod overflow;
mod relations;
mod remainder;
mod strict;
mod transcendental;
mod wrapping;

pub use self::non_zero::*;
pub use self::wrapping::Wrapping;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub(crate) ());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

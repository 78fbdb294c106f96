//! Every function of the library, as expressions to compare. `coverage` fails for one that is missing here.

mod floats;
mod idioms;
mod imports;
mod integers;
mod iterators;
mod matrices;
mod options;
mod rotations;
mod shading;
mod slices;
mod strict;
mod vectors;

mod prelude {
    pub use super::imports::*;
    pub use crate::harness::Inputs::{AnyBits, Moderate, Special, Wide};
    pub use crate::harness::Precision::{Absolute, Exact, Relative};
}

//! The step of the `coarse` feature.

pub const STEP: u32 = 10;

//! Rays, random numbers and a bounding volume hierarchy, for shaders and for the CPU alike.

#![no_std]

pub mod bvh;
mod random;
mod ray;

pub use random::{Pcg, Random};
pub use ray::Ray;

// This line lets other crates' shaders call everything here.
shader::export!();

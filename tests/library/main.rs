//! The library that shaders call, against the real `core`, glam and half.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;
#[macro_use]
mod harness;

mod coverage;
mod declarations;
mod instructions;
mod loops;
mod tables;

//! Shaders that reach into other crates, and entry points that macros write.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod libraries;
mod stamped;

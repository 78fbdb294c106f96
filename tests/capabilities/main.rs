//! Capabilities and device requirements: each is needed, enough, and as the manual says.

// An unneeded capability is reported as a deprecation, so every declaration here is exact.
#![deny(deprecated)]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod cases;
mod declarations;
mod device;
mod manual;
mod minimal;
mod narrow_storage;
mod requirements;

//! Real Cargo builds of the crates in `workspace/`, which are laid out and spelled in every way that a user's may be.
//!
//! Each entry point there reports its module and what it computes on the CPU, and the tests run that module on Vulkan.

#![cfg(unix)]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod builds;
mod editor;
mod language_server;
mod project;
mod refusals;
mod reload;
mod reports;
mod running;

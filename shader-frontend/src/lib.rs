//! Compiles an entry point written in Rust to SPIR-V.

pub mod api;
pub mod macro_rules;

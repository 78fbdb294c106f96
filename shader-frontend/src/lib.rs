//! Compiles an entry point written in Rust to SPIR-V.

pub mod api;
pub mod attribute;
pub mod capabilities;
pub mod image_macro;
pub mod macro_rules;

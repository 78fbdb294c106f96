//! Compiles an entry point written in Rust to SPIR-V.

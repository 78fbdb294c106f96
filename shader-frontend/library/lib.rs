//! What shader code can call, written in the Rust that the compiler accepts.
//!
//! The modules mirror the public paths of the real crates, and a mirrored item means what the real one's documentation
//! says. Only helpers and departures are documented here. Bodies are templates, checked once their generic arguments
//! are known, so they carry only the bounds that choose an impl or guide the caller's inference.

pub mod core;
pub mod glam;
pub mod half;
pub mod shader;

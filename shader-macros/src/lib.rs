//! The procedural macros of the shader crate.

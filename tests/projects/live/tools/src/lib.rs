//! A path dependency with code for shaders.

shader::export!();

pub mod inner;

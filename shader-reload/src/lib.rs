//! Compiles the shaders of a running program again when their sources change.
//!
//! One thread watches the files and runs the front end. A [`Subscription`] is where its results for the stages of one
//! pipeline arrive. Programs use this through `shader::runtime`, with the feature `hot-reload`.

mod compare;
mod compile;
mod render;
mod service;
mod sources;
mod subscription;

pub use render::print;
pub use subscription::Subscription;

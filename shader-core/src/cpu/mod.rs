//! Runs entry points on the CPU, through the Rust function itself and with no driver.
//!
//! The manual's page `docs/cpu.md` has examples, and says how this differs from a GPU.

pub(crate) mod call;
pub mod source;
mod words;

macro_rules! with_std {
    ($($item:item)*) => {$(
        #[cfg(feature = "std")]
        $item
    )*};
}

with_std! {
    mod buffer;
    mod builtin;
    pub(crate) mod current;
    mod function;
    mod grid;
    mod group;
    mod merge;
    mod plan;
    mod registry;
    mod runner;
    mod schedule;
    mod supply;
    mod texture;
    mod workgroup;

    pub use buffer::Exclusive;
    pub use runner::{Runner, dispatch, draw};
    pub use texture::HostTexture;
}

#[cfg(not(feature = "std"))]
#[path = "without_std.rs"]
pub(crate) mod current;

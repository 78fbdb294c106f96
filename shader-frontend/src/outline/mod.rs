//! Finds the items of a module, a block or an `impl` without parsing them.
//!
//! Lexing and parsing cost far more than skimming, and host code must not matter to a shader, whatever it holds.
//! So this finds only where each item starts and ends and what it is called, and only the used ones are parsed.

pub(crate) mod attributes;
pub(crate) mod directory;
pub(crate) mod scanner;
mod skimmer;

pub use skimmer::MARK;
pub(crate) use skimmer::{Item, ItemKind, digest, plain_name, skim};

/// The items of one file, and of each module, `impl` and trait in it, by the offset at which their text starts.
pub(crate) type Outlines = &'static [(usize, &'static [Item])];

/// The outlines of the library's files, in their order. The build script skims them, which spares each compiler
/// process a third of its first shader's time.
pub(crate) static LIBRARY_OUTLINES: &[Outlines] = {
    use ItemKind::*;
    include!(concat!(env!("OUT_DIR"), "/library_outlines.rs"))
};

//! `include!`, among items and as an expression.

use shader::prelude::*;

macro_rules! generated_file {
    ($name:ident, $extension:literal) => {
        concat!(env!("OUT_DIR"), '/', stringify!($name), $extension)
    };
}

macro_rules! include_here {
    ($file:expr) => {
        std::include!($file);
    };
}

include!(concat!(env!("OUT_DIR"), "/items.rs"));
include!(concat!(env!("OUT_DIR"), "/entry.rs"),);
include!(generated_file!(by_name, ".rs"));
include_here!(concat!("includes/version_", 2, ".rs"));

#[path = "includes/only_includes.rs"]
mod only_includes;

mod absolute {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/includes/version_2.rs"));
}

const TABLE: [u32; 3] = include!(concat!(env!("OUT_DIR"), "/table.rs"));

#[shader(compute(threads(1)))]
pub fn includes(#[shader(storage_buffer)] out: &mut [u32]) {
    let local = 5;
    out[0] = generated();
    out[1] = chosen_by_a_macro();
    out[2] = version() + absolute::version();
    out[3] = only_includes::beside::VALUE;
    out[4] = TABLE[2];
    out[5] = 2 * include!("includes/sum.rs");
}

#[shader(compute(threads(1)))]
pub fn after_edits(#[shader(storage_buffer)] out: &mut [u32]) {
    const BYTES: &[u8; 3] = include_bytes!("includes/bytes.bin");
    const SUM: u32 = BYTES[0] as u32 + BYTES[1] as u32 + BYTES[2] as u32;
    out[0] = crate::edited::helper();
    out[1] = crate::edited::included();
    out[2] = old::edited();
    out[3] = SUM;
}

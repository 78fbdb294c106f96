//! Shaders as they are written for rust-gpu, run on Vulkan.

#![deny(unused_unsafe)]
#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "these blocks are there as rust-gpu demands them"
)]

extern crate shader_spirv_std as spirv_std;

#[macro_use]
#[path = "../../../../tests/support/mod.rs"]
mod support;

/// Runs a compute entry point over one workgroup.
macro_rules! dispatch {
    ($gpu:expr, $entry:ident { $($fields:tt)* }) => {
        $gpu.compute_pipeline($entry::Shader).unwrap().dispatch([1, 1, 1], $entry::Bindings { $($fields)* }).unwrap()
    };
}

mod arch;
mod buffers;
mod habits;
mod numbers;

#[test]
fn mistakes_get_their_messages() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

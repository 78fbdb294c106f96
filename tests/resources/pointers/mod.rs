//! Device pointers and slices.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each test passes pointers to buffers that it holds until the shader has run"
)]

mod arithmetic;
mod host;
mod invocations;
mod structures;

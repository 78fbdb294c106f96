//! How the types that the host shares with a shader lie in memory.
//!
//! The host's `#[repr(C)]` bytes are the truth. `host` works those out, and `block` declares them in a form that
//! Vulkan's alignment rules allow.

mod block;
mod host;
mod order;

pub(crate) use block::{Block, Rules};
pub(crate) use host::{HostKind, HostType};

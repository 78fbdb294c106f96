//! Entry parameters and memory layout, checked by value on Vulkan.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod builtins;
mod layout;
mod module;
mod resources;
mod scene;
mod varyings;

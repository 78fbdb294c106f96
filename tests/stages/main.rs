//! The stages beyond vertex, fragment and compute, run on Vulkan.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod geometry;
mod mesh;
mod multiview;
mod rays;
mod scene;
mod tessellation;

//! Buffers, images, workgroup memory, atomics and subgroups, run on Vulkan.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

#[macro_use]
mod common;

mod atomics;
mod buffers;
mod cpu;
mod descriptor_arrays;
mod formats;
mod fragments;
mod image_atomics;
mod matrices;
mod names;
mod optimizer;
mod pointers;
mod sampled_shapes;
mod sampling;
mod storage_images;
mod storage_shapes;
mod subgroups;
mod workgroups;

#![deny(warnings)]

use shader::prelude::*;

#[shader(compute(threads(1)), capabilities(Float64, Int64Atomics))]
fn unneeded(#[shader(storage_buffer)] total: &mut u64) {
    *total += 1;
}

#[shader(compute(threads(1)), capabilities(Kernel))]
fn unsupported() {}

#[shader(vertex, target = "vulkan1.1", capabilities(ShaderLayer))]
fn too_new(#[shader(layer)] layer: &mut u32) {
    *layer = 1;
}

#[shader(compute(threads(4)), target = "vulkan1.1", capabilities(auto))]
fn dynamic_lane(#[shader(storage_buffer)] word: &mut u32) {
    *word = subgroup_broadcast(*word, *word & 3);
}

fn main() {}

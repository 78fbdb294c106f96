//! The host side: `Bindings`, the convenient device, and the layer for a program's own ash.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod buffers;
mod commands;
mod draws;
mod raw;
mod requirements;
mod sets;
mod signatures;
mod textures;
mod vertices;

use shader::prelude::*;
use shader::runtime::{Error, Result};

/// Checks that a call failed with a message that has these words.
#[track_caller]
fn refused<T>(result: Result<T>, words: &str) -> Error {
    let Err(error) = result else { panic!("this should have failed with \"{words}\"") };
    assert!(error.to_string().contains(words), "\"{error}\" does not say \"{words}\"");
    error
}

/// Adds a multiple of one buffer to another.
#[shader(compute(threads(8)))]
fn accumulate(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] factor: &u32,
    #[shader(storage_buffer)] from: &[u32],
    #[shader(storage_buffer)] to: &mut [u32],
) {
    let index = id.x as usize;
    if index < to.len() {
        to[index] = to[index].wrapping_add(from[index].wrapping_mul(*factor));
    }
}

/// One triangle that covers the target.
#[shader(vertex)]
fn cover(#[shader(vertex_index)] vertex: u32, #[shader(position)] clip: &mut Vec4) {
    *clip = covering_corner(vertex, 0.0);
}

fn covering_corner(vertex: u32, depth: f32) -> Vec4 {
    vec4((vertex % 2 * 4) as f32 - 1.0, (vertex / 2 * 4) as f32 - 1.0, depth, 1.0)
}

#[shader(fragment)]
fn flat_color(#[shader(push_constant, offset = 16)] color: &Vec4, out: &mut Vec4) {
    *out = *color;
}

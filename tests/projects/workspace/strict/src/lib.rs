//! Generated code under the strictest lints.

#![no_std]
#![forbid(unsafe_code, dead_code, clippy::all)]
#![deny(warnings, missing_docs, missing_debug_implementations, missing_copy_implementations)]
#![deny(
    unreachable_pub,
    unused_qualifications,
    unused_results,
    unused_lifetimes,
    unused_macro_rules
)]
#![deny(trivial_casts, trivial_numeric_casts, single_use_lifetimes, unnameable_types)]
#![deny(rust_2018_idioms, rust_2024_compatibility, future_incompatible, let_underscore)]
#![deny(clippy::pedantic, clippy::nursery, clippy::undocumented_unsafe_blocks)]
#![deny(clippy::missing_docs_in_private_items, clippy::allow_attributes_without_reason)]
#![deny(rustdoc::all)]

shader::export!();

use shader::prelude::*;

/// The side of a workgroup.
const SIDE: u32 = 8;

/// What the host shares with [`fill()`].
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Settings {
    /// The colour.
    pub color: Vec4,
}

/// Fills an image. Its words are [`fill::SPIRV`], and its resources [`fill::Bindings`].
#[shader(compute(threads(SIDE, SIDE)))]
pub fn fill(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(uniform)] settings: &Settings,
    #[shader(push_constant)] scale: &f32,
    #[shader(storage_buffer)] colors: &mut [Vec4],
    #[shader(storage_buffer)] _unused: &[u32],
    #[shader(spec_constant(id = 0, default = SIDE))] width: u32,
) {
    colors[(id.y * width + id.x + old::edited()) as usize] = settings.color * *scale;
}

/// What the stages exchange.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Where it is.
    #[shader(position)]
    pub position: Vec4,
}

/// Places a corner.
#[shader(vertex)]
#[must_use]
pub const fn place(position: Vec4) -> Corner {
    Corner { position }
}

/// Entry points that other crates cannot reach.
mod private {
    use shader::prelude::*;

    /// Their modules.
    #[expect(clippy::redundant_pub_crate, reason = "`unreachable_pub` asks for it")]
    pub(super) const MODULES: [&[u32]; 2] = [paint::SPIRV, shade::SPIRV];

    /// Paints.
    #[shader(fragment)]
    fn paint(texture: &Image!(2D, type=f32, sampled), sampler: &Sampler, uv: Vec2) -> Vec4 {
        texture.sample(*sampler, uv)
    }

    /// Has a constant.
    #[shader(fragment)]
    const fn shade(#[shader(spec_constant(id = 0))] level: f32) -> f32 {
        level
    }
}

/// Has an entry point in its body.
///
/// # Panics
///
/// If a module is not SPIR-V.
pub fn check_constants() {
    /// Takes a type of this block.
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Local(u32);

    /// Stands in a function.
    #[shader(compute(threads(1)))]
    const fn local(#[shader(storage_buffer)] value: &mut Local) {
        value.0 += 1;
    }

    assert_eq!([local::SPIRV[0], private::MODULES[0][0]], [0x0723_0203; 2]);
}

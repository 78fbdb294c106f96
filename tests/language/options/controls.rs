//! The float-control execution modes, and what they ask of a device.

use shader::interface::{Entry, Extension, Property};
use shader::prelude::*;

use super::assert_counts;
use crate::support::check_same;

fn properties(entry: &Entry) -> Vec<&'static str> {
    entry.requirements.properties().map(Property::name).collect()
}

fn halved(x: f32) -> f32 {
    x * 0.5
}

#[test]
fn a_bare_mode_holds_for_each_width_in_use() {
    fn narrowed(x: f64) -> f32 {
        (x * x) as f32
    }
    kernel!(on_gpu, narrowed, f64 => f32, strict_floats, capabilities(Float64));
    assert_eq!(
        properties(&on_gpu::ENTRY),
        ["shaderSignedZeroInfNanPreserveFloat32", "shaderSignedZeroInfNanPreserveFloat64"]
    );
    check_same(&on_gpu::ENTRY, &[1e30, f64::NAN, -3.0], narrowed);
}

#[test]
fn each_mode_takes_a_width() {
    const HALF: u32 = 16;
    #[shader(fragment(denorm_preserve = HALF, denorm_preserve = 32, rounding_mode_rtz = 64))]
    fn kept(x: f32) -> f32 {
        halved(x)
    }
    #[shader(
        vertex(denorm_flush_to_zero, rounding_mode_rte = 32, signed_zero_inf_nan_preserve = 32),
        strict_floats
    )]
    fn flushed(x: f32) -> f32 {
        halved(x)
    }
    assert_eq!(
        properties(&kept::ENTRY),
        [
            "shaderDenormPreserveFloat16",
            "shaderDenormPreserveFloat32",
            "shaderRoundingModeRTZFloat64"
        ]
    );
    assert_counts(
        &kept::ENTRY,
        &[("DenormPreserve 16", 1), ("DenormPreserve 32", 1), ("RoundingModeRTZ 64", 1)],
    );
    assert_eq!(
        properties(&flushed::ENTRY),
        [
            "shaderSignedZeroInfNanPreserveFloat32",
            "shaderDenormFlushToZeroFloat32",
            "shaderRoundingModeRTEFloat32"
        ]
    );
    assert_counts(
        &flushed::ENTRY,
        &[
            ("DenormFlushToZero 32", 1),
            ("RoundingModeRTE 32", 1),
            ("SignedZeroInfNanPreserve 32", 1),
        ],
    );
}

#[test]
fn vulkan_1_1_needs_the_extension() {
    kernel!(old, halved, f32 => f32, strict_floats, target = "vulkan1.1");
    kernel!(declared, halved, f32 => f32, strict_floats, capabilities(SignedZeroInfNanPreserve));
    let needs_it =
        |entry: Entry| entry.requirements.needs_extension(Extension::KhrShaderFloatControls);
    assert!(needs_it(old::ENTRY) && !needs_it(declared::ENTRY));
    check_same(&old::ENTRY, &[f32::INFINITY, f32::NAN, 3.0], halved);
}

//! An option holds for its own entry point, and never for a constant.

#![allow(clippy::incompatible_msrv, reason = "the tests need a newer Rust than the crates do")]
#![allow(clippy::cast_nan_to_int, reason = "that cast is under test")]

use shader::prelude::*;

use crate::support::{check_same, map};

const TABLE: [f32; 3] = [1.0, 2.0, 3.0];

/// Each option changes this.
#[inline(never)]
fn shared(x: f32) -> f32 {
    x.fract() + x.min(0.5) * TABLE[x.to_bits() as usize >> 30]
}

/// Declares entry points that differ only in their options.
macro_rules! entries {
    ($($name:ident($($option:ident)?)),*) => {$(
        #[shader(compute(threads(1)), $($option)?)]
        fn $name(#[shader(storage_buffer)] x: &mut f32) {
            *x = shared(*x);
        }
    )*};
}

#[test]
fn a_module_does_not_depend_on_the_entry_points_before_it() {
    let forwards = {
        entries!(a(), b(strict_floats), c(fast_math), d(unchecked));
        [a::SPIRV, b::SPIRV, c::SPIRV, d::SPIRV]
    };
    let backwards = {
        entries!(d(unchecked), c(fast_math), b(strict_floats), a());
        [a::SPIRV, b::SPIRV, c::SPIRV, d::SPIRV]
    };
    assert!(forwards == backwards);
    assert!((1..4).all(|index| !forwards[..index].contains(&forwards[index])));
}

#[inline(never)]
const fn edges(x: f32) -> [f32; 6] {
    [
        x.fract(),
        (x - 0.75).round(),
        (x + 1.75).signum(),
        x * 1e10 % 3.0,
        (x * 0.0).abs().recip(),
        (x / 8.0).ceil().recip(),
    ]
}

const AT_NEGATIVE: [f32; 6] = edges(-1.75);

fn bits_of_constants(index: u32) -> [u32; 3] {
    const SPECIAL: [bool; 4] = [
        f32::NAN.clamp(0.0, 1.0).is_nan(),
        (f32::INFINITY % 2.0).is_nan(),
        (-0.25_f64).trunc().is_sign_negative(),
        f32::NAN as u32 == 0 && 1e20 as i32 == i32::MAX,
    ];
    let index = index as usize;
    [AT_NEGATIVE[index].to_bits(), SPECIAL[index % 4] as u32, const { 2.5_f32.round() } as u32]
}

#[test]
fn constants_have_the_values_that_rustc_gives_them() {
    kernel!(usual, bits_of_constants, u32 => [u32; 3]);
    kernel!(strict, bits_of_constants, u32 => [u32; 3], strict_floats);
    kernel!(fast, bits_of_constants, u32 => [u32; 3], fast_math, unchecked);
    for entry in [usual::ENTRY, strict::ENTRY, fast::ENTRY] {
        check_same(&entry, &[0, 1, 2, 3, 4, 5], bits_of_constants);
    }
}

#[test]
fn a_function_that_a_constant_calls_too_has_both_meanings() {
    fn constant_first(x: f32) -> [f32; 2] {
        [AT_NEGATIVE[0], edges(x)[0]]
    }
    fn constant_last(x: f32) -> [f32; 2] {
        let at_run_time = edges(x)[0];
        [AT_NEGATIVE[0], at_run_time]
    }
    kernel!(first, constant_first, f32 => [f32; 2], fast_math);
    kernel!(last, constant_last, f32 => [f32; 2], fast_math);
    for entry in [first::ENTRY, last::ENTRY] {
        let Some(found) = map::<f32, [f32; 2]>(&entry, &[-1.75]) else { return };
        assert_eq!(found, [[-0.75, 0.25]]);
    }
}

use shader::prelude::*;

#[shader(fragment, strict_floats, fast_math)]
fn strict_and_fast() {}

#[shader(fragment(denorm_flush_to_zero = 32, denorm_preserve = 16))]
fn two_modes_for_subnormals() {}

#[shader(fragment(rounding_mode_rte))]
#[shader(rounding_mode_rtz)]
fn two_roundings() {}

#[shader(fragment(rounding_mode_rte = 24))]
fn unknown_width() {}

#[shader(fragment(denorm_preserve(32)))]
fn width_in_parentheses() {}

#[shader(fragment, unchecked = true)]
fn option_with_a_value() {}

#[shader(fragment, fastmath)]
fn misspelt_option() {}

#[shader(strict_floats)]
fn option_on_a_helper() {}

#[shader(fragment, xfb)]
fn unsupported_option() {}

fn main() {}

//! Instructions that some driver gets wrong stay out, and constant arguments cost no guards.
//!
//! Results on one driver cannot show either, so these tests read the modules.

use shader::interface::Entry;
use shader::prelude::*;

use crate::support;

#[shader(compute(threads(1)), capabilities(Int64))]
fn wide_division(
    #[shader(storage_buffer)] a: &mut U64Vec2,
    #[shader(storage_buffer)] b: &mut I64Vec2,
) {
    *a = *a / a.yx() + *a % 1000 + a.x.ilog10() as u64;
    *b = *b % b.yx() + *b / -7;
}

#[shader(compute(threads(1)), capabilities(Float64))]
fn double_rounding(#[shader(storage_buffer)] x: &mut DVec2) {
    *x = x.round() + x.fract() + x.x.trunc() + x.y.round_ties_even();
}

#[shader(compute(threads(1)))]
fn constant_arguments(#[shader(storage_buffer)] x: &mut Vec4) {
    *x = vec4(x.x.powf(2.2), x.y.powf(16.0), x.z.powi(5), x.w % 2.0);
}

#[track_caller]
fn assert_lacks(entry: &Entry, instructions: &[&str]) {
    support::validate(entry);
    let Some(module) = support::disassemble(entry.spirv) else { return };
    for instruction in instructions {
        assert!(!module.has(instruction), "{module}\nhas {instruction}");
    }
}

#[test]
fn wide_integers_are_not_divided_by_the_driver() {
    assert_lacks(&wide_division::ENTRY, &["OpUDiv", "OpSDiv", "OpUMod", "OpSRem", "OpSMod"]);
}

#[test]
fn doubles_are_rounded_with_floor() {
    assert_lacks(&double_rounding::ENTRY, &["Trunc", "Round", "RoundEven"]);
}

#[test]
fn constant_exponents_and_divisors_need_no_guards() {
    assert_lacks(
        &constant_arguments::ENTRY,
        &["OpSelect", "OpBranchConditional", "OpFunctionCall"],
    );
}

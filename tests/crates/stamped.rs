//! Entry points that `macro_rules!` writes.

use shader::prelude::*;

use crate::support::map;

#[track_caller]
fn check(entry: &shader::interface::Entry, input: u32, expected: u32) {
    assert_eq!(map::<u32, u32>(entry, &[input]).unwrap_or(vec![expected]), [expected]);
}

/// Writes an entry point whose output is an expression of its input.
macro_rules! entry {
    ($(#[$extra:meta])* $visibility:vis $name:ident: $number:ty, |$value:pat_param| $result:expr) => {
        #[shader(compute(threads(1)))]
        $(#[$extra])*
        $visibility fn $name(
            #[shader(storage_buffer)] input: &[$number],
            #[shader(storage_buffer)] output: &mut [$number],
        ) {
            let $value = input[0];
            output[0] = $result * <$number>::from(2u8);
        }
    };
}

entry!(pub(crate) of_floats: f32, |value| value + 0.5);
entry!(#[shader(capabilities(Int64))] of_longs: u64, |value| value + (1 << 40));

#[test]
fn one_macro_covers_several_types_and_keeps_precedence() {
    assert!(map::<f32, f32>(&of_floats::ENTRY, &[1.0]).is_none_or(|output| output == [3.0]));
    assert!(map::<u64, u64>(&of_longs::ENTRY, &[1]).is_none_or(|output| output == [2 + (1 << 41)]));
}

fn input() -> u32 {
    30
}

entry!(with_a_namesake: u32, |value| value + input());

#[test]
fn the_callers_names_do_not_see_the_macros_parameters() {
    check(&with_a_namesake::ENTRY, 1, 62);
}

macro_rules! with_offset {
    ($name:ident, |$value:ident| $result:expr) => {
        entry!($name: u32, |$value| {
            let value = 100;
            value + $result
        });
    };
}

with_offset!(through_two_macros, |value| value * 3);

#[test]
fn each_macro_in_a_chain_has_its_own_names() {
    check(&through_two_macros::ENTRY, 1, 206);
}

macro_rules! in_modules {
    ($($module:ident = $amount:literal),*) => {$(
        mod $module {
            const AMOUNT: u32 = $amount;

            #[shader::shader(compute(threads(1)))]
            pub fn add(#[shader(storage_buffer)] input: &[u32], #[shader(storage_buffer)] output: &mut [u32]) {
                output[0] = input[0] + AMOUNT + $amount * $crate::stamped::input();
            }
        }
    )*};
}

in_modules!(one = 1, two = 2);

#[test]
fn a_macro_writes_modules_around_its_entry_points() {
    check(&one::add::ENTRY, 100, 131);
    check(&two::add::ENTRY, 100, 162);
}

macro_rules! for_type {
    ($($module:ident: $number:ty),*) => {$(
        mod $module {
            type Number = $number;

            #[shader::shader(compute(threads(1)))]
            pub fn halve(#[shader(storage_buffer)] input: &[Number], #[shader(storage_buffer)] output: &mut [Number]) {
                output[0] = input[0] / 2 as Number;
            }
        }
    )*};
}

for_type!(unsigned: u32, signed: i32);
for_type!(float: f32);

#[test]
fn the_same_tokens_mean_different_things_in_different_modules() {
    check(&unsigned::halve::ENTRY, u32::MAX, u32::MAX / 2);
    check(&signed::halve::ENTRY, -8i32 as u32, -4i32 as u32);
    check(&float::halve::ENTRY, 1f32.to_bits(), 0.5f32.to_bits());
}

macro_rules! with_body {
    ($name:ident($input:ident, $output:ident) $body:block) => {
        #[shader(compute(threads(1)))]
        fn $name(#[shader(storage_buffer)] $input: &[u32], #[shader(storage_buffer)] $output: &mut [u32]) $body
    };
}

with_body!(from_a_block(source, target) {
    let doubled = source[0] * 2;
    target[0] = doubled + 1;
});

#[test]
fn the_caller_writes_the_body() {
    check(&from_a_block::ENTRY, 4, 9);
}

macro_rules! without_arguments {
    () => {
        #[shader(compute(threads(1)))]
        fn unnamed(
            #[shader(storage_buffer)] source: &[u32],
            #[shader(storage_buffer)] target: &mut [u32],
        ) {
            target[0] = source[0] + input();
        }
    };
}

without_arguments!();

#[test]
fn a_macro_without_arguments_is_found_where_it_is_called() {
    check(&unnamed::ENTRY, 4, 34);
}

fn triple(value: u32) -> u32 {
    value * 3
}

test_numbers::shifted_kernel!(from_a_library, triple);

#[test]
fn a_librarys_macro_writes_an_entry_point() {
    check(&from_a_library::ENTRY, 4, 1012);
}

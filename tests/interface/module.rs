//! The generated module, and the places where an entry point can stand.

#![forbid(unsafe_code)]

use shader::interface::{Stage, Target};
use shader::prelude::*;

use crate::support::{disassemble, map, validate};

#[shader(fragment(entry_point_name = "main"), module = compiled, target = "vulkan1.1")]
fn renamed(uv: Vec2) -> Vec4 {
    uv.extend(0.0).extend(1.0)
}

const WORDS: &[u32] = compiled::SPIRV;

#[test]
fn the_module_holds_constants_and_the_function_stays() {
    validate(&compiled::ENTRY);
    assert_eq!(WORDS[..2], [0x0723_0203, 0x0001_0300]);
    assert_eq!((compiled::ENTRY_POINT, compiled::INTERFACE.stage), (c"main", Stage::Fragment));
    assert_eq!(compiled::REQUIREMENTS.target(), Target::Vulkan1_1);
    assert!(disassemble(WORDS).is_none_or(|module| module.has("\"main\"")));
    assert_eq!(renamed(Vec2::X), vec4(1.0, 0.0, 0.0, 1.0));
}

fn step(value: u32) -> u32 {
    value + 1
}

#[test]
fn an_entry_point_in_a_function_sees_that_functions_items() {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Local(u32, u32);

    fn step(value: Local) -> u32 {
        value.0 * value.1
    }

    #[shader(compute(threads(1)))]
    fn r#loop(
        #[shader(storage_buffer)] input: &[Local],
        #[shader(storage_buffer)] output: &mut [u32],
    ) {
        output[0] = self::step(step(input[0]));
    }

    assert_eq!(r#loop::ENTRY_POINT, c"loop");
    assert!(map::<_, u32>(&r#loop::ENTRY, &[Local(6, 7)]).is_none_or(|output| output == [43]));
}

#[shader]
mod handed_over {
    pub mod r#inner {
        use shader::prelude::*;

        #[shader(compute(threads(1)))]
        pub fn run(
            #[shader(storage_buffer)] input: &[u32],
            #[shader(storage_buffer)] output: &mut [u32],
        ) {
            output[0] = crate::module::step(super::double(input[0]));
        }
    }

    fn double(value: u32) -> u32 {
        value * 2
    }
}

#[test]
fn a_module_handed_over_as_tokens_is_still_part_of_its_crate() {
    assert!(
        map::<_, u32>(&handed_over::inner::run::ENTRY, &[20u32])
            .is_none_or(|output| output == [41])
    );
}

#[cfg(target_endian = "little")]
const BYTE_ORDER: u32 = 1;
#[cfg(not(target_endian = "little"))]
const BYTE_ORDER: u32 = 2;

fn configured(value: u32) -> u32 {
    value + BYTE_ORDER * 10 + cfg!(unix) as u32 * 100 + cfg!(debug_assertions) as u32 * 1000
}

#[test]
fn the_targets_options_are_rustcs() {
    assert_same!(configured, u32 => u32, [1]);
}

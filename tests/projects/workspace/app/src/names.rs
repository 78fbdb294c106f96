//! Names and spaces that are not plain ASCII, and names that are keywords.

#![allow(non_snake_case)]

use shader::prelude::*;

use hidden::*;

/// What the shader would silently use if it missed an item of the generated file.
#[allow(dead_code)]
mod hidden {
    pub fn unhidden() -> u32 {
        1
    }

    pub fn after_form_feed() -> u32 {
        0
    }

    pub fn café() -> u32 {
        0
    }
}

include!(concat!(env!("OUT_DIR"), "/spelling.rs"));

const fn length(bytes: &[u8]) -> u32 {
    bytes.len() as u32
}

mod größen {
    pub struct 点 {
        pub höhe: u32,
    }
}

#[shader(compute(threads(1)))]
pub fn spelling(#[shader(storage_buffer)] résultats: &mut [u32]) {
    résultats[0] = after_form_feed();
    résultats[1] = after_vertical_tab();
    résultats[2] = wide_spaces();
    résultats[3] = café();
    résultats[4] = Ångstrom();
    résultats[5] = const { length(LINES) * 10 + length(RAW_LINES) };
    résultats[6] = lines!(
        "a
b", é
    );
    résultats[7] = größen::点 { höhe: 8 }.höhe + unhidden();
}

pub mod r#mod;

/// Parameters name the fields of the generated types.
pub fn fields() -> (r#mod::r#loop::Specialization, r#mod::r#loop::Bindings<u8, u8>) {
    (r#mod::r#loop::Specialization { r#const: 1 }, r#mod::r#loop::Bindings { r#in: 0, größe: 0 })
}

//! Programs that would not end, or not fit.

use shader::prelude::*;

fn widen<T: Copy>(value: T) -> u32 {
    if size_of::<u32>() == 0 { 0 } else { widen((value, value)) }
}

#[shader(fragment)]
fn growing_types() -> u32 {
    widen(1_u32)
}

macro_rules! forever {
    () => {
        forever!()
    };
}

#[shader(fragment)]
fn endless_macro() -> u32 {
    forever!()
}

fn main() {}

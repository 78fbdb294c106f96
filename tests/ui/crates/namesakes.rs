//! One macro call writes two entry points that read alike, and each has a helper of its own.

use shader::prelude::*;

macro_rules! programs {
    ($($program:ident: $amount:literal,)* => $entry:ident) => {$(
        pub fn $program() -> &'static [u32] {
            fn amount() -> u32 {
                $amount
            }
            #[shader(compute(threads(1)))]
            fn $entry(#[shader(storage_buffer)] total: &mut u32) {
                *total += amount();
            }
            $entry::SPIRV
        }
    )*};
}

programs!(first: 1, second: 2, => add);

fn main() {}

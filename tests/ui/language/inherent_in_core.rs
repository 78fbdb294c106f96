//! rustc checks that `core` has no method where the compiler knows of none.

use shader::prelude::*;

trait Rest {
    fn into_slice(self) -> [u32; 1];
}

impl Rest for core::slice::IterMut<'_, u32> {
    fn into_slice(self) -> [u32; 1] {
        [0]
    }
}

#[shader(fragment)]
fn inherent_in_core() -> u32 {
    [1_u32].iter_mut().into_slice()[0]
}

fn main() {}

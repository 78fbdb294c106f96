//! rustc checks what the compiler worked out by itself.

use shader::prelude::*;
use test_generator::{verbatim, with};

#[derive(Clone, Copy)]
#[with(repr(align(16)))]
#[repr(C)]
struct Realigned(u32);

#[shader(fragment)]
fn layout(#[shader(storage_buffer)] items: &[Realigned]) -> u32 {
    items[1].0
}

const AMOUNT: u32 = 1;

#[path = "mounted/kernel.rs"]
mod seen;

verbatim! {
    #[path = "mounted/kernel.rs"]
    mod unseen;
}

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

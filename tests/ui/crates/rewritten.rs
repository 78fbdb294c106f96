//! What a procedural macro may have changed is refused.

use shader::prelude::*;
use test_generator::{unchanged, verbatim};

#[unchanged]
mod helpers {
    pub fn helper() -> u32 {
        1
    }
}

#[shader(fragment)]
fn in_a_module_under_an_attribute() -> u32 {
    helpers::helper()
}

struct Wrapper(UVec2);

impl Wrapper {
    verbatim! {
        fn max_element(&self) -> u32 {
            0
        }
    }
}

impl core::ops::Deref for Wrapper {
    type Target = UVec2;

    fn deref(&self) -> &UVec2 {
        &self.0
    }
}

#[shader(fragment)]
fn hidden_method() -> u32 {
    Wrapper(UVec2::ONE).max_element()
}

fn main() {}

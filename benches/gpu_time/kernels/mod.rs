//! The kernels. Each file has its shaders, and a function that sets up their data.

/// Defines entry points, and in the module `fast` the same ones with `fast_math` and `unchecked`.
macro_rules! both_ways {
    ($($entry:item)*) => {
        $($entry)*

        mod fast {
            use super::*;

            $(#[shader(fast_math, unchecked)] $entry)*
        }
    };
}

/// The [`Variants`](crate::side::Variants) of the entry point of this name.
macro_rules! variants {
    ($name:ident) => {
        crate::side::Variants {
            name: stringify!($name),
            default: $name::ENTRY,
            fast: fast::$name::ENTRY,
        }
    };
}

mod blur;
mod fft;
mod histogram;
mod iterators;
mod matrix_product;
mod n_body;
mod path_tracer;
mod pbr;
mod prefix_sum;
mod radix_sort;
mod raymarch;
mod saxpy;
mod sum;
mod tensor_product;

use shader::glam::{UVec2, uvec2};

use crate::Result;
use crate::contest::{Bench, Contest};

type SetUp = fn(&Bench) -> Result<Contest>;

pub const ALL: [(&str, SetUp); 14] = [
    ("saxpy", saxpy::set_up),
    ("sum", sum::set_up),
    ("prefix_sum", prefix_sum::set_up),
    ("histogram", histogram::set_up),
    ("radix_sort", radix_sort::set_up),
    ("matrix_product", matrix_product::set_up),
    ("tensor_product", tensor_product::set_up),
    ("n_body", n_body::set_up),
    ("blur", blur::set_up),
    ("fft", fft::set_up),
    ("iterators", iterators::set_up),
    ("raymarch", raymarch::set_up),
    ("path_tracer", path_tracer::set_up),
    ("pbr", pbr::set_up),
];

/// Where the pixel at an index is, in a picture of this size.
fn position(index: usize, size: UVec2) -> UVec2 {
    uvec2(index as u32 % size.x, index as u32 / size.x)
}

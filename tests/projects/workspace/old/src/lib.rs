//! A library of the 2018 edition, which calls `shader` by another name. Its doctests are not merged.
//!
//! ```
//! use gpu::prelude::*;
//!
//! #[shader(compute(threads(1)))]
//! fn in_old_doctest(#[shader(storage_buffer)] out: &mut [u32]) {
//!     out[0] = uvec2(3, 4).length_squared() + old::edited();
//! }
//!
//! report::report!(in_old_doctest);
//! ```

gpu::export!();

pub use gpu::prelude;
use gpu::prelude::*;

/// A test edits this helper.
pub fn edited() -> u32 {
    300
}

/// Tells a value from a reference to it.
pub trait Weight {
    fn weight(self) -> u32;
}

impl Weight for u32 {
    fn weight(self) -> u32 {
        1
    }
}

impl Weight for &u32 {
    fn weight(self) -> u32 {
        2
    }
}

#[macro_export]
macro_rules! first_weight {
    ($array:expr) => {{
        #[allow(array_into_iter)]
        let first = $array.into_iter().next().unwrap();
        $crate::Weight::weight(first)
    }};
}

#[macro_export]
macro_rules! call {
    ($receiver:expr, $method:ident) => {
        $receiver.$method()
    };
}

#[macro_export]
macro_rules! fragments {
    ($expression:expr) => {
        1
    };
    (pattern $pattern:pat) => {
        3
    };
    ($($other:tt)*) => {
        2
    };
}

#[macro_export]
macro_rules! entry {
    ($name:ident) => {
        #[$crate::prelude::shader(compute(threads(1)))]
        pub fn $name(#[shader(storage_buffer)] out: &mut [u32]) {
            out[0] = $crate::r#gen(2);
        }
    };
}

/// Has the name of a method that is in the prelude from 2021 on.
trait Convert {
    fn try_into(&self) -> u32 {
        6
    }
}

impl Convert for u8 {}

/// A keyword from 2024 on.
pub fn gen(gen: u32) -> u32 {
    gen + 4
}

macro_rules! doubled {
    ($value:expr) => {{
        let gen = $value;
        gen + gen
    }};
}

#[shader(compute(threads(1)))]
pub fn edition_2018(#[shader(storage_buffer)] out: &mut [u32]) {
    out[0] = first_weight!([1_u32]);
    out[1] = fragments!(pattern 1 | 2);
    let gen = gen(1);
    out[2] = doubled!(gen);
    out[3] = 1_u8.try_into();
    let mut pair = (1, 2);
    let mut count = move || {
        pair.0 += 10;
        pair.0
    };
    out[4] = count() + count() + pair.0;
    #[allow(non_fmt_panics)]
    if out[4] == 0 {
        assert!(out[0] == 0, "{}");
        panic!(gen);
    }
    out[5] = ::gpu::glam::UVec2::ONE.x
        + match out[0] {
            #[allow(ellipsis_inclusive_range_patterns)]
            1...2 => 1,
            _ => 0,
        };
}

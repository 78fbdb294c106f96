//! Code of the 2018 edition keeps its meaning here.

use shader::prelude::*;

use old::Weight;

macro_rules! fragments {
    ($expression:expr) => {
        1
    };
    ($($other:tt)*) => {
        2
    };
}

#[shader(compute(threads(1)))]
pub fn edition_2024(#[shader(storage_buffer)] out: &mut [u32]) {
    old::edition_2018(out);
    out[10] = [1_u32].into_iter().next().unwrap().weight();
    out[11] = old::first_weight!([1_u32]);
    out[12] = old::call!([1_u32], into_iter).next().unwrap().weight();
    out[13] = fragments!(const { 1 }) * 10 + old::fragments!(const { 1 });
    out[14] = old::r#gen(1);
}

old::entry!(stamped_by_old);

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

fn deepen<T>(value: T) -> u32 {
    if size_of::<u32>() == 0 { 0 } else { deepen([value]) }
}

#[shader(fragment)]
fn deepening_types() -> u32 {
    deepen(1_u32)
}

#[shader(fragment)]
fn huge_array(#[shader(flat)] x: u32) -> u32 {
    let rows = [[x; 4096]; 4096];
    rows[1][2]
}

#[shader(fragment)]
fn closures_that_multiply(#[shader(flat)] x: u32) -> u32 {
    fn eight_times(step: impl Fn(u32) -> u32) -> impl Fn(u32) -> u32 {
        move |x| step(step(step(step(step(step(step(step(x))))))))
    }
    let many = eight_times(eight_times(eight_times(eight_times(|x| x + 1))));
    eight_times(eight_times(eight_times(many)))(x)
}

fn main() {}

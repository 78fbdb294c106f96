//! Where the compiler cannot be sure that it sees the program that rustc sees, it refuses.

use shader::prelude::*;

mod defaults {
    pub const SCALE: f32 = 1.0;
}

mod hidden_by_a_macro {
    #[allow(unused_imports)]
    use super::defaults::*;

    thread_local!(static SCALE: f32 = 2.0);

    #[shader::shader(fragment)]
    fn glob_name() -> u32 {
        size_of_val(&SCALE) as u32
    }
}

#[shader(fragment)]
fn foreign_macro() -> u32 {
    line!()
}

#[shader(fragment)]
fn host_crate(x: f32) -> u32 {
    bytemuck::cast(x)
}

#[test_generator::unchanged]
fn rewritten(x: f32) -> f32 {
    x
}

#[shader(fragment)]
fn foreign_attribute(x: f32) -> f32 {
    rewritten(x)
}

fn main() {}

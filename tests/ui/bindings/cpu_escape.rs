use shader::cpu;
use shader::prelude::*;

#[shader(compute(threads(2)))]
fn double(#[shader(storage_buffer)] values: &mut [u32]) {
    values[0] *= 2;
}

fn keep(_: &'static mut [u32]) {}

fn main() {
    cpu::dispatch(keep, [1; 3], double::Bindings { values: vec![1].leak() });
}

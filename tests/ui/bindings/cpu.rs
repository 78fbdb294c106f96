use shader::cpu;
use shader::prelude::*;

#[repr(C)]
struct Padded {
    count: u32,
    color: Vec4,
}

#[shader(compute(threads(1)))]
fn double(#[shader(storage_buffer)] values: &mut [u32]) {
    values[0] *= 2;
}

#[shader(compute(threads(1)))]
fn count(#[shader(storage_buffer)] padded: &mut Padded) {
    padded.count += padded.color.x as u32;
}

#[shader(fragment)]
fn white() -> Vec4 {
    Vec4::ONE
}

fn main() {
    cpu::dispatch(double, [1; 3], double::Bindings { values: &[1_u32] });
    cpu::dispatch(white, [1; 3], white::Bindings {});
    cpu::dispatch(double::Shader, [1; 3], double::Bindings { values: &mut [1_u32] });
    let padded = &mut Padded { count: 0, color: Vec4::ONE };
    cpu::dispatch(count, [1; 3], count::Bindings { padded });
}

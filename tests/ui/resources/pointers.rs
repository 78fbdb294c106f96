use shader::prelude::*;

#[shader(compute(threads(1)))]
fn undeclared(#[shader(push_constant)] count: &DevicePtr<u32>) {
    unsafe { count.write(1) }
}

#[shader(compute(threads(1)), capabilities(auto))]
fn not_vouched_for(#[shader(push_constant)] count: &DevicePtr<u32>) {
    count.write(1)
}

#[repr(C)]
struct Switch {
    is_on: bool,
}

struct Unordered {
    value: u32,
}

#[shader(compute(threads(1)), capabilities(auto))]
fn pointees(#[shader(push_constant)] any: &DevicePtr<()>) {
    unsafe { any.cast().write(Switch { is_on: true }) };
    unsafe { any.cast().write(Unordered { value: 1 }) };
    unsafe { any.write(()) };
}

#[shader(compute(threads(1)), capabilities(auto))]
fn own_memory(#[shader(storage_buffer)] numbers: &mut [u32]) {
    unsafe { DevicePtr::from_mut(&mut numbers[0]).write(1) };
    numbers[1] = DeviceSlice::from_slice(&[1, 2]).len() as u32;
}

fn main() {}

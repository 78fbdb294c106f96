//! Each mistake is one error, however the host goes on to use the shader.

use shader::prelude::*;
use shader::runtime::{Buffer, Device, Error};

#[shader(compute(threads(64)))]
fn misspelled_class(#[shader(storage_bufer)] data: &mut [u32], #[shader(spec_constant)] step: u32) {
    data[0] += step;
}

#[shader(compute(threads(64)))]
fn missing_class(#[shader(binding = 0)] data: &mut [u32]) {
    data[0] += 1;
}

#[shader(compute(threads(64)))]
fn no_attribute(data: &mut [u32]) {
    data[0] += 1;
}

#[shader(compute, module = renamed)]
fn missing_threads(#[shader(storage_buffer)] data: &mut [u32]) {
    data[0] += 1;
}

#[shader]
fn missing_stage(#[shader(storage_buffer)] data: &mut [u32]) {
    data[0] += 1;
}

const WORDS: [&[u32]; 3] = [misspelled_class::SPIRV, renamed::SPIRV, missing_stage::SPIRV];
const _: () = assert!(no_attribute::SPIRV[0] == 0x0723_0203);

fn run(device: &Device, data: &mut Buffer<u32>) -> Result<(), Error> {
    let step = misspelled_class::Specialization { step: 2, ..Default::default() };
    device.compute_pipeline(step)?.dispatch([1; 3], misspelled_class::Bindings { data })?;
    device.compute_pipeline(missing_class::Shader)?.dispatch([1; 3], missing_class::Bindings { data })?;
    device.compute_pipeline(no_attribute::Shader)?.dispatch([1; 3], no_attribute::Bindings { data })?;
    device.compute_pipeline(renamed::Shader)?.dispatch([1; 3], renamed::Bindings { data })
}

fn main() {
    let _ = (WORDS, run);
}

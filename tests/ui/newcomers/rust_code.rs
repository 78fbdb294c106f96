//! Code that is at home on a CPU. Mistakes that do not depend on each other come together, and each comes once.

use std::collections::HashMap;
use std::time::Instant;

use shader::prelude::*;

#[shader(fragment)]
fn several_in_one_body(x: f32) -> f32 {
    let mut samples = Vec::new();
    samples.push(x);
    println!("{x}");
    let boxed = Box::new(x);
    let label = format!("{x}");
    dbg!(&label);
    samples[0] + *boxed + x.to_string().len() as f32
}

fn factorial(n: u32) -> u32 {
    if n == 0 { 1 } else { n * factorial(n - 1) }
}

static mut SEED: u32 = 1;

fn random() -> u32 {
    unsafe {
        SEED = SEED.wrapping_mul(747_796_405);
        SEED
    }
}

fn lookup(key: u32) -> u32 {
    let table: HashMap<u32, u32> = HashMap::new();
    table[&key]
}

#[shader(fragment)]
fn several_helpers(#[shader(flat)] n: u32) -> u32 {
    if factorial(n) > random() { lookup(n) } else { lookup(n + 1) + random() }
}

#[shader(compute(threads(64)))]
fn parameters_and_body(
    #[shader(storage_buffer)] values: &mut Vec<f32>,
    #[shader(uniform)] name: &String,
    #[shader(push_constant)] enabled: &bool,
) {
    values[0] = f32::from(*enabled) + name.len() as f32;
}

#[shader(fragment)]
fn parameter_and_body(#[shader(push_constant)] count: &usize) -> f32 {
    Instant::now().elapsed().as_secs_f32() / *count as f32
}

#[shader(fragment)]
fn literals_fall_back_to_f64(#[shader(flat)] steps: u32) -> f32 {
    let mut weight = 1.0;
    for _ in 0..steps {
        weight *= 0.5;
    }
    weight as f32
}

trait Material {
    fn shade(&self) -> f32;
}

impl Material for f32 {
    fn shade(&self) -> f32 {
        *self
    }
}

#[shader(fragment)]
fn trait_object_and_host_crate(x: f32) -> f32 {
    let material: &dyn Material = &x;
    let bits: u32 = bytemuck::cast(x);
    material.shade() + bits as f32
}

#[shader(fragment)]
fn collecting(x: f32) -> f32 {
    [x; 4].iter().map(|x| x * x).collect::<Vec<_>>()[0] + [x; 4].to_vec()[1]
}

struct Blur;

impl Blur {
    #[shader(fragment)]
    fn associated_function() {}
}

#[shader(compute(threads(64)))]
fn operating_system() {
    let _counter = std::cell::Cell::new(0);
    let _arguments = std::env::args();
    std::thread::yield_now();
    let _later = async || {};
}

fn main() {}

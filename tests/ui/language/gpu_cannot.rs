use shader::prelude::*;

fn fibonacci(n: u32) -> u32 {
    if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

fn start(n: u32) -> u32 {
    fibonacci(n) + 1
}

#[shader(fragment)]
fn recursion(#[shader(flat)] n: u32) -> u32 {
    start(n)
}

fn collected(n: u32) -> u32 {
    let values: Vec<u32> = (0..n).collect();
    values[0]
}

#[shader(fragment)]
fn heap(#[shader(flat)] n: u32) -> u32 {
    collected(n)
}

#[shader(fragment)]
fn heap_macro() -> u32 {
    vec![1, 2][0]
}

trait Shape {
    fn area(&self) -> f32;
}

impl Shape for f32 {
    fn area(&self) -> f32 {
        self * self
    }
}

fn measure(shape: &dyn Shape) -> f32 {
    shape.area()
}

#[shader(fragment)]
fn trait_object(side: f32) -> f32 {
    measure(&side)
}

#[shader(fragment)]
fn function_pointer(x: f32) -> f32 {
    let wave: fn(f32) -> f32 = f32::sin;
    wave(x)
}

#[shader(fragment)]
fn chosen_function(x: f32) -> f32 {
    (if x > 0.0 { f32::sin } else { f32::cos })(x)
}

#[shader(fragment)]
fn raw_pointer(x: f32) -> f32 {
    unsafe { *(&raw const x) }
}

#[shader(fragment)]
fn pointer_type(x: f32) -> f32 {
    unsafe { *(&x as *const f32) }
}

#[shader(fragment)]
fn string() -> u32 {
    String::new().len() as u32
}

#[shader(fragment)]
fn string_literal() -> u32 {
    "four".len() as u32
}

#[shader(fragment)]
fn character() -> u32 {
    'a' as u32
}

#[shader(fragment)]
fn printing(x: f32) {
    println!("{}", format!("{x}"));
}

#[shader(fragment)]
fn wide_integer() -> u32 {
    (1_u128 << 100 >> 99) as u32
}

#[shader(fragment)]
fn wide_index() -> u32 {
    (5_000_000_000_usize / 2) as u32
}

#[shader(fragment)]
fn future() {
    let _future = async {};
}

async fn later() {}

#[shader(fragment)]
fn async_function() {
    let _future = later();
}

#[shader(fragment)]
fn hint_outside_a_loop() {
    shader::hint::unroll();
}

fn main() {}

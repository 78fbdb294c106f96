use std::sync::atomic::{AtomicU32, Ordering};

use shader::prelude::*;

static mut COUNT: u32 = 0;

#[shader(fragment)]
fn mutable_static() -> u32 {
    unsafe { COUNT }
}

static SHARED: AtomicU32 = AtomicU32::new(0);

#[shader(fragment)]
fn changing_static() -> u32 {
    SHARED.load(Ordering::Relaxed)
}

union Bits {
    float: f32,
    integer: u32,
}

#[shader(fragment)]
fn union_field(float: f32) -> u32 {
    unsafe { Bits { float }.integer }
}

struct Guard<'a>(&'a mut f32);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        *self.0 = 1.0;
    }
}

#[shader(fragment)]
fn destructor(color: &mut f32) {
    let _guard = Guard(color);
}

#[derive(Clone, Copy)]
#[repr(u64)]
enum Wide {
    High = 1 << 40,
}

#[shader(fragment)]
fn wide_discriminant() -> u32 {
    Wide::High as u32
}

#[shader(fragment)]
fn remainder_of_simd_vectors(color: Vec4) -> Vec4 {
    color % 2.0
}

#[shader(fragment)]
fn method_left_out(x: f32) -> f32 {
    [[x; 2]; 2].as_flattened()[3]
}

#[shader(fragment)]
fn guard_on_nested_alternatives(#[shader(flat)] cell: UVec2) -> u32 {
    match Some((cell.x, cell.y)) {
        Some((n, _) | (_, n)) if n > 3 => n,
        _ => 0,
    }
}

#[shader(fragment)]
fn many_references(x: f32) -> f32 {
    *[&x; 2000][7]
}

struct Link<'a>(Option<&'a Link<'a>>, f32);

#[shader(fragment)]
fn size_without_a_layout() -> u32 {
    size_of::<Link<'_>>() as u32
}

fn main() {}

//! Where rustc may know of another member than the one that the compiler finds, it refuses.

use shader::prelude::*;

trait Describe {
    fn describe(&self) -> u32;
}

impl<T: bytemuck::Pod> Describe for T {
    fn describe(&self) -> u32 {
        size_of::<T>() as u32
    }
}

#[repr(C)]
struct Tagged(u32, u32);

impl core::ops::Deref for Tagged {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

#[shader(fragment)]
fn unread_bound() -> u32 {
    Tagged(1, 2).describe()
}

struct Guard<'a>(&'a mut u32);

#[allow(dead_code, non_local_definitions)]
fn never_called() {
    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            *self.0 += 1;
        }
    }
}

#[shader(fragment)]
fn buried_drop() -> u32 {
    let mut count = 0;
    Guard(&mut count);
    count
}

#[allow(dead_code)]
fn id() -> u32 {
    7
}

#[shader(fragment)]
fn glob_in_a_body() -> u32 {
    use std::process::*;
    id()
}

fn tick(count: &mut u32) -> bool {
    *count += 1;
    *count > 1
}

#[shader(fragment)]
fn repeated_guard(#[shader(flat)] mut count: u32) -> u32 {
    match Some(count) {
        Some(0..=5 | 3..=9) if tick(&mut count) => 1,
        _ => count,
    }
}

#[repr(C)]
struct List {
    count: u32,
    items: [u32],
}

#[shader(fragment)]
fn open_ended(#[shader(storage_buffer)] list: &List) -> u32 {
    size_of_val(list) as u32
}

fn main() {}

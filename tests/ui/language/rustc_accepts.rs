//! What looks like a typo to the shader compiler still fails the build, and `cargo check`, if rustc accepts it.
#![allow(warnings, improper_ctypes_definitions)]

use shader::prelude::*;

mod constant_from_elsewhere {
    use std::io::ErrorKind::*;

    fn classify(kind: Option<std::io::ErrorKind>) -> u32 {
        matches!(kind, Some(NotFound)) as u32
    }

    #[shader::shader(fragment)]
    fn pattern_name() -> u32 {
        match None {
            Some(NotFound) => 1,
            other => classify(other),
        }
    }
}

#[derive(Hash)]
struct Key(u32);

struct Sum(u64);

impl std::hash::Hasher for Sum {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }
}

#[shader(fragment)]
fn derived_elsewhere() {
    use std::hash::Hash;
    Key(1).hash(&mut Sum(0));
}

const LARGE: usize = (1 << 31) * 4 / (1 << 30);
const SHARE: u32 = {
    assert!(LARGE > 0);
    LARGE as u32
};

#[shader(fragment)]
fn constant_that_needs_a_wide_usize() -> u32 {
    SHARE
}

#[shader(compute(threads(1)))]
fn double_camera(#[shader(storage_buffer)] out: &mut f32) {
    *out = shader::glam::dcamera::rh::view::look_to_quat(DVec3::Z, DVec3::Y).w as f32;
}

mod from_a_host_crate {
    use bytemuck::*;

    #[shader::shader(fragment)]
    fn through_a_glob(x: f32) -> u32 {
        cast(x)
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Weight(f32);

#[shader(fragment)]
fn derived_function() -> f32 {
    use bytemuck::Zeroable;
    Weight::zeroed().0
}

#[shader(fragment)]
fn other_question_mark(x: f32) {
    let _ = (|| -> std::ops::ControlFlow<f32> {
        std::ops::ControlFlow::<f32>::Break(x)?;
        std::ops::ControlFlow::Continue(())
    })();
}

fn main() {}

//! Data as a Rust programmer would declare it, shared with a GPU.

use shader::prelude::*;
use shader::runtime::{Device, Result};

#[derive(Clone, Copy)]
struct Unordered {
    _scale: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Settings {
    _visible: bool,
    _count: usize,
    _initial: char,
}

#[repr(C)]
struct Options {
    _visible: bool,
    _count: usize,
}

#[repr(C)]
struct Scene {
    _lights: Vec<Vec4>,
}

#[derive(Clone, Copy)]
enum Mode {
    _Fast,
    _Fine,
}

#[shader(compute(threads(64)))]
fn layouts(
    #[shader(uniform)] _unordered: &Unordered,
    #[shader(uniform)] _options: &Options,
    #[shader(push_constant)] _mode: &Mode,
    #[shader(storage_buffer)] _scene: &Scene,
    #[shader(storage_buffer)] _settings: &Settings,
    #[shader(storage_buffer)] _rows: &[&[f32]],
) {
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Particle {
    position: Vec3,
    mass: f32,
}

#[shader(compute(threads(64)))]
fn fall(#[shader(storage_buffer)] particles: &mut [Particle]) {
    particles[0].position.y -= particles[0].mass;
}

fn without_pod(device: &Device) -> Result<()> {
    device.buffer(&[Particle { position: Vec3::ZERO, mass: 1.0 }]).map(drop)
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Padded {
    position: Vec3,
    color: Vec4,
}

fn main() {}

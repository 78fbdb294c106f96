use shader::prelude::*;

use crate::helpers::{from_helper, green};

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Mode {
    Add,
    Keep,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Settings {
    pub first: u32,
    pub second: u32,
    pub mode: Mode,
}

#[shader(compute(threads(1)))]
pub fn count(
    #[shader(push_constant)] settings: &Settings,
    #[cfg_attr(unix, shader(storage_buffer))] out: &mut [u32],
    #[cfg(windows)] absent: Option<(u32, u32)>,
) {
    out[0] = 100;
    out[1] = from_helper();
    out[2] = tools::inner::from_library();
    out[3] = match settings.mode {
        Mode::Add => settings.first + include!(concat!(env!("OUT_DIR"), "/generated.rs")),
        Mode::Keep => settings.second,
    };
}

macro_rules! constant_shader {
    ($name:ident = $value:expr) => {
        #[shader(compute(threads(1)))]
        pub fn $name(#[shader(storage_buffer)] out: &mut [u32]) {
            out[0] = $value * 10;
        }
    };
}

constant_shader!(stamped = 2 + 2);

#[shader(vertex)]
pub fn cover(#[shader(vertex_index)] vertex: u32, #[shader(position)] clip: &mut Vec4) -> f32 {
    *clip = (uvec2(vertex % 2, vertex / 2).as_vec2() * 4.0 - 1.0).extend(0.0).extend(1.0);
    0.4
}

#[shader(fragment)]
pub fn paint(red: f32) -> Vec4 {
    vec4(red, green(), 0.0, 1.0)
}

use shader::prelude::*;
use shader::runtime::{Device, check, vertex_fields};

#[shader(vertex)]
fn place(position: Vec4, #[shader(uniform)] camera: &Mat4, #[shader(push_constant)] uv: &Vec2, out_uv: &mut Vec2) {
    *out_uv = *uv + (*camera * position).xy();
}

#[shader(fragment)]
fn reads_more(uv: Vec2, normal: Vec3, color: &mut Vec4) {
    *color = normal.extend(uv.x);
}

#[shader(fragment)]
fn reads_another_type(uv: Vec3, color: &mut Vec4) {
    *color = uv.extend(1.0);
}

#[shader(fragment)]
fn rebinds(#[shader(storage_buffer)] lights: &[Vec4], color: &mut Vec4) {
    *color = lights[0];
}

#[shader(fragment)]
fn pushes(#[shader(push_constant)] tint: &Vec4, color: &mut Vec4) {
    *color = *tint;
}

const _: () = check::stages(&[place::ENTRY, reads_more::ENTRY]);
const _: () = check::stages(&[place::ENTRY, reads_another_type::ENTRY]);
const _: () = check::stages(&[place::ENTRY, rebinds::ENTRY]);
const _: () = check::stages(&[place::ENTRY, pushes::ENTRY]);

struct Misnamed {
    place: Vec4,
}

struct Bytes {
    position: [u8; 4],
}

struct Flagged {
    position: bool,
}

vertex_fields!(Misnamed { place });
vertex_fields!(Bytes { position });
vertex_fields!(Flagged { position });

const _: () = check::vertex_input::<Misnamed>(&place::ENTRY);
const _: () = check::vertex_input::<Bytes>(&place::ENTRY);

fn wrong_stage(device: &Device) {
    let _ = device.compute_pipeline(place::Shader);
}

fn main() {}

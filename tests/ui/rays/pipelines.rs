use shader::prelude::*;
use shader::ray_tracing::*;
use shader::runtime::HitGroup;
use shader::runtime::check::ray_stages;

#[shader(ray_generation)]
fn camera(scene: &AccelerationStructure, #[shader(ray_payload)] color: &mut Vec3) {
    unsafe { scene.trace_ray(RayFlags::NONE, 0xff, 0, 0, 1, Vec3::ZERO, 0.0, Vec3::Z, 1.0, color) }
}

#[shader(miss)]
fn sky(#[shader(incoming_ray_payload)] _color: &mut Vec3, #[shader(push_constant)] _sun: &Vec3) {}

#[shader(miss)]
fn lit(#[shader(incoming_ray_payload)] _is_lit: &mut bool) {}

#[shader(miss)]
fn night(#[shader(push_constant, offset = 16)] _moon: &Vec3) {}

#[shader(closest_hit)]
fn counts(#[shader(incoming_ray_payload)] _count: &mut u32) {}

#[shader(closest_hit)]
fn shades(#[shader(hit_attribute)] _normal: &Vec3) {}

#[shader(closest_hit)]
fn rebinds(#[shader(storage_buffer)] _lights: &[Vec4]) {}

#[shader(intersection)]
fn disc(#[shader(hit_attribute)] _radius: &mut f32) {}

#[shader(intersection)]
fn silent() {}

#[shader(compute(threads(1)))]
fn computes() {}

const _: () = ray_stages::<(camera::Shader, sky::Shader, lit::Shader)>();
const _: () = ray_stages::<(camera::Shader, sky::Shader)>();
const _: () = ray_stages::<(camera::Shader, counts::Shader)>();
const _: () = ray_stages::<(camera::Shader, shades::Shader)>();
const _: () = ray_stages::<(camera::Shader, HitGroup<(disc::Shader, shades::Shader)>)>();
const _: () = ray_stages::<(camera::Shader, HitGroup<(silent::Shader, shades::Shader)>)>();
const _: () = ray_stages::<(camera::Shader, HitGroup<(silent::Shader, disc::Shader)>)>();
const _: () = ray_stages::<(camera::Shader, HitGroup<(silent::Shader, sky::Shader)>)>();
const _: () = ray_stages::<(camera::Shader, rebinds::Shader)>();
const _: () = ray_stages::<(camera::Shader, night::Shader, sky::Shader)>();
const _: () = ray_stages::<(camera::Shader, computes::Shader)>();
const _: () = ray_stages::<(sky::Shader, counts::Shader)>();

fn main() {}

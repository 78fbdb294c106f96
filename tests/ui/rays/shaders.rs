use shader::prelude::*;
use shader::ray_query;
use shader::ray_tracing::*;

fn shoot<T>(scene: &AccelerationStructure, payload: &mut T) {
    unsafe { scene.trace_ray(RayFlags::NONE, 0xff, 0, 0, 0, Vec3::ZERO, 0.0, Vec3::Z, 1.0, payload) }
}

#[shader(any_hit)]
fn traces_in_any_hit(scene: &AccelerationStructure) {
    shoot(scene, &mut 0);
}

#[shader(intersection)]
fn calls_in_intersection() {
    unsafe { execute_callable_at(0, &mut 0) }
}

#[shader(closest_hit)]
fn reports_in_closest_hit() {
    unsafe { report_intersection(1.0, 0) };
}

#[shader(miss)]
fn ignores_in_miss() {
    unsafe { ignore_intersection() }
}

#[shader(ray_generation)]
fn sends_a_reference(scene: &AccelerationStructure, #[shader(storage_buffer)] mut data: &[u32]) {
    shoot(scene, &mut data);
}

#[shader(ray_generation)]
fn wrong_stages(#[shader(incoming_ray_payload)] _a: &mut u32, #[shader(hit_kind)] _b: u32, _input: Vec3) {}

#[shader(any_hit)]
fn wrong_passing(
    #[shader(incoming_ray_payload)] _a: u32,
    #[shader(hit_attribute)] _b: &mut Vec2,
    #[shader(shader_record_buffer)] _c: &mut u32,
) {
}

#[shader(closest_hit)]
fn wrong_types(
    #[shader(incoming_ray_payload)] _a: &mut u32,
    #[shader(incoming_ray_payload)] _b: &mut u32,
    #[shader(object_to_world)] _c: Mat4,
    #[shader(shader_record_buffer)] _d: &[u32],
    _e: &RayQuery,
    _f: AccelerationStructure,
) {
}

#[shader(miss)]
fn returns_a_color() -> Vec3 {
    Vec3::ONE
}

#[shader(miss, target = "vulkan1.1")]
fn too_old() {}

#[shader(compute(threads(1)))]
fn undeclared_query(scene: &AccelerationStructure) {
    ray_query!(let mut query);
    unsafe { query.initialize(scene, RayFlags::SKIP_AABBS, 1, Vec3::ZERO, 0.0, Vec3::Z, 1.0) }
}

#[shader(compute(threads(1)), capabilities(auto))]
fn swaps_queries() {
    ray_query!(let mut first);
    ray_query!(let mut second);
    core::mem::swap(first, second);
}

fn main() {}

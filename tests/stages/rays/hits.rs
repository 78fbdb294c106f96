//! The builtins and attributes of the stages that a ray runs.

use shader::prelude::*;
use shader::ray_tracing::*;
use shader::runtime::HitGroup;

use super::scene::{self, BALL, FAR, Hit, NEAR, PROBE, Ray, shoot};
use crate::support::assert_all_close;

#[shader(ray_generation)]
fn cast(
    #[shader(launch_id)] id: UVec3,
    #[shader(ray_payload)] hit: &mut Hit,
    scene: &AccelerationStructure,
    #[shader(storage_buffer)] rays: &[Ray],
    #[shader(storage_buffer)] hits: &mut [Hit],
) {
    let Ray { origin, direction, mask } = rays[id.x as usize];
    // SAFETY: the ray is valid, and both records take a `Hit`.
    unsafe {
        scene.trace_ray(RayFlags::NONE, mask as i32, 0, 0, 0, origin, NEAR, direction, FAR, hit)
    };
    hits[id.x as usize] = *hit;
}

#[shader(miss)]
fn nothing() {}

#[shader(any_hit)]
fn sieve(#[shader(hit_attribute)] weights: &Vec2) {
    if scene::is_hole(*weights) {
        // SAFETY: there is nothing to uphold.
        unsafe { ignore_intersection() }
    }
}

#[shader]
struct Surface {
    #[shader(hit_kind)]
    kind: u32,
    #[shader(instance_id)]
    instance: u32,
    #[shader(instance_custom_index)]
    custom: u32,
    #[shader(ray_geometry_index)]
    geometry: u32,
    #[shader(primitive_id)]
    primitive: u32,
    #[shader(ray_tmax)]
    distance: f32,
    #[shader(object_ray_origin)]
    object_origin: Vec3,
    #[shader(object_ray_direction)]
    object_direction: Vec3,
    #[shader(object_to_world)]
    to_world: Matrix4x3,
    #[shader(world_to_object)]
    to_object: Affine3A,
}

impl Surface {
    fn hit(&self, detail: Vec3) -> Hit {
        let Self { kind, distance, object_origin, object_direction, .. } = *self;
        let indices = [self.instance, self.custom, self.geometry, self.primitive];
        let probes = [
            self.to_world.to_mat4().transform_point3(PROBE),
            self.to_object.transform_point3(PROBE),
        ];
        Hit { kind, indices, distance, detail, object_origin, object_direction, probes }
    }
}

#[shader(closest_hit)]
fn on_triangle(
    surface: Surface,
    #[shader(hit_attribute)] weights: &Vec2,
    #[shader(incoming_ray_payload)] hit: &mut Hit,
) {
    *hit = surface.hit(weights.extend(0.0));
}

#[shader(intersection)]
fn ball(
    #[shader(primitive_id)] ball: u32,
    #[shader(object_ray_origin)] origin: Vec3,
    #[shader(object_ray_direction)] direction: Vec3,
    #[shader(ray_tmax)] nearest: f32,
    #[shader(hit_attribute)] normal: &mut Vec3,
) {
    if let Some(found) = scene::hit_ball(ball, origin, direction).filter(|found| found.0 < nearest)
    {
        *normal = found.1;
        // SAFETY: the kind is less than 128.
        unsafe { report_intersection(found.0, BALL) };
    }
}

#[shader(closest_hit)]
fn on_ball(
    surface: Surface,
    #[shader(hit_attribute)] normal: &mut Vec3,
    #[shader(incoming_ray_payload)] hit: &mut Hit,
) {
    *normal *= 2.0;
    *hit = surface.hit(*normal / 2.0);
}

#[test]
fn every_stage_sees_what_the_cpu_works_out() {
    let gpu = gpu!(cast, nothing, sieve, on_triangle, ball, on_ball);
    let groups =
        (HitGroup((sieve::Shader, on_triangle::Shader)), HitGroup((ball::Shader, on_ball::Shader)));
    let pipeline = gpu.ray_pipeline((cast::Shader, nothing::Shader, groups)).unwrap();
    let (rays, expected) = scene::rays();
    let (scene, rays) = (scene::build(&gpu), gpu.buffer(&rays).unwrap());
    let mut hits = gpu.zeroed_buffer::<Hit>(rays.len()).unwrap();
    let groups =
        ((sieve::Bindings {}, on_triangle::Bindings {}), (ball::Bindings {}, on_ball::Bindings {}));
    let bindings = (
        cast::Bindings { scene: &scene, rays: &rays, hits: &mut hits },
        nothing::Bindings {},
        groups,
    );
    pipeline.trace_rays([rays.len() as u32, 1, 1], bindings).unwrap();
    assert_all_close(&hits.read().unwrap(), &expected, 1e-3);
}

#[shader(ray_generation)]
fn grid(
    #[shader(launch_id)] id: IVec3,
    scene: &AccelerationStructure,
    #[shader(push_constant)] skip: &u32,
) {
    let flags = RayFlags::CULL_OPAQUE | RayFlags::from_bits_truncate(*skip);
    // SAFETY: the ray is valid, and the miss shader takes no payload.
    unsafe {
        scene.trace_ray(flags, 0xff, 0, 0, 0, id.as_vec3(), NEAR, vec3(0.0, 0.5, 2.0), FAR, &mut ())
    }
}

#[shader(miss)]
fn describe(
    #[shader(launch_id)] id: UVec3,
    #[shader(launch_size)] size: UVec3,
    #[shader(world_ray_origin)] origin: Vec3,
    #[shader(world_ray_direction)] direction: Vec3,
    #[shader(ray_tmin)] near: f32,
    #[shader(ray_tmax)] far: f32,
    #[shader(incoming_ray_flags)] flags: RayFlags,
    #[shader(storage_buffer, binding = 1)] seen: &mut [[Vec3; 3]],
) {
    seen[((id.z * size.y + id.y) * size.x + id.x) as usize] =
        [origin, direction, vec3(near, far, flags.bits() as f32)];
}

#[test]
fn a_miss_shader_sees_the_launch_and_the_ray() {
    let gpu = gpu!(grid, describe);
    let (scene, mut seen) =
        (scene::walls(&gpu, &[(9.0, 0)]), gpu.zeroed_buffer::<[Vec3; 3]>(24).unwrap());
    let skip = RayFlags::SKIP_AABBS.bits();
    let bindings = (grid::Bindings { scene: &scene, skip }, describe::Bindings { seen: &mut seen });
    gpu.ray_pipeline((grid::Shader, describe::Shader))
        .unwrap()
        .trace_rays([4, 3, 2], bindings)
        .unwrap();
    let ray = |at: u32| {
        [uvec3(at % 4, at / 4 % 3, at / 12).as_vec3(), vec3(0.0, 0.5, 2.0), vec3(NEAR, FAR, 576.0)]
    };
    assert_eq!(seen.read().unwrap(), (0..24).map(ray).collect::<Vec<_>>());
}

#[shader(ray_generation)]
fn count_walls(scene: &AccelerationStructure, #[shader(storage_buffer)] counts: &mut [u32; 2]) {
    for (count, stop_at) in counts.iter_mut().zip([u32::MAX, 2]) {
        let mut tally = (0_u32, stop_at);
        shoot(scene, RayFlags::NO_OPAQUE, 0.0, &mut tally);
        *count = tally.0;
    }
}

#[inline(never)]
fn note_wall((count, stop_at): &mut (u32, u32)) {
    *count += 1;
    // SAFETY: there is nothing to uphold.
    unsafe { if count == stop_at { terminate_ray() } else { ignore_intersection() } }
}

#[shader(any_hit)]
fn tally(#[shader(incoming_ray_payload)] tally: &mut (u32, u32)) {
    note_wall(tally);
    tally.0 = 1000;
}

#[test]
fn an_any_hit_shader_ends_in_a_helper_and_keeps_what_it_wrote() {
    let gpu = gpu!(count_walls, tally);
    let scene = scene::walls(&gpu, &[(1.0, 0), (2.0, 0), (3.0, 0), (4.0, 0)]);
    let mut counts = gpu.zeroed_buffer::<u32>(2).unwrap();
    let bindings =
        (count_walls::Bindings { scene: &scene, counts: &mut counts }, tally::Bindings {});
    gpu.ray_pipeline((count_walls::Shader, tally::Shader))
        .unwrap()
        .trace_rays([1; 3], bindings)
        .unwrap();
    assert_eq!(counts.read().unwrap(), [4, 2]);
}

#[shader(ray_generation)]
fn fetch(scene: &AccelerationStructure, #[shader(storage_buffer)] corners: &mut [Vec3; 3]) {
    shoot(scene, RayFlags::NONE, 0.0, corners);
}

#[shader(closest_hit, capabilities(RayTracingPositionFetchKHR))]
fn give_corners(
    #[shader(hit_triangle_vertex_positions)] corners: [Vec3; 3],
    #[shader(incoming_ray_payload)] payload: &mut [Vec3; 3],
) {
    *payload = corners;
}

#[test]
fn a_hit_shader_gets_the_corners_of_its_triangle() {
    let gpu = gpu!(fetch, give_corners);
    let (scene, mut corners) =
        (scene::walls(&gpu, &[(5.0, 0)]), gpu.zeroed_buffer::<Vec3>(3).unwrap());
    let bindings =
        (fetch::Bindings { scene: &scene, corners: &mut corners }, give_corners::Bindings {});
    gpu.ray_pipeline((fetch::Shader, give_corners::Shader))
        .unwrap()
        .trace_rays([1; 3], bindings)
        .unwrap();
    assert_eq!(
        corners.read().unwrap(),
        [vec3(-9.0, -9.0, 0.0), vec3(30.0, -9.0, 0.0), vec3(-9.0, 30.0, 0.0)]
    );
}

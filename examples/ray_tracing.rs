//! A ray-tracing pipeline: balls in boxes on a floor of triangles, with mirrors, shadows and a material in each record.
//!
//! The picture is made by a function that is told how to trace rays, so that the CPU can check it.

mod common;

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;
use shader::ray_tracing::{AccelerationStructure, RayFlags, report_intersection};
use shader::runtime::{Device, HitGroup, Instance, Primitives, Records, TopLevel, format, shape};

const SIZE: UVec2 = uvec2(480, 270);
const EYE: Vec3 = vec3(0.0, 1.6, -6.0);
const SUN: Vec3 = vec3(-0.48, 0.8, -0.36);
const NEAR: f32 = 1e-3;
const FAR: f32 = 100.0;
const HALF_FLOOR: f32 = 5.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Material {
    color: Vec3,
    mirror: f32,
}

const FLOOR: Material = Material { color: Vec3::splat(0.8), mirror: 0.1 };

/// The radius of each ball, where it touches the floor, and its material.
const BALLS: [(f32, Vec2, Material); 3] = [
    (1.2, vec2(0.0, 1.0), Material { color: Vec3::splat(0.9), mirror: 0.85 }),
    (0.8, vec2(-2.2, -0.4), Material { color: vec3(0.9, 0.15, 0.1), mirror: 0.1 }),
    (0.6, vec2(1.8, -1.0), Material { color: vec3(0.1, 0.35, 0.9), mirror: 0.3 }),
];

/// What a ray has hit. The payload is an `Option` of this.
#[derive(Clone, Copy)]
struct Surface {
    distance: f32,
    normal: Vec3,
    material: Material,
}

fn pixel_color(
    pixel: UVec2,
    nearest: impl Fn(Vec3, Vec3) -> Option<Surface>,
    is_lit: impl Fn(Vec3) -> bool,
) -> Vec4 {
    let across = (pixel.as_vec2() + 0.5 - SIZE.as_vec2() / 2.0) / SIZE.y as f32;
    let (mut origin, mut direction) = (EYE, vec3(across.x, -0.18 - across.y, 1.3).normalize());
    let (mut color, mut share) = (Vec3::ZERO, 1.0);
    for _ in 0..4 {
        let Some(Surface { distance, normal, material }) = nearest(origin, direction) else {
            color += vec3(0.75, 0.85, 1.0).lerp(vec3(0.2, 0.4, 0.9), direction.y.abs()) * share;
            break;
        };
        origin += direction * distance + normal * NEAR;
        let sunlight = if is_lit(origin) { normal.dot(SUN).max(0.0) } else { 0.0 };
        color += material.color * (0.15 + 0.85 * sunlight) * (1.0 - material.mirror) * share;
        (direction, share) = (direction.reflect(normal), share * material.mirror);
    }
    color.map(f32::sqrt).extend(1.0)
}

/// The distance to a ball of radius 1 around the origin, and the normal there.
fn hit_ball(origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let middle = -origin.dot(direction) / direction.length_squared();
    let depth = 1.0 - (origin + direction * middle).length_squared();
    let distance = (depth > 0.0).then(|| middle - (depth / direction.length_squared()).sqrt())?;
    (distance > NEAR).then_some((distance, origin + direction * distance))
}

fn floor_at(point: Vec3, distance: f32, material: Material) -> Surface {
    let is_dark = point.xz().floor().as_ivec2().element_sum() & 1 == 1;
    let color = material.color * if is_dark { 0.35 } else { 1.0 };
    Surface { distance, normal: Vec3::Y, material: Material { color, ..material } }
}

#[shader(ray_generation)]
fn camera(
    #[shader(launch_id)] id: UVec3,
    scene: &AccelerationStructure,
    picture: &Image!(2D, format = rgba8, write_only),
) {
    let nearest = |origin, direction| {
        let mut surface = None;
        // SAFETY: the ray is valid, and every instance has a record whose shaders take this payload.
        unsafe {
            scene.trace_ray(
                RayFlags::NONE,
                0xff,
                0,
                0,
                0,
                origin,
                NEAR,
                direction,
                FAR,
                &mut surface,
            )
        };
        surface
    };
    let is_lit = |point| {
        let (mut is_lit, flags) =
            (false, RayFlags::TERMINATE_ON_FIRST_HIT | RayFlags::SKIP_CLOSEST_HIT_SHADER);
        // SAFETY: the ray is valid, and of the shaders that it can run only miss shader 1 takes a payload.
        unsafe { scene.trace_ray(flags, 0xff, 0, 0, 1, point, NEAR, SUN, FAR, &mut is_lit) };
        is_lit
    };
    picture.write(id.xy(), pixel_color(id.xy(), nearest, is_lit));
}

#[shader(miss)]
fn sky(#[shader(incoming_ray_payload)] surface: &mut Option<Surface>) {
    *surface = None;
}

#[shader(miss)]
fn sun(#[shader(incoming_ray_payload)] is_lit: &mut bool) {
    *is_lit = true;
}

#[shader(closest_hit)]
fn on_floor(
    #[shader(world_ray_origin)] origin: Vec3,
    #[shader(world_ray_direction)] direction: Vec3,
    #[shader(ray_tmax)] distance: f32,
    #[shader(shader_record_buffer)] material: &Material,
    #[shader(incoming_ray_payload)] surface: &mut Option<Surface>,
) {
    *surface = Some(floor_at(origin + direction * distance, distance, *material));
}

#[shader(intersection)]
fn ball(
    #[shader(object_ray_origin)] origin: Vec3,
    #[shader(object_ray_direction)] direction: Vec3,
    #[shader(hit_attribute)] normal: &mut Vec3,
) {
    if let Some((distance, found)) = hit_ball(origin, direction) {
        *normal = found;
        // SAFETY: the kind is less than 128.
        unsafe { report_intersection(distance, 0) };
    }
}

#[shader(closest_hit)]
fn on_ball(
    #[shader(ray_tmax)] distance: f32,
    #[shader(hit_attribute)] normal: &Vec3,
    #[shader(shader_record_buffer)] material: &Material,
    #[shader(incoming_ray_payload)] surface: &mut Option<Surface>,
) {
    *surface = Some(Surface { distance, normal: *normal, material: *material });
}

fn placement(radius: f32, at: Vec2) -> Affine3A {
    Affine3A::from_translation(vec3(at.x, radius, at.y)) * Affine3A::from_scale(Vec3::splat(radius))
}

/// The floor has hit record 0, and each ball one of the next.
fn build_scene(device: &Device) -> common::Result<TopLevel> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[x, z]| vec3(x, 0.0, z) * HALF_FLOOR);
    let floor = device.bottom_level(&[Primitives::indexed(&corners, &[[0, 1, 2], [0, 2, 3]])])?;
    let ball = device.bottom_level(&[Primitives::boxes(&[[Vec3::NEG_ONE, Vec3::ONE]])])?;
    let mut instances = vec![Instance::of(&floor)];
    for (hit_record, (radius, at, _)) in (1..).zip(BALLS) {
        instances.push(Instance {
            transform: placement(radius, at),
            hit_record,
            ..Instance::of(&ball)
        });
    }
    Ok(device.top_level(&instances)?)
}

fn nearest_on_cpu(origin: Vec3, direction: Vec3) -> Option<Surface> {
    let distance = -origin.y / direction.y;
    let point = origin + direction * distance;
    let is_on_floor = distance > NEAR && point.abs().max_element() < HALF_FLOOR;
    let balls = BALLS.into_iter().filter_map(|(radius, at, material)| {
        let inverse = placement(radius, at).inverse();
        let (distance, normal) =
            hit_ball(inverse.transform_point3(origin), inverse.transform_vector3(direction))?;
        Some(Surface { distance, normal, material })
    });
    let all = balls.chain(is_on_floor.then(|| floor_at(point, distance, FLOOR)));
    all.min_by(|left, right| left.distance.total_cmp(&right.distance))
}

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let device = Device::new()?;
    let groups = (on_floor::Shader, HitGroup((ball::Shader, on_ball::Shader)));
    let mut pipeline = device.ray_pipeline((camera::Shader, (sky::Shader, sun::Shader), groups))?;
    let floor = Records::new().hit(0, &FLOOR);
    pipeline.set_records(
        &BALLS.iter().fold(floor, |records, (_, _, material)| records.hit(1, material)),
    )?;

    let (scene, mut picture) =
        (build_scene(&device)?, device.texture::<shape::D2, format::Rgba8>(SIZE.into())?);
    let bindings = (
        camera::Bindings { scene: &scene, picture: &mut picture },
        (sky::Bindings {}, sun::Bindings {}),
        (on_floor::Bindings {}, (ball::Bindings {}, on_ball::Bindings {})),
    );
    pipeline.trace_rays(SIZE.extend(1).into(), bindings)?;
    let pixels = picture.read()?;
    arguments.save(SIZE.into(), &pixels)?;

    // The two sides part only where a ray grazes an edge.
    let agrees = |&(index, on_gpu): &(u32, &[u8; 4])| {
        let is_lit = |point| nearest_on_cpu(point, SUN).is_none();
        let on_cpu = pixel_color(uvec2(index % SIZE.x, index / SIZE.x), nearest_on_cpu, is_lit);
        (on_cpu * 255.0).abs_diff_eq(U8Vec4::from(*on_gpu).as_vec4(), 2.0)
    };
    let sample = (0..).zip(&pixels).step_by(7);
    let (same, count) = (sample.clone().filter(agrees).count(), sample.count());
    println!("{}: {same} of {count} checked pixels are as worked out on the CPU", device.name());
    if same * 400 < count * 399 {
        Err("the picture is too far from that of the CPU".into())
    } else {
        Ok(())
    }
}

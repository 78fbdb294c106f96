//! The shader: it follows paths from the camera until they reach a light.

use bytemuck::{Pod, Zeroable};
use path_tracer_math::bvh::{Bvh, Node};
use path_tracer_math::{Pcg, Random, Ray};
use shader::glam::camera::rh::view;
use shader::prelude::*;

use crate::material::{Answer, Material};

const BOUNCES: u32 = 8;
const HORIZON: f32 = 200.0;
const EYE: Vec3 = vec3(0.0, 2.6, 9.5);
const TARGET: Vec3 = vec3(0.0, 0.6, 0.0);

/// A sphere and its encoded [`Material`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ball {
    pub center: Vec3,
    pub radius: f32,
    pub values: Vec4,
    pub kind: u32,
    pub padding: [u32; 3],
}

/// The size of the picture, and the paths for each of its pixels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    pub size: UVec2,
    pub samples: u32,
}

/// Writes one pixel.
#[shader(compute(threads(8, 8)))]
pub fn render(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(push_constant)] frame: &Frame,
    #[shader(storage_buffer, descriptor_set = 0, binding = 0)] nodes: &[Node],
    #[shader(storage_buffer, descriptor_set = 0, binding = 1)] balls: &[Ball],
    #[shader(storage_buffer, descriptor_set = 0, binding = 2)] pixels: &mut [u32],
) {
    if id.xy().cmplt(frame.size).all() {
        pixels[(id.y * frame.size.x + id.x) as usize] =
            pixel(id.xy(), frame, &Bvh { nodes, items: balls });
    }
}

/// The color of a pixel, as RGBA bytes.
pub fn pixel(position: UVec2, frame: &Frame, scene: &Bvh<Ball>) -> u32 {
    let mut random = Pcg::new(position.y * frame.size.x + position.x);
    let to_world = view::look_at_mat3(EYE, TARGET, Vec3::Y).transpose();
    let size = frame.size.as_vec2();
    let light: Vec3 = (0..frame.samples)
        .map(|_| {
            let on_screen = (position.as_vec2() + random.in_square() - size / 2.0) / size.y;
            let direction = to_world * vec3(on_screen.x, -on_screen.y, -1.8).normalize();
            follow(Ray { origin: EYE, direction }, scene, &mut random)
        })
        .sum();
    shader::float::vec4_to_u8x4_unorm((light / frame.samples as f32).powf(1.0 / 2.2).extend(1.0))
}

/// The light that arrives along a ray.
fn follow(mut ray: Ray, scene: &Bvh<Ball>, random: &mut impl Random) -> Vec3 {
    let mut passed = Vec3::ONE;
    for _ in 0..BOUNCES {
        let Some(Hit { point, normal, material }) = first_hit(&ray, scene) else {
            return passed * sky(ray.direction);
        };
        match material.answer(ray.direction, normal, random) {
            Answer::Light(light) => return passed * light,
            Answer::Bounce { direction, filter } => {
                passed *= filter;
                ray = Ray { origin: point, direction };
            }
        }
    }
    Vec3::ZERO
}

struct Hit {
    point: Vec3,
    normal: Vec3,
    material: Material,
}

fn first_hit(ray: &Ray, scene: &Bvh<Ball>) -> Option<Hit> {
    let ground = ray.distance_to_ground().filter(|&distance| distance < HORIZON);
    let ball = scene.nearest(ray, ground.unwrap_or(HORIZON), |ball| {
        ray.distance_to_sphere(ball.center, ball.radius)
    });
    if let Some((ball, distance)) = ball {
        let point = ray.at(distance);
        return Some(Hit {
            point,
            normal: (point - ball.center).normalize(),
            material: Material::decode(ball.kind, ball.values),
        });
    }
    let point = ray.at(ground?);
    let is_dark = point.xz().floor().as_ivec2().element_sum() % 2 != 0;
    Some(Hit {
        point,
        normal: Vec3::Y,
        material: Material::Matte(Vec3::splat(if is_dark { 0.35 } else { 0.6 })),
    })
}

fn sky(direction: Vec3) -> Vec3 {
    vec3(0.95, 0.8, 0.65).lerp(vec3(0.3, 0.45, 0.85), direction.y.max(0.0).sqrt())
}

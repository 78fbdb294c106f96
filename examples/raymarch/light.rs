//! The sun, the sky, shadows and reflections.

use shader::prelude::*;

use crate::camera::Ray;
use crate::scene::{self, CEILING, HORIZON, Nearest};

const HAZE: Vec3 = vec3(1.25, 0.95, 0.72);
const ZENITH: Vec3 = vec3(0.1, 0.27, 0.7);
const BOUNCES: u32 = 3;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sun {
    /// Towards the sun, with length 1.
    pub direction: Vec3,
    pub color: Vec3,
}

impl Sun {
    /// The light that comes back along a ray.
    pub fn trace(&self, mut ray: Ray) -> Vec3 {
        let (mut light, mut share) = (Vec3::ZERO, 1.0);
        for _ in 0..BOUNCES {
            let distance = scene::march(&ray);
            if distance >= HORIZON {
                return light + self.sky(ray.direction) * share;
            }
            let point = ray.at(distance);
            let (normal, material) = (scene::normal(point), Nearest::to(point).material(point));
            let grazing = (1.0 + ray.direction.dot(normal)).clamp(0.0, 1.0).powi(5);
            let mirrored = material.mirror + (1.0 - material.mirror) * grazing * 0.5;
            let clear = (-0.0022 * distance * distance).exp();

            ray = Ray { origin: point + normal * 0.02, direction: ray.direction.reflect(normal) };
            let lit = self.shade(&ray, normal, material.color * (1.0 - mirrored));
            light += HAZE.lerp(lit, clear) * share;
            share *= mirrored * clear;
        }
        light
    }

    fn sky(&self, direction: Vec3) -> Vec3 {
        let height = direction.y.max(0.0);
        let glow = direction.dot(self.direction).max(0.0).powi(32);
        ZENITH.lerp(HAZE, (-11.0 * height).exp()) + self.color * glow * 0.15
    }

    /// The light from a surface of this color, whose mirror image lies along `bounced`.
    fn shade(&self, bounced: &Ray, normal: Vec3, color: Vec3) -> Vec3 {
        let facing = normal.dot(self.direction);
        let sunlight =
            if facing > 0.0 { self.color * self.visibility(bounced.origin) } else { Vec3::ZERO };
        let highlight = bounced.direction.dot(self.direction).max(0.0).powi(96);
        let skylight = vec3(0.3, 0.24, 0.18).lerp(vec3(0.3, 0.42, 0.65), 0.5 + 0.5 * normal.y);
        color * (sunlight * facing + skylight * openness(bounced.origin, normal))
            + sunlight * highlight * 0.5
    }

    /// How much of the sun a point sees. A ray that only just misses something is in half shadow.
    fn visibility(&self, point: Vec3) -> f32 {
        let ray = Ray { origin: point, direction: self.direction };
        let (mut visible, mut distance) = (1.0_f32, 0.02);
        while visible > 0.01 && ray.at(distance).y < CEILING + 0.5 {
            let clearance = Nearest::to(ray.at(distance)).distance;
            visible = visible.min(12.0 * clearance / distance);
            distance += clearance.clamp(0.02, 0.3);
        }
        let visible = visible.max(0.0);
        visible * visible * (3.0 - 2.0 * visible)
    }
}

/// How much of the sky a point sees, from how soon something else is nearer than its own surface.
fn openness(point: Vec3, normal: Vec3) -> f32 {
    let mut crowding = 0.0;
    for step in 1..=4 {
        let reach = 0.15 * step as f32;
        crowding += (1.0 - Nearest::to(point + normal * reach).distance / reach).max(0.0);
    }
    (1.0 - 0.25 * crowding).max(0.0)
}

//! What stands where, and marching a ray until it meets something.

use shader::prelude::*;

use crate::camera::Ray;
use crate::shapes::{Block, Ring, Sphere, melt};

/// Nothing is drawn beyond this distance.
pub const HORIZON: f32 = 60.0;
/// Nothing is higher than this.
pub const CEILING: f32 = 2.1;

const MIRROR: Sphere = Sphere { center: vec3(0.0, 1.0, -0.4), radius: 1.0 };
const RING: Ring = Ring {
    center: vec3(2.15, 0.85, 0.3),
    axis: vec3(0.6, 0.0, 0.8),
    radius: 0.62,
    thickness: 0.23,
};
const BLOCK: Block =
    Block { center: vec3(-2.1, 0.5, 0.3), half_size: vec3(0.6, 0.5, 0.6), rounding: 0.12 };
const KNOB: Sphere = Sphere { center: vec3(-2.1, 1.33, 0.3), radius: 0.36 };
const MARBLE: Sphere = Sphere { center: vec3(0.35, 0.32, 1.75), radius: 0.32 };

#[derive(Clone, Copy)]
pub struct Material {
    pub color: Vec3,
    /// The share of light that is mirrored when it falls straight on.
    pub mirror: f32,
}

/// How far a point is from the nearest thing, and which thing that is.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub distance: f32,
    thing: u32,
}

impl Nearest {
    pub fn to(point: Vec3) -> Self {
        Self { distance: point.y, thing: 0 }
            .or(MIRROR.distance(point), 1)
            .or(RING.distance(point), 2)
            .or(melt(BLOCK.distance(point), KNOB.distance(point), 0.35), 3)
            .or(MARBLE.distance(point), 4)
    }

    fn or(self, distance: f32, thing: u32) -> Self {
        if distance < self.distance { Self { distance, thing } } else { self }
    }

    pub fn material(&self, point: Vec3) -> Material {
        match self.thing {
            0 => Material { color: tiles(point.xz()), mirror: 0.03 },
            1 => Material { color: vec3(0.1, 0.11, 0.13), mirror: 0.75 },
            2 => Material { color: vec3(0.9, 0.16, 0.03), mirror: 0.04 },
            3 => Material { color: vec3(0.02, 0.33, 0.4), mirror: 0.04 },
            _ => Material { color: vec3(0.95, 0.6, 0.05), mirror: 0.06 },
        }
    }
}

/// A checkerboard, with edges that soften in the distance so that they do not flicker.
fn tiles(point: Vec2) -> Vec3 {
    let waves = ((point * 0.5 + 0.25).fract_gl() - 0.5).abs() * 4.0 - 1.0;
    let sharpness = 400.0 / (8.0 + point.length_squared());
    let sides = (waves * sharpness).clamp(Vec2::NEG_ONE, Vec2::ONE);
    vec3(0.2, 0.19, 0.19).lerp(vec3(0.56, 0.5, 0.43), 0.5 + 0.5 * sides.x * sides.y)
}

/// How far the ray goes, which is [`HORIZON`] if it meets nothing.
pub fn march(ray: &Ray) -> f32 {
    // The floor is found directly, because marching creeps along it.
    let floor = if ray.direction.y < 0.0 { -ray.origin.y / ray.direction.y } else { HORIZON };
    let (end, mut distance) = (floor.min(HORIZON), 0.0);
    for _ in 0..96 {
        let step = Nearest::to(ray.at(distance)).distance;
        if step < 0.0005 * (1.0 + distance) {
            return distance;
        }
        distance += step;
        if distance > end {
            break;
        }
    }
    end
}

/// The direction in which the distance from all surfaces grows fastest.
pub fn normal(point: Vec3) -> Vec3 {
    let corners =
        [vec3(1.0, 1.0, 1.0), vec3(1.0, -1.0, -1.0), vec3(-1.0, 1.0, -1.0), vec3(-1.0, -1.0, 1.0)];
    let mut sum = Vec3::ZERO;
    for corner in corners {
        sum += corner * Nearest::to(point + corner * 0.002).distance;
    }
    sum.normalize()
}

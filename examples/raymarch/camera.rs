//! Rays, and the camera that casts them.

use shader::prelude::*;

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    /// Has length 1.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    /// The distance to a picture that reaches from -1 at the bottom to 1 at the top.
    pub focal_length: f32,
}

impl Camera {
    /// The ray through a point of the picture.
    pub fn ray(&self, point: Vec2) -> Ray {
        let forward = (self.target - self.eye).normalize();
        let right = forward.cross(Vec3::Y).normalize();
        let up = right.cross(forward);
        let direction = forward * self.focal_length + right * point.x + up * point.y;
        Ray { origin: self.eye, direction: direction.normalize() }
    }
}

//! Signed distances.

use shader::prelude::*;

/// Something with an inside.
pub trait Shape {
    /// How far `point` is outside it.
    fn distance(&self, point: Vec3) -> f32;

    /// That distance, rounded by a crate that this one depends on.
    fn steps(&self, point: Vec3) -> digits::Rounded {
        digits::round(self.distance(point) as u32)
    }
}

/// A ball, with a private field.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sphere {
    /// Its center.
    pub center: Vec3,
    radius: f32,
}

impl Sphere {
    /// A ball around `center`.
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }
}

impl Shape for Sphere {
    fn distance(&self, point: Vec3) -> f32 {
        (point - self.center).length_squared().sqrt() - self.radius
    }
}

/// The distance to the nearer of two shapes.
pub fn nearest(first: &impl Shape, second: &impl Shape, point: Vec3) -> f32 {
    first.distance(point).min(second.distance(point))
}

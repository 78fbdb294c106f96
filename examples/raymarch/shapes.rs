//! Shapes, each of which knows how far a point is from its surface. Inside, that is negative.

use shader::prelude::*;

pub struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

impl Sphere {
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(self.center) - self.radius
    }
}

/// A ring that stands on its edge.
pub struct Ring {
    pub center: Vec3,
    /// The direction of the hole, with length 1.
    pub axis: Vec3,
    pub radius: f32,
    pub thickness: f32,
}

impl Ring {
    pub fn distance(&self, point: Vec3) -> f32 {
        let offset = point - self.center;
        let along = offset.dot(self.axis);
        let across = (offset - self.axis * along).length();
        vec2(across - self.radius, along).length() - self.thickness
    }
}

/// A box with rounded edges.
pub struct Block {
    pub center: Vec3,
    pub half_size: Vec3,
    pub rounding: f32,
}

impl Block {
    pub fn distance(&self, point: Vec3) -> f32 {
        let beyond = (point - self.center).abs() - self.half_size + self.rounding;
        beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - self.rounding
    }
}

/// The smaller of two distances, rounded off where they are within `reach` of each other.
pub fn melt(first: f32, second: f32, reach: f32) -> f32 {
    let overlap = (1.0 - (first - second).abs() / reach).max(0.0);
    first.min(second) - overlap * overlap * reach / 4.0
}

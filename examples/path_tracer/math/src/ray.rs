//! Rays, and where they meet simple shapes.

use shader::prelude::*;

/// A half-line.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes, with a length of 1.
    pub direction: Vec3,
}

impl Ray {
    /// Hits nearer than this are the surface that the ray has just left.
    const CLEARANCE: f32 = 0.01;

    /// The point at a distance along the ray.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The distance to the surface of a sphere, from outside or from inside.
    pub fn distance_to_sphere(&self, center: Vec3, radius: f32) -> Option<f32> {
        let nearest = (center - self.origin).dot(self.direction);
        let half_chord_squared = radius * radius - self.at(nearest).distance_squared(center);
        let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
        let (entry, exit) = (nearest - half_chord, nearest + half_chord);
        Some(if Self::is_ahead(&entry) { entry } else { exit }).filter(Self::is_ahead)
    }

    /// The distance down to the plane `y = 0`.
    pub fn distance_to_ground(&self) -> Option<f32> {
        (self.direction.y < 0.0).then(|| -self.origin.y / self.direction.y).filter(Self::is_ahead)
    }

    /// Whether the ray is inside an axis-aligned box anywhere before `limit`.
    pub fn enters_box(&self, min: Vec3, max: Vec3, limit: f32) -> bool {
        let (low, high) =
            ((min - self.origin) / self.direction, (max - self.origin) / self.direction);
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(limit)
    }

    fn is_ahead(distance: &f32) -> bool {
        *distance > Self::CLEARANCE
    }
}

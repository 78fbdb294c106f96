//! A scene with every kind of geometry, and what rays meet in it, worked out on the CPU.

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;
use shader::ray_tracing::{AccelerationStructure, RayFlags};
use shader::runtime::{Device, Instance, Primitives, TopLevel};

use crate::support::Random;

pub const NEAR: f32 = 0.25;
pub const FAR: f32 = 100.0;

/// The kinds of hit, as `hit_kind` numbers them. The last is the intersection shader's own.
pub const FRONT: u32 = 0xfe;
pub const BACK: u32 = 0xff;
pub const BALL: u32 = 7;

const SOLID: [[Vec3; 3]; 2] = [
    [vec3(-2.0, -2.0, 1.0), vec3(2.0, -2.0, 1.0), vec3(-2.0, 2.0, 1.5)],
    [vec3(2.0, 2.0, 0.5), vec3(2.0, -1.0, 0.5), vec3(-1.0, 2.0, 0.5)],
];
const SIEVE_CORNERS: [Vec3; 4] =
    [vec3(-1.5, -1.5, 0.0), vec3(1.5, -1.5, 0.0), vec3(1.5, 1.5, 0.0), vec3(-1.5, 1.5, 0.0)];
const SIEVE: [[u32; 3]; 2] = [[0, 1, 2], [3, 2, 0]];

/// The centres of balls of radius 1.
pub const BALLS: [Vec3; 2] = [vec3(-1.5, 0.0, 0.0), vec3(1.5, 0.5, 0.0)];

/// The mask of each instance. The last instance has the balls.
const MASKS: [u8; 3] = [1, 2, 4];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
    pub mask: u32,
}

/// All that a shader can learn about a hit. It is zero for a miss.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    pub kind: u32,
    /// The instance, its custom index, the geometry and the primitive.
    pub indices: [u32; 4],
    pub distance: f32,
    /// The weights of a triangle's second and third corners, or the normal of a ball.
    pub detail: Vec3,
    pub object_origin: Vec3,
    pub object_direction: Vec3,
    /// Where the instance's transform and its inverse take [`PROBE`].
    pub probes: [Vec3; 2],
}

pub const PROBE: Vec3 = vec3(1.0, 2.0, 3.0);

/// Whether a hit on the sieve goes through one of its holes.
pub fn is_hole(weights: Vec2) -> bool {
    weights.x > 0.4
}

/// The distance to a ball, and the normal there.
pub fn hit_ball(ball: u32, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let start = origin - BALLS[ball as usize];
    let nearest = -start.dot(direction) / direction.length_squared();
    let depth = 1.0 - (start + direction * nearest).length_squared();
    (depth > 0.0).then(|| {
        let distance = nearest - (depth / direction.length_squared()).sqrt();
        (distance, start + direction * distance)
    })
}

fn transforms() -> [Affine3A; 3] {
    let place = |scale, angle, to| {
        Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_z(angle), to)
    };
    [
        place(Vec3::ONE, 0.0, vec3(-2.0, 0.0, 3.0)),
        place(vec3(1.5, 0.75, 2.0), 0.6, vec3(2.0, 0.5, 4.0)),
        place(vec3(1.0, 1.25, 1.0), -0.3, vec3(0.0, -2.0, 1.5)),
    ]
}

/// The triangles use hit record 0, and the balls record 1.
pub fn build(device: &Device) -> TopLevel {
    let sieve = Primitives::indexed(&SIEVE_CORNERS, &SIEVE).translucent();
    let triangles = device.bottom_level(&[Primitives::triangles(&SOLID), sieve]).unwrap();
    let boxes = BALLS.map(|centre| [centre - 1.0, centre + 1.0]);
    let balls = device.bottom_level(&[Primitives::boxes(&boxes)]).unwrap();
    let instance = |index: usize| Instance {
        transform: transforms()[index],
        custom_index: 100 + index as u32,
        mask: MASKS[index],
        hit_record: u32::from(index == 2),
        ..Instance::of(if index == 2 { &balls } else { &triangles })
    };
    device.top_level(&[0, 1, 2].map(instance)).unwrap()
}

fn nearest_hit(ray: &Ray) -> Hit {
    let mut hits = Vec::new();
    for (instance, transform) in (0..).zip(transforms()) {
        if u32::from(MASKS[instance as usize]) & ray.mask == 0 {
            continue;
        }
        let inverse = transform.inverse();
        let (origin, direction) =
            (inverse.transform_point3(ray.origin), inverse.transform_vector3(ray.direction));
        let mut add = |kind, [geometry, primitive]: [u32; 2], distance, detail| {
            hits.push(Hit {
                kind,
                indices: [instance, 100 + instance, geometry, primitive],
                distance,
                detail,
                object_origin: origin,
                object_direction: direction,
                probes: [transform, inverse].map(|matrix| matrix.transform_point3(PROBE)),
            })
        };
        let sieve = SIEVE.map(|indices| indices.map(|index| SIEVE_CORNERS[index as usize]));
        for primitive in 0..2 {
            if instance == 2 {
                if let Some((distance, normal)) = hit_ball(primitive, origin, direction) {
                    add(BALL, [0, primitive], distance, normal);
                }
                continue;
            }
            for (geometry, [a, b, c]) in
                (0..).zip([SOLID[primitive as usize], sieve[primitive as usize]])
            {
                let solved = Mat3::from_cols(b - a, c - a, -direction).inverse() * (origin - a);
                let weights = solved.xy();
                if weights.min_element() > 0.0
                    && weights.element_sum() < 1.0
                    && !(geometry == 1 && is_hole(weights))
                {
                    let kind = if (b - a).cross(c - a).dot(direction) < 0.0 { FRONT } else { BACK };
                    add(kind, [geometry, primitive], solved.z, weights.extend(0.0));
                }
            }
        }
    }
    hits.into_iter()
        .min_by(|left, right| left.distance.total_cmp(&right.distance))
        .unwrap_or_default()
}

/// Rays that graze no edge, with what they meet. Every kind of hit is among them.
pub fn rays() -> (Vec<Ray>, Vec<Hit>) {
    let mut rays = Random::new(8).vec(512, |random| Ray {
        origin: vec3(random.f32(-4.0..4.0), random.f32(-3.5..2.5), -2.0),
        direction: vec3(random.f32(-0.2..0.2), random.f32(-0.2..0.2), random.f32(0.8..1.5)),
        mask: random.pick(&[0xff, 0xff, 3, 6]),
    });
    rays.retain(|ray| {
        let moved = |by: Vec3| nearest_hit(&Ray { origin: ray.origin + by * 0.01, ..*ray }).indices;
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
            .into_iter()
            .all(|by| moved(by) == nearest_hit(ray).indices)
    });
    let hits: Vec<_> = rays.iter().map(nearest_hit).collect();
    for (kind, geometry) in [(0, 0), (BALL, 0), (FRONT, 0), (BACK, 0), (FRONT, 1), (BACK, 1)] {
        assert!(
            hits.iter().any(|hit| (hit.kind, hit.indices[2]) == (kind, geometry)),
            "{kind}, {geometry}"
        );
    }
    (rays, hits)
}

/// A scene with a wall across the z axis for each of these depths and hit records.
pub fn walls(device: &Device, walls: &[(f32, u32)]) -> TopLevel {
    let corners = device
        .buffer(&[[vec3(-9.0, -9.0, 0.0), vec3(30.0, -9.0, 0.0), vec3(-9.0, 30.0, 0.0)]])
        .unwrap();
    let wall = device.bottom_level(&[Primitives::triangles_in(&corners)]).unwrap();
    let instance = |&(depth, hit_record): &(f32, u32)| Instance {
        transform: Affine3A::from_translation(Vec3::Z * depth),
        hit_record,
        ..Instance::of(&wall)
    };
    device.top_level(&walls.iter().map(instance).collect::<Vec<_>>()).unwrap()
}

/// Traces a ray along the z axis from this depth, which goes to the first miss shader if it meets nothing.
pub fn shoot<T>(scene: &AccelerationStructure, flags: RayFlags, depth: f32, payload: &mut T) {
    // SAFETY: the ray is valid, and each test has the records for its scene.
    unsafe { scene.trace_ray(flags, 0xff, 0, 0, 0, Vec3::Z * depth, NEAR, Vec3::Z, FAR, payload) }
}

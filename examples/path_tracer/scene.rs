//! The balls, and the tree over them. Only the host runs this.

use path_tracer_math::bvh::Node;
use path_tracer_math::{Pcg, Random};
use shader::prelude::*;

use crate::material::Material;
use crate::trace::Ball;

const LEAF_SIZE: usize = 2;

/// Three large balls among many small ones.
pub fn build() -> (Vec<Node>, Vec<Ball>) {
    let mut balls = vec![
        ball(vec2(-2.3, 0.0), 1.0, Material::Matte(vec3(0.7, 0.15, 0.1))),
        ball(vec2(0.0, 0.6), 1.0, Material::Glass { refractive_index: 1.5 }),
        ball(vec2(2.3, 0.0), 1.0, Material::Metal { tint: vec3(0.9, 0.75, 0.45), roughness: 0.02 }),
    ];
    let mut random = Pcg::new(1);
    for _ in 0..120 {
        let small =
            ball((random.in_square() - 0.5) * vec2(13.0, 10.0), 0.22, any_material(&mut random));
        if balls
            .iter()
            .all(|other| other.center.distance(small.center) > other.radius + small.radius)
        {
            balls.push(small);
        }
    }
    let mut nodes = Vec::new();
    split(&mut balls, 0, &mut nodes);
    (nodes, balls)
}

/// A ball that rests on the ground.
fn ball(place: Vec2, radius: f32, material: Material) -> Ball {
    let (kind, values) = material.encode();
    Ball { center: vec3(place.x, radius, place.y), radius, values, kind, padding: [0; 3] }
}

fn any_material(random: &mut impl Random) -> Material {
    let color = random.direction().abs();
    match random.bits() % 10 {
        0 => Material::Lamp(color * 2.0 + 1.0),
        1 => Material::Glass { refractive_index: 1.5 },
        2 | 3 => {
            Material::Metal { tint: color.midpoint(Vec3::ONE), roughness: 0.3 * random.fraction() }
        }
        _ => Material::Matte(color * color * 0.9),
    }
}

/// Appends the tree over `balls`, which start at index `first`, halving them along their longest axis.
fn split(balls: &mut [Ball], first: usize, nodes: &mut Vec<Node>) {
    let min = balls.iter().map(|ball| ball.center - ball.radius).fold(Vec3::MAX, Vec3::min);
    let max = balls.iter().map(|ball| ball.center + ball.radius).fold(Vec3::MIN, Vec3::max);
    let own = nodes.len();
    nodes.push(Node { min, index: first as u32, max, count: balls.len() as u32 });
    if balls.len() > LEAF_SIZE {
        let axis = (max - min).max_position();
        balls.sort_by(|a, b| a.center[axis].total_cmp(&b.center[axis]));
        let (low, high) = balls.split_at_mut(balls.len() / 2);
        split(low, first, nodes);
        split(high, first + low.len(), nodes);
        nodes[own] = Node { min, index: nodes.len() as u32, max, count: 0 };
    }
}

//! Ray queries.

use shader::prelude::*;
use shader::ray_tracing::{AccelerationStructure, RayFlags};

#[shader(compute(threads(1)), capabilities(RayQueryKHR), target = "vulkan1.2")]
fn ray_query(scene: &AccelerationStructure) {
    shader::ray_query!(let mut query);
    // SAFETY: the ray is valid.
    unsafe { query.initialize(scene, RayFlags::NONE, 1, Vec3::ZERO, 0.0, Vec3::Z, 1.0) }
}

#[shader(
    compute(threads(1)),
    capabilities(RayQueryKHR, RayTraversalPrimitiveCullingKHR),
    target = "vulkan1.2"
)]
fn skipping_ray_query(scene: &AccelerationStructure) {
    shader::ray_query!(let mut query);
    // SAFETY: the ray is valid.
    unsafe { query.initialize(scene, RayFlags::SKIP_AABBS, 1, Vec3::ZERO, 0.0, Vec3::Z, 1.0) }
}

#[shader(fragment, capabilities(RayQueryKHR, RayQueryPositionFetchKHR), target = "vulkan1.2")]
fn queried_corner(scene: &AccelerationStructure, color: &mut Vec3) {
    shader::ray_query!(let mut query);
    // SAFETY: the ray is valid, and a scene of triangles has nothing else as a candidate.
    unsafe {
        query.initialize(scene, RayFlags::NO_OPAQUE, 1, Vec3::ZERO, 0.0, Vec3::Z, 1.0);
        if query.proceed() {
            *color = query.get_candidate_intersection_triangle_vertex_positions()[0];
        }
    }
}

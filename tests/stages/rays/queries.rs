//! Ray queries.

use shader::prelude::*;
use shader::ray_query;
use shader::ray_tracing::*;
use shader::runtime::{Geometry, format, shape};

use super::scene::{self, BACK, BALL, FAR, FRONT, Hit, NEAR, PROBE, Ray};
use crate::support::assert_all_close;

/// A [`Hit`] from these methods of a query, but for what depends on the kind of primitive.
macro_rules! common_part {
    ($query:ident: $($index:ident)*, $record:ident, $origin:ident $direction:ident, $($matrix:ident)*) => {{
        let indices = [$($query.$index()),*];
        assert_eq!($query.$record(), u32::from(indices[0] == 2));
        Hit {
            indices,
            object_origin: $query.$origin(),
            object_direction: $query.$direction(),
            probes: [$($query.$matrix().to_affine3a().transform_point3(PROBE)),*],
            ..Hit::default()
        }
    }};
}

fn on_triangle(hit: Hit, distance: f32, weights: Vec2, is_front: bool) -> Hit {
    Hit { kind: if is_front { FRONT } else { BACK }, distance, detail: weights.extend(0.0), ..hit }
}

/// Accepts the candidate if it is a hit that is nearer than `nearest`.
///
/// # Safety
///
/// The query has a candidate.
unsafe fn decide(query: &RayQuery, nearest: f32) -> Option<Hit> {
    // SAFETY: the caller's contract, and each arm asks only what its kind of candidate has.
    unsafe {
        let hit = common_part!(query:
            get_candidate_intersection_instance_id get_candidate_intersection_instance_custom_index
            get_candidate_intersection_geometry_index get_candidate_intersection_primitive_index,
            get_candidate_intersection_shader_binding_table_record_offset,
            get_candidate_intersection_object_ray_origin get_candidate_intersection_object_ray_direction,
            get_candidate_intersection_object_to_world get_candidate_intersection_world_to_object
        );
        match query.get_candidate_intersection_type() {
            CandidateIntersection::Triangle => {
                let (distance, weights) = (
                    query.get_candidate_intersection_t(),
                    query.get_candidate_intersection_barycentrics(),
                );
                if distance > nearest || hit.indices[2] == 1 && scene::is_hole(weights) {
                    return None;
                }
                let hit = on_triangle(
                    hit,
                    distance,
                    weights,
                    query.get_candidate_intersection_front_face(),
                );
                query.confirm_intersection();
                Some(hit)
            }
            CandidateIntersection::AABB => {
                assert!(!query.get_intersection_candidate_aabb_opaque());
                let found =
                    scene::hit_ball(hit.indices[3], hit.object_origin, hit.object_direction);
                let (distance, detail) = found.filter(|found| found.0 < nearest)?;
                query.generate_intersection(distance);
                Some(Hit { kind: BALL, distance, detail, ..hit })
            }
        }
    }
}

/// # Safety
///
/// The query is initialized.
unsafe fn committed(query: &RayQuery, normal: Vec3) -> Hit {
    // SAFETY: the caller's contract, and only what the kind of hit has is asked for.
    unsafe {
        let kind = query.get_committed_intersection_type();
        if kind == CommittedIntersection::None {
            return Hit::default();
        }
        let hit = common_part!(query:
            get_committed_intersection_instance_id get_committed_intersection_instance_custom_index
            get_committed_intersection_geometry_index get_committed_intersection_primitive_index,
            get_committed_intersection_shader_binding_table_record_offset,
            get_committed_intersection_object_ray_origin get_committed_intersection_object_ray_direction,
            get_committed_intersection_object_to_world get_committed_intersection_world_to_object
        );
        let distance = query.get_committed_intersection_t();
        if kind == CommittedIntersection::Generated {
            return Hit { kind: BALL, distance, detail: normal, ..hit };
        }
        let weights = query.get_committed_intersection_barycentrics();
        on_triangle(hit, distance, weights, query.get_committed_intersection_front_face())
    }
}

#[shader(compute(threads(32)), capabilities(RayQueryKHR))]
fn cast(
    #[shader(global_invocation_id)] id: UVec3,
    scene: &AccelerationStructure,
    #[shader(storage_buffer)] rays: &[Ray],
    #[shader(storage_buffer)] hits: &mut [[Hit; 2]],
) {
    let Some(&Ray { origin, direction, mask }) = rays.get(id.x as usize) else { return };
    ray_query!(let mut query);
    // SAFETY: the ray is valid, and candidates are asked about only while there is one.
    unsafe {
        query.initialize(scene, RayFlags::NO_OPAQUE, mask, origin, NEAR, direction, FAR);
        assert!(query.get_ray_flags() == RayFlags::NO_OPAQUE && query.get_ray_t_min() == NEAR);
        assert!(
            query.get_world_ray_origin() == origin && query.get_world_ray_direction() == direction
        );
        let mut last = None::<Hit>;
        while query.proceed() {
            last = decide(query, last.map_or(FAR, |hit| hit.distance)).or(last);
        }
        let last = last.unwrap_or_default();
        hits[id.x as usize] = [last, committed(query, last.detail)];
    }
}

#[test]
fn candidates_and_committed_hits_are_what_the_cpu_works_out() {
    let gpu = gpu!(cast);
    let (rays, expected) = scene::rays();
    let (scene, rays) = (scene::build(&gpu), gpu.buffer(&rays).unwrap());
    let mut hits = gpu.zeroed_buffer::<[Hit; 2]>(rays.len()).unwrap();
    let pipeline = gpu.compute_pipeline(cast::Shader).unwrap();
    let groups = pipeline.groups_for([rays.len() as u32, 1, 1]);
    pipeline
        .dispatch(groups, cast::Bindings { scene: &scene, rays: &rays, hits: &mut hits })
        .unwrap();
    let expected: Vec<_> = expected.into_iter().map(|hit| [hit; 2]).collect();
    assert_all_close(&hits.read().unwrap(), &expected, 1e-3);
}

/// Gives `then` a query that has found the first wall past this depth.
fn with_wall<T>(scene: &AccelerationStructure, depth: f32, then: impl FnOnce(&RayQuery) -> T) -> T {
    shader::ray_query!(let mut query);
    // SAFETY: the ray is valid.
    unsafe {
        query.initialize(scene, RayFlags::NONE, 0xff, Vec3::ZERO, depth, Vec3::Z, FAR);
        while query.proceed() {}
    }
    then(query)
}

#[shader(vertex)]
fn cover(#[shader(vertex_index)] index: u32, #[shader(position)] position: &mut Vec4) {
    *position = vec4((index & 1) as f32 * 4.0 - 1.0, (index & 2) as f32 * 2.0 - 1.0, 0.0, 1.0);
}

#[shader(fragment, capabilities(RayQueryKHR, RayQueryPositionFetchKHR))]
fn several(#[shader(frag_coord)] pixel: Vec4, scene: &AccelerationStructure) -> Vec4 {
    // SAFETY: both rays hit a wall, and the third has a candidate when it is asked about one.
    with_wall(scene, 0.0, |near| unsafe {
        with_wall(scene, 3.0, |far| {
            let chosen = if pixel.x < 1.0 { near } else { far };
            ray_query!(let mut stopped);
            stopped.initialize(scene, RayFlags::NO_OPAQUE, 0xff, Vec3::ZERO, 0.0, Vec3::Z, FAR);
            let (mut candidates, mut corner) = (0.0, 0.0);
            while stopped.proceed() {
                (candidates, corner) =
                    (candidates + 1.0, stopped.get_intersection_triangle_vertex_positions()[1].x);
                stopped.terminate();
            }
            let other_corner = near.get_committed_intersection_triangle_vertex_positions()[2].x;
            vec4(chosen.get_committed_intersection_t(), candidates, corner, other_corner)
        })
    })
}

#[test]
fn a_fragment_shader_keeps_several_queries_apart() {
    let gpu = gpu!(cover, several);
    let scene = scene::walls(&gpu, &[(2.0, 0), (5.0, 0)]);
    let mut target = gpu.texture::<shape::D2, format::Rgba32f>([2, 1]).unwrap();
    let pipeline = gpu.graphics_pipeline(cover::Shader, several::Shader).unwrap();
    let bindings = (cover::Bindings {}, several::Bindings { scene: &scene });
    pipeline.draw(&mut target, &Geometry::generated(3), bindings).unwrap();
    assert_all_close(
        &target.read().unwrap(),
        &[[2.0, 1.0, 30.0, -9.0], [5.0, 1.0, 30.0, -9.0]],
        1e-5,
    );
}

//! Ray queries, which trace a ray inside one invocation of any stage.

use glam::{Vec2, Vec3};

use super::{AccelerationStructure, Matrix4x3, RayFlags};
use crate::gpu_only;

/// Declares a [`RayQuery`]: `ray_query!(let mut query)` makes `query` a `&mut RayQuery`.
#[macro_export]
macro_rules! ray_query {
    (let mut $name:ident) => {
        let $name = &mut $crate::ray_tracing::RayQuery::__declare();
    };
    (let $name:ident) => {
        let $name = &$crate::ray_tracing::RayQuery::__declare();
    };
}

/// What a query has stopped at, for the shader to decide on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
pub enum CandidateIntersection {
    /// A triangle that is not opaque.
    Triangle = 0,
    /// A box.
    AABB = 1,
}

/// The nearest hit that a query has accepted so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
pub enum CommittedIntersection {
    /// There is none.
    None = 0,
    /// A triangle.
    Triangle = 1,
    /// One that [`RayQuery::generate_intersection`] made inside a box.
    Generated = 2,
}

/// The state of one ray's way through a scene. [`ray_query!`](crate::ray_query) declares one.
///
/// A query *has a candidate* while the last [`proceed`](Self::proceed) gave `true`.
pub struct RayQuery {
    _state: (),
}

/// Declares methods in groups that share a condition for being safe.
macro_rules! methods {
    ($($safety:literal { $($name:ident($($argument:ident: $type:ty)?) $(-> $result:ty)?: $what:literal;)* })*) => {
        $($(
            #[doc = concat!($what, "\n\n# Safety\n\n", $safety)]
            #[track_caller]
            pub unsafe fn $name(&self $(, $argument: $type)?) $(-> $result)? {
                $(let _ = $argument;)?
                gpu_only(stringify!($name))
            }
        )*)*
    };
}

impl RayQuery {
    #[doc(hidden)]
    pub fn __declare() -> Self {
        Self { _state: () }
    }

    /// Starts a ray, and forgets any earlier one. It sees the instances whose mask shares a bit with `cull_mask`.
    ///
    /// # Safety
    ///
    /// The ray is [valid](super#a-valid-ray).
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "they are the operands of one instruction")]
    pub unsafe fn initialize(
        &mut self,
        acceleration_structure: &AccelerationStructure,
        ray_flags: RayFlags,
        cull_mask: u32,
        ray_origin: Vec3,
        ray_tmin: f32,
        ray_direction: Vec3,
        ray_tmax: f32,
    ) {
        let _ = (acceleration_structure, ray_flags, cull_mask);
        let _ = (ray_origin, ray_tmin, ray_direction, ray_tmax);
        gpu_only("initialize")
    }

    methods! {
        "The query is initialized, and this has not given `false` since." {
            proceed() -> bool: "Goes on to the next candidate, and tells whether there is one.";
        }
        "The query is initialized." {
            get_ray_t_min() -> f32: "The distance at which the ray starts.";
            get_ray_flags() -> RayFlags: "The ray's flags.";
            get_world_ray_origin() -> Vec3: "The ray's origin.";
            get_world_ray_direction() -> Vec3: "The ray's direction.";
            get_committed_intersection_type() -> CommittedIntersection: "What has been hit.";
        }
        "The query has a candidate." {
            terminate(): "Ends the search, so that the next `proceed` gives `false`.";
            get_candidate_intersection_type() -> CandidateIntersection: "What the candidate is.";
            get_candidate_intersection_instance_custom_index() -> u32: "The number that the host gave its instance.";
            get_candidate_intersection_instance_id() -> u32: "The position of its instance in the scene.";
            get_candidate_intersection_shader_binding_table_record_offset() -> u32: "Its instance's first hit record.";
            get_candidate_intersection_geometry_index() -> u32: "The position of its geometry in the instance.";
            get_candidate_intersection_primitive_index() -> u32: "Its position in its geometry.";
            get_candidate_intersection_object_ray_origin() -> Vec3: "The ray's origin in its instance's space.";
            get_candidate_intersection_object_ray_direction() -> Vec3: "The ray's direction in its instance's space.";
            get_candidate_intersection_object_to_world() -> Matrix4x3: "Its instance's transform.";
            get_candidate_intersection_world_to_object() -> Matrix4x3: "The inverse of its instance's transform.";
        }
        "The query has a candidate, which is a triangle." {
            confirm_intersection(): "Accepts the candidate.";
            get_candidate_intersection_t() -> f32: "Its distance, in lengths of the ray's direction.";
            get_candidate_intersection_barycentrics() -> Vec2: "The weights of its second and third corners.";
            get_candidate_intersection_front_face() -> bool: "Whether it faces the ray.";
        }
        "The query has a candidate, which is a box." {
            get_intersection_candidate_aabb_opaque() -> bool: "Whether the box is opaque.";
        }
        "The query has a candidate, which is a box. `distance` is from the ray's start to its nearest hit or its end." {
            generate_intersection(distance: f32): "Accepts a hit on what the box stands for.";
        }
        "The query has accepted a hit." {
            get_committed_intersection_t() -> f32: "The hit's distance, in lengths of the ray's direction.";
            get_committed_intersection_instance_custom_index() -> u32: "The number that the host gave its instance.";
            get_committed_intersection_instance_id() -> u32: "The position of its instance in the scene.";
            get_committed_intersection_shader_binding_table_record_offset() -> u32: "Its instance's first hit record.";
            get_committed_intersection_geometry_index() -> u32: "The position of its geometry in the instance.";
            get_committed_intersection_primitive_index() -> u32: "The position of its triangle or box in the geometry.";
            get_committed_intersection_object_ray_origin() -> Vec3: "The ray's origin in its instance's space.";
            get_committed_intersection_object_ray_direction() -> Vec3: "The ray's direction in its instance's space.";
            get_committed_intersection_object_to_world() -> Matrix4x3: "Its instance's transform.";
            get_committed_intersection_world_to_object() -> Matrix4x3: "The inverse of its instance's transform.";
        }
        "The nearest hit that the query has accepted is on a triangle." {
            get_committed_intersection_barycentrics() -> Vec2: "The weights of the second and third corners.";
            get_committed_intersection_front_face() -> bool: "Whether the triangle faces the ray.";
        }
        "That is a triangle, in a structure that was built to allow access to its data." {
            get_candidate_intersection_triangle_vertex_positions() -> [Vec3; 3]: "The corners of the candidate.";
            get_committed_intersection_triangle_vertex_positions() -> [Vec3; 3]: "The corners of the nearest hit.";
            get_intersection_triangle_vertex_positions() -> [Vec3; 3]: "The corners of the candidate, too.";
        }
    }
}

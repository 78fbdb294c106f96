//! Ray queries. The value of one is the place of its state.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum CandidateIntersection {
    Triangle = 0,
    AABB = 1,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum CommittedIntersection {
    None = 0,
    Triangle = 1,
    Generated = 2,
}

#[handle]
pub struct RayQuery;

impl RayQuery {
    /// What `ray_query!` binds.
    #[intrinsic(query_declare)]
    pub fn __declare() -> &'static mut Self;

    #[intrinsic(query_initialize)]
    pub fn initialize(
        &mut self,
        structure: &AccelerationStructure,
        flags: RayFlags,
        cull_mask: u32,
        origin: Vec3,
        t_min: f32,
        direction: Vec3,
        t_max: f32,
    );

    #[intrinsic(query_proceed)]
    pub fn proceed(&self) -> bool;

    #[intrinsic(query_terminate)]
    pub fn terminate(&self);

    #[intrinsic(query_confirm)]
    pub fn confirm_intersection(&self);

    #[intrinsic(query_generate)]
    pub fn generate_intersection(&self, distance: f32);

    #[intrinsic(query_t_min)]
    pub fn get_ray_t_min(&self) -> f32;

    #[intrinsic(query_flags)]
    pub fn get_ray_flags(&self) -> RayFlags;

    #[intrinsic(query_origin)]
    pub fn get_world_ray_origin(&self) -> Vec3;

    #[intrinsic(query_direction)]
    pub fn get_world_ray_direction(&self) -> Vec3;

    #[intrinsic(query_is_box_opaque)]
    pub fn get_intersection_candidate_aabb_opaque(&self) -> bool;

    #[intrinsic(query_candidate_type)]
    pub fn get_candidate_intersection_type(&self) -> CandidateIntersection;

    #[intrinsic(query_candidate_t)]
    pub fn get_candidate_intersection_t(&self) -> f32;

    #[intrinsic(query_candidate_instance_custom_index)]
    pub fn get_candidate_intersection_instance_custom_index(&self) -> u32;

    #[intrinsic(query_candidate_instance_id)]
    pub fn get_candidate_intersection_instance_id(&self) -> u32;

    #[intrinsic(query_candidate_record_offset)]
    pub fn get_candidate_intersection_shader_binding_table_record_offset(&self) -> u32;

    #[intrinsic(query_candidate_geometry_index)]
    pub fn get_candidate_intersection_geometry_index(&self) -> u32;

    #[intrinsic(query_candidate_primitive_index)]
    pub fn get_candidate_intersection_primitive_index(&self) -> u32;

    #[intrinsic(query_candidate_barycentrics)]
    pub fn get_candidate_intersection_barycentrics(&self) -> Vec2;

    #[intrinsic(query_candidate_front_face)]
    pub fn get_candidate_intersection_front_face(&self) -> bool;

    #[intrinsic(query_candidate_object_ray_origin)]
    pub fn get_candidate_intersection_object_ray_origin(&self) -> Vec3;

    #[intrinsic(query_candidate_object_ray_direction)]
    pub fn get_candidate_intersection_object_ray_direction(&self) -> Vec3;

    #[intrinsic(query_candidate_object_to_world)]
    pub fn get_candidate_intersection_object_to_world(&self) -> Matrix4x3;

    #[intrinsic(query_candidate_world_to_object)]
    pub fn get_candidate_intersection_world_to_object(&self) -> Matrix4x3;

    #[intrinsic(query_candidate_positions)]
    pub fn get_candidate_intersection_triangle_vertex_positions(&self) -> [Vec3; 3];

    #[intrinsic(query_committed_type)]
    pub fn get_committed_intersection_type(&self) -> CommittedIntersection;

    #[intrinsic(query_committed_t)]
    pub fn get_committed_intersection_t(&self) -> f32;

    #[intrinsic(query_committed_instance_custom_index)]
    pub fn get_committed_intersection_instance_custom_index(&self) -> u32;

    #[intrinsic(query_committed_instance_id)]
    pub fn get_committed_intersection_instance_id(&self) -> u32;

    #[intrinsic(query_committed_record_offset)]
    pub fn get_committed_intersection_shader_binding_table_record_offset(&self) -> u32;

    #[intrinsic(query_committed_geometry_index)]
    pub fn get_committed_intersection_geometry_index(&self) -> u32;

    #[intrinsic(query_committed_primitive_index)]
    pub fn get_committed_intersection_primitive_index(&self) -> u32;

    #[intrinsic(query_committed_barycentrics)]
    pub fn get_committed_intersection_barycentrics(&self) -> Vec2;

    #[intrinsic(query_committed_front_face)]
    pub fn get_committed_intersection_front_face(&self) -> bool;

    #[intrinsic(query_committed_object_ray_origin)]
    pub fn get_committed_intersection_object_ray_origin(&self) -> Vec3;

    #[intrinsic(query_committed_object_ray_direction)]
    pub fn get_committed_intersection_object_ray_direction(&self) -> Vec3;

    #[intrinsic(query_committed_object_to_world)]
    pub fn get_committed_intersection_object_to_world(&self) -> Matrix4x3;

    #[intrinsic(query_committed_world_to_object)]
    pub fn get_committed_intersection_world_to_object(&self) -> Matrix4x3;

    #[intrinsic(query_committed_positions)]
    pub fn get_committed_intersection_triangle_vertex_positions(&self) -> [Vec3; 3];

    #[intrinsic(query_candidate_positions)]
    pub fn get_intersection_triangle_vertex_positions(&self) -> [Vec3; 3];
}

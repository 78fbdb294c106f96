//! Acceleration structures, and the calls between the stages of a ray-tracing pipeline.

mod flags;
mod matrix;
mod query;

pub use self::flags::RayFlags;
pub use self::matrix::Matrix4x3;
pub use self::query::{CandidateIntersection, CommittedIntersection, RayQuery};

/// Its value is the place of its descriptor, or of its address.
#[handle]
#[derive(Clone, Copy)]
pub struct AccelerationStructure;

impl AccelerationStructure {
    pub fn from_u64(address: u64) -> Self {
        Self::from_vec(UVec2::new(address as u32, (address >> 32) as u32))
    }

    #[intrinsic(ray_structure_at)]
    pub fn from_vec(address: UVec2) -> Self;

    #[intrinsic(ray_trace)]
    pub fn trace_ray<T>(
        &self,
        flags: RayFlags,
        cull_mask: i32,
        record_offset: i32,
        record_stride: i32,
        miss_index: i32,
        origin: Vec3,
        t_min: f32,
        direction: Vec3,
        t_max: f32,
        payload: &mut T,
    );
}

#[intrinsic(ray_report)]
pub fn report_intersection(distance: f32, hit_kind: u32) -> bool;

#[intrinsic(ray_ignore)]
pub fn ignore_intersection() -> !;

#[intrinsic(ray_terminate)]
pub fn terminate_ray() -> !;

pub fn execute_callable<T, const INDEX: usize>(data: &T) {
    execute_callable_shared(INDEX as u32, data)
}

#[intrinsic(ray_call_shared)]
fn execute_callable_shared<T>(index: u32, data: &T);

#[intrinsic(ray_call)]
pub fn execute_callable_at<T>(index: u32, data: &mut T);

//! Tracing rays: through a pipeline with [`AccelerationStructure::trace_ray`], or inside any shader with a
//! [`RayQuery`].
//!
//! # A valid ray
//!
//! Its origin and direction are finite, `0 <= ray_tmin <= ray_tmax`, and no two of its [`RayFlags`] exclude each other.

mod flags;
mod matrix;
mod query;

use glam::{UVec2, Vec3};

pub use flags::RayFlags;
pub use matrix::Matrix4x3;
pub use query::{CandidateIntersection, CommittedIntersection, RayQuery};

use crate::gpu_only;

/// A handle to a top-level acceleration structure: the scene that rays are traced through.
#[derive(Clone, Copy)]
pub struct AccelerationStructure {
    _handle: (),
}

impl AccelerationStructure {
    /// The structure at a device address.
    ///
    /// # Safety
    ///
    /// `address` is that of a top-level structure which lives until the shader has finished.
    #[track_caller]
    pub unsafe fn from_u64(address: u64) -> Self {
        let _ = address;
        gpu_only("from_u64")
    }

    /// The structure at a device address whose low half is `x`. This needs no 64-bit integers.
    ///
    /// # Safety
    ///
    /// As for [`from_u64`](Self::from_u64).
    #[track_caller]
    pub unsafe fn from_vec(address: UVec2) -> Self {
        let _ = address;
        gpu_only("from_vec")
    }

    /// Traces a ray, and returns when the shaders for what it hit or missed have worked on `payload`.
    ///
    /// The ray sees the instances whose mask shares a bit with `cull_mask`. A hit runs the hit record at the instance's
    /// offset plus `sbt_offset + sbt_stride * geometry_index`, and no hit runs the miss shader `miss_index`.
    ///
    /// # Safety
    ///
    /// The ray is [valid](self#a-valid-ray). The records that it selects exist, suit their geometry, and take a `T`
    /// or no payload. Calls do not nest deeper than the pipeline allows.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "they are the operands of one instruction")]
    pub unsafe fn trace_ray<T>(
        &self,
        ray_flags: RayFlags,
        cull_mask: i32,
        sbt_offset: i32,
        sbt_stride: i32,
        miss_index: i32,
        ray_origin: Vec3,
        ray_tmin: f32,
        ray_direction: Vec3,
        ray_tmax: f32,
        payload: &mut T,
    ) {
        let _ = (ray_flags, cull_mask, sbt_offset, sbt_stride, miss_index);
        let _ = (ray_origin, ray_tmin, ray_direction, ray_tmax, payload);
        gpu_only("trace_ray")
    }
}

/// Offers a hit at this distance, with what the `hit_attribute` holds now, and tells whether it was accepted.
///
/// # Safety
///
/// `hit_kind` is less than 128.
#[track_caller]
pub unsafe fn report_intersection(distance: f32, hit_kind: u32) -> bool {
    let _ = (distance, hit_kind);
    gpu_only("report_intersection")
}

/// Rejects the hit that an any-hit shader was run for, and ends the invocation. The ray goes on.
///
/// # Safety
///
/// There is nothing to uphold. It is `unsafe` so that the same code builds with `spirv-std`.
#[track_caller]
pub unsafe fn ignore_intersection() -> ! {
    gpu_only("ignore_intersection")
}

/// Accepts the hit that an any-hit shader was run for as the closest, and ends the invocation.
///
/// # Safety
///
/// As for [`ignore_intersection`].
#[track_caller]
pub unsafe fn terminate_ray() -> ! {
    gpu_only("terminate_ray")
}

/// Runs the callable shader `INDEX` on `data`.
///
/// What that shader writes is seen afterwards if `data` is a whole `callable_data` or `incoming_callable_data`
/// parameter. Anything else is copied; [`execute_callable_at`] changes any place, and takes any index.
///
/// # Safety
///
/// As for [`execute_callable_at`].
#[track_caller]
pub unsafe fn execute_callable<T, const INDEX: usize>(data: &T) {
    let _ = data;
    gpu_only("execute_callable")
}

/// Runs the callable shader `index`, which may change `data`.
///
/// # Safety
///
/// The pipeline has that shader, which takes a `T` or no data. Callable shaders do not nest more than two deep, unless
/// the host has made the pipeline's stack larger.
#[track_caller]
pub unsafe fn execute_callable_at<T>(index: u32, data: &mut T) {
    let _ = (index, data);
    gpu_only("execute_callable_at")
}

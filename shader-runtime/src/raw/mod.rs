//! The layer for a program that owns its Vulkan device.
//!
//! It takes an `ash::Device` and raw handles, and gives layouts, create-infos and descriptor
//! writes. It allocates no device memory, owns no pool or queue, and does not touch the heap while
//! descriptors are written or commands are recorded. Keeping the handles alive and synchronized is
//! the caller's job, which is why the calls that reach Vulkan are `unsafe`.

mod binding_table;
mod feature_table;
mod features;
mod layout;
mod matrix;
mod ray;
mod resource;
mod set_layout;
mod stage;
mod support;
mod write;

pub use binding_table::{BindingTable, Records};
pub use features::DeviceFeatures;
pub use layout::{LayoutDescription, PipelineLayout};
pub(crate) use layout::{bind_point, merged_sets, push_constant_ranges, push_constants};
pub use matrix::MatrixSupport;
pub use ray::RayModules;
pub(crate) use ray::{group_infos, with_constants};
pub use resource::{
    Elsewhere, RawAccelerationStructure, RawBuffer, RawImage, RawResource, RawSampler,
    RawTexelBuffer,
};
pub use set_layout::{BindingLayout, SetLayout};
pub(crate) use set_layout::{descriptor_type, pool_sizes};
pub(crate) use stage::array_lengths;
pub(crate) use stage::stage_flags;
pub use stage::{SpecializationData, StageModule, VertexInputState};
pub use support::{DeviceSupport, Lack, Need};
pub(crate) use write::WriteBatch;

//! The convenient layer: a device that owns its memory, and commands that cannot race.

mod acceleration;
mod bottom_level;
mod buffer;
mod builder;
mod commands;
mod compute;
mod context;
mod descriptors;
mod draw;
mod draw_state;
mod gather;
mod geometry;
mod graphics;
mod instance;
mod log;
mod memory;
mod pipeline;
mod pointer;
mod ray_pipeline;
#[cfg(feature = "hot-reload")]
mod reloading;
mod render_pass;
mod resource;
mod sampler;
mod shared_set;
mod targets;
mod texel_buffer;
mod texture;
mod texture_object;
mod top_level;
mod transfer;
mod untyped;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use ash::vk;

pub use bottom_level::{BottomLevel, Primitives};
pub use buffer::Buffer;
pub use builder::DeviceBuilder;
pub use commands::{Commands, Submission, Timings};
pub use compute::ComputePipeline;
use context::Context;
pub use draw_state::{Blend, Cull, DrawState, Topology};
pub use geometry::{Geometry, IndexBuffer, VertexBuffers};
pub use graphics::GraphicsPipeline;
pub use ray_pipeline::RayPipeline;
pub use resource::Resource;
pub use sampler::{Address, Compare, Filter, SamplerOptions, TextureSampler};
pub use shared_set::SetHandle;
pub use targets::{TargetShape, Targets};
pub use texel_buffer::TexelBuffer;
pub use texture::{Texture, TextureOptions, TextureShape};
pub use top_level::{Instance, TopLevel};
pub use untyped::{Untyped, UntypedBindings};

use crate::Result;
use crate::raw::{DeviceSupport, MatrixSupport};

/// A Vulkan device with one queue. Clones share it, from any thread, and it lives as long as
/// anything that was made from it.
#[derive(Clone)]
pub struct Device {
    context: Arc<Context>,
}

/// How much a [`Device`] holds at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The bytes of memory in buffers and textures.
    pub bytes: u64,
    /// The number of Vulkan objects.
    pub objects: usize,
}

impl Device {
    /// Opens the best device, with every feature that it has and that shaders can need.
    ///
    /// A real GPU comes before a software one. The environment variable `SHADER_DEVICE` chooses
    /// instead, by index or by a part of the name.
    pub fn new() -> Result<Self> {
        Self::builder().open()
    }

    /// Starts to open a device in another way.
    pub fn builder() -> DeviceBuilder {
        DeviceBuilder::default()
    }

    /// The device's name.
    pub fn name(&self) -> &str {
        &self.context.physical.name
    }

    /// The device's type, version and limits.
    pub fn properties(&self) -> &vk::PhysicalDeviceProperties {
        &self.context.physical.properties
    }

    /// What the device offers to shaders, as it was opened.
    pub fn support(&self) -> &DeviceSupport {
        &self.context.enabled
    }

    /// The shapes of cooperative matrices that the device has.
    pub fn cooperative_matrices(&self) -> &MatrixSupport {
        &self.context.physical.matrices
    }

    /// How much the device holds now.
    pub fn usage(&self) -> Usage {
        let bytes = context::lock(&self.context.allocator).generate_report().total_allocated_bytes;
        Usage { bytes, objects: self.context.objects.load(Ordering::Relaxed) }
    }

    /// The ash device, for objects of the caller's own. They are destroyed before the last clone.
    pub fn ash_device(&self) -> &ash::Device {
        &self.context.device
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Device").field(&self.name()).finish()
    }
}

//! Images and their views, without the types that say their shape and format.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use shader_interface::{Dimension, Feature, Scalar};

use super::Commands;
use super::context::{Context, Owned};
use super::memory::Memory;
use crate::{Error, Result};

/// Every image stays in the one layout that allows every use.
pub(super) const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// What an image is created from.
#[derive(Clone, Copy)]
pub(super) struct ImageDescription {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub format: vk::Format,
    pub aspect: vk::ImageAspectFlags,
    pub channel: Scalar,
    pub extent: vk::Extent3D,
    pub layers: u32,
    pub levels: u32,
    pub samples: vk::SampleCountFlags,
}

/// A Vulkan image with its memory.
pub(super) struct ImageObject {
    image: Owned<vk::Image>,
    _memory: Memory,
    pub description: ImageDescription,
    /// Every use that the device allows.
    usage: vk::ImageUsageFlags,
    pub features: vk::FormatFeatureFlags,
}

impl ImageObject {
    /// A view of the whole of a new image, whose colors are zero and whose depths are 1.
    pub(super) fn create(
        context: &Arc<Context>,
        description: ImageDescription,
    ) -> Result<Arc<View>> {
        let ImageDescription { format, aspect, layers, levels, .. } = description;
        if description.dimension == Dimension::Cube && description.arrayed {
            context.require_feature(Feature::ImageCubeArray, "an array of cubes")?;
        }
        if aspect != vk::ImageAspectFlags::COLOR {
            context.require_graphics()?;
        }
        let features = context.format_properties(format).optimal_tiling_features;
        let info = create_info(context, &description, features)?;
        let device = &context.device;
        // SAFETY: the device allows this image, and the memory is allocated for its requirements.
        let (image, memory) = unsafe {
            let image = Owned::new(context, device.create_image(&info, None))?;
            let requirements = device.get_image_memory_requirements(image.handle);
            let memory = Memory::new(context, requirements, MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(
                image.handle,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            (image, memory)
        };
        let image =
            Arc::new(Self { image, _memory: memory, description, usage: info.usage, features });
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(levels)
            .layer_count(layers);
        let view = View::new(&image, description.dimension, description.arrayed, range)?;
        Commands::run_once(context, |commands| initialize(commands, &view))?;
        Ok(view)
    }

    pub(super) fn handle(&self) -> vk::Image {
        self.image.handle
    }
}

fn initialize(commands: &mut Commands, view: &Arc<View>) {
    let barrier = vk::ImageMemoryBarrier::default()
        .dst_access_mask(vk::AccessFlags::TRANSFER_WRITE)
        .new_layout(LAYOUT)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .image(view.image.handle())
        .subresource_range(view.range);
    let (stages, flags) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::DependencyFlags::empty());
    let (device, buffer) = commands.next(view.clone());
    // SAFETY: the image is new, so that its layout is undefined.
    unsafe { device.cmd_pipeline_barrier(buffer, stages, stages, flags, &[], &[], &[barrier]) };
    let far =
        vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
    let is_color = view.range.aspect_mask == vk::ImageAspectFlags::COLOR;
    commands.clear_view(view, if is_color { vk::ClearValue::default() } else { far });
}

/// A create-info that the device allows, with every use that it can have.
fn create_info(
    context: &Context,
    description: &ImageDescription,
    features: vk::FormatFeatureFlags,
) -> Result<vk::ImageCreateInfo<'static>> {
    let ImageDescription { dimension, format, extent, layers, levels, samples, .. } = *description;
    let image_type = match dimension {
        Dimension::OneD => vk::ImageType::TYPE_1D,
        Dimension::ThreeD => vk::ImageType::TYPE_3D,
        _ => vk::ImageType::TYPE_2D,
    };
    let flags = if dimension == Dimension::Cube {
        vk::ImageCreateFlags::CUBE_COMPATIBLE
    } else {
        Default::default()
    };
    let info = vk::ImageCreateInfo::default()
        .flags(flags)
        .image_type(image_type)
        .format(format)
        .extent(extent);
    let info = info.mip_levels(levels).array_layers(layers).samples(samples);
    let limits_with = |usage| {
        let (instance, physical, tiling) =
            (&context.instance.raw, context.physical.handle, info.tiling);
        // SAFETY: the instance listed this device.
        let limits = unsafe {
            instance.get_physical_device_image_format_properties(
                physical, format, image_type, tiling, usage, flags,
            )
        };
        limits.ok().filter(|limits| limits.sample_counts.contains(samples))
    };
    let transfers = vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
    let mut allowed = None;
    for added in possible_usages(context, features, samples) {
        let usage = added | allowed.map_or(transfers, |(usage, _)| usage);
        allowed = limits_with(usage).map(|limits| (usage, limits)).or(allowed);
    }
    let purpose =
        || format!("for a {} image with {} samples per texel", dimension.name(), samples.as_raw());
    let (usage, limits) =
        allowed.ok_or_else(|| Error::UnsupportedFormat { format, purpose: purpose() })?;
    Error::check_limit("the width of a texture", extent.width, limits.max_extent.width)?;
    Error::check_limit("the height of a texture", extent.height, limits.max_extent.height)?;
    Error::check_limit("the depth of a texture", extent.depth, limits.max_extent.depth)?;
    Error::check_limit("the layers of a texture", layers, limits.max_array_layers)?;
    Error::check_limit("the mip levels of a texture", levels, limits.max_mip_levels)?;
    Ok(info.usage(usage))
}

fn possible_usages(
    context: &Context,
    features: vk::FormatFeatureFlags,
    samples: vk::SampleCountFlags,
) -> impl Iterator<Item = vk::ImageUsageFlags> {
    use vk::{FormatFeatureFlags as Features, ImageUsageFlags as Usage};
    let stores = samples == vk::SampleCountFlags::TYPE_1
        || context.has_feature(Feature::ShaderStorageImageMultisample);
    let attachment = Usage::INPUT_ATTACHMENT;
    [
        (features.contains(Features::STORAGE_IMAGE) && stores, Usage::STORAGE),
        (features.contains(Features::SAMPLED_IMAGE), Usage::SAMPLED),
        (features.contains(Features::COLOR_ATTACHMENT), Usage::COLOR_ATTACHMENT | attachment),
        (
            features.contains(Features::DEPTH_STENCIL_ATTACHMENT),
            Usage::DEPTH_STENCIL_ATTACHMENT | attachment,
        ),
    ]
    .into_iter()
    .filter_map(|(possible, usage)| possible.then_some(usage))
}

/// Some levels and layers of an image.
pub(super) struct View {
    view: Owned<vk::ImageView>,
    pub image: Arc<ImageObject>,
    pub dimension: Dimension,
    pub arrayed: bool,
    pub range: vk::ImageSubresourceRange,
}

impl View {
    /// `range` lies in the image, and fits the shape.
    pub(super) fn new(
        image: &Arc<ImageObject>,
        dimension: Dimension,
        arrayed: bool,
        range: vk::ImageSubresourceRange,
    ) -> Result<Arc<Self>> {
        let view_type = match (dimension, arrayed) {
            (Dimension::OneD, false) => vk::ImageViewType::TYPE_1D,
            (Dimension::OneD, true) => vk::ImageViewType::TYPE_1D_ARRAY,
            (Dimension::ThreeD, _) => vk::ImageViewType::TYPE_3D,
            (Dimension::Cube, false) => vk::ImageViewType::CUBE,
            (Dimension::Cube, true) => vk::ImageViewType::CUBE_ARRAY,
            (_, false) => vk::ImageViewType::TYPE_2D,
            (_, true) => vk::ImageViewType::TYPE_2D_ARRAY,
        };
        let info = vk::ImageViewCreateInfo::default().image(image.handle()).view_type(view_type);
        let info = info.format(image.description.format).subresource_range(range);
        let context = &image.image.context;
        // SAFETY: see above.
        let view = Owned::new(context, unsafe { context.device.create_image_view(&info, None) })?;
        Ok(Arc::new(Self { view, image: image.clone(), dimension, arrayed, range }))
    }

    pub(super) fn handle(&self) -> vk::ImageView {
        self.view.handle
    }

    pub(super) fn context(&self) -> &Arc<Context> {
        &self.view.context
    }

    pub(super) fn require_usage(&self, usage: vk::ImageUsageFlags, purpose: &str) -> Result<()> {
        if self.image.usage.contains(usage) {
            return Ok(());
        }
        Err(Error::UnsupportedFormat {
            format: self.image.description.format,
            purpose: purpose.to_owned(),
        })
    }

    /// The size of one of the view's levels.
    pub(super) fn extent(&self, level: u32) -> vk::Extent3D {
        let vk::Extent3D { width, height, depth } = self.image.description.extent;
        let [width, height, depth] =
            [width, height, depth].map(|size| (size >> (self.range.base_mip_level + level)).max(1));
        vk::Extent3D { width, height, depth }
    }

    /// The layers of one of the view's levels.
    pub(super) fn layers(&self, level: u32) -> vk::ImageSubresourceLayers {
        let vk::ImageSubresourceRange {
            aspect_mask,
            base_mip_level,
            base_array_layer,
            layer_count,
            ..
        } = self.range;
        vk::ImageSubresourceLayers {
            aspect_mask,
            mip_level: base_mip_level + level,
            base_array_layer,
            layer_count,
        }
    }

    /// The view's first level, tightly packed at the start of a buffer.
    pub(super) fn first_level(&self) -> vk::BufferImageCopy {
        vk::BufferImageCopy::default()
            .image_subresource(self.layers(0))
            .image_extent(self.extent(0))
    }

    /// The number of texels in the view's first level.
    pub(super) fn texel_count(&self) -> u64 {
        let vk::Extent3D { width, height, depth } = self.extent(0);
        [width, height, depth, self.range.layer_count].map(u64::from).iter().product()
    }
}

//! Allocating descriptor sets, and the device's limits on them.

use std::sync::Arc;

use ash::vk;
use shader_interface::Stage;

use super::context::{Context, Owned};
use crate::raw::SetLayout;
use crate::{Error, Result};

/// A set layout as data and as a Vulkan object.
pub(super) struct CreatedLayout {
    pub description: SetLayout,
    pub object: Owned<vk::DescriptorSetLayout>,
}

impl CreatedLayout {
    pub(super) fn new(context: &Arc<Context>, description: SetLayout) -> Result<Arc<Self>> {
        // SAFETY: the layouts of this layer have no flags, so that they need no feature.
        let object = Owned::new(context, unsafe { description.create(&context.device) })?;
        Ok(Arc::new(Self { description, object }))
    }
}

/// A pool for sets of one layout, which has at least one binding.
pub(super) struct SetPool {
    pool: Owned<vk::DescriptorPool>,
    layout: Arc<CreatedLayout>,
    capacity: u32,
    used: u32,
}

impl SetPool {
    pub(super) fn new(layout: &Arc<CreatedLayout>, capacity: u32) -> Result<Self> {
        let (context, sizes) = (&layout.object.context, layout.description.pool_sizes(capacity));
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(capacity).pool_sizes(&sizes);
        // SAFETY: no size is zero.
        let pool =
            Owned::new(context, unsafe { context.device.create_descriptor_pool(&info, None) })?;
        Ok(Self { pool, layout: layout.clone(), capacity, used: 0 })
    }

    /// A set that lives as long as the pool, which is not full.
    pub(super) fn allocate(&mut self) -> Result<vk::DescriptorSet> {
        let layouts = [self.layout.object.handle];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.pool.handle)
            .set_layouts(&layouts);
        self.used += 1;
        // SAFETY: the pool was sized for this layout, and is borrowed exclusively.
        Ok(unsafe { self.pool.context.device.allocate_descriptor_sets(&info) }?[0])
    }
}

/// Gives out sets of any layout, which live as long as it does.
#[derive(Default)]
pub(super) struct SetAllocator {
    pools: Vec<SetPool>,
}

impl SetAllocator {
    const LARGEST_POOL: u32 = 256;

    pub(super) fn allocate(&mut self, layout: &Arc<CreatedLayout>) -> Result<vk::DescriptorSet> {
        let capacity = match self.pools.iter_mut().rfind(|pool| Arc::ptr_eq(&pool.layout, layout)) {
            Some(pool) if pool.used < pool.capacity => return pool.allocate(),
            Some(full) => (full.capacity * 2).min(Self::LARGEST_POOL),
            None => 1,
        };
        let mut pool = SetPool::new(layout, capacity)?;
        let set = pool.allocate()?;
        self.pools.push(pool);
        Ok(set)
    }
}

/// Checks that one pipeline can have all of these sets.
pub(super) fn check_limits(context: &Context, sets: &[SetLayout]) -> Result<()> {
    use vk::{DescriptorType as Type, ShaderStageFlags as Stages};
    let limits = context.limits();
    Error::check_limit(
        "the descriptor sets of a pipeline",
        sets.len() as u64,
        limits.max_bound_descriptor_sets,
    )?;
    let sampled = [Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER, Type::UNIFORM_TEXEL_BUFFER];
    let classes: [(&str, &[Type], u32); 8] = [
        (
            "samplers",
            &[Type::SAMPLER, Type::COMBINED_IMAGE_SAMPLER],
            limits.max_per_stage_descriptor_samplers,
        ),
        ("sampled images", &sampled, limits.max_per_stage_descriptor_sampled_images),
        (
            "storage images",
            &[Type::STORAGE_IMAGE, Type::STORAGE_TEXEL_BUFFER],
            limits.max_per_stage_descriptor_storage_images,
        ),
        (
            "uniform buffers",
            &[Type::UNIFORM_BUFFER, Type::UNIFORM_BUFFER_DYNAMIC],
            limits.max_per_stage_descriptor_uniform_buffers,
        ),
        (
            "storage buffers",
            &[Type::STORAGE_BUFFER, Type::STORAGE_BUFFER_DYNAMIC],
            limits.max_per_stage_descriptor_storage_buffers,
        ),
        (
            "input attachments",
            &[Type::INPUT_ATTACHMENT],
            limits.max_per_stage_descriptor_input_attachments,
        ),
        (
            "dynamic uniform buffers",
            &[Type::UNIFORM_BUFFER_DYNAMIC],
            limits.max_descriptor_set_uniform_buffers_dynamic,
        ),
        (
            "dynamic storage buffers",
            &[Type::STORAGE_BUFFER_DYNAMIC],
            limits.max_descriptor_set_storage_buffers_dynamic,
        ),
    ];
    check_structures(context, sets)?;
    for stage in Stage::ALL.iter().map(|stage| Stages::from_raw(stage.vk_flag())) {
        let count = |counted: &dyn Fn(Type) -> bool| {
            let visible = sets
                .iter()
                .flat_map(SetLayout::bindings)
                .filter(|layout| layout.stages.contains(stage));
            visible
                .filter(|layout| counted(layout.descriptor_type))
                .map(|layout| u64::from(layout.count))
                .sum::<u64>()
        };
        for (name, types, limit) in classes {
            Error::check_limit(
                format_args!("the {name} of one stage"),
                count(&|found| types.contains(&found)),
                limit,
            )?;
        }
        let resources = count(&|found| found != Type::SAMPLER);
        Error::check_limit(
            "the resources of one stage",
            resources,
            limits.max_per_stage_resources,
        )?;
    }
    Ok(())
}

fn check_structures(context: &Context, sets: &[SetLayout]) -> Result<()> {
    let bindings = sets.iter().flat_map(SetLayout::bindings);
    let structures = bindings
        .filter(|layout| layout.descriptor_type == vk::DescriptorType::ACCELERATION_STRUCTURE_KHR);
    let count: u64 = structures.map(|layout| u64::from(layout.count)).sum();
    if count == 0 {
        return Ok(());
    }
    let limits = context.structure_limits()?;
    let limit = limits
        .max_per_stage_descriptor_acceleration_structures
        .min(limits.max_descriptor_set_acceleration_structures);
    Error::check_limit("the acceleration structures of a pipeline", count, limit)
}

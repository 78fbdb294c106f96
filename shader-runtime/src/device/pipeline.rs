//! What all kinds of pipelines share.
//!
//! A Vulkan pipeline fixes the lengths of its arrays, the layouts of shared sets and the formats of
//! its targets. Those are first known at a command, so there is one variant for each choice of them.

use std::sync::{Arc, Mutex};

use ash::vk;
use shader_interface::{Descriptor, Entry, Feature};

use super::Commands;
use super::context::{Context, Owned, lock};
use super::descriptors::{CreatedLayout, check_limits};
use super::gather::{AnyBindings, Gathered, GatheredSet};
use super::log::log_for;
use super::memory::BufferRange;
use crate::error::require;
use crate::raw::{
    SetLayout, SpecializationData, StageModule, WriteBatch, array_lengths, bind_point,
    descriptor_type, push_constant_ranges, push_constants,
};
use crate::{Result, Shader, Specialized};

/// The stages of a pipeline, and its variants, which differ in their sets and in a `K`.
pub(super) struct Pipeline<K> {
    pub context: Arc<Context>,
    /// The stages as they were built, whose interfaces no edit changes.
    pub entries: Vec<Entry>,
    #[cfg(not(feature = "hot-reload"))]
    code: Code<K>,
    #[cfg(feature = "hot-reload")]
    code: super::reloading::Reloading<K>,
}

/// Creates a Vulkan pipeline from its stages and its layout.
pub(super) type Build<'a> =
    &'a dyn Fn(&[vk::PipelineShaderStageCreateInfo<'_>], vk::PipelineLayout) -> Result<Built>;

/// The part of a [`Pipeline`] that depends on the words of its stages.
pub(super) struct Code<K> {
    pub context: Arc<Context>,
    entries: Vec<Entry>,
    modules: Vec<StageModule>,
    log: Option<BufferRange>,
    variants: Mutex<Vec<(K, Arc<Variant>)>>,
}

pub(super) struct Variant {
    pub built: Built,
    layout: Owned<vk::PipelineLayout>,
    sets: Vec<Arc<CreatedLayout>>,
    /// The log that it writes to, and the stages whose messages those are.
    log: Option<(BufferRange, Vec<Entry>)>,
}

/// A Vulkan pipeline, with the render pass that it was built for if it draws.
pub(super) struct Built {
    pub pipeline: Owned<vk::Pipeline>,
    pub render_pass: Option<Owned<vk::RenderPass>>,
}

impl Built {
    /// Takes charge of the result of creating one pipeline.
    pub(super) fn new(
        context: &Arc<Context>,
        created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
        render_pass: Option<Owned<vk::RenderPass>>,
    ) -> Result<Self> {
        let pipeline = created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error);
        Ok(Self { pipeline: Owned::new(context, pipeline)?, render_pass })
    }
}

pub(super) fn stage_of<S: Specialized>(shader: &S) -> (Entry, SpecializationData) {
    (S::Shader::ENTRY, SpecializationData::new(shader))
}

impl<K: PartialEq + Clone> Pipeline<K> {
    /// # Safety
    ///
    /// Each entry holds valid SPIR-V, and describes it truly.
    pub(super) unsafe fn new(
        context: &Arc<Context>,
        stages: Vec<(Entry, SpecializationData)>,
    ) -> Result<Self> {
        // SAFETY: the caller's contract.
        let code = unsafe { Code::new(context, stages.clone()) }?;
        let entries = code.entries.clone();
        #[cfg(feature = "hot-reload")]
        let code = super::reloading::Reloading::new(code, stages);
        Ok(Self { context: context.clone(), entries, code })
    }

    /// The variant for these sets and this key, which `build` makes if there is none yet.
    pub(super) fn variant(
        &self,
        sets: &[SetLayout],
        key: &K,
        build: impl Fn(&[vk::PipelineShaderStageCreateInfo<'_>], vk::PipelineLayout) -> Result<Built>,
    ) -> Result<Arc<Variant>> {
        self.code.variant(sets, key, &build)
    }
}

impl<K: PartialEq + Clone> Code<K> {
    /// # Safety
    ///
    /// Each entry holds valid SPIR-V, and describes it truly.
    pub(super) unsafe fn new(
        context: &Arc<Context>,
        stages: Vec<(Entry, SpecializationData)>,
    ) -> Result<Self> {
        let entries: Vec<_> = stages.iter().map(|(entry, _)| *entry).collect();
        context.require_entries(&entries)?;
        let mut pipeline = Self {
            context: context.clone(),
            log: log_for(context, &entries)?,
            entries,
            modules: Vec::new(),
            variants: Mutex::default(),
        };
        for (entry, mut data) in stages {
            if entry.requirements.needs_feature(Feature::BufferDeviceAddress) {
                data = data.with_workarounds(&context.physical.properties);
            }
            if let Some(log) = &pipeline.log {
                data = data.with_log(log.address()?, log.size);
            }
            // SAFETY: the caller's contract, and the device meets the requirements.
            pipeline.modules.push(unsafe { StageModule::of_entry(&context.device, &entry, data) }?);
        }
        Ok(pipeline)
    }

    /// The variant for these sets and this key, which `build` makes if there is none yet.
    pub(super) fn variant(
        &self,
        sets: &[SetLayout],
        key: &K,
        build: Build<'_>,
    ) -> Result<Arc<Variant>> {
        let mut variants = lock(&self.variants);
        let has_sets = |variant: &Variant| variant.sets.iter().map(|set| &set.description).eq(sets);
        if let Some((_, variant)) =
            variants.iter().rfind(|(known, variant)| known == key && has_sets(variant))
        {
            return Ok(variant.clone());
        }
        let context = &self.context;
        check_limits(context, sets)?;
        let constants = self.constants(sets)?;
        let sets = sets
            .iter()
            .map(|set| CreatedLayout::new(context, set.clone()))
            .collect::<Result<Vec<_>>>()?;
        let handles: Vec<_> = sets.iter().map(|set| set.object.handle).collect();
        let ranges = push_constant_ranges(&self.entries);
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&handles)
            .push_constant_ranges(&ranges);
        // SAFETY: the sets are within the limits, as are the ranges by the stages' requirements.
        let layout =
            Owned::new(context, unsafe { context.device.create_pipeline_layout(&info, None) })?;
        let infos: Vec<_> = constants.iter().map(SpecializationData::info).collect();
        let stages = self
            .modules
            .iter()
            .zip(&infos)
            .map(|(module, info)| module.create_info().specialization_info(info));
        let stages: Vec<_> = stages.collect();
        let built = build(&stages, layout.handle)?;
        let log = self.log.clone().map(|log| (log, self.entries.clone()));
        let variant = Arc::new(Variant { built, layout, sets, log });
        if variants.len() == KEPT_VARIANTS {
            variants.remove(0);
        }
        variants.push((key.clone(), variant.clone()));
        Ok(variant)
    }

    /// The specialization constants of each stage, with the lengths that its arrays have in `sets`.
    fn constants(&self, sets: &[SetLayout]) -> Result<Vec<SpecializationData>> {
        for (Descriptor { name, minimum_count, .. }, length) in
            self.entries.iter().flat_map(|entry| array_lengths(entry, sets))
        {
            require!(
                length >= *minimum_count,
                "the shader uses element {} of `{name}`, which has only {length}",
                minimum_count - 1
            );
        }
        let stages = self.modules.iter().zip(&self.entries);
        Ok(stages
            .map(|(module, entry)| module.data.clone().with_array_lengths(entry, sets))
            .collect())
    }
}

/// An array that keeps growing would otherwise leave a pipeline behind for each of its lengths.
const KEPT_VARIANTS: usize = 16;

impl<K> Drop for Code<K> {
    fn drop(&mut self) {
        for module in self.modules.drain(..) {
            // SAFETY: the module was created on this device.
            unsafe { module.destroy(&self.context.device) }
        }
    }
}

impl Commands {
    /// Starts a command with the pipeline, its sets and its push constants bound, and keeps them
    /// and `also_used` alive. `variant` is that of `gathered`, which came from `entries` and `bindings`.
    pub(super) fn bind(
        &mut self,
        variant: Arc<Variant>,
        gathered: Gathered,
        stages: (&[Entry], &dyn AnyBindings),
        also_used: impl Send + Sync + 'static,
    ) -> Result<(&ash::Device, vk::CommandBuffer)> {
        self.bind_after(|_, _| (), variant, gathered, stages, also_used)
    }

    /// Like [`bind`](Self::bind), once `begin` has recorded what would undo it, as a pass with several views does.
    pub(super) fn bind_after(
        &mut self,
        begin: impl FnOnce(&ash::Device, vk::CommandBuffer),
        variant: Arc<Variant>,
        gathered: Gathered,
        (entries, bindings): (&[Entry], &dyn AnyBindings),
        also_used: impl Send + Sync + 'static,
    ) -> Result<(&ash::Device, vk::CommandBuffer)> {
        let mut bound = Vec::new();
        for (number, (set, layout)) in (0..).zip(gathered.sets.iter().zip(&variant.sets)) {
            match &set.shared {
                Some(shared) => {
                    bound.push((number, shared.contents.handle, shared.dynamic_offsets()))
                }
                None if set.own.is_empty() => {}
                None => bound.push((number, self.own_set(set, layout)?, Vec::new())),
            }
        }
        if let Some((log, speakers)) = &variant.log {
            self.begin_logging(log, speakers)?;
        }
        let (pipeline, layout) = (variant.built.pipeline.handle, variant.layout.handle);
        let point = bind_point(entries);
        let (device, commands) = self.next((variant, gathered.sets, also_used));
        begin(device, commands);
        // SAFETY: the buffer is recording, and the sets have the layouts that the variant was built for.
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            for (number, set, offsets) in bound {
                device.cmd_bind_descriptor_sets(commands, point, layout, number, &[set], &offsets);
            }
            push_constants(device, commands, layout, entries, |stage| {
                bindings.push_constants(stage)
            });
        }
        Ok((device, commands))
    }

    fn own_set(
        &mut self,
        set: &GatheredSet,
        layout: &Arc<CreatedLayout>,
    ) -> Result<vk::DescriptorSet> {
        let (handle, device) = (self.sets.allocate(layout)?, &self.context.device);
        // SAFETY: the set is new, and each resource was checked against its descriptor.
        let mut batch =
            WriteBatch::new(|writes| unsafe { device.update_descriptor_sets(writes, &[]) });
        for (descriptor, resources) in &set.own {
            for (element, resource) in (0..).zip(resources) {
                batch.push(
                    (handle, descriptor.binding, element),
                    descriptor_type(descriptor.kind, false),
                    resource.raw(),
                );
            }
        }
        batch.finish();
        Ok(handle)
    }
}

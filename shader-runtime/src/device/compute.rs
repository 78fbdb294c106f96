//! Compute pipelines and dispatches.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::vk;
use shader_interface::{DescriptorCount, Entry, Stage};

use super::gather::{AnyBindings, Gathered};
use super::memory::BufferRange;
use super::pipeline::{Built, Pipeline, Variant, stage_of};
use super::resource::Footprint;
use super::{Buffer, Commands, Device, Resource, Untyped};
use crate::binding::Bindings;
use crate::error::require;
use crate::raw::{SetLayout, SpecializationData, merged_sets};
use crate::{ComputeShader, Error, Result, Specialized};

/// The compute shader `S`, ready to run on a device.
pub struct ComputePipeline<S> {
    pipeline: Pipeline<()>,
    shader: PhantomData<fn(S)>,
}

impl Device {
    /// The pipeline of a `name::Shader` or a `name::Specialization`.
    pub fn compute_pipeline<S>(&self, shader: S) -> Result<ComputePipeline<S::Shader>>
    where
        S: Specialized<Shader: ComputeShader>,
    {
        // SAFETY: the contract of `Shader`.
        let pipeline = unsafe { self.compute_stage(stage_of(&shader)) }?;
        Ok(ComputePipeline { pipeline, shader: PhantomData })
    }

    /// The pipeline of an entry point that is known only at run time. It takes
    /// [`UntypedBindings`](crate::UntypedBindings).
    ///
    /// # Safety
    ///
    /// `entry` holds valid SPIR-V that stays within its resources, and describes it truly.
    pub unsafe fn untyped_compute_pipeline(
        &self,
        entry: &Entry,
    ) -> Result<ComputePipeline<Untyped>> {
        // SAFETY: the caller's contract.
        let pipeline = unsafe { self.compute_stage((*entry, SpecializationData::default())) }?;
        Ok(ComputePipeline { pipeline, shader: PhantomData })
    }

    unsafe fn compute_stage(&self, stage: (Entry, SpecializationData)) -> Result<Pipeline<()>> {
        let Entry { name, interface, .. } = stage.0;
        require!(interface.stage == Stage::Compute, "{name:?} is not a compute shader");
        // SAFETY: the caller vouches for the entry.
        let pipeline = unsafe { Pipeline::new(&self.context, vec![stage]) }?;
        // Where the layout is known, the driver compiles now and not in the middle of the first dispatch.
        if interface
            .descriptors
            .iter()
            .all(|descriptor| descriptor.count != DescriptorCount::Runtime)
        {
            pipeline.compute_variant(&merged_sets(&pipeline.entries))?;
        }
        Ok(pipeline)
    }
}

impl Pipeline<()> {
    fn compute_variant(&self, sets: &[SetLayout]) -> Result<Arc<Variant>> {
        self.variant(sets, &(), |stages, layout| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
            // SAFETY: the layout has all that the stage's interface lists.
            let created = unsafe {
                self.context.device.create_compute_pipelines(
                    vk::PipelineCache::null(),
                    &[info],
                    None,
                )
            };
            Built::new(&self.context, created, None)
        })
    }
}

impl<S> ComputePipeline<S> {
    /// Runs this many workgroups along each axis, and waits for them.
    pub fn dispatch(&self, groups: [u32; 3], bindings: impl Bindings<S, Resource>) -> Result<()> {
        let mut commands = Commands::new(&self.pipeline.context)?;
        commands.dispatch(self, groups, bindings)?;
        commands.run().map(drop)
    }

    /// The fewest workgroups that have this many invocations along each axis.
    pub fn groups_for(&self, invocations: [u32; 3]) -> [u32; 3] {
        let size = self.pipeline.entries[0].interface.workgroup_size.unwrap_or([1; 3]);
        std::array::from_fn(|axis| invocations[axis].div_ceil(size[axis]))
    }
}

enum Groups<'a> {
    Direct([u32; 3]),
    Indirect(&'a BufferRange),
}

impl Commands {
    /// Runs this many workgroups of `pipeline` along each axis.
    pub fn dispatch<S>(
        &mut self,
        pipeline: &ComputePipeline<S>,
        groups: [u32; 3],
        bindings: impl Bindings<S, Resource>,
    ) -> Result<()> {
        let bindings: &dyn Bindings<S, Resource> = &bindings;
        self.dispatch_any(&pipeline.pipeline, Groups::Direct(groups), &bindings)
    }

    /// Runs as many workgroups as the first element of `groups` says when the command runs.
    ///
    /// # Safety
    ///
    /// Those counts will be within the device's `maxComputeWorkGroupCount`, which is at least 65,535.
    pub unsafe fn dispatch_indirect<S>(
        &mut self,
        pipeline: &ComputePipeline<S>,
        groups: &Buffer<[u32; 3]>,
        bindings: impl Bindings<S, Resource>,
    ) -> Result<()> {
        let bindings: &dyn Bindings<S, Resource> = &bindings;
        self.dispatch_any(&pipeline.pipeline, Groups::Indirect(&groups.range), &bindings)
    }

    fn dispatch_any(
        &mut self,
        pipeline: &Pipeline<()>,
        groups: Groups<'_>,
        bindings: &dyn AnyBindings,
    ) -> Result<()> {
        self.context.require_own(&pipeline.context, "pipeline")?;
        let mut gathered = Gathered::new(&self.context, &pipeline.entries, bindings)?;
        let indirect = match groups {
            Groups::Direct(counts) => {
                let limits = self.context.limits().max_compute_work_group_count;
                for (axis, (count, limit)) in
                    ["x", "y", "z"].into_iter().zip(counts.into_iter().zip(limits))
                {
                    Error::check_limit(format_args!("the workgroups along {axis}"), count, limit)?;
                }
                None
            }
            Groups::Indirect(range) => {
                self.context.require_own(range.context(), "groups")?;
                require!(
                    range.offset.is_multiple_of(4),
                    "`groups` does not start at a multiple of four bytes"
                );
                gathered
                    .footprints
                    .push(BufferRange { size: 12, ..range.clone() }.footprint("groups", false));
                Some(range.clone())
            }
        };
        Footprint::require_apart(&mut gathered.footprints)?;
        let variant = pipeline.compute_variant(&gathered.layouts)?;
        let (device, commands) =
            self.bind(variant, gathered, (&pipeline.entries, bindings), indirect)?;
        // SAFETY: all that the shader takes is bound. The counts were checked, or the caller vouched for them.
        unsafe {
            match groups {
                Groups::Direct([x, y, z]) => device.cmd_dispatch(commands, x, y, z),
                Groups::Indirect(range) => {
                    device.cmd_dispatch_indirect(commands, range.handle(), range.offset)
                }
            }
        }
        Ok(())
    }
}

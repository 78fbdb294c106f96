//! Ray-tracing pipelines, and tracing rays.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use ash::{khr, vk};
use shader_interface::{RayClass, Stage};

use super::context::lock;
use super::gather::{AnyBindings, Gathered};
use super::memory::BufferRange;
use super::pipeline::{Built, Pipeline, Variant};
use super::resource::{Footprint, Held};
use super::{Commands, Device, Resource};
use crate::binding::Bindings;
use crate::error::require;
use crate::raw::{BindingTable, Records, SetLayout, group_infos, with_constants};
use crate::ray::{StageList, data_of};
use crate::{Error, RayBindings, RayStages, Rays, Result, Stages};

/// The ray-tracing stages `S` with their shader binding table, ready to run on a device.
pub struct RayPipeline<S> {
    tracer: Tracer,
    stages: PhantomData<fn(S)>,
}

/// A pipeline without the type of its stages, so that what follows is compiled once.
struct Tracer {
    /// Its variants differ in their recursion depth.
    pipeline: Pipeline<u32>,
    list: &'static StageList,
    functions: khr::ray_tracing_pipeline::Device,
    limits: vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'static>,
    depth: u32,
    /// An error until every shader that takes a record has been given one.
    table: Result<BindingTable>,
    /// The table in memory, with the handles of the variant that ran last.
    uploaded: Mutex<Option<(Arc<Variant>, BufferRange)>>,
}

impl Device {
    /// The pipeline of these stages. It does not compile if they do not fit together.
    pub fn ray_pipeline<S: RayStages>(&self, stages: S) -> Result<RayPipeline<S>> {
        let stages = with_constants(Rays::<S>::ENTRIES, &stages);
        // SAFETY: the contract of `Shader`.
        let pipeline = unsafe { Pipeline::new(&self.context, stages) }?;
        Ok(RayPipeline { tracer: Tracer::new(pipeline, S::LIST)?, stages: PhantomData })
    }
}

impl<S> RayPipeline<S> {
    /// Replaces the records of the shader binding table. Commands that are already recorded keep the old ones.
    pub fn set_records(&mut self, records: &Records) -> Result<()> {
        let tracer = &mut self.tracer;
        tracer.table = Ok(BindingTable::of_list(tracer.list, records, &tracer.limits)?);
        tracer.uploaded = Mutex::default();
        Ok(())
    }

    /// Says how deep calls of `trace_ray` may nest. That is 1 if only the generation shader traces rays, and otherwise
    /// the most that the device allows. Less takes less memory.
    pub fn set_recursion_depth(&mut self, depth: u32) -> Result<()> {
        self.tracer.set_depth(depth)
    }

    /// Runs the generation shader this many times along each axis, and waits for it.
    pub fn trace_rays(
        &self,
        size: [u32; 3],
        bindings: impl RayBindings<S, Resource>,
    ) -> Result<()> {
        let mut commands = Commands::new(&self.tracer.pipeline.context)?;
        commands.trace_rays(self, size, bindings)?;
        commands.run().map(drop)
    }
}

impl Commands {
    /// Runs the generation shader of `pipeline` this many times along each axis.
    pub fn trace_rays<S>(
        &mut self,
        pipeline: &RayPipeline<S>,
        size: [u32; 3],
        bindings: impl RayBindings<S, Resource>,
    ) -> Result<()> {
        let bindings: &dyn Bindings<Rays<S>, Resource> = &bindings;
        self.trace_any(&pipeline.tracer, size, &bindings)
    }

    fn trace_any(
        &mut self,
        tracer: &Tracer,
        size: [u32; 3],
        bindings: &dyn AnyBindings,
    ) -> Result<()> {
        let entries = &tracer.pipeline.entries;
        self.context.require_own(&tracer.pipeline.context, "pipeline")?;
        let table = tracer.table.as_ref().map_err(Error::clone)?;
        tracer.check_size(size)?;
        let mut gathered = Gathered::new(&self.context, entries, bindings)?;
        Footprint::require_apart(&mut gathered.footprints)?;
        check_hit_records(&gathered, table.hit_count())?;
        let variant = tracer.variant(&gathered.layouts)?;
        let memory = tracer.upload(table, &variant)?;
        let [generation, miss, hit, callable] = table.regions(memory.address()?);
        let (_, commands) = self.bind(variant, gathered, (entries, bindings), memory)?;
        let [x, y, z] = size;
        // SAFETY: all that the shaders take is bound, the table is this variant's, and the size is within the limits.
        unsafe {
            tracer.functions.cmd_trace_rays(commands, &generation, &miss, &hit, &callable, x, y, z)
        };
        Ok(())
    }
}

impl Tracer {
    fn new(pipeline: Pipeline<u32>, list: &'static StageList) -> Result<Self> {
        let context = &pipeline.context;
        let limits: vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_> = context.properties();
        for attribute in
            list.entries().iter().filter_map(|entry| data_of(entry, RayClass::HitAttribute))
        {
            let what = format_args!("the bytes of a hit attribute");
            Error::check_limit(what, attribute.size, limits.max_ray_hit_attribute_size)?;
        }
        let mut tracer = Self {
            functions: khr::ray_tracing_pipeline::Device::new(
                &context.instance.raw,
                &context.device,
            ),
            table: BindingTable::of_list(list, &Records::new(), &limits),
            pipeline,
            list,
            limits,
            depth: 1,
            uploaded: Mutex::default(),
        };
        if tracer.least_depth() > 1 {
            tracer.set_depth(limits.max_ray_recursion_depth.max(2))?;
        }
        Ok(tracer)
    }

    fn least_depth(&self) -> u32 {
        let mut later = self
            .list
            .entries()
            .iter()
            .filter(|entry| entry.interface.stage != Stage::RayGeneration);
        1 + u32::from(later.any(|entry| data_of(entry, RayClass::Payload).is_some()))
    }

    fn set_depth(&mut self, depth: u32) -> Result<()> {
        let least = self.least_depth();
        require!(
            depth >= least,
            "these shaders need a recursion depth of at least {least}, not {depth}"
        );
        Error::check_limit(
            "the recursion depth of rays",
            depth,
            self.limits.max_ray_recursion_depth,
        )?;
        self.depth = depth;
        Ok(())
    }

    fn check_size(&self, size: [u32; 3]) -> Result<()> {
        let limits = self.pipeline.context.limits();
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let most = u64::from(limits.max_compute_work_group_count[axis])
                * u64::from(limits.max_compute_work_group_size[axis]);
            Error::check_limit(format_args!("the rays along {name}"), size[axis], most)?;
        }
        let count =
            size.into_iter().fold(1_u64, |product, side| product.saturating_mul(side.into()));
        Error::check_limit(
            "the rays of one command",
            count,
            self.limits.max_ray_dispatch_invocation_count,
        )
    }

    fn variant(&self, sets: &[SetLayout]) -> Result<Arc<Variant>> {
        self.pipeline.variant(sets, &self.depth, |stages, layout| {
            let groups = group_infos(self.list);
            let info = vk::RayTracingPipelineCreateInfoKHR::default()
                .stages(stages)
                .groups(&groups)
                .max_pipeline_ray_recursion_depth(self.depth)
                .layout(layout);
            let (at_once, no_cache) = (vk::DeferredOperationKHR::null(), vk::PipelineCache::null());
            // SAFETY: the groups refer to these stages, and the layout has all that their interfaces list.
            let created = unsafe {
                self.functions.create_ray_tracing_pipelines(at_once, no_cache, &[info], None)
            };
            Built::new(&self.pipeline.context, created, None)
        })
    }

    fn upload(&self, table: &BindingTable, variant: &Arc<Variant>) -> Result<BufferRange> {
        let mut uploaded = lock(&self.uploaded);
        if let Some((_, memory)) =
            uploaded.as_ref().filter(|(known, _)| Arc::ptr_eq(known, variant))
        {
            return Ok(memory.clone());
        }
        let (pipeline, count) = (variant.built.pipeline.handle, self.list.groups().count());
        let size = count * self.limits.shader_group_handle_size as usize;
        // SAFETY: the pipeline has this many groups.
        let handles = unsafe {
            self.functions.get_ray_tracing_shader_group_handles(pipeline, 0, count as u32, size)
        }?;
        let (usage, alignment) = (
            vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR,
            self.limits.shader_group_base_alignment.into(),
        );
        let memory = BufferRange::uploaded(
            &self.pipeline.context,
            &table.bytes(&handles),
            usage,
            alignment,
        )?;
        *uploaded = Some((variant.clone(), memory.clone()));
        Ok(memory)
    }
}

/// Checks that the instances of each scene that is bound on its own start at a record that exists.
fn check_hit_records(gathered: &Gathered, count: u64) -> Result<()> {
    for (descriptor, resources) in gathered.sets.iter().flat_map(|set| &set.own) {
        for resource in resources {
            let Held::Scene(scene) = &resource.0 else { continue };
            let (name, last) = (descriptor.name, scene.last_hit_record);
            require!(
                count == 0 || u64::from(last) < count,
                "an instance of `{name}` has the `hit_record` {last}, and the pipeline has only {count}: \
                 add hit groups, or list more with `Records::hit`"
            );
        }
    }
    Ok(())
}

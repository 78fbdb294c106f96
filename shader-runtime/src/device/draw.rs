//! Drawing to textures.

use ash::{ext, vk};
use shader_interface::{Entry, Stage};

use super::context::{Context, Owned};
use super::gather::{AnyBindings, Gathered};
use super::geometry::GeometryParts;
use super::graphics::DrawingStages;
use super::resource::Footprint;
use super::targets::attachments;
use super::{Commands, Geometry, GraphicsPipeline, Resource, Targets};
use crate::binding::Bindings;
use crate::vertex::{Stream, VertexInput};
use crate::{Error, MeshShader, Result, Shader, Stages, VertexShader, check};

/// What a draw starts from.
enum Source<'a> {
    Vertices { geometry: &'a GeometryParts, streams: &'static [Stream], counts: (u32, u32) },
    Workgroups([u32; 3], &'a ext::mesh_shader::Device),
}

impl<P: Stages> GraphicsPipeline<P> {
    /// Draws once, and waits for it; see [`Commands::draw`].
    pub fn draw<I: VertexInput>(
        &self,
        targets: impl Into<Targets>,
        geometry: &Geometry<I>,
        bindings: impl Bindings<P, Resource>,
    ) -> Result<()>
    where
        P::First: VertexShader,
    {
        const { check::vertex_input::<I>(&P::First::ENTRY) };
        let mut commands = Commands::new(&self.stages.pipeline.context)?;
        commands.draw_vertices(self, &targets.into(), geometry, &bindings)?;
        commands.run().map(drop)
    }

    /// Draws once, and waits for it; see [`Commands::draw_meshes`].
    pub fn draw_meshes(
        &self,
        targets: impl Into<Targets>,
        groups: [u32; 3],
        bindings: impl Bindings<P, Resource>,
    ) -> Result<()>
    where
        P::First: MeshShader,
    {
        let mut commands = Commands::new(&self.stages.pipeline.context)?;
        commands.draw_meshes(self, targets, groups, bindings)?;
        commands.run().map(drop)
    }
}

impl Commands {
    /// Draws `geometry` to `targets`. `bindings` is a tuple with the `Bindings` of each stage. It
    /// does not compile if the vertex buffers lack one of the shader's inputs.
    pub fn draw<P: Stages<First: VertexShader>, I: VertexInput>(
        &mut self,
        pipeline: &GraphicsPipeline<P>,
        targets: impl Into<Targets>,
        geometry: &Geometry<I>,
        bindings: impl Bindings<P, Resource>,
    ) -> Result<()> {
        const { check::vertex_input::<I>(&P::First::ENTRY) };
        self.draw_vertices(pipeline, &targets.into(), geometry, &bindings)
    }

    /// Each caller checks the input itself, since rustc shows the line that calls the function whose constant fails.
    fn draw_vertices<P: Stages, I: VertexInput>(
        &mut self,
        pipeline: &GraphicsPipeline<P>,
        targets: &Targets,
        geometry: &Geometry<I>,
        bindings: &dyn Bindings<P, Resource>,
    ) -> Result<()> {
        let counts = geometry.parts.counts(&self.context, I::STREAMS)?;
        let source = Source::Vertices { geometry: &geometry.parts, streams: I::STREAMS, counts };
        self.draw_any(&pipeline.stages, targets, source, &bindings)
    }

    /// Runs this many workgroups of the pipeline's first stage along each axis, and draws their meshes to `targets`.
    pub fn draw_meshes<P: Stages<First: MeshShader>>(
        &mut self,
        pipeline: &GraphicsPipeline<P>,
        targets: impl Into<Targets>,
        groups: [u32; 3],
        bindings: impl Bindings<P, Resource>,
    ) -> Result<()> {
        let bindings: &dyn Bindings<P, Resource> = &bindings;
        let context = &pipeline.stages.pipeline.context;
        check_groups(context, P::First::ENTRY.interface.stage, groups)?;
        let functions = ext::mesh_shader::Device::new(&context.instance.raw, &context.device);
        self.draw_any(
            &pipeline.stages,
            &targets.into(),
            Source::Workgroups(groups, &functions),
            &bindings,
        )
    }

    fn draw_any(
        &mut self,
        stages: &DrawingStages,
        targets: &Targets,
        source: Source<'_>,
        bindings: &dyn AnyBindings,
    ) -> Result<()> {
        let (context, entries) = (&self.context, &stages.pipeline.entries);
        context.require_own(&stages.pipeline.context, "pipeline")?;
        targets.check_outputs(&entries[entries.len() - 1])?;
        let (geometry, streams) = match source {
            Source::Vertices { geometry, streams, .. } => (geometry.clone(), streams),
            Source::Workgroups(..) => (GeometryParts::default(), &[][..]),
        };
        let mut gathered = Gathered::new(context, entries, bindings)?;
        let (views, mut pass) = attachments(context, targets, &gathered)?;
        let written = targets.views().map(|view| view.footprint("targets", true));
        let read = geometry.buffers.iter().map(|range| range.footprint("geometry", false));
        gathered.footprints.extend(written.chain(read));
        Footprint::require_apart(&mut gathered.footprints)?;

        let vk::Extent3D { width, height, .. } = views[0].extent(0);
        let size = vk::Extent2D { width, height };
        let viewports = targets.viewports(context, size)?;
        let mut layers = views[0].range.layer_count;
        if stages.state.multiview {
            pass.view_mask = view_mask(context, entries, std::mem::replace(&mut layers, 1))?;
        }
        let variant = stages.variant(&gathered.layouts, pass, streams)?;
        let render_pass =
            variant.built.render_pass.as_ref().map_or(vk::RenderPass::null(), |pass| pass.handle);
        let handles: Vec<_> = views.iter().map(|view| view.handle()).collect();
        let info =
            vk::FramebufferCreateInfo::default().render_pass(render_pass).attachments(&handles);
        let info = info.width(width).height(height).layers(layers);
        // SAFETY: the views are the attachments of the pass, and have this size.
        let framebuffer =
            Owned::new(context, unsafe { context.device.create_framebuffer(&info, None) })?;
        let begin = vk::RenderPassBeginInfo::default().render_pass(render_pass);
        let begin = begin.framebuffer(framebuffer.handle).render_area(size.into());

        // SAFETY: the buffer is recording, outside of any pass.
        let begin = |device: &ash::Device, commands| unsafe {
            device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE)
        };
        let kept = (framebuffer, views, geometry);
        let (device, commands) =
            self.bind_after(begin, variant, gathered, (entries, bindings), kept)?;
        // SAFETY: the pipeline and its sets are bound, and the viewports and the source have been checked.
        unsafe {
            device.cmd_set_viewport(commands, 0, &Vec::from_iter(viewports.iter().map(viewport)));
            device.cmd_set_scissor(commands, 0, &viewports);
            source.record(device, commands);
            device.cmd_end_render_pass(commands);
        }
        Ok(())
    }
}

fn viewport(&vk::Rect2D { offset, extent }: &vk::Rect2D) -> vk::Viewport {
    let corner = vk::Viewport::default().x(offset.x as f32).y(offset.y as f32);
    corner.width(extent.width as f32).height(extent.height as f32).max_depth(1.0)
}

/// Only for a device that has mesh shaders.
fn mesh_limits(context: &Context) -> vk::PhysicalDeviceMeshShaderPropertiesEXT<'static> {
    context.properties()
}

fn check_groups(context: &Context, stage: Stage, groups: [u32; 3]) -> Result<()> {
    let limits = mesh_limits(context);
    let (along_axes, in_all) = match stage {
        Stage::Task => (limits.max_task_work_group_count, limits.max_task_work_group_total_count),
        _ => (limits.max_mesh_work_group_count, limits.max_mesh_work_group_total_count),
    };
    for (count, limit) in groups.into_iter().zip(along_axes) {
        Error::check_limit("the workgroups along one axis of a draw", count, limit)?;
    }
    let total = groups.into_iter().map(u64::from).fold(1, u64::saturating_mul);
    Error::check_limit("the workgroups of a draw", total, in_all)
}

/// The mask in which each of so many layers is a view.
fn view_mask(context: &Context, entries: &[Entry], layers: u32) -> Result<u32> {
    let general: vk::PhysicalDeviceMultiviewProperties<'_> = context.properties();
    let mut limit = general.max_multiview_view_count.min(u32::BITS);
    if entries[0].interface.stage != Stage::Vertex {
        limit = limit.min(mesh_limits(context).max_mesh_multiview_view_count);
    }
    Error::check_limit("the views of a draw", layers, limit)?;
    Ok(u32::MAX >> (u32::BITS - layers))
}

impl Source<'_> {
    /// # Safety
    ///
    /// A render pass has begun, with a pipeline for this source bound with all its sets.
    unsafe fn record(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        // SAFETY: the caller's contract, and the counts lie within the buffers and the limits.
        unsafe {
            match *self {
                Self::Workgroups([x, y, z], functions) => {
                    functions.cmd_draw_mesh_tasks(commands, x, y, z)
                }
                Self::Vertices { geometry, counts: (vertices, instances), .. } => {
                    for (binding, range) in (0..).zip(&geometry.buffers) {
                        device.cmd_bind_vertex_buffers(
                            commands,
                            binding,
                            &[range.handle()],
                            &[range.offset],
                        );
                    }
                    if let Some(indices) = &geometry.indices {
                        device.cmd_bind_index_buffer(
                            commands,
                            indices.range.handle(),
                            0,
                            indices.index_type,
                        );
                        device.cmd_draw_indexed(commands, vertices, instances, 0, 0, 0);
                    } else {
                        device.cmd_draw(commands, vertices, instances, 0, 0);
                    }
                }
            }
        }
    }
}

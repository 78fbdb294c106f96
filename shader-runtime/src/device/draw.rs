//! Drawing to textures.

use std::sync::Arc;

use ash::vk;
use shader_interface::{DescriptorKind, Entry};

use super::context::{Context, Owned};
use super::gather::{AnyBindings, Gathered};
use super::geometry::GeometryParts;
use super::graphics::DrawingStages;
use super::render_pass::PassLayout;
use super::resource::{Footprint, Held};
use super::texture_object::View;
use super::{Commands, Geometry, GraphicsPipeline, Resource, Texture};
use crate::binding::Bindings;
use crate::error::require;
use crate::format::{ColorFormat, DepthBufferFormat};
use crate::shape::{D2, D2Multisampled};
use crate::vertex::{Stream, VertexInput};
use crate::{Error, Result, VertexShader, check};

/// The textures that a draw draws over. They have one size, and one mip level each. A single color
/// texture converts to this.
#[derive(Clone, Default)]
#[must_use]
pub struct Targets {
    colors: Vec<Arc<View>>,
    depth: Option<Arc<View>>,
}

/// The shapes that can be drawn to.
#[diagnostic::on_unimplemented(
    message = "a texture of the shape `{Self}` cannot be drawn to",
    note = "draw to a 2D texture, or to one `layer` of this one"
)]
pub trait TargetShape {}

impl TargetShape for D2 {}
impl TargetShape for D2Multisampled {}

impl Targets {
    /// Adds the target of the fragment shader's output at the next location.
    pub fn color<S: TargetShape, F: ColorFormat>(mut self, texture: &mut Texture<S, F>) -> Self {
        self.colors.push(texture.view.clone());
        self
    }

    /// Sets the target of the depth test.
    pub fn depth<S: TargetShape, F: DepthBufferFormat>(
        mut self,
        texture: &mut Texture<S, F>,
    ) -> Self {
        self.depth = Some(texture.view.clone());
        self
    }

    fn check_outputs(&self, fragment: &Entry) -> Result<()> {
        let (entry, outputs) = (fragment.name, fragment.interface.outputs);
        for output in outputs {
            let (name, location) = (output.name, output.location);
            let Some(view) = self.colors.get(location as usize) else {
                return Err(Error::Mismatch(format!(
                    "{entry:?} writes `{name}` to location {location}: add a target there"
                )));
            };
            let (channel, format) = (view.image.description.channel, view.image.description.format);
            let fits = channel.is_float() == output.scalar.is_float()
                && channel.is_signed_integer() == output.scalar.is_signed_integer();
            require!(
                fits,
                "{entry:?} writes `{name}` as `{}`, which a {format:?} target cannot hold",
                output.scalar.name()
            );
        }
        for location in 0..self.colors.len() as u32 {
            let written = outputs.iter().any(|output| output.location == location);
            require!(
                written,
                "{entry:?} writes nothing to the target at location {location}: add an output"
            );
        }
        Ok(())
    }
}

impl<S: TargetShape, F: ColorFormat> From<&mut Texture<S, F>> for Targets {
    fn from(texture: &mut Texture<S, F>) -> Self {
        Self::default().color(texture)
    }
}

impl From<&Self> for Targets {
    fn from(targets: &Self) -> Self {
        targets.clone()
    }
}

impl<V: VertexShader, F> GraphicsPipeline<V, F> {
    /// Draws once, and waits for it; see [`Commands::draw`].
    pub fn draw<I: VertexInput>(
        &self,
        targets: impl Into<Targets>,
        geometry: &Geometry<I>,
        bindings: impl Bindings<(V, F), Resource>,
    ) -> Result<()> {
        let mut commands = Commands::new(&self.stages.pipeline.context)?;
        commands.draw(self, targets, geometry, bindings)?;
        commands.run().map(drop)
    }
}

impl Commands {
    /// Draws `geometry` over the whole of `targets`. `bindings` is the pair of the two stages'
    /// `Bindings`. It does not compile if the vertex buffers lack one of the shader's inputs.
    pub fn draw<V: VertexShader, F, I: VertexInput>(
        &mut self,
        pipeline: &GraphicsPipeline<V, F>,
        targets: impl Into<Targets>,
        geometry: &Geometry<I>,
        bindings: impl Bindings<(V, F), Resource>,
    ) -> Result<()> {
        const { check::vertex_input::<I>(&V::ENTRY) };
        let bindings: &dyn Bindings<(V, F), Resource> = &bindings;
        self.draw_any(&pipeline.stages, &targets.into(), (&geometry.parts, I::STREAMS), &bindings)
    }

    fn draw_any(
        &mut self,
        stages: &DrawingStages,
        targets: &Targets,
        (geometry, streams): (&GeometryParts, &'static [Stream]),
        bindings: &dyn AnyBindings,
    ) -> Result<()> {
        let (context, entries) = (&self.context, &stages.pipeline.entries);
        context.require_own(&stages.pipeline.context, "pipeline")?;
        targets.check_outputs(&entries[1])?;
        let counts = geometry.counts(context, streams)?;
        let mut gathered = Gathered::new(context, entries, bindings)?;
        let (views, pass) = attachments(context, targets, &gathered)?;
        let written =
            targets.colors.iter().chain(&targets.depth).map(|view| view.footprint("targets", true));
        gathered.footprints.extend(
            written.chain(geometry.buffers.iter().map(|range| range.footprint("geometry", false))),
        );
        Footprint::require_apart(&mut gathered.footprints)?;

        let variant = stages.variant(&gathered.layouts, pass, streams)?;
        let render_pass =
            variant.built.render_pass.as_ref().map_or(vk::RenderPass::null(), |pass| pass.handle);
        let vk::Extent3D { width, height, .. } = views[0].extent(0);
        let handles: Vec<_> = views.iter().map(|view| view.handle()).collect();
        let info =
            vk::FramebufferCreateInfo::default().render_pass(render_pass).attachments(&handles);
        let info = info.width(width).height(height).layers(1);
        // SAFETY: the views are the attachments of the pass, and have this size.
        let framebuffer =
            Owned::new(context, unsafe { context.device.create_framebuffer(&info, None) })?;
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(render_pass)
            .framebuffer(framebuffer.handle);
        let begin = begin.render_area(vk::Extent2D { width, height }.into());

        let (device, commands) = self.bind(
            variant,
            gathered,
            (entries, bindings),
            (framebuffer, views, geometry.clone()),
        )?;
        // SAFETY: the pipeline and its sets are bound, and the counts lie within the buffers.
        unsafe { record(device, commands, &begin, geometry, counts) };
        Ok(())
    }
}

/// The views of a draw's framebuffer, of which there is at least one, and their layout.
fn attachments(
    context: &Context,
    targets: &Targets,
    gathered: &Gathered,
) -> Result<(Vec<Arc<View>>, PassLayout)> {
    let mut views: Vec<_> = targets.colors.iter().chain(&targets.depth).cloned().collect();
    let first =
        views.first().ok_or_else(|| Error::Empty("the list of a draw's targets".to_owned()))?;
    let (extent, samples) = (first.extent(0), first.image.description.samples);
    for view in &views {
        context.require_own(view.context(), "targets")?;
        view.require_usage(vk::ImageUsageFlags::INPUT_ATTACHMENT, "as the target of a draw")?;
        require!(
            view.image.description.samples == samples,
            "the targets of a draw differ in their samples"
        );
    }
    let format = |view: &Arc<View>| view.image.description.format;
    let (colors, depth) =
        (targets.colors.iter().map(format).collect(), targets.depth.as_ref().map(format));
    let mut pass = PassLayout { colors, depth, samples, inputs: Vec::new() };
    for (descriptor, resources) in gathered.sets.iter().flat_map(|set| &set.own) {
        let DescriptorKind::InputAttachment(_, first_index) = descriptor.kind else { continue };
        for (index, resource) in (first_index..).zip(resources) {
            if let Held::Texture(view) = &resource.0 {
                pass.inputs.push((index, format(view), view.image.description.samples));
                views.push(view.clone());
            }
        }
    }
    for view in &views {
        require!(
            view.extent(0) == extent,
            "the targets and input attachments of a draw differ in size"
        );
        require!(
            view.range.level_count == 1,
            "a target has several mip levels: choose one with `level`"
        );
    }
    Error::check_limit(
        "the width of a target",
        extent.width,
        context.limits().max_framebuffer_width,
    )?;
    Error::check_limit(
        "the height of a target",
        extent.height,
        context.limits().max_framebuffer_height,
    )?;
    Ok((views, pass))
}

/// # Safety
///
/// A pipeline for this pass and this geometry is bound with all its sets, and the counts are the geometry's.
unsafe fn record(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    begin: &vk::RenderPassBeginInfo<'_>,
    geometry: &GeometryParts,
    (vertices, instances): (u32, u32),
) {
    let vk::Extent2D { width, height } = begin.render_area.extent;
    let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
    // SAFETY: the caller's contract.
    unsafe {
        device.cmd_begin_render_pass(commands, begin, vk::SubpassContents::INLINE);
        device.cmd_set_viewport(commands, 0, &[viewport]);
        device.cmd_set_scissor(commands, 0, &[begin.render_area]);
        for (binding, range) in (0..).zip(&geometry.buffers) {
            device.cmd_bind_vertex_buffers(commands, binding, &[range.handle()], &[range.offset]);
        }
        match &geometry.indices {
            Some(indices) => {
                device.cmd_bind_index_buffer(
                    commands,
                    indices.range.handle(),
                    0,
                    indices.index_type,
                );
                device.cmd_draw_indexed(commands, vertices, instances, 0, 0, 0);
            }
            None => device.cmd_draw(commands, vertices, instances, 0, 0),
        }
        device.cmd_end_render_pass(commands);
    }
}

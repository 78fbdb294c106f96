//! The textures that a draw draws to.

use std::sync::Arc;

use ash::vk;
use shader_interface::{DescriptorKind, Entry, Feature};

use super::Texture;
use super::context::Context;
use super::gather::Gathered;
use super::render_pass::PassLayout;
use super::resource::Held;
use super::texture_object::View;
use crate::error::require;
use crate::format::{ColorFormat, DepthBufferFormat};
use crate::shape::{D2, D2Array, D2Multisampled};
use crate::{Error, Result};

/// The textures that a draw draws over. They have one size, and one mip level each. A single color
/// texture converts to this.
#[derive(Clone, Default)]
#[must_use]
pub struct Targets {
    colors: Vec<Arc<View>>,
    depth: Option<Arc<View>>,
    viewports: Vec<vk::Rect2D>,
}

/// The shapes that can be drawn to.
#[diagnostic::on_unimplemented(
    message = "a texture of the shape `{Self}` cannot be drawn to",
    note = "draw to a 2D texture or an array of them, or to one `layer` of this one"
)]
pub trait TargetShape {}

impl TargetShape for D2 {}
impl TargetShape for D2Array {}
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

    /// Adds a viewport, which `viewport_index` counts from zero. Without any, there is one that covers the targets.
    pub fn viewport(mut self, corner: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let [x, y] = corner.map(|axis| axis.try_into().unwrap_or(i32::MAX));
        self.viewports.push(vk::Rect2D {
            offset: vk::Offset2D { x, y },
            extent: vk::Extent2D { width, height },
        });
        self
    }

    pub(super) fn views(&self) -> impl Iterator<Item = &Arc<View>> {
        self.colors.iter().chain(&self.depth)
    }

    /// The viewports, each of which lies within targets of this size.
    pub(super) fn viewports(
        &self,
        context: &Context,
        size: vk::Extent2D,
    ) -> Result<Vec<vk::Rect2D>> {
        for vk::Rect2D { offset, extent } in &self.viewports {
            let fits = |start: i32, length: u32, all: u32| {
                (1..=all.saturating_sub(start.unsigned_abs())).contains(&length)
            };
            require!(
                fits(offset.x, extent.width, size.width)
                    && fits(offset.y, extent.height, size.height),
                "a viewport is empty or reaches past the targets"
            );
        }
        if self.viewports.len() > 1 {
            context.require_feature(Feature::MultiViewport, "a second viewport")?;
            Error::check_limit(
                "the viewports of a draw",
                self.viewports.len() as u64,
                context.limits().max_viewports,
            )?;
        }
        Ok(if self.viewports.is_empty() { vec![size.into()] } else { self.viewports.clone() })
    }

    pub(super) fn check_outputs(&self, fragment: &Entry) -> Result<()> {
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

/// The views of a draw's framebuffer, of which there is at least one, and their layout.
pub(super) fn attachments(
    context: &Context,
    targets: &Targets,
    gathered: &Gathered,
) -> Result<(Vec<Arc<View>>, PassLayout)> {
    let mut views: Vec<_> = targets.views().cloned().collect();
    let first =
        views.first().ok_or_else(|| Error::Empty("the list of a draw's targets".to_owned()))?;
    let (extent, layers) = (first.extent(0), first.range.layer_count);
    let samples = first.image.description.samples;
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
    let viewports = targets.viewports.len().max(1) as u32;
    let mut pass =
        PassLayout { colors, depth, samples, inputs: Vec::new(), view_mask: 0, viewports };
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
            view.extent(0) == extent && view.range.layer_count == layers,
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
    Error::check_limit("the layers of a target", layers, context.limits().max_framebuffer_layers)?;
    Ok((views, pass))
}

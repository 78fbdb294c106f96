//! The render pass of one draw, which loads its attachments and stores them again.

use std::sync::Arc;

use ash::vk;

use super::context::{Context, Owned};
use super::texture_object::LAYOUT;
use crate::Result;

/// The attachments of a draw, in the order of its framebuffer: colors, depth, inputs.
#[derive(Clone, PartialEq)]
pub(super) struct PassLayout {
    pub colors: Vec<vk::Format>,
    pub depth: Option<vk::Format>,
    /// The samples of the colors and the depth.
    pub samples: vk::SampleCountFlags,
    /// The `input_attachment_index`, format and samples of each input.
    pub inputs: Vec<(u32, vk::Format, vk::SampleCountFlags)>,
    /// A bit for each view, or none without multiview.
    pub view_mask: u32,
    /// The number of viewports, which a pipeline is built for as well.
    pub viewports: u32,
}

impl PassLayout {
    pub(super) fn create(&self, context: &Arc<Context>) -> Result<Owned<vk::RenderPass>> {
        let mut attachments = Vec::new();
        let mut attach = |format, samples| {
            let description = vk::AttachmentDescription::default()
                .format(format)
                .samples(samples)
                .load_op(vk::AttachmentLoadOp::LOAD)
                .store_op(vk::AttachmentStoreOp::STORE)
                .initial_layout(LAYOUT)
                .final_layout(LAYOUT);
            attachments.push(description);
            vk::AttachmentReference { attachment: attachments.len() as u32 - 1, layout: LAYOUT }
        };
        let colors: Vec<_> =
            self.colors.iter().map(|&format| attach(format, self.samples)).collect();
        let depth = self.depth.map(|format| attach(format, self.samples));
        let unused = vk::AttachmentReference { attachment: vk::ATTACHMENT_UNUSED, layout: LAYOUT };
        let mut inputs = Vec::new();
        for &(index, format, samples) in &self.inputs {
            inputs.resize(inputs.len().max(index as usize + 1), unused);
            inputs[index as usize] = attach(format, samples);
        }
        let mut subpass =
            vk::SubpassDescription::default().color_attachments(&colors).input_attachments(&inputs);
        if let Some(depth) = &depth {
            subpass = subpass.depth_stencil_attachment(depth);
        }
        let subpasses = [subpass];
        let info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        let masks = [self.view_mask];
        let mut views = vk::RenderPassMultiviewCreateInfo::default().view_masks(&masks);
        let info = if self.view_mask == 0 { info } else { info.push_next(&mut views) };
        // SAFETY: each format was checked for its use, and each reference is to an attachment.
        Owned::new(context, unsafe { context.device.create_render_pass(&info, None) })
    }
}

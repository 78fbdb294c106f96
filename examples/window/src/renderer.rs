//! The pipeline, and drawing one frame at a time with it.

use shader::ash::{self, vk};
use shader::prelude::*;
use shader::runtime::raw::{LayoutDescription, PipelineLayout, StageModule, VertexInputState};
use shader::runtime::reload::Watch;
use winit::window::Window;

use crate::Result;
use crate::gpu::Gpu;
use crate::shaders::{Frame, cover, rings};
use crate::swapchain::{FORMAT, Swapchain, SwapchainImage, WHOLE_IMAGE};

type Layout = PipelineLayout<(cover::Shader, rings::Shader)>;

/// The bytes of the widest row that can be read back.
const ROW_BYTES: u64 = 4 << 16;

pub struct Renderer {
    layout: Option<Layout>,
    shaders: Watch,
    pipeline: vk::Pipeline,
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    acquired: vk::Semaphore,
    row: (vk::Buffer, vk::DeviceMemory),
    swapchain: Swapchain,
    gpu: Gpu,
}

impl Renderer {
    /// # Safety
    ///
    /// The window outlives the result.
    pub unsafe fn new(window: &Window) -> Result<Self> {
        // SAFETY: the caller's contract, and the device has the shaders' requirements.
        unsafe {
            let gpu = Gpu::new(window)?;
            let (device, layout) = (&gpu.device, LayoutDescription::new().create(&gpu.device)?);
            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(gpu.family),
                None,
            )?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let shaders = Watch::new((cover::Shader, rings::Shader));
            Ok(Self {
                pipeline: create_pipeline(device, &layout, &shaders)?,
                shaders,
                layout: Some(layout),
                pool,
                commands: device.allocate_command_buffers(&info)?[0],
                acquired: device.create_semaphore(&Default::default(), None)?,
                row: gpu.readable_buffer(ROW_BYTES)?,
                swapchain: Swapchain::default(),
                gpu,
            })
        }
    }

    /// Draws a frame. If `reads_back` and the frame was drawn, gives it with the pixels of its last row.
    pub fn draw(
        &mut self,
        size: [u32; 2],
        seconds: f32,
        reads_back: bool,
    ) -> Result<Option<(Frame, Vec<[u8; 4]>)>> {
        if size.contains(&0) {
            return Ok(None);
        }
        if size != [self.swapchain.extent.width, self.swapchain.extent.height] {
            self.swapchain.recreate(&self.gpu, size)?;
        }
        let vk::Extent2D { width, height } = self.swapchain.extent;
        let frame = Frame { size: uvec2(width, height).as_vec2(), seconds };
        // SAFETY: the queue is idle between frames, so that nothing is in use that this changes or reads.
        unsafe {
            self.follow_edits()?;
            match self.present(frame, reads_back) {
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.swapchain.destroy(&self.gpu),
                Err(error) => return Err(error.into()),
                Ok(()) if reads_back => {
                    let pixels =
                        self.gpu.device.map_memory(self.row.1, 0, ROW_BYTES, Default::default())?;
                    let row = std::slice::from_raw_parts(pixels.cast(), width as usize).to_vec();
                    self.gpu.device.unmap_memory(self.row.1);
                    return Ok(Some((frame, row)));
                }
                Ok(()) => {}
            }
        }
        Ok(None)
    }

    /// Replaces the pipeline if a shader has been saved since the last frame.
    unsafe fn follow_edits(&mut self) -> Result {
        if let Some(layout) = &self.layout
            && self.shaders.update()
        {
            let device = &self.gpu.device;
            // SAFETY: an edit needs no more of the device, and the queue is idle, so the old pipeline is not in use.
            unsafe {
                let edited = create_pipeline(device, layout, &self.shaders)?;
                device.destroy_pipeline(std::mem::replace(&mut self.pipeline, edited), None);
            }
        }
        Ok(())
    }

    unsafe fn present(&self, frame: Frame, reads_back: bool) -> ash::prelude::VkResult<()> {
        let Gpu { device, queue, swapchains, .. } = &self.gpu;
        let (chains, acquired, commands) =
            ([self.swapchain.handle], [self.acquired], [self.commands]);
        // SAFETY: the queue is idle, and is so again at the end.
        unsafe {
            let (index, _) = swapchains.acquire_next_image(
                chains[0],
                u64::MAX,
                self.acquired,
                vk::Fence::null(),
            )?;
            let target = self.swapchain.images[index as usize];
            device.reset_command_pool(self.pool, Default::default())?;
            device.begin_command_buffer(self.commands, &Default::default())?;
            self.transition(target, vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL);
            self.record_draw(target, frame);
            if reads_back {
                self.transition(target, vk::ImageLayout::GENERAL, vk::ImageLayout::GENERAL);
                self.record_copy(target);
            }
            self.transition(target, vk::ImageLayout::GENERAL, vk::ImageLayout::PRESENT_SRC_KHR);
            device.end_command_buffer(self.commands)?;

            let (stages, drawn, indices) =
                ([vk::PipelineStageFlags::ALL_COMMANDS], [target.drawn], [index]);
            let submission =
                vk::SubmitInfo::default().wait_semaphores(&acquired).wait_dst_stage_mask(&stages);
            device.queue_submit(
                *queue,
                &[submission.command_buffers(&commands).signal_semaphores(&drawn)],
                vk::Fence::null(),
            )?;
            let info = vk::PresentInfoKHR::default()
                .wait_semaphores(&drawn)
                .swapchains(&chains)
                .image_indices(&indices);
            swapchains.queue_present(*queue, &info)?;
            device.queue_wait_idle(*queue)
        }
    }

    unsafe fn record_draw(&self, target: SwapchainImage, frame: Frame) {
        let (device, commands, area) =
            (&self.gpu.device, self.commands, self.swapchain.extent.into());
        let color = vk::RenderingAttachmentInfo::default()
            .image_view(target.view)
            .image_layout(vk::ImageLayout::GENERAL);
        let colors = [color.load_op(vk::AttachmentLoadOp::DONT_CARE)];
        let info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colors);
        // SAFETY: the buffer is recording, and the pipeline was created for the target's format.
        unsafe {
            device.cmd_begin_rendering(commands, &info);
            device.cmd_bind_pipeline(commands, Layout::BIND_POINT, self.pipeline);
            device.cmd_set_viewport(
                commands,
                0,
                &[vk::Viewport::default().width(frame.size.x).height(frame.size.y)],
            );
            device.cmd_set_scissor(commands, 0, &[area]);
            if let Some(layout) = &self.layout {
                layout.push(device, commands, &(cover::Bindings {}, rings::Bindings { frame }));
            }
            device.cmd_draw(commands, 3, 1, 0, 0);
            device.cmd_end_rendering(commands);
        }
    }

    unsafe fn record_copy(&self, target: SwapchainImage) {
        let vk::Extent2D { width, height } = self.swapchain.extent;
        let last_row = vk::BufferImageCopy::default()
            .image_subresource(
                vk::ImageSubresourceLayers::default()
                    .aspect_mask(WHOLE_IMAGE.aspect_mask)
                    .layer_count(1),
            )
            .image_offset(vk::Offset3D::default().y(height as i32 - 1))
            .image_extent(vk::Extent3D { width, height: 1, depth: 1 });
        let layout = vk::ImageLayout::GENERAL;
        // SAFETY: the buffer is recording, and no row is wider than `ROW_BYTES`.
        unsafe {
            self.gpu.device.cmd_copy_image_to_buffer(
                self.commands,
                target.image,
                layout,
                self.row.0,
                &[last_row],
            )
        }
    }

    /// Changes the layout, and shows all earlier writes to later commands and to the host.
    unsafe fn transition(
        &self,
        target: SwapchainImage,
        from: vk::ImageLayout,
        to: vk::ImageLayout,
    ) {
        let (written, used) = (
            vk::AccessFlags::MEMORY_WRITE,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
        let memory = [vk::MemoryBarrier::default().src_access_mask(written).dst_access_mask(used)];
        let image =
            vk::ImageMemoryBarrier::default().image(target.image).subresource_range(WHOLE_IMAGE);
        let images =
            [image.old_layout(from).new_layout(to).src_access_mask(written).dst_access_mask(used)];
        let earlier = vk::PipelineStageFlags::ALL_COMMANDS;
        let (later, flags) = (earlier | vk::PipelineStageFlags::HOST, Default::default());
        // SAFETY: the buffer is recording, and the image is in the layout `from`.
        unsafe {
            self.gpu.device.cmd_pipeline_barrier(
                self.commands,
                earlier,
                later,
                flags,
                &memory,
                &[],
                &images,
            )
        }
    }
}

/// The stages, the layout and the vertex input come from the shaders, and the rest is the program's own.
unsafe fn create_pipeline(
    device: &ash::Device,
    layout: &Layout,
    shaders: &Watch,
) -> Result<vk::Pipeline> {
    // SAFETY: the device has the shaders' requirements.
    let modules = unsafe { shaders.modules(device) }?;
    let stages: Vec<_> = modules.iter().map(StageModule::create_info).collect();
    let input = VertexInputState::new::<cover::Shader, ()>();
    let input = input.create_info();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
        .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let replace = [vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&replace);
    let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
    let mut formats =
        vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .layout(layout.handle())
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .push_next(&mut formats);
    // SAFETY: the device has dynamic rendering, and a pipeline does not need its modules once it exists.
    unsafe {
        let created = device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        modules.into_iter().for_each(|module| module.destroy(device));
        Ok(created.map_err(|failed| failed.1)?[0])
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.swapchain.destroy(&self.gpu);
        let device = &self.gpu.device;
        // SAFETY: destroying the swapchain waited for the device.
        unsafe {
            device.destroy_buffer(self.row.0, None);
            device.free_memory(self.row.1, None);
            device.destroy_semaphore(self.acquired, None);
            device.destroy_command_pool(self.pool, None);
            device.destroy_pipeline(self.pipeline, None);
            if let Some(layout) = self.layout.take() {
                layout.destroy(device);
            }
        }
    }
}

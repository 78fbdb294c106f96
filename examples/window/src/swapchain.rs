//! The images of the window at one size.

use shader::ash::vk;

use crate::Result;
use crate::gpu::Gpu;

pub const FORMAT: vk::Format = vk::Format::B8G8R8A8_UNORM;
pub const WHOLE_IMAGE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

#[derive(Default)]
pub struct Swapchain {
    pub handle: vk::SwapchainKHR,
    pub extent: vk::Extent2D,
    pub images: Vec<SwapchainImage>,
}

#[derive(Clone, Copy)]
pub struct SwapchainImage {
    pub image: vk::Image,
    pub view: vk::ImageView,
    /// Signaled when the image can be presented.
    pub drawn: vk::Semaphore,
}

impl Swapchain {
    /// Replaces the images with ones of the window's size, which is about `width` × `height`.
    pub fn recreate(&mut self, gpu: &Gpu, [width, height]: [u32; 2]) -> Result {
        self.destroy(gpu);
        // SAFETY: the create-info stays within what the surface allows.
        unsafe {
            let allowed =
                gpu.surfaces.get_physical_device_surface_capabilities(gpu.physical, gpu.surface)?;
            let (least, most) = (allowed.min_image_extent, allowed.max_image_extent);
            let (width, height) =
                (width.clamp(least.width, most.width), height.clamp(least.height, most.height));
            let info = vk::SwapchainCreateInfoKHR::default()
                .surface(gpu.surface)
                .min_image_count(allowed.min_image_count)
                .image_format(FORMAT)
                .image_extent(vk::Extent2D { width, height })
                .image_array_layers(1)
                .image_usage(
                    vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC,
                )
                .pre_transform(allowed.current_transform)
                .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
                .present_mode(vk::PresentModeKHR::FIFO);
            (self.handle, self.extent) =
                (gpu.swapchains.create_swapchain(&info, None)?, info.image_extent);
            for image in gpu.swapchains.get_swapchain_images(self.handle)? {
                let info = vk::ImageViewCreateInfo::default()
                    .image(image)
                    .view_type(vk::ImageViewType::TYPE_2D);
                let view = gpu
                    .device
                    .create_image_view(&info.format(FORMAT).subresource_range(WHOLE_IMAGE), None)?;
                let drawn = gpu.device.create_semaphore(&Default::default(), None)?;
                self.images.push(SwapchainImage { image, view, drawn });
            }
        }
        Ok(())
    }

    /// Leaves a swapchain of no size.
    pub fn destroy(&mut self, gpu: &Gpu) {
        let Self { handle, images, .. } = std::mem::take(self);
        // SAFETY: the device is idle, or lost.
        unsafe {
            let _ = gpu.device.device_wait_idle();
            for image in images {
                gpu.device.destroy_image_view(image.view, None);
                gpu.device.destroy_semaphore(image.drawn, None);
            }
            gpu.swapchains.destroy_swapchain(handle, None);
        }
    }
}

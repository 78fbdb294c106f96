//! An instance, a surface, and a device that can run the shaders and present to it.

use shader::ash::{self, khr, vk};
use shader::interface::Target;
use shader::runtime::raw::{DeviceFeatures, DeviceSupport};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use crate::Result;
use crate::shaders::{cover, rings};

/// The first version with dynamic rendering.
const VERSION: Target = Target::Vulkan1_3;

pub struct Gpu {
    pub device: ash::Device,
    pub queue: vk::Queue,
    pub family: u32,
    pub physical: vk::PhysicalDevice,
    pub swapchains: khr::swapchain::Device,
    pub surface: vk::SurfaceKHR,
    pub surfaces: khr::surface::Instance,
    pub instance: ash::Instance,
    _loader: ash::Entry,
}

impl Gpu {
    /// # Safety
    ///
    /// The window outlives the result.
    pub unsafe fn new(window: &Window) -> Result<Self> {
        let (display, handle) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        let application = vk::ApplicationInfo::default().api_version(VERSION.vk_api_version());
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let info =
            info.enabled_extension_names(ash_window::enumerate_required_extensions(display)?);
        let mut features =
            DeviceFeatures::new(&cover::REQUIREMENTS.merge(rings::REQUIREMENTS), VERSION);
        features.vulkan13.dynamic_rendering = vk::TRUE;
        features.add_extension(khr::swapchain::NAME);
        // SAFETY: the device is chosen for these features, and each handle is used with what made it.
        unsafe {
            let loader = ash::Entry::load()?;
            let instance = loader.create_instance(&info, None)?;
            let surface = ash_window::create_surface(&loader, &instance, display, handle, None)?;
            let surfaces = khr::surface::Instance::new(&loader, &instance);
            let (physical, family) = choose(&instance, &surfaces, surface)?;
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0])];
            let device = instance.create_device(
                physical,
                &features.create_info().queue_create_infos(&queues),
                None,
            )?;
            let (queue, swapchains) = (
                device.get_device_queue(family, 0),
                khr::swapchain::Device::new(&instance, &device),
            );
            Ok(Self {
                device,
                queue,
                family,
                physical,
                swapchains,
                surface,
                surfaces,
                instance,
                _loader: loader,
            })
        }
    }

    /// A buffer that the host can read, and its memory. The caller destroys both.
    pub fn readable_buffer(&self, size: u64) -> Result<(vk::Buffer, vk::DeviceMemory)> {
        let mappable =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let info =
            vk::BufferCreateInfo::default().size(size).usage(vk::BufferUsageFlags::TRANSFER_DST);
        // SAFETY: the memory is allocated for the buffer's requirements.
        unsafe {
            let buffer = self.device.create_buffer(&info, None)?;
            let needed = self.device.get_buffer_memory_requirements(buffer);
            let types =
                self.instance.get_physical_device_memory_properties(self.physical).memory_types;
            let allowed =
                (0..).zip(types).filter(|(index, _)| needed.memory_type_bits >> index & 1 == 1);
            let index = allowed
                .filter(|(_, kind)| kind.property_flags.contains(mappable))
                .map(|(index, _)| index)
                .min();
            let info = vk::MemoryAllocateInfo::default()
                .memory_type_index(index.ok_or("no memory can be mapped")?);
            let memory = self.device.allocate_memory(&info.allocation_size(needed.size), None)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            Ok((buffer, memory))
        }
    }
}

/// # Safety
///
/// The surface belongs to the instance, which has [`VERSION`].
unsafe fn choose(
    instance: &ash::Instance,
    surfaces: &khr::surface::Instance,
    surface: vk::SurfaceKHR,
) -> Result<(vk::PhysicalDevice, u32)> {
    // SAFETY: the caller's contract.
    unsafe {
        for physical in instance.enumerate_physical_devices()? {
            let support = DeviceSupport::query(instance, physical, VERSION)?;
            let has_version = support.offered().is_some_and(|offered| offered.target() == VERSION);
            for (index, family) in
                (0..).zip(instance.get_physical_device_queue_family_properties(physical))
            {
                if has_version
                    && support.lacks(&[cover::ENTRY, rings::ENTRY]).is_empty()
                    && family.queue_flags.contains(vk::QueueFlags::GRAPHICS)
                    && surfaces.get_physical_device_surface_support(physical, index, surface)?
                {
                    return Ok((physical, index));
                }
            }
        }
    }
    Err("no device with Vulkan 1.3 can draw to this window".into())
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: the renderer has destroyed all that it made.
        unsafe {
            self.device.destroy_device(None);
            self.surfaces.destroy_surface(self.surface, None);
            self.instance.destroy_instance(None);
        }
    }
}

//! What everything made from one device shares, and handles that destroy themselves.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::prelude::VkResult;
use ash::{khr, vk};
use gpu_allocator::vulkan::Allocator;
use shader_interface::{Entry, Feature, Requirements};

use super::instance::{Instance, has_extension};
use super::log::SharedLog;
use super::memory;
use crate::error::require;
use crate::raw::{DeviceFeatures, DeviceSupport, Lack, MatrixSupport, Need};
use crate::{Error, Result};

/// A physical device, and the queue family that is used on it.
pub(super) struct Physical {
    pub handle: vk::PhysicalDevice,
    pub name: String,
    pub properties: vk::PhysicalDeviceProperties,
    pub largest_allocation: u64,
    pub largest_heap: u64,
    pub family_index: u32,
    pub family: vk::QueueFamilyProperties,
    pub support: DeviceSupport,
    pub matrices: MatrixSupport,
}

impl Physical {
    pub(super) fn lacks(&self, entries: &[Entry]) -> Vec<Lack> {
        let lacks = self.support.lacks(entries);
        if lacks.is_empty() { self.matrices.lacks(entries) } else { lacks }
    }

    pub(super) fn require(&self, entries: &[Entry]) -> Result<()> {
        let lacks = self.lacks(entries);
        if lacks.is_empty() {
            Ok(())
        } else {
            Err(Error::Unsupported { device: self.name.clone(), lacks })
        }
    }
}

pub(super) struct Context {
    pub device: ash::Device,
    pub queue: Mutex<vk::Queue>,
    pub allocator: ManuallyDrop<Mutex<Allocator>>,
    pub physical: Physical,
    /// What the device offers, less the features that were left off.
    pub enabled: DeviceSupport,
    /// The number of [`Owned`] handles.
    pub objects: AtomicUsize,
    pub log: SharedLog,
    pub instance: Instance,
}

impl Context {
    pub(super) fn new(
        instance: Instance,
        physical: Physical,
        enabled: &Requirements,
        mut features: DeviceFeatures,
        log: SharedLog,
    ) -> Result<Self> {
        // SAFETY: the instance listed this device.
        let extensions =
            unsafe { instance.raw.enumerate_device_extension_properties(physical.handle) }?;
        if has_extension(&extensions, khr::portability_subset::NAME) {
            features.add_extension(khr::portability_subset::NAME);
        }
        let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(physical.family_index);
        let queues = [queue.queue_priorities(&[1.0])];
        let info = features.create_info().queue_create_infos(&queues);
        // SAFETY: the device has this queue family and all that is enabled.
        let device = unsafe { instance.raw.create_device(physical.handle, &info, None) }?;
        let has_addresses = enabled.needs_feature(Feature::BufferDeviceAddress);
        let allocator = memory::allocator(&instance.raw, physical.handle, &device, has_addresses)
            .inspect_err(|_| {
            // SAFETY: nothing has been made from the device.
            unsafe { device.destroy_device(None) }
        })?;
        Ok(Self {
            // SAFETY: the device was created with this queue.
            queue: Mutex::new(unsafe { device.get_device_queue(physical.family_index, 0) }),
            device,
            allocator: ManuallyDrop::new(Mutex::new(allocator)),
            enabled: physical.support.with_only(enabled),
            physical,
            objects: AtomicUsize::new(0),
            log,
            instance,
        })
    }

    pub(super) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.physical.properties.limits
    }

    /// A struct of further properties, whose version or extension the device must have.
    pub(super) fn properties<T: vk::ExtendsPhysicalDeviceProperties2 + Default>(&self) -> T {
        let mut properties = T::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        // SAFETY: the instance listed this device, and a driver skips a struct that it does not know.
        unsafe {
            self.instance.raw.get_physical_device_properties2(self.physical.handle, &mut query)
        };
        properties
    }

    pub(super) fn format_properties(&self, format: vk::Format) -> vk::FormatProperties {
        // SAFETY: the instance listed this device.
        unsafe {
            self.instance.raw.get_physical_device_format_properties(self.physical.handle, format)
        }
    }

    pub(super) fn has_feature(&self, feature: Feature) -> bool {
        self.enabled.offered().is_some_and(|enabled| enabled.needs_feature(feature))
    }

    pub(super) fn require_feature(&self, feature: Feature, user: &str) -> Result<()> {
        if self.has_feature(feature) {
            return Ok(());
        }
        Err(Error::NotEnabled(format!("{user} needs {}", Need::Feature(feature))))
    }

    pub(super) fn require_entries(&self, entries: &[Entry]) -> Result<()> {
        match self.enabled.lacks(entries).first() {
            None => self.physical.require(entries),
            // The instance's version caps what is known of the device.
            Some(lack)
                if matches!(lack.need, Need::Version(version)
                if version.vk_api_version() <= self.physical.properties.api_version) =>
            {
                Err(Error::NotEnabled(lack.to_string()))
            }
            Some(lack) => {
                self.physical.require(entries).and(Err(Error::NotEnabled(lack.to_string())))
            }
        }
    }

    pub(super) fn require_graphics(&self) -> Result<()> {
        let draws = self.physical.family.queue_flags.contains(vk::QueueFlags::GRAPHICS);
        require!(
            draws,
            "{} only computes: choose a device that draws with SHADER_DEVICE",
            self.physical.name
        );
        Ok(())
    }

    /// Fails if `what`, which was made from `other`, is not of this device.
    pub(super) fn require_own(&self, other: &Self, what: &str) -> Result<()> {
        require!(
            std::ptr::eq(self, other),
            "`{what}` belongs to another `Device`: make it from the one that uses it"
        );
        Ok(())
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: every object and submission keeps the context alive, so none is left.
        unsafe {
            ManuallyDrop::drop(&mut self.allocator);
            self.device.destroy_device(None);
        }
    }
}

/// Locks a mutex whose contents a panic cannot leave half changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A Vulkan object that is destroyed when this is dropped. Commands that use it keep it alive.
pub(super) struct Owned<H: Handle> {
    pub handle: H,
    pub context: Arc<Context>,
}

impl<H: Handle> Owned<H> {
    /// Takes charge of what `context`'s device has just created.
    pub(super) fn new(context: &Arc<Context>, created: VkResult<H>) -> Result<Self> {
        let handle = created?;
        context.objects.fetch_add(1, Ordering::Relaxed);
        Ok(Self { handle, context: context.clone() })
    }
}

impl<H: Handle> Drop for Owned<H> {
    fn drop(&mut self) {
        self.context.objects.fetch_sub(1, Ordering::Relaxed);
        // SAFETY: this is the only owner, and a submission holds what it uses until it has finished.
        unsafe { self.handle.destroy(&self.context.device) }
    }
}

pub(super) trait Handle: Copy {
    /// # Safety
    ///
    /// The object belongs to `device`, and is not used again.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! handles {
    ($($handle:ident: $destroy:ident,)*) => {$(
        impl Handle for vk::$handle {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller's contract.
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

handles! {
    Buffer: destroy_buffer,
    BufferView: destroy_buffer_view,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Framebuffer: destroy_framebuffer,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    RenderPass: destroy_render_pass,
    Sampler: destroy_sampler,
}

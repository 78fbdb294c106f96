//! Choosing a physical device and opening it.

use std::sync::Arc;

use ash::vk;
use shader_interface::{Entry, Requirements, Target};

use super::Device;
use super::context::{Context, Physical};
use super::instance::{Instance, Listener};
use super::log::SharedLog;
use crate::raw::{DeviceFeatures, DeviceSupport, MatrixSupport};
use crate::{Error, Result};

/// The choices for opening a [`Device`].
#[derive(Default)]
#[must_use]
pub struct DeviceBuilder {
    wanted: Option<String>,
    entries: Option<Vec<Entry>>,
    listener: Option<Listener>,
    additions: Vec<fn(&mut DeviceFeatures)>,
    log_size: Option<u64>,
}

impl DeviceBuilder {
    /// Chooses the device by its index or by a part of its name, in place of `SHADER_DEVICE`.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.wanted = Some(name.into());
        self
    }

    /// Chooses a device that can run these entry points, and opens it with exactly the version, the
    /// features and the extensions that they need. Each call adds to those before it.
    pub fn exactly_for(mut self, entries: &[Entry]) -> Self {
        self.entries.get_or_insert_default().extend_from_slice(entries);
        self
    }

    /// Turns the validation layer on, with its checks of synchronization, and hands each of its
    /// warnings and errors to `listener`, which must not panic.
    pub fn validate(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Gives shaders in `debug` mode this many bytes for what they print in one submission, in place of 1 MiB.
    pub fn log_size(mut self, bytes: u64) -> Self {
        self.log_size = Some(bytes);
        self
    }

    /// Lets `add` enable more features and extensions, for use through the [`raw`](crate::raw) layer.
    ///
    /// # Safety
    ///
    /// `add` turns nothing off, and leaves a valid create-info for the device.
    pub unsafe fn add_features(mut self, add: fn(&mut DeviceFeatures)) -> Self {
        self.additions.push(add);
        self
    }

    /// Opens the device.
    pub fn open(self) -> Result<Device> {
        let entries = self.entries.as_deref();
        let required = entries.map(|entries| {
            entries.iter().map(|entry| entry.requirements).collect::<Requirements>()
        });
        let version = required.map_or(Target::Vulkan1_3, |required| required.target());
        let instance = Instance::new(version, self.listener)?;
        let wanted = self
            .wanted
            .or_else(|| std::env::var("SHADER_DEVICE").ok())
            .filter(|name| !name.is_empty());
        let physical =
            choose(usable_devices(&instance, version)?, wanted, entries.unwrap_or_default())?;
        let enabled = required.or(physical.support.offered()).unwrap_or_default();
        let mut features = DeviceFeatures::new(&enabled, enabled.target());
        self.additions.iter().for_each(|add| add(&mut features));
        let log = SharedLog::new(self.log_size);
        let context = Context::new(instance, physical, &enabled, features, log)?;
        Ok(Device { context: Arc::new(context) })
    }
}

fn usable_devices(instance: &Instance, version: Target) -> Result<Vec<Physical>> {
    // SAFETY: the instance is alive.
    let handles = unsafe { instance.raw.enumerate_physical_devices() }
        .map_err(|error| Error::NoDriver(format!("listing the devices failed with {error:?}")))?;
    // One broken driver should not hide the others.
    let devices: Vec<_> =
        handles.into_iter().filter_map(|handle| describe(instance, handle, version)).collect();
    if devices.is_empty() {
        return Err(Error::NoDriver("no device has Vulkan 1.1".to_owned()));
    }
    Ok(devices)
}

fn describe(
    Instance { loader, raw: instance, .. }: &Instance,
    handle: vk::PhysicalDevice,
    version: Target,
) -> Option<Physical> {
    // SAFETY: the instance listed this device, and was created with `version`.
    let (support, families) = unsafe {
        let support = DeviceSupport::query(instance, handle, version).ok()?;
        (support, instance.get_physical_device_queue_family_properties(handle))
    };
    support.offered()?;
    // SAFETY: as above, and the instance comes from this loader.
    let matrices = unsafe { MatrixSupport::query(loader, instance, handle, &support) }.ok()?;
    let mut memory = vk::PhysicalDeviceMaintenance3Properties::default();
    let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut memory);
    // SAFETY: as above, and the device has Vulkan 1.1.
    unsafe { instance.get_physical_device_properties2(handle, &mut query) };
    let properties = query.properties;
    // SAFETY: as above.
    let heaps = unsafe { instance.get_physical_device_memory_properties(handle) };
    let with = |flags| families.iter().position(|family| family.queue_flags.contains(flags));
    let family = with(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
        .or_else(|| with(vk::QueueFlags::COMPUTE))?;
    Some(Physical {
        handle,
        name: properties.device_name_as_c_str().ok()?.to_string_lossy().into_owned(),
        properties,
        largest_allocation: memory.max_memory_allocation_size,
        largest_heap: heaps.memory_heaps_as_slice().iter().map(|heap| heap.size).max()?,
        family_index: family as u32,
        family: families[family],
        support,
        matrices,
    })
}

fn choose(devices: Vec<Physical>, wanted: Option<String>, entries: &[Entry]) -> Result<Physical> {
    let found: Vec<_> = devices.iter().map(|device| device.name.clone()).collect();
    let matches = |(index, device): &(usize, Physical)| match &wanted {
        None => true,
        Some(wanted) => match wanted.parse::<usize>() {
            Ok(number) if number < found.len() => number == *index,
            _ => device.name.to_lowercase().contains(&wanted.to_lowercase()),
        },
    };
    let candidates = devices.into_iter().enumerate().filter(matches).map(|(_, device)| device);
    let best = candidates.min_by_key(|device| (!device.lacks(entries).is_empty(), rank(device)));
    let best =
        best.ok_or_else(|| Error::NoSuchDevice { wanted: wanted.unwrap_or_default(), found })?;
    best.require(entries)?;
    Ok(best)
}

fn rank(device: &Physical) -> u32 {
    match device.properties.device_type {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
        vk::PhysicalDeviceType::CPU => 3,
        _ => 2,
    }
}

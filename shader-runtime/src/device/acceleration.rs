//! Building an acceleration structure of either level.

use std::sync::Arc;

use ash::{khr, vk};
use gpu_allocator::MemoryLocation;
use shader_interface::Feature;

use super::Commands;
use super::context::{Context, Handle, Owned};
use super::memory::{BufferObject, BufferRange};
use crate::Result;

/// The strictest alignment that a build asks of its inputs, which is that of instances.
const INPUT_ALIGNMENT: u64 = 16;

/// A built structure, with all that it refers to.
pub(super) struct Structure {
    object: Owned<StructureHandle>,
    _storage: Arc<BufferObject>,
    pub address: vk::DeviceAddress,
    /// The structures of its instances.
    pub parts: Vec<Arc<Structure>>,
    /// The greatest first hit record among its instances.
    pub last_hit_record: u32,
}

/// A handle with the extension's function that destroys it.
#[derive(Clone, Copy)]
struct StructureHandle(vk::AccelerationStructureKHR, vk::PFN_vkDestroyAccelerationStructureKHR);

impl Handle for StructureHandle {
    unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the caller's contract, and the function was loaded from this device.
        unsafe { self.1(device.handle(), self.0, std::ptr::null()) }
    }
}

impl Context {
    /// The device's limits on acceleration structures, if it was opened with those.
    pub(super) fn structure_limits(
        &self,
    ) -> Result<vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'static>> {
        self.require_feature(Feature::AccelerationStructure, "an acceleration structure")?;
        Ok(self.properties())
    }
}

/// Gathers the geometries of one structure.
pub(super) struct Build<'a> {
    pub context: &'a Arc<Context>,
    pub limits: vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'static>,
    geometries: Vec<vk::AccelerationStructureGeometryKHR<'static>>,
    counts: Vec<u32>,
    inputs: Vec<BufferRange>,
}

impl<'a> Build<'a> {
    pub(super) fn new(context: &'a Arc<Context>) -> Result<Self> {
        let limits = context.structure_limits()?;
        Ok(Self { context, limits, geometries: Vec::new(), counts: Vec::new(), inputs: Vec::new() })
    }

    /// Puts bytes where the build can read them.
    pub(super) fn upload(&mut self, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
        self.read(BufferRange::uploaded(
            self.context,
            bytes,
            vk::BufferUsageFlags::empty(),
            INPUT_ALIGNMENT,
        )?)
    }

    /// Keeps a buffer for the build to read.
    pub(super) fn read(&mut self, range: BufferRange) -> Result<vk::DeviceOrHostAddressConstKHR> {
        let device_address = range.address()?;
        self.inputs.push(range);
        Ok(vk::DeviceOrHostAddressConstKHR { device_address })
    }

    pub(super) fn add(
        &mut self,
        geometry: vk::AccelerationStructureGeometryKHR<'static>,
        count: u32,
    ) {
        self.geometries.push(geometry);
        self.counts.push(count);
    }

    /// Builds the structure, and waits for it.
    ///
    /// # Safety
    ///
    /// The geometries suit `level`, are within the limits, and are valid for their counts.
    pub(super) unsafe fn run(self, level: vk::AccelerationStructureTypeKHR) -> Result<Structure> {
        use vk::{BufferUsageFlags as Usage, BuildAccelerationStructureFlagsKHR as Flags};
        let context = self.context;
        let functions =
            khr::acceleration_structure::Device::new(&context.instance.raw, &context.device);
        let shows_corners = level == vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL
            && context.has_feature(Feature::RayTracingPositionFetch);
        let access = if shows_corners { Flags::ALLOW_DATA_ACCESS } else { Flags::empty() };
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(Flags::PREFER_FAST_TRACE | access)
            .geometries(&self.geometries);
        let (mut sizes, on_device) =
            (Default::default(), vk::AccelerationStructureBuildTypeKHR::DEVICE);
        // SAFETY: the caller's contract.
        unsafe {
            functions.get_acceleration_structure_build_sizes(
                on_device,
                &info,
                &self.counts,
                &mut sizes,
            )
        };

        let (size, location) = (sizes.acceleration_structure_size, MemoryLocation::GpuOnly);
        let storage =
            BufferObject::new(context, size, Usage::ACCELERATION_STRUCTURE_STORAGE_KHR, location)?;
        let alignment = self.limits.min_acceleration_structure_scratch_offset_alignment.into();
        let scratch = BufferRange::aligned(
            context,
            sizes.build_scratch_size,
            Usage::STORAGE_BUFFER,
            location,
            alignment,
        )?;
        let place = vk::AccelerationStructureCreateInfoKHR::default()
            .buffer(storage.buffer.handle)
            .size(size);
        // SAFETY: the buffer has the size and the usage that the structure needs.
        let created = unsafe { functions.create_acceleration_structure(&place.ty(level), None) };
        let destroy = functions.fp().destroy_acceleration_structure_khr;
        let object = Owned::new(context, created.map(|handle| StructureHandle(handle, destroy)))?;

        let info = info
            .dst_acceleration_structure(object.handle.0)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch.address()? });
        let range =
            |&count| vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        let ranges: Vec<_> = self.counts.iter().map(range).collect();
        Commands::run_once(context, |commands| {
            let (_, buffer) = commands.next((self.inputs, scratch, storage.clone()));
            // SAFETY: the caller's contract, and all that the build uses outlives the wait for it.
            unsafe { functions.cmd_build_acceleration_structures(buffer, &[info], &[&ranges]) }
        })?;
        let which = vk::AccelerationStructureDeviceAddressInfoKHR::default()
            .acceleration_structure(object.handle.0);
        // SAFETY: the structure's buffer has memory and an address.
        let address = unsafe { functions.get_acceleration_structure_device_address(&which) };
        Ok(Structure { object, _storage: storage, address, parts: Vec::new(), last_hit_record: 0 })
    }
}

impl Structure {
    pub(super) fn handle(&self) -> vk::AccelerationStructureKHR {
        self.object.handle.0
    }

    pub(super) fn context(&self) -> &Context {
        &self.object.context
    }
}

//! Device memory, and the buffers that sit in it.

use std::sync::Arc;

use ash::{khr, vk};
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationError, AllocationSizes, MemoryLocation};
use shader_interface::{Feature, Target};

use super::context::{Context, Owned, lock};
use crate::{Error, Result};

const MEBIBYTE: u64 = 1 << 20;

pub(super) fn allocator(
    instance: &ash::Instance,
    physical_device: vk::PhysicalDevice,
    device: &ash::Device,
    buffer_device_address: bool,
) -> Result<Allocator> {
    // Blocks start small, so that a small program takes little, and grow with use.
    let allocation_sizes = AllocationSizes::new(8 * MEBIBYTE, 4 * MEBIBYTE)
        .with_max_device_memblock_size(256 * MEBIBYTE)
        .with_max_host_memblock_size(64 * MEBIBYTE);
    let description = AllocatorCreateDesc {
        instance: instance.clone(),
        device: device.clone(),
        physical_device,
        debug_settings: Default::default(),
        buffer_device_address,
        allocation_sizes,
    };
    Allocator::new(&description).map_err(allocation_error)
}

fn allocation_error(error: AllocationError) -> Error {
    match error {
        AllocationError::OutOfMemory | AllocationError::NoCompatibleMemoryTypeFound => {
            Error::OutOfMemory
        }
        AllocationError::FailedToMap(_) => Error::Vulkan(vk::Result::ERROR_MEMORY_MAP_FAILED),
        _ => Error::Vulkan(vk::Result::ERROR_UNKNOWN),
    }
}

/// Asking a driver for more than it can ever give is invalid, and not merely a failure.
fn check_size(context: &Context, size: u64) -> Result<()> {
    if size > context.physical.largest_heap {
        return Err(Error::OutOfMemory);
    }
    Error::check_limit("the bytes of one resource", size, context.physical.largest_allocation)
}

/// Memory that goes back to the allocator when this is dropped.
pub(super) struct Memory {
    pub allocation: Allocation,
    context: Arc<Context>,
}

impl Memory {
    /// Allocates for a buffer if `linear`, and otherwise for an image.
    pub(super) fn new(
        context: &Arc<Context>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        check_size(context, requirements.size)?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let description =
            AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        let allocation =
            lock(&context.allocator).allocate(&description).map_err(allocation_error)?;
        Ok(Self { allocation, context: context.clone() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Freeing fails only for an allocation of another allocator.
        let _ = lock(&self.context.allocator).free(std::mem::take(&mut self.allocation));
    }
}

/// A Vulkan buffer with its memory.
pub(super) struct BufferObject {
    pub buffer: Owned<vk::Buffer>,
    memory: Memory,
}

impl BufferObject {
    /// Every use that a [`Buffer`](super::Buffer) can be put to.
    pub(super) const ANY_USE: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(
        vk::BufferUsageFlags::STORAGE_BUFFER.as_raw()
            | vk::BufferUsageFlags::UNIFORM_BUFFER.as_raw()
            | vk::BufferUsageFlags::VERTEX_BUFFER.as_raw()
            | vk::BufferUsageFlags::INDEX_BUFFER.as_raw()
            | vk::BufferUsageFlags::INDIRECT_BUFFER.as_raw(),
    );

    /// A buffer in device-local memory, for any use. Its contents are undefined.
    pub(super) fn on_device(context: &Arc<Context>, size: u64) -> Result<Arc<Self>> {
        Self::new(context, size, Self::ANY_USE, MemoryLocation::GpuOnly)
    }

    /// A buffer that the host can map, to copy through. Its contents are undefined.
    pub(super) fn staging(context: &Arc<Context>, size: u64) -> Result<Arc<Self>> {
        Self::new(context, size, vk::BufferUsageFlags::empty(), MemoryLocation::GpuToCpu)
    }

    pub(super) fn new(
        context: &Arc<Context>,
        size: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Arc<Self>> {
        if size == 0 {
            return Err(Error::Empty("a buffer".to_owned()));
        }
        check_size(context, size)?;
        let mut usage =
            usage | vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
        if context.has_feature(Feature::BufferDeviceAddress) {
            usage |= vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        }
        if context.has_feature(Feature::AccelerationStructure) {
            usage |= vk::BufferUsageFlags::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        // Only whole words can be filled.
        let info = vk::BufferCreateInfo::default().size(size.next_multiple_of(4)).usage(usage);
        let device = &context.device;
        // SAFETY: the size is not zero, and the memory is allocated for this buffer's requirements.
        unsafe {
            let buffer = Owned::new(context, device.create_buffer(&info, None))?;
            let memory = Memory::new(
                context,
                device.get_buffer_memory_requirements(buffer.handle),
                location,
                true,
            )?;
            device.bind_buffer_memory(
                buffer.handle,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            Ok(Arc::new(Self { buffer, memory }))
        }
    }

    /// The start of a staging buffer, whose memory is coherent.
    pub(super) fn mapped(&self) -> Result<*mut u8> {
        let pointer =
            self.memory.allocation.mapped_ptr().ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED)?;
        Ok(pointer.as_ptr().cast())
    }
}

/// Some bytes of a buffer.
#[derive(Clone)]
pub(super) struct BufferRange {
    pub object: Arc<BufferObject>,
    pub offset: u64,
    pub size: u64,
}

impl BufferRange {
    pub(super) fn start_of(object: Arc<BufferObject>, size: u64) -> Self {
        Self { object, offset: 0, size }
    }

    /// A new buffer's `size` bytes, whose device address is a multiple of `alignment`.
    pub(super) fn aligned(
        context: &Arc<Context>,
        size: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
        alignment: u64,
    ) -> Result<Self> {
        let whole =
            Self::start_of(BufferObject::new(context, size + alignment, usage, location)?, size);
        let start = whole.address()?;
        Ok(Self { offset: start.next_multiple_of(alignment) - start, ..whole })
    }

    /// A copy of `bytes` that the device can read at an address which is a multiple of `alignment`.
    pub(super) fn uploaded(
        context: &Arc<Context>,
        bytes: &[u8],
        usage: vk::BufferUsageFlags,
        alignment: u64,
    ) -> Result<Self> {
        let range =
            Self::aligned(context, bytes.len() as u64, usage, MemoryLocation::CpuToGpu, alignment)?;
        // SAFETY: the buffer is new and coherent, and has room for the bytes from this offset on.
        unsafe {
            range
                .object
                .mapped()?
                .add(range.offset as usize)
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        };
        Ok(range)
    }

    pub(super) fn handle(&self) -> vk::Buffer {
        self.object.buffer.handle
    }

    pub(super) fn context(&self) -> &Arc<Context> {
        &self.object.buffer.context
    }

    /// The device address of the first byte.
    pub(super) fn address(&self) -> Result<vk::DeviceAddress> {
        let context = self.context();
        context.require_feature(Feature::BufferDeviceAddress, "the address of a buffer")?;
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.handle());
        // SAFETY: with the feature, every buffer is created to have an address. Vulkan 1.1 has the extension.
        let start = unsafe {
            match context.enabled.offered().map(|enabled| enabled.target()) {
                Some(Target::Vulkan1_1) => {
                    khr::buffer_device_address::Device::new(&context.instance.raw, &context.device)
                        .get_buffer_device_address(&info)
                }
                _ => context.device.get_buffer_device_address(&info),
            }
        };
        Ok(start + self.offset)
    }

    /// A staging buffer with the bytes of `values`, padding included.
    ///
    /// # Safety
    ///
    /// Nothing changes `values` during the call, as an atomic that is shared could.
    pub(super) unsafe fn staged<T>(context: &Arc<Context>, values: &[T]) -> Result<Self> {
        let size = size_of_val(values);
        let object = BufferObject::staging(context, size as u64)?;
        // SAFETY: the buffer is new and has this size. An untyped copy may carry padding.
        unsafe { object.mapped()?.copy_from_nonoverlapping(values.as_ptr().cast(), size) };
        Ok(Self::start_of(object, size as u64))
    }

    /// The contents of a staging buffer.
    ///
    /// # Safety
    ///
    /// The device has finished writing it, it holds valid values of `T`, and `T` is not zero-sized.
    pub(super) unsafe fn unstaged<T>(&self) -> Result<Vec<T>> {
        let length = self.size as usize / size_of::<T>();
        let mut values = Vec::<T>::new();
        values.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
        // SAFETY: both sides have room for `length` values, and the caller vouches for them.
        unsafe {
            values
                .as_mut_ptr()
                .cast::<u8>()
                .copy_from_nonoverlapping(self.object.mapped()?, length * size_of::<T>());
            values.set_len(length);
        }
        Ok(values)
    }
}

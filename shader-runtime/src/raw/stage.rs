//! The create-infos of a pipeline that follow from its shaders.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::vk;
use shader_interface::{Descriptor, DescriptorCount, Entry, Feature, SpecConstant, log};

use super::SetLayout;

use crate::vertex::{Stream, VertexInput};
use crate::{Shader, Specialized, VertexShader, check};

/// The values of an entry point's specialization constants, laid out for Vulkan.
#[derive(Clone, Debug, Default)]
pub struct SpecializationData {
    entries: Vec<vk::SpecializationMapEntry>,
    bits: Vec<u32>,
    /// How the entry point was built. This is all that a pipeline keeps of a stage's type, besides its `Entry`.
    #[cfg(feature = "hot-reload")]
    pub(crate) recipe: Option<&'static shader_interface::Recipe>,
}

impl SpecializationData {
    /// Lays out the values of a `name::Specialization`. A `name::Shader` has none.
    pub fn new<S: Specialized>(shader: &S) -> Self {
        let mut bits = Vec::new();
        shader.append_constants(&mut bits);
        let constants = S::Shader::ENTRY.interface.spec_constants.iter().take(bits.len());
        let entries = (0..).zip(constants).map(|(index, constant)| vk::SpecializationMapEntry {
            constant_id: constant.id,
            offset: index * 4,
            size: 4,
        });
        Self {
            entries: entries.collect(),
            bits,
            #[cfg(feature = "hot-reload")]
            recipe: S::Shader::RECIPE,
        }
    }

    /// Adds the length that each of the entry point's `RuntimeArray`s has in `sets`. The shader then checks its indices
    /// into them like any others.
    #[must_use]
    pub fn with_array_lengths(mut self, entry: &Entry, sets: &[SetLayout]) -> Self {
        for (descriptor, length) in array_lengths(entry, sets) {
            for parameter in
                [Some(descriptor.parameter), descriptor.sampler_parameter].into_iter().flatten()
            {
                self.push(Descriptor::FIRST_LENGTH_ID + parameter, length);
            }
        }
        self
    }

    /// Adds what a shader needs on this device because of a fault of its driver: lavapipe would follow a
    /// `DevicePtr` in a branch that is not taken.
    #[must_use]
    pub fn with_workarounds(mut self, device: &vk::PhysicalDeviceProperties) -> Self {
        if device.vendor_id == vk::VendorId::MESA.as_raw() as u32 {
            self.push(SpecConstant::MASKS_READS_ID, vk::TRUE);
        }
        self
    }

    /// Gives a shader in `debug` mode the buffer for its [panics and prints](crate::debug::Output::read), by its device
    /// address, which is a multiple of 4, and its size in bytes. Without one of at least [`log::LEAST_SIZE`] bytes,
    /// it reports nothing.
    #[must_use]
    pub fn with_log(mut self, address: vk::DeviceAddress, size: vk::DeviceSize) -> Self {
        self.push(log::ADDRESS_IDS[0], address as u32);
        self.push(log::ADDRESS_IDS[1], (address >> 32) as u32);
        self.push(log::LENGTH_ID, (size.min(log::GREATEST_SIZE) / 4) as u32);
        self
    }

    fn push(&mut self, constant_id: u32, bits: u32) {
        let offset = 4 * self.bits.len() as u32;
        self.entries.push(vk::SpecializationMapEntry { constant_id, offset, size: 4 });
        self.bits.push(bits);
    }

    /// The data as a stage's create-info takes it.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default()
            .map_entries(&self.entries)
            .data(bytemuck::cast_slice(&self.bits))
    }

    /// Like [`Self::info`], for a value that owns the data too. It is valid until the data changes.
    fn unbound_info(&self) -> vk::SpecializationInfo<'static> {
        let borrowed = self.info();
        vk::SpecializationInfo {
            map_entry_count: borrowed.map_entry_count,
            p_map_entries: borrowed.p_map_entries,
            data_size: borrowed.data_size,
            p_data: borrowed.p_data,
            ..Default::default()
        }
    }
}

/// Each `RuntimeArray` of an entry point, with its length in `sets`.
pub(crate) fn array_lengths(
    entry: &Entry,
    sets: &[SetLayout],
) -> impl Iterator<Item = (&'static Descriptor, u32)> {
    let arrays = entry
        .interface
        .descriptors
        .iter()
        .filter(|descriptor| descriptor.count == DescriptorCount::Runtime);
    arrays.filter_map(|descriptor| {
        let bindings = sets.get(descriptor.set as usize)?.bindings();
        Some((
            descriptor,
            bindings.iter().find(|layout| layout.binding == descriptor.binding)?.count,
        ))
    })
}

/// The shader module of one stage, with all that its create-info points to.
#[must_use = "the module leaks unless `destroy` is called"]
pub struct StageModule {
    module: vk::ShaderModule,
    stage: vk::ShaderStageFlags,
    flags: vk::PipelineShaderStageCreateFlags,
    name: &'static CStr,
    /// Points into the heap blocks of `data`, which never change.
    specialization: vk::SpecializationInfo<'static>,
    pub(crate) data: SpecializationData,
}

// SAFETY: the pointers lead to memory that the value owns and never writes to.
unsafe impl Sync for StageModule {}

impl StageModule {
    /// Creates the module of a `name::Shader` or a `name::Specialization`.
    ///
    /// # Safety
    ///
    /// `device` is alive, and was created with the entry point's requirements.
    pub unsafe fn new<S: Specialized>(device: &ash::Device, shader: S) -> VkResult<Self> {
        // SAFETY: the caller's contract, and that of `Shader`.
        unsafe { Self::of_entry(device, &S::Shader::ENTRY, SpecializationData::new(&shader)) }
    }

    pub(crate) unsafe fn of_entry(
        device: &ash::Device,
        entry: &Entry,
        data: SpecializationData,
    ) -> VkResult<Self> {
        let info = vk::ShaderModuleCreateInfo::default().code(entry.spirv);
        // SAFETY: the caller vouches for the device and the words.
        let module = unsafe { device.create_shader_module(&info, None) }?;
        let specialization = data.unbound_info();
        let flags = match entry.requirements.needs_feature(Feature::ComputeFullSubgroups) {
            true => vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS,
            false => vk::PipelineShaderStageCreateFlags::empty(),
        };
        Ok(Self {
            module,
            stage: stage_flags(entry),
            flags,
            name: entry.name,
            specialization,
            data,
        })
    }

    /// Gives the stage a log, as [`SpecializationData::with_log`] does.
    pub fn with_log(self, address: vk::DeviceAddress, size: vk::DeviceSize) -> Self {
        let data = self.data.with_log(address, size);
        Self { specialization: data.unbound_info(), data, ..self }
    }

    /// The stage and its flags, the module, the entry point's name and the specialization data.
    pub fn create_info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        let info = vk::PipelineShaderStageCreateInfo::default()
            .stage(self.stage)
            .flags(self.flags)
            .module(self.module)
            .name(self.name);
        if self.specialization.map_entry_count == 0 {
            info
        } else {
            info.specialization_info(&self.specialization)
        }
    }

    /// Destroys the module. Pipelines that were created from it stay valid.
    ///
    /// # Safety
    ///
    /// It belongs to `device`.
    pub unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the caller's contract, and `self` is the only owner.
        unsafe { device.destroy_shader_module(self.module, None) }
    }
}

/// The vertex input of a pipeline, from the host's structs and the vertex shader's inputs.
#[derive(Clone, Debug)]
pub struct VertexInputState {
    bindings: Vec<vk::VertexInputBindingDescription>,
    attributes: Vec<vk::VertexInputAttributeDescription>,
}

impl VertexInputState {
    /// Feeds the shader `V` from buffers that hold `I`. It does not compile if an input has no
    /// field of its name and type.
    pub fn new<V: VertexShader, I: VertexInput>() -> Self {
        const { check::vertex_input::<I>(&V::ENTRY) };
        Self::matching(&V::ENTRY, I::STREAMS)
    }

    pub(crate) fn matching(entry: &Entry, streams: &[Stream]) -> Self {
        let bindings =
            (0..).zip(streams).map(|(binding, stream)| vk::VertexInputBindingDescription {
                binding,
                stride: stream.stride,
                input_rate: if stream.per_instance {
                    vk::VertexInputRate::INSTANCE
                } else {
                    vk::VertexInputRate::VERTEX
                },
            });
        let inputs = entry.interface.inputs;
        let attributes = inputs.iter().enumerate().filter_map(|(index, input)| {
            let source = check::attribute_for(streams, inputs, index)?;
            let format = source.attribute.format;
            Some(vk::VertexInputAttributeDescription {
                location: input.location,
                binding: source.stream as u32,
                format: format.vk,
                offset: source.attribute.offset + source.column * format.column_stride,
            })
        });
        Self { bindings: bindings.collect(), attributes: attributes.collect() }
    }

    /// The stride and rate of each buffer.
    pub fn bindings(&self) -> &[vk::VertexInputBindingDescription] {
        &self.bindings
    }

    /// The buffer, offset and format of each input.
    pub fn attributes(&self) -> &[vk::VertexInputAttributeDescription] {
        &self.attributes
    }

    /// The state as a graphics pipeline's create-info takes it.
    pub fn create_info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}

#[inline]
pub(crate) fn stage_flags(entry: &Entry) -> vk::ShaderStageFlags {
    vk::ShaderStageFlags::from_raw(entry.interface.stage.vk_flag())
}

//! The layout of one descriptor set, as plain data that the host can adjust.

use ash::prelude::VkResult;
use ash::vk;
use shader_interface::{DescriptorCount, DescriptorKind};

use crate::set::{Declaration, DescriptorSet};

/// What a `VkDescriptorSetLayout` is created from. Sets of equal layouts are interchangeable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetLayout {
    bindings: Vec<BindingLayout>,
}

/// One binding of a [`SetLayout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BindingLayout {
    /// The binding's number.
    pub binding: u32,
    /// The type of its descriptors.
    pub descriptor_type: vk::DescriptorType,
    /// How many there are. A `RuntimeArray` has one until the host chooses a capacity.
    pub count: u32,
    /// The stages that can use it.
    pub stages: vk::ShaderStageFlags,
    /// Its flags for descriptor indexing.
    pub flags: vk::DescriptorBindingFlags,
}

impl BindingLayout {
    pub(crate) fn new(
        binding: u32,
        descriptor_type: vk::DescriptorType,
        count: DescriptorCount,
        stages: vk::ShaderStageFlags,
    ) -> Self {
        let count = if let DescriptorCount::Fixed(length) = count { length } else { 1 };
        Self { binding, descriptor_type, count, stages, flags: vk::DescriptorBindingFlags::empty() }
    }

    /// Makes this an array of `capacity` descriptors that need not all be written, and that can be
    /// written while the set is bound. The device needs `descriptorBindingPartiallyBound`,
    /// `descriptorBindingUpdateUnusedWhilePending` and the update-after-bind feature for the type.
    pub fn make_bindless(&mut self, capacity: u32) {
        self.count = capacity;
        self.flags |= vk::DescriptorBindingFlags::PARTIALLY_BOUND
            | vk::DescriptorBindingFlags::UPDATE_AFTER_BIND
            | vk::DescriptorBindingFlags::UPDATE_UNUSED_WHILE_PENDING;
    }

    /// Makes a buffer take an offset each time that the set is bound. Other types stay as they are.
    pub fn make_dynamic(&mut self) {
        self.descriptor_type = dynamic(self.descriptor_type);
    }

    /// Whether the binding takes dynamic offsets.
    pub fn is_dynamic(&self) -> bool {
        use vk::DescriptorType as Type;
        matches!(self.descriptor_type, Type::UNIFORM_BUFFER_DYNAMIC | Type::STORAGE_BUFFER_DYNAMIC)
    }
}

impl SetLayout {
    /// The layout of a set that [`descriptor_set!`](crate::descriptor_set) declared.
    pub fn of<D: DescriptorSet>() -> Self {
        Self::declared(D::DECLARATIONS)
    }

    pub(crate) fn declared(declarations: &[Declaration]) -> Self {
        let mut layout = Self::default();
        for Declaration { binding, kind, count, dynamic, .. } in declarations.iter().copied() {
            let stages = vk::ShaderStageFlags::ALL;
            layout.merge(BindingLayout::new(
                binding,
                descriptor_type(kind, dynamic),
                count,
                stages,
            ));
        }
        layout
    }

    /// Adds a binding, or adds its stages to the binding of the same number.
    pub(crate) fn merge(&mut self, added: BindingLayout) {
        match self.bindings.binary_search_by_key(&added.binding, |layout| layout.binding) {
            Ok(index) => self.bindings[index].stages |= added.stages,
            Err(index) => self.bindings.insert(index, added),
        }
    }

    /// The bindings, in the order of their numbers.
    pub fn bindings(&self) -> &[BindingLayout] {
        &self.bindings
    }

    /// The binding of this number, to adjust.
    ///
    /// # Panics
    ///
    /// If the set has no such binding.
    #[track_caller]
    pub fn binding_mut(&mut self, binding: u32) -> &mut BindingLayout {
        match self.bindings.iter_mut().find(|layout| layout.binding == binding) {
            Some(layout) => layout,
            None => panic!("this descriptor set has no binding {binding}"),
        }
    }

    /// The bindings as ash takes them, for a host that adds immutable samplers or flags of its own.
    pub fn vk_bindings(&self) -> Vec<vk::DescriptorSetLayoutBinding<'static>> {
        let convert = |layout: &BindingLayout| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(layout.binding)
                .descriptor_type(layout.descriptor_type)
                .descriptor_count(layout.count)
                .stage_flags(layout.stages)
        };
        self.bindings.iter().map(convert).collect()
    }

    /// What a pool needs in order to hold `instances` sets of this layout.
    pub fn pool_sizes(&self, instances: u32) -> Vec<vk::DescriptorPoolSize> {
        pool_sizes(std::slice::from_ref(self), instances)
    }

    /// The flags that a pool needs in order to hold sets of this layout.
    pub fn pool_flags(&self) -> vk::DescriptorPoolCreateFlags {
        match self.flags().contains(vk::DescriptorBindingFlags::UPDATE_AFTER_BIND) {
            true => vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND,
            false => vk::DescriptorPoolCreateFlags::empty(),
        }
    }

    fn flags(&self) -> vk::DescriptorBindingFlags {
        self.bindings
            .iter()
            .fold(vk::DescriptorBindingFlags::empty(), |flags, layout| flags | layout.flags)
    }

    /// Creates the layout, which the caller destroys.
    ///
    /// # Safety
    ///
    /// `device` is alive, and has the features that the bindings' flags need.
    pub unsafe fn create(&self, device: &ash::Device) -> VkResult<vk::DescriptorSetLayout> {
        let bindings = self.vk_bindings();
        let flags: Vec<_> = self.bindings.iter().map(|layout| layout.flags).collect();
        let mut flags_info =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        if !self.flags().is_empty() {
            info = info.push_next(&mut flags_info);
        }
        if !self.pool_flags().is_empty() {
            info = info.flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL);
        }
        // SAFETY: the caller vouches for the device, and the bindings have distinct numbers.
        unsafe { device.create_descriptor_set_layout(&info, None) }
    }
}

pub(crate) fn pool_sizes(sets: &[SetLayout], instances: u32) -> Vec<vk::DescriptorPoolSize> {
    let mut sizes: Vec<vk::DescriptorPoolSize> = Vec::new();
    for layout in sets.iter().flat_map(SetLayout::bindings) {
        let descriptor_count = layout.count.saturating_mul(instances);
        match sizes.iter_mut().find(|size| size.ty == layout.descriptor_type) {
            Some(size) => {
                size.descriptor_count = size.descriptor_count.saturating_add(descriptor_count)
            }
            None => {
                sizes.push(vk::DescriptorPoolSize { ty: layout.descriptor_type, descriptor_count })
            }
        }
    }
    sizes
}

#[inline]
pub(crate) fn descriptor_type(kind: DescriptorKind, is_dynamic: bool) -> vk::DescriptorType {
    let plain = vk::DescriptorType::from_raw(kind.vk_descriptor_type());
    if is_dynamic { dynamic(plain) } else { plain }
}

#[inline]
fn dynamic(plain: vk::DescriptorType) -> vk::DescriptorType {
    match plain {
        vk::DescriptorType::UNIFORM_BUFFER => vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
        vk::DescriptorType::STORAGE_BUFFER => vk::DescriptorType::STORAGE_BUFFER_DYNAMIC,
        other => other,
    }
}

//! Descriptor writes, gathered on the stack.

use std::mem::MaybeUninit;

use ash::vk;
use shader_interface::{Descriptor, DescriptorCount};

use super::{RawResource, descriptor_type};
use crate::binding::{Bindings, Binds};
use crate::set::{Declared, Slot};

const CAPACITY: usize = 32;

/// Gathers writes, and hands them to `flush` when it is full and when it is finished.
pub(crate) struct WriteBatch<F> {
    writes: [MaybeUninit<vk::WriteDescriptorSet<'static>>; CAPACITY],
    resources: [MaybeUninit<RawResource>; CAPACITY],
    /// What the write of an acceleration structure is chained to.
    extensions: [MaybeUninit<vk::WriteDescriptorSetAccelerationStructureKHR<'static>>; CAPACITY],
    length: usize,
    flush: F,
}

impl<F: FnMut(&[vk::WriteDescriptorSet<'_>])> WriteBatch<F> {
    #[inline]
    pub(crate) fn new(flush: F) -> Self {
        Self {
            writes: [const { MaybeUninit::uninit() }; CAPACITY],
            resources: [const { MaybeUninit::uninit() }; CAPACITY],
            extensions: [const { MaybeUninit::uninit() }; CAPACITY],
            length: 0,
            flush,
        }
    }

    /// Pushes every element of what `bindings` has for one descriptor of one stage.
    #[inline(always)]
    pub(crate) fn push_all<P>(
        &mut self,
        (stage, descriptor): (usize, &Descriptor),
        descriptor_type: vk::DescriptorType,
        sets: &[vk::DescriptorSet],
        bindings: &impl Bindings<P, RawResource>,
    ) {
        let mut element = 0;
        while let Some(mut resource) = bindings.resource(stage, descriptor.parameter, element) {
            if let Some(sampler) = descriptor.sampler_parameter {
                let own = bindings.resource(stage, sampler, element);
                resource =
                    resource.with_sampler(own.or_else(|| bindings.resource(stage, sampler, 0)));
            }
            if !matches!(resource, RawResource::Elsewhere) {
                self.push(
                    (sets[descriptor.set as usize], descriptor.binding, element as u32),
                    descriptor_type,
                    resource,
                );
            }
            if matches!(descriptor.count, DescriptorCount::One) {
                break;
            }
            element += 1;
        }
    }

    #[cold]
    fn make_room(&mut self) {
        self.finish();
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        (set, binding, element): (vk::DescriptorSet, u32, u32),
        descriptor_type: vk::DescriptorType,
        resource: RawResource,
    ) {
        if matches!(resource, RawResource::Elsewhere) {
            return;
        }
        if self.length == CAPACITY {
            self.make_room();
        }
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(binding)
            .dst_array_element(element);
        self.writes[self.length].write(write.descriptor_type(descriptor_type).descriptor_count(1));
        self.resources[self.length].write(resource);
        self.length += 1;
    }

    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        let length = std::mem::take(&mut self.length);
        if length == 0 {
            return;
        }
        let contents = self.resources.iter().zip(&mut self.extensions);
        for (write, (resource, extension)) in self.writes[..length].iter_mut().zip(contents) {
            // SAFETY: `push` initialized the first `length` items of both arrays.
            let (write, resource) =
                unsafe { (write.assume_init_mut(), resource.assume_init_ref()) };
            match resource {
                RawResource::Buffer(info) => write.p_buffer_info = info,
                RawResource::Image(info) => write.p_image_info = info,
                RawResource::TexelBuffer(view) => write.p_texel_buffer_view = view,
                RawResource::AccelerationStructure(structure) => {
                    let chained = extension.write(vk::WriteDescriptorSetAccelerationStructureKHR {
                        acceleration_structure_count: 1,
                        p_acceleration_structures: structure,
                        ..Default::default()
                    });
                    write.p_next = std::ptr::from_ref(chained).cast();
                }
                RawResource::Elsewhere => {}
            }
        }
        // SAFETY: as above, and what the writes point to stays in place during the call.
        (self.flush)(unsafe { std::slice::from_raw_parts(self.writes.as_ptr().cast(), length) });
    }
}

impl<D: Declared, const SET: u32, const BINDING: u32> Slot<D, SET, BINDING, vk::DescriptorSet> {
    /// Writes the descriptor, or the first one of an array.
    ///
    /// # Safety
    ///
    /// As for [`write_at`](Self::write_at).
    pub unsafe fn write(
        &self,
        device: &ash::Device,
        resource: impl Binds<D::Class, D::Element, RawResource>,
    ) {
        // SAFETY: the caller's contract is the same.
        unsafe { self.write_at(device, 0, resource) }
    }

    /// Writes one descriptor of an array.
    ///
    /// # Safety
    ///
    /// The set was allocated from `device` with the layout of its declaration, `element` is within
    /// the array, and the rules of `vkUpdateDescriptorSets` are met.
    pub unsafe fn write_at(
        &self,
        device: &ash::Device,
        element: u32,
        resource: impl Binds<D::Class, D::Element, RawResource>,
    ) {
        // SAFETY: the caller vouches for the set and the resource.
        let mut batch =
            WriteBatch::new(|writes| unsafe { device.update_descriptor_sets(writes, &[]) });
        if let Some(resource) = resource.resource(0) {
            batch.push(
                (self.handle, BINDING, element),
                descriptor_type(D::KIND, D::DYNAMIC),
                resource,
            );
        }
        batch.finish();
    }
}

//! Instances of declared descriptor sets.

use std::sync::{Arc, Mutex};

use ash::vk;
use shader_interface::{DescriptorCount, DescriptorKind};

use super::context::{Context, lock};
use super::descriptors::{CreatedLayout, SetPool, check_limits};
use super::memory::BufferRange;
use super::resource::Held;
use super::{Device, Resource};
use crate::binding::Binds;
use crate::error::require;
use crate::raw::{SetLayout, WriteBatch, descriptor_type};
use crate::set::{Declaration, Declared, DescriptorSet, Dynamic, Serves, Slot};
use crate::{Error, Result};

/// One instance of a declared set on a [`Device`].
#[derive(Clone)]
pub struct SetHandle {
    pub(super) current: Arc<Mutex<Arc<SetContents>>>,
    /// The element that a dynamic binding is to show.
    pub(super) dynamic_element: usize,
}

/// What a set holds at one time. Commands keep it, so that it is copied if it is written while they exist.
pub(super) struct SetContents {
    pub name: &'static str,
    pub handle: vk::DescriptorSet,
    _pool: SetPool,
    pub layout: Arc<CreatedLayout>,
    /// The bindings in the order of their numbers.
    pub slots: Vec<SlotContents>,
}

#[derive(Clone)]
pub(super) struct SlotContents {
    pub declaration: Declaration,
    /// Empty until the first write, and full from then on.
    pub resources: Vec<Resource>,
}

impl Device {
    /// An instance of a set that [`descriptor_set!`](crate::descriptor_set) declared, with nothing
    /// written to it. A `RuntimeArray` in it has one slot.
    pub fn descriptor_set<D: DescriptorSet<Handle = SetHandle>>(&self) -> Result<D> {
        self.descriptor_set_with_capacity(1)
    }

    /// An instance of a declared set in which every `RuntimeArray` has `capacity` slots.
    pub fn descriptor_set_with_capacity<D: DescriptorSet<Handle = SetHandle>>(
        &self,
        capacity: u32,
    ) -> Result<D> {
        let contents = SetContents::empty(&self.context, D::NAME, D::DECLARATIONS, capacity)?;
        Ok(D::from_handle(SetHandle {
            current: Arc::new(Mutex::new(Arc::new(contents))),
            dynamic_element: 0,
        }))
    }
}

impl<D: Declared, const SET: u32, const BINDING: u32> Slot<D, SET, BINDING, SetHandle> {
    /// Writes the descriptor, or the first one of an array.
    pub fn write(&mut self, resource: impl Binds<D::Class, D::Element, Resource>) -> Result<()> {
        self.write_at(0, resource)
    }

    /// Writes one descriptor of an array. The first write also fills all the others, so that a
    /// shader never meets an empty one. Commands that are already recorded keep what they saw.
    pub fn write_at(
        &mut self,
        element: u32,
        resource: impl Binds<D::Class, D::Element, Resource>,
    ) -> Result<()> {
        let resource = resource
            .resource(0)
            .ok_or_else(|| Error::Empty("what is written to a slot".to_owned()))?;
        self.handle.write(BINDING, element, resource)
    }
}

impl<D, const SET: u32, const BINDING: u32> Slot<Dynamic<D>, SET, BINDING, SetHandle> {
    /// This slot, showing another element of its buffer than the first. The element's first byte
    /// must be aligned as the device asks, which `#[repr(C, align(256))]` makes sure of.
    pub fn at(&self, element: usize) -> Self {
        Self::new(SetHandle { dynamic_element: element, ..self.handle.clone() })
    }
}

impl<C, T: ?Sized, D: Serves<C, T>, const SET: u32, const BINDING: u32> Binds<C, T, Resource>
    for Slot<D, SET, BINDING, SetHandle>
{
    const PLACE: Option<(u32, u32)> = Some((SET, BINDING));

    fn resource(&self, element: usize) -> Option<Resource> {
        (element == 0).then(|| Resource(Held::Shared(self.handle.clone())))
    }
}

impl SetHandle {
    fn write(&self, binding: u32, element: u32, resource: Resource) -> Result<()> {
        let mut current = lock(&self.current);
        let index = current.index_of(binding)?;
        let (declaration, count) =
            (current.slots[index].declaration, current.layout.description.bindings()[index].count);
        require!(
            element < count,
            "there is no slot {element} in `{}`, which has {count}",
            declaration.name
        );
        shown(&declaration, &resource, 0)?.check(
            &current.layout.object.context,
            declaration.kind,
            declaration.name,
        )?;
        match Arc::get_mut(&mut current) {
            Some(contents) => contents.store(index, element, resource),
            None => {
                let mut copy =
                    SetContents::new(current.name, &current.layout, current.slots.clone())?;
                copy.store(index, element, resource)?;
                *current = Arc::new(copy);
                Ok(())
            }
        }
    }
}

impl SetContents {
    fn empty(
        context: &Arc<Context>,
        name: &'static str,
        declarations: &[Declaration],
        capacity: u32,
    ) -> Result<Self> {
        let mut layout = SetLayout::declared(declarations);
        for declaration in declarations {
            let binding = layout.binding_mut(declaration.binding);
            if declaration.count == DescriptorCount::Runtime {
                binding.count = capacity;
            }
            if binding.count == 0 {
                return Err(Error::Empty(format!("the array `{}`", declaration.name)));
            }
        }
        check_limits(context, std::slice::from_ref(&layout))?;
        let mut slots: Vec<_> = declarations
            .iter()
            .map(|&declaration| SlotContents { declaration, resources: Vec::new() })
            .collect();
        slots.sort_by_key(|slot| slot.declaration.binding);
        Self::new(name, &CreatedLayout::new(context, layout)?, slots)
    }

    fn new(
        name: &'static str,
        layout: &Arc<CreatedLayout>,
        slots: Vec<SlotContents>,
    ) -> Result<Self> {
        let mut pool = SetPool::new(layout, 1)?;
        let mut contents =
            Self { name, handle: pool.allocate()?, _pool: pool, layout: layout.clone(), slots };
        for index in 0..contents.slots.len() {
            contents.update(index, 0..contents.slots[index].resources.len())?;
        }
        Ok(contents)
    }

    pub(super) fn index_of(&self, binding: u32) -> Result<usize> {
        let index = self.slots.iter().position(|slot| slot.declaration.binding == binding);
        index.ok_or_else(|| {
            Error::Mismatch(format!("the set `{}` has no binding {binding}", self.name))
        })
    }

    fn store(&mut self, index: usize, element: u32, resource: Resource) -> Result<()> {
        let (count, element) =
            (self.layout.description.bindings()[index].count as usize, element as usize);
        let resources = &mut self.slots[index].resources;
        if resources.is_empty() {
            resources.resize(count, resource);
            return self.update(index, 0..count);
        }
        resources[element] = resource;
        self.update(index, element..element + 1)
    }

    /// Writes these elements of a slot to the Vulkan set.
    fn update(&mut self, index: usize, elements: std::ops::Range<usize>) -> Result<()> {
        let SlotContents { declaration, resources } = &self.slots[index];
        let device = &self.layout.object.context.device;
        // SAFETY: no commands hold these contents, and each resource was checked when it was stored.
        let mut batch =
            WriteBatch::new(|writes| unsafe { device.update_descriptor_sets(writes, &[]) });
        for element in elements {
            let resource = shown(declaration, &resources[element], 0)?.raw();
            let place = (self.handle, declaration.binding, element as u32);
            batch.push(place, descriptor_type(declaration.kind, declaration.dynamic), resource);
        }
        batch.finish();
        Ok(())
    }
}

/// What a shader sees of a resource: for a dynamic binding one element, and otherwise all of it.
pub(super) fn shown(
    declaration: &Declaration,
    resource: &Resource,
    element: usize,
) -> Result<Resource> {
    let is_buffer =
        matches!(declaration.kind, DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer);
    let (Held::Buffer(range, stride), true) = (&resource.0, declaration.dynamic && is_buffer)
    else {
        return Ok(resource.clone());
    };
    let (name, length) = (declaration.name, range.size / stride);
    require!(
        (element as u64) < length,
        "there is no element {element} in the buffer of `{name}`, which has {length}"
    );
    let offset = range.offset + element as u64 * stride;
    Ok(Resource(Held::Buffer(
        BufferRange { object: range.object.clone(), offset, size: *stride },
        *stride,
    )))
}

//! From the bindings of one dispatch or draw to checked descriptor sets.

use std::sync::Arc;

use shader_interface::{Descriptor, DescriptorCount, Entry};

use super::context::{Context, lock};
use super::resource::{Footprint, Held};
use super::shared_set::{SetContents, shown};
use super::{Resource, SetHandle};
use crate::binding::{Bindings, PushBytes};
use crate::error::require;
use crate::raw::{SetLayout, merged_sets};
use crate::{Error, Result};

/// [`Bindings`] without the type of its stages, so that what follows is compiled once.
pub(super) trait AnyBindings {
    fn resource(&self, stage: usize, position: u32, element: usize) -> Option<Resource>;
    fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>>;
}

impl<P> AnyBindings for &dyn Bindings<P, Resource> {
    fn resource(&self, stage: usize, position: u32, element: usize) -> Option<Resource> {
        Bindings::resource(*self, stage, position, element)
    }

    fn push_constants(&self, stage: usize) -> Option<PushBytes<'_>> {
        Bindings::push_constants(*self, stage)
    }
}

/// Everything that one command takes through descriptors.
pub(super) struct Gathered {
    /// The layout of each set by its number.
    pub layouts: Vec<SetLayout>,
    /// The contents of each set by its number.
    pub sets: Vec<GatheredSet>,
    pub footprints: Vec<Footprint>,
}

#[derive(Default)]
pub(super) struct GatheredSet {
    /// The resources for a set that this command alone uses.
    pub own: Vec<(&'static Descriptor, Vec<Resource>)>,
    pub shared: Option<SharedSet>,
}

pub(super) struct SharedSet {
    origin: SetHandle,
    pub contents: Arc<SetContents>,
    /// The offset of each binding that the command uses, which is zero unless it is dynamic.
    offsets: Vec<Option<u32>>,
}

impl SharedSet {
    /// The offset of every dynamic binding, in the order of their numbers.
    pub(super) fn dynamic_offsets(&self) -> Vec<u32> {
        let dynamic = self
            .contents
            .slots
            .iter()
            .zip(&self.offsets)
            .filter(|(slot, _)| slot.declaration.dynamic);
        dynamic.map(|(_, offset)| offset.unwrap_or(0)).collect()
    }
}

impl Gathered {
    pub(super) fn new(
        context: &Context,
        entries: &[Entry],
        bindings: &dyn AnyBindings,
    ) -> Result<Self> {
        let layouts = merged_sets(entries);
        let sets = layouts.iter().map(|_| GatheredSet::default()).collect();
        let mut gathered = Self { layouts, sets, footprints: Vec::new() };
        for (stage, entry) in entries.iter().enumerate() {
            check_push_constants(entry, bindings.push_constants(stage))?;
            for descriptor in entry.interface.descriptors {
                let resources = resources_of(bindings, stage, descriptor);
                match resources.first() {
                    Some(Resource(Held::Shared(handle))) => {
                        gathered.add_shared(context, descriptor, handle)?
                    }
                    _ => gathered.add_own(context, descriptor, resources)?,
                }
            }
        }
        Ok(gathered)
    }

    fn add_own(
        &mut self,
        context: &Context,
        descriptor: &'static Descriptor,
        resources: Vec<Resource>,
    ) -> Result<()> {
        let (name, given) = (descriptor.name, resources.len());
        let expected = match descriptor.count {
            DescriptorCount::One => 1,
            DescriptorCount::Fixed(length) => length as usize,
            DescriptorCount::Runtime if given == 0 => {
                return Err(Error::Empty(format!("the array bound to `{name}`")));
            }
            DescriptorCount::Runtime => given,
        };
        require!(given == expected, "`{name}` was given {given} resources, and takes {expected}");
        for resource in &resources {
            check_resource(context, descriptor, resource)?;
        }
        let GatheredSet { own, shared } = &mut self.sets[descriptor.set as usize];
        if let Some(shared) = shared {
            return Err(half_shared(name, shared));
        }
        if let Some((earlier, theirs)) =
            own.iter().find(|(earlier, _)| earlier.binding == descriptor.binding)
        {
            let same = theirs.len() == given
                && theirs.iter().zip(&resources).all(|(left, right)| left.is_same(right));
            require!(
                same,
                "`{}` and `{name}` are one binding in two stages: give both the same resource",
                earlier.name
            );
            return Ok(());
        }
        self.footprints.extend(
            resources.iter().filter_map(|resource| resource.footprint(name, descriptor.writable)),
        );
        self.layouts[descriptor.set as usize].binding_mut(descriptor.binding).count = given as u32;
        own.push((descriptor, resources));
        Ok(())
    }

    fn add_shared(
        &mut self,
        context: &Context,
        descriptor: &'static Descriptor,
        handle: &SetHandle,
    ) -> Result<()> {
        let (name, number) = (descriptor.name, descriptor.set as usize);
        let GatheredSet { own, shared } = &mut self.sets[number];
        let shared = shared.get_or_insert_with(|| {
            let contents = lock(&handle.current).clone();
            SharedSet {
                origin: handle.clone(),
                offsets: vec![None; contents.slots.len()],
                contents,
            }
        });
        if let Some((own, _)) = own.first() {
            return Err(half_shared(own.name, shared));
        }
        let set = shared.contents.name;
        context.require_own(&shared.contents.layout.object.context, set)?;
        let same_instance = Arc::ptr_eq(&shared.origin.current, &handle.current);
        require!(
            same_instance,
            "`{name}` is a slot of a second set with the number of `{set}`: use one of them"
        );
        let index = shared.contents.index_of(descriptor.binding)?;
        let slot = &shared.contents.slots[index];
        let Some(first) = slot.resources.first() else {
            return Err(Error::Mismatch(format!(
                "nothing has been written to `{set}::{}`",
                slot.declaration.name
            )));
        };
        // The elements of an array were checked against the declaration when they were written.
        let seen = shown(&slot.declaration, first, handle.dynamic_element)?;
        check_resource(context, descriptor, &seen)?;
        if descriptor.minimum_size > 0 {
            slot.resources[1..].iter().try_for_each(|resource| check_size(descriptor, resource))?;
        }
        let offset = match (&first.0, &seen.0) {
            (Held::Buffer(whole, _), Held::Buffer(part, _)) => part.offset - whole.offset,
            _ => 0,
        };
        Error::check_limit(format_args!("the dynamic offset of `{name}`"), offset, u32::MAX)?;
        match shared.offsets[index].replace(offset as u32) {
            Some(earlier) => {
                require!(
                    u64::from(earlier) == offset,
                    "two stages were given different elements of `{name}`"
                );
            }
            // An array is filled with copies, and a shader reaches only the elements that it indexes.
            None if descriptor.count == DescriptorCount::One => {
                self.footprints.extend(seen.footprint(name, descriptor.writable));
            }
            None => {}
        }
        self.layouts[number].clone_from(&shared.contents.layout.description);
        Ok(())
    }
}

fn half_shared(name: &str, shared: &SharedSet) -> Error {
    let set = shared.contents.name;
    Error::Mismatch(format!(
        "`{name}` is in one set with slots of `{set}`: give it a slot too, or move it to another set"
    ))
}

fn resources_of(
    bindings: &dyn AnyBindings,
    stage: usize,
    descriptor: &Descriptor,
) -> Vec<Resource> {
    let element = |index| {
        let resource = bindings.resource(stage, descriptor.parameter, index)?;
        let Some(sampler) = descriptor.sampler_parameter else { return Some(resource) };
        Some(
            resource.with_sampler(
                bindings
                    .resource(stage, sampler, index)
                    .or_else(|| bindings.resource(stage, sampler, 0)),
            ),
        )
    };
    (0..).map_while(element).collect()
}

fn check_resource(context: &Context, descriptor: &Descriptor, resource: &Resource) -> Result<()> {
    resource.check(context, descriptor.kind, descriptor.name)?;
    check_size(descriptor, resource)
}

fn check_size(descriptor: &Descriptor, resource: &Resource) -> Result<()> {
    let Held::Buffer(range, _) = &resource.0 else { return Ok(()) };
    let (name, size, least) = (descriptor.name, range.size, descriptor.minimum_size);
    require!(
        size >= least.into(),
        "`{name}` takes {least} bytes or more, and the buffer bound to it has {size}"
    );
    Ok(())
}

fn check_push_constants(entry: &Entry, value: Option<PushBytes<'_>>) -> Result<()> {
    let Some(range) = entry.interface.push_constants else { return Ok(()) };
    let (name, size, given) =
        (range.name, range.size as usize, value.map_or(0, |value| value.length));
    require!(
        given.next_multiple_of(4) >= size,
        "the push constants `{name}` take {size} bytes, and were given {given}"
    );
    Ok(())
}

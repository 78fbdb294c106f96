//! The layout of a pipeline, merged from its stages, and the commands that go through it.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use ash::prelude::VkResult;
use ash::vk;
use shader_interface::{Descriptor, Entry, PushConstants, Stage};

use super::{
    BindingLayout, RawResource, SetLayout, WriteBatch, descriptor_type, pool_sizes, stage_flags,
};
use crate::binding::{Bindings, PushBytes};
use crate::set::DescriptorSet;
use crate::{Stages, check};

/// The sets and push-constant ranges of the stages `P`, as plain data that the host can adjust.
pub struct LayoutDescription<P> {
    sets: Vec<SetLayout>,
    stages: PhantomData<fn(P)>,
}

impl<P: Stages> LayoutDescription<P> {
    /// Merges the stages. It does not compile if they do not fit together.
    pub fn new() -> Self {
        const { check::stages(P::ENTRIES) };
        Self { sets: merged_sets(P::ENTRIES), stages: PhantomData }
    }

    /// Uses a declared set in place of what the stages take from the set of its number. `layout` is
    /// its [`SetLayout::of`], with the capacities and flags that its instances were allocated with.
    /// It does not compile if the set lacks what a stage takes.
    #[must_use]
    pub fn with_set<D: DescriptorSet>(mut self, layout: &SetLayout) -> Self {
        const { check::descriptor_set::<D>(P::ENTRIES) };
        self.set_mut(D::NUMBER).clone_from(layout);
        self
    }

    /// The layout of each set by its number. Sets that no stage uses are empty.
    pub fn sets(&self) -> &[SetLayout] {
        &self.sets
    }

    /// The layout of the set of this number, to adjust.
    pub fn set_mut(&mut self, set: u32) -> &mut SetLayout {
        set_mut(&mut self.sets, set)
    }

    /// The push-constant ranges, with one for all the stages that share a value.
    pub fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange> {
        push_constant_ranges(P::ENTRIES)
    }

    /// What a pool needs in order to hold `instances` of every set.
    pub fn pool_sizes(&self, instances: u32) -> Vec<vk::DescriptorPoolSize> {
        pool_sizes(&self.sets, instances)
    }

    /// Creates the set layouts and the pipeline layout.
    ///
    /// # Safety
    ///
    /// `device` is alive, and its features and limits allow these sets.
    pub unsafe fn create(&self, device: &ash::Device) -> VkResult<PipelineLayout<P>> {
        let type_of = |descriptor: &Descriptor| {
            let mut bindings = self.sets[descriptor.set as usize].bindings().iter();
            let dynamic =
                bindings.any(|layout| layout.binding == descriptor.binding && layout.is_dynamic());
            descriptor_type(descriptor.kind, dynamic)
        };
        let mut layout = PipelineLayout {
            handle: vk::PipelineLayout::null(),
            set_layouts: Vec::new(),
            types: P::ENTRIES
                .iter()
                .flat_map(|entry| entry.interface.descriptors)
                .map(type_of)
                .collect(),
            stages: PhantomData,
        };
        // SAFETY: the caller vouches for the device, and nothing has used what is destroyed.
        unsafe {
            match self.create_handles(device, &mut layout) {
                Ok(()) => Ok(layout),
                Err(error) => {
                    layout.destroy(device);
                    Err(error)
                }
            }
        }
    }

    unsafe fn create_handles(
        &self,
        device: &ash::Device,
        layout: &mut PipelineLayout<P>,
    ) -> VkResult<()> {
        for set in &self.sets {
            // SAFETY: the contract of `create`.
            layout.set_layouts.push(unsafe { set.create(device) }?);
        }
        let ranges = self.push_constant_ranges();
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layout.set_layouts);
        // SAFETY: the set layouts were just created, and no stage is in two ranges.
        layout.handle =
            unsafe { device.create_pipeline_layout(&info.push_constant_ranges(&ranges), None) }?;
        Ok(())
    }
}

impl<P: Stages> Default for LayoutDescription<P> {
    fn default() -> Self {
        Self::new()
    }
}

/// The Vulkan layouts of the stages `P`. It takes the `Bindings` of those stages and of no others.
#[must_use = "the layouts leak unless `destroy` is called"]
pub struct PipelineLayout<P> {
    handle: vk::PipelineLayout,
    set_layouts: Vec<vk::DescriptorSetLayout>,
    /// The type of each descriptor of each stage, which the host may have made dynamic.
    types: Vec<vk::DescriptorType>,
    stages: PhantomData<fn(P)>,
}

impl<P: Stages> PipelineLayout<P> {
    /// Where pipelines of this layout are bound.
    pub const BIND_POINT: vk::PipelineBindPoint = bind_point(P::ENTRIES);

    /// The pipeline layout.
    pub fn handle(&self) -> vk::PipelineLayout {
        self.handle
    }

    /// The layout of each set by its number.
    pub fn set_layouts(&self) -> &[vk::DescriptorSetLayout] {
        &self.set_layouts
    }

    /// Hands the writes for `bindings` to `take`, a few at a time, for push descriptors or for the
    /// caller's own batches. `sets` has each set by its number.
    ///
    /// # Panics
    ///
    /// If a resource is for a set past the end of `sets`.
    #[inline]
    pub fn descriptor_writes(
        &self,
        sets: &[vk::DescriptorSet],
        bindings: &impl Bindings<P, RawResource>,
        take: impl FnMut(&[vk::WriteDescriptorSet<'_>]),
    ) {
        let mut batch = WriteBatch::new(take);
        // With each descriptor a constant, the optimizer leaves the code that one would write by hand.
        macro_rules! unrolled {
            ($($index:literal)*, then $next:literal) => {
                $(if let Some(found) = const { nth_descriptor(P::ENTRIES, $index) } {
                    batch.push_all(found, self.types[$index], sets, bindings);
                })*
                if const { nth_descriptor(P::ENTRIES, $next).is_some() } {
                    let rest = ($next..).map_while(|index| nth_descriptor(P::ENTRIES, index));
                    for (found, &descriptor_type) in rest.zip(&self.types[$next..]) {
                        batch.push_all(found, descriptor_type, sets, bindings);
                    }
                }
            };
        }
        unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15, then 16);
        batch.finish();
    }

    /// Writes the resources of `bindings` to `sets`, which has each set by its number. Slots of
    /// shared sets and [`Elsewhere`](super::Elsewhere) write nothing.
    ///
    /// # Safety
    ///
    /// The sets have this pipeline's layouts, no array is longer than its binding, and the rules
    /// of `vkUpdateDescriptorSets` are met.
    #[inline]
    pub unsafe fn write(
        &self,
        device: &ash::Device,
        sets: &[vk::DescriptorSet],
        bindings: &impl Bindings<P, RawResource>,
    ) {
        // SAFETY: the caller vouches for the sets and the resources.
        self.descriptor_writes(sets, bindings, |writes| unsafe {
            device.update_descriptor_sets(writes, &[])
        });
    }

    /// Binds `sets` from the set `first_set` on.
    ///
    /// # Safety
    ///
    /// The rules of `vkCmdBindDescriptorSets` are met.
    #[inline]
    pub unsafe fn bind(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        first_set: u32,
        sets: &[vk::DescriptorSet],
        dynamic_offsets: &[u32],
    ) {
        // SAFETY: the caller's contract.
        unsafe {
            device.cmd_bind_descriptor_sets(
                commands,
                Self::BIND_POINT,
                self.handle,
                first_set,
                sets,
                dynamic_offsets,
            );
        }
    }

    /// Binds one declared set at its number.
    ///
    /// # Safety
    ///
    /// This layout was described [`with_set`](LayoutDescription::with_set), and the rules of
    /// `vkCmdBindDescriptorSets` are met.
    #[inline]
    pub unsafe fn bind_set<D: DescriptorSet<Handle = vk::DescriptorSet>>(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        set: &D,
        dynamic_offsets: &[u32],
    ) {
        const { check::descriptor_set::<D>(P::ENTRIES) };
        // SAFETY: the caller's contract.
        unsafe { self.bind(device, commands, D::NUMBER, &[*set.handle()], dynamic_offsets) }
    }

    /// Records the push constants of `bindings`. A value that stages share is that of the first.
    ///
    /// # Safety
    ///
    /// `commands` is recording, and belongs to `device` as this layout does.
    #[inline]
    pub unsafe fn push(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        bindings: &impl Bindings<P, RawResource>,
    ) {
        // SAFETY: the caller's contract, and the layout has the ranges of these entry points.
        unsafe {
            push_constants(device, commands, self.handle, P::ENTRIES, |stage| {
                bindings.push_constants(stage)
            })
        }
    }

    /// Destroys the layouts.
    ///
    /// # Safety
    ///
    /// They belong to `device`, and no command buffer that is recording uses them.
    pub unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: the caller's contract. Destroying a null handle does nothing.
        unsafe {
            device.destroy_pipeline_layout(self.handle, None);
            for layout in self.set_layouts {
                device.destroy_descriptor_set_layout(layout, None);
            }
        }
    }
}

pub(crate) const fn bind_point(entries: &[Entry]) -> vk::PipelineBindPoint {
    match entries[0].interface.stage {
        Stage::Compute => vk::PipelineBindPoint::COMPUTE,
        stage if stage.traces() => vk::PipelineBindPoint::RAY_TRACING_KHR,
        _ => vk::PipelineBindPoint::GRAPHICS,
    }
}

/// One of the descriptors of all the stages in a row, with the index of its stage.
const fn nth_descriptor(
    entries: &[Entry],
    mut index: usize,
) -> Option<(usize, &'static Descriptor)> {
    let mut stage = 0;
    while stage < entries.len() {
        let descriptors = entries[stage].interface.descriptors;
        if index < descriptors.len() {
            return Some((stage, &descriptors[index]));
        }
        index -= descriptors.len();
        stage += 1;
    }
    None
}

pub(crate) fn merged_sets(entries: &[Entry]) -> Vec<SetLayout> {
    let mut sets = Vec::new();
    for entry in entries {
        for descriptor in entry.interface.descriptors {
            let descriptor_type = descriptor_type(descriptor.kind, false);
            let layout = BindingLayout::new(
                descriptor.binding,
                descriptor_type,
                descriptor.count,
                stage_flags(entry),
            );
            set_mut(&mut sets, descriptor.set).merge(layout);
        }
    }
    sets
}

fn set_mut(sets: &mut Vec<SetLayout>, set: u32) -> &mut SetLayout {
    sets.resize_with(sets.len().max(set as usize + 1), SetLayout::default);
    &mut sets[set as usize]
}

/// The range of a stage, unless it has none or shares that of an earlier stage.
#[inline]
fn push_constant_range(entries: &[Entry], stage: usize) -> Option<vk::PushConstantRange> {
    let PushConstants { offset, size, .. } = entries[stage].interface.push_constants?;
    let shares =
        |entry: &&Entry| entry.interface.push_constants.is_some_and(|other| other.offset == offset);
    if size == 0 || entries[..stage].iter().any(|entry| shares(&entry)) {
        return None;
    }
    let sharers = entries[stage..].iter().filter(shares);
    let stage_flags =
        sharers.fold(vk::ShaderStageFlags::empty(), |flags, entry| flags | stage_flags(entry));
    Some(vk::PushConstantRange { stage_flags, offset, size })
}

pub(crate) fn push_constant_ranges(entries: &[Entry]) -> Vec<vk::PushConstantRange> {
    (0..entries.len()).filter_map(|stage| push_constant_range(entries, stage)).collect()
}

/// Records the push constants that `value_of` gives for each stage.
///
/// # Safety
///
/// `commands` is recording, and `layout` has the [`push_constant_ranges`] of `entries`.
#[inline]
pub(crate) unsafe fn push_constants<'a>(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    entries: &[Entry],
    value_of: impl Fn(usize) -> Option<PushBytes<'a>>,
) {
    for stage in 0..entries.len() {
        let (Some(range), Some(value)) = (push_constant_range(entries, stage), value_of(stage))
        else {
            continue;
        };
        // ash's wrapper takes a `&[u8]`, which may not cover padding, so this calls the driver itself.
        let push = |start: usize, size: usize, bytes: *const MaybeUninit<u8>| {
            let (offset, record) =
                (range.offset + start as u32, device.fp_v1_0().cmd_push_constants);
            // SAFETY: the caller's contract, and each call below gives readable words within the range.
            unsafe {
                record(commands, layout, range.stage_flags, offset, size as u32, bytes.cast())
            }
        };
        let length = value.length.min(range.size as usize);
        let whole_words = length / 4 * 4;
        if whole_words > 0 {
            push(0, whole_words, value.start);
        }
        if whole_words < length {
            let mut word = [MaybeUninit::new(0); 4];
            // SAFETY: these are the last one to three bytes of the value.
            unsafe {
                value
                    .start
                    .add(whole_words)
                    .copy_to_nonoverlapping(word.as_mut_ptr(), length - whole_words)
            };
            push(whole_words, 4, word.as_ptr());
        }
    }
}

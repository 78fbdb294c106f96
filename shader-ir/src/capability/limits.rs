//! The device limits that an entry point's workgroup and interface reach.

use shader_interface::{Dimension, Limit, Requirements, Stage, Target};

use super::layout;
use crate::analysis::Usage;
use crate::spirv::{BuiltIn, StorageClass};
use crate::{Entry, Global, Module, Type, TypeId};

pub(super) fn requirements(
    module: &Module,
    entry: &Entry,
    target: Target,
    usage: &Usage,
) -> Requirements {
    let mut limits = Limits { module, requirements: Requirements::new(target) };
    if let Some([x, y, z]) = entry.workgroup_size {
        limits.reach(Limit::MaxComputeWorkGroupSizeX, x.into());
        limits.reach(Limit::MaxComputeWorkGroupSizeY, y.into());
        limits.reach(Limit::MaxComputeWorkGroupSizeZ, z.into());
        limits.reach(
            Limit::MaxComputeWorkGroupInvocations,
            x.saturating_mul(y).saturating_mul(z).into(),
        );
    }
    // The pipeline layout has every declared resource, used or not.
    module.globals.iter().for_each(|global| limits.resource(global));
    usage.kept().for_each(|global| limits.variable(module.global(global), entry.stage));
    limits.requirements
}

struct Limits<'a> {
    module: &'a Module,
    requirements: Requirements,
}

impl Limits<'_> {
    fn reach(&mut self, limit: Limit, least: u64) {
        self.requirements =
            self.requirements.with_limit(limit, least.try_into().unwrap_or(u32::MAX));
    }

    fn add(&mut self, limit: Limit, more: u64) {
        self.reach(limit, u64::from(self.requirements.limit(limit)) + more);
    }

    fn resource(&mut self, global: &Global) {
        if global.class == StorageClass::PushConstant {
            self.reach(
                Limit::MaxPushConstantsSize,
                layout::extent(self.module, global.ty).next_multiple_of(4),
            );
        }
        let Some(set) = global.decorations.set else { return };
        self.reach(Limit::MaxBoundDescriptorSets, u64::from(set) + 1);
        // The host chooses the length of a runtime array, which is at least one.
        let (single, count) = match *self.module.ty(global.ty) {
            Type::Array { element, length, .. } => (element, length),
            Type::RuntimeArray { element, .. } => (element, 1),
            _ => (global.ty, 1),
        };
        let kinds: &[Limit] = match (self.module.ty(single), global.class) {
            (Type::Sampler, _) => &[Limit::MaxPerStageDescriptorSamplers],
            (Type::SampledImage(_), _) => {
                &[Limit::MaxPerStageDescriptorSamplers, Limit::MaxPerStageDescriptorSampledImages]
            }
            (Type::Image(image), _) if image.dimension == Dimension::Subpass => {
                &[Limit::MaxPerStageDescriptorInputAttachments]
            }
            (Type::Image(image), _) if image.sampled => {
                &[Limit::MaxPerStageDescriptorSampledImages]
            }
            (Type::Image(_), _) => &[Limit::MaxPerStageDescriptorStorageImages],
            (_, StorageClass::Uniform) => {
                self.reach(Limit::MaxUniformBufferRange, layout::extent(self.module, single));
                &[Limit::MaxPerStageDescriptorUniformBuffers]
            }
            _ => {
                self.reach(Limit::MaxStorageBufferRange, layout::extent(self.module, single));
                &[Limit::MaxPerStageDescriptorStorageBuffers]
            }
        };
        kinds.iter().for_each(|&limit| self.add(limit, count.into()));
    }

    fn variable(&mut self, global: &Global, stage: Stage) {
        let length = self.module.part_count(global.ty).map_or(0, u64::from);
        match (global.class, global.decorations.builtin, global.decorations.location) {
            (StorageClass::Workgroup, ..) => {
                let used = u64::from(self.requirements.limit(Limit::MaxComputeSharedMemorySize));
                let start = used.next_multiple_of(layout::alignment(self.module, global.ty));
                self.reach(
                    Limit::MaxComputeSharedMemorySize,
                    start + layout::extent(self.module, global.ty),
                );
            }
            (_, Some(BuiltIn::ClipDistance), _) => self.reach(Limit::MaxClipDistances, length),
            (_, Some(BuiltIn::CullDistance), _) => self.reach(Limit::MaxCullDistances, length),
            (class, _, Some(location)) => {
                let end = u64::from(location) + self.locations(global.ty);
                match (stage, class) {
                    (Stage::Vertex, StorageClass::Input) => {
                        self.reach(Limit::MaxVertexInputAttributes, end)
                    }
                    (Stage::Vertex, _) => self.reach(Limit::MaxVertexOutputComponents, end * 4),
                    (_, StorageClass::Input) => {
                        self.reach(Limit::MaxFragmentInputComponents, end * 4)
                    }
                    _ => self.reach(Limit::MaxFragmentOutputAttachments, end),
                }
            }
            _ => {}
        }
    }

    fn locations(&self, ty: TypeId) -> u64 {
        match self.module.ty(ty) {
            Type::Array { element, length: count, .. }
            | Type::Matrix { column: element, count, .. } => {
                (u64::from(*count) * self.locations(*element)).min(u32::MAX.into())
            }
            Type::Struct { members, .. } => {
                members.iter().map(|member| self.locations(member.ty)).sum()
            }
            _ => layout::extent(self.module, ty).div_ceil(16),
        }
    }
}

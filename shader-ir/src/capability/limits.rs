//! The device limits that an entry point's workgroup and interface reach.

use shader_interface::{Dimension, Feature, Limit, Rate, Requirements, Stage, Target};

use super::extension::with_feature;
use super::layout;
use crate::analysis::Usage;
use crate::spirv::{BuiltIn, ExecutionMode, StorageClass};
use crate::{Entry, Global, Module, Type, TypeId};

pub(super) fn requirements(
    module: &Module,
    entry: &Entry,
    target: Target,
    usage: &Usage,
) -> Requirements {
    let mut limits = Limits { module, requirements: Requirements::new(target) };
    limits.modes(entry);
    // The pipeline layout has every declared resource, used or not.
    module.globals.iter().for_each(|global| limits.resource(global));
    usage.kept().for_each(|global| limits.variable(module.global(global), entry));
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

    fn modes(&mut self, entry: &Entry) {
        let [x, y, z] = entry.workgroup_size.unwrap_or_default();
        let invocations = x.saturating_mul(y).saturating_mul(z);
        let vertices = entry.count(ExecutionMode::OutputVertices);
        let reached: &[(Limit, u32)] = match entry.stage {
            Stage::Compute => &[
                (Limit::MaxComputeWorkGroupSizeX, x),
                (Limit::MaxComputeWorkGroupSizeY, y),
                (Limit::MaxComputeWorkGroupSizeZ, z),
                (Limit::MaxComputeWorkGroupInvocations, invocations),
            ],
            Stage::TessellationControl => &[(Limit::MaxTessellationPatchSize, vertices)],
            Stage::Geometry => &[
                (Limit::MaxGeometryOutputVertices, vertices),
                (Limit::MaxGeometryShaderInvocations, entry.count(ExecutionMode::Invocations)),
            ],
            Stage::Task => &[(Limit::MaxTaskWorkGroupInvocations, invocations)],
            Stage::Mesh => &[
                (Limit::MaxMeshWorkGroupInvocations, invocations),
                (Limit::MaxMeshOutputVertices, vertices),
                (Limit::MaxMeshOutputPrimitives, entry.count(ExecutionMode::OutputPrimitivesEXT)),
            ],
            _ => &[],
        };
        reached.iter().for_each(|&(limit, least)| self.reach(limit, least.into()));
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
            (Type::AccelerationStructure, _) => {
                self.requirements = with_feature(self.requirements, Feature::AccelerationStructure);
                &[]
            }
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

    fn variable(&mut self, global: &Global, entry: &Entry) {
        let element = self.module.part_type(global.ty, 0).filter(|_| global.decorations.is_arrayed);
        let ty = element.unwrap_or(global.ty);
        let length = self.module.part_count(ty).map_or(0, u64::from);
        if (entry.stage, global.class) == (Stage::Geometry, StorageClass::Output) {
            let vertices = u64::from(entry.count(ExecutionMode::OutputVertices));
            let components = layout::extent(self.module, ty).div_ceil(4);
            self.add(Limit::MaxGeometryTotalOutputComponents, vertices * components);
        }
        match (global.class, global.decorations.builtin, global.decorations.location) {
            (StorageClass::Workgroup, ..) => self.memory(shared_memory(entry.stage), ty),
            (StorageClass::TaskPayloadWorkgroupEXT, ..) => {
                self.memory(Limit::MaxTaskPayloadSize, ty)
            }
            (_, Some(BuiltIn::ClipDistance), _) => self.reach(Limit::MaxClipDistances, length),
            (_, Some(BuiltIn::CullDistance), _) => self.reach(Limit::MaxCullDistances, length),
            (_, _, Some(location)) => {
                let (limit, unit) = of_varying(entry.stage, global);
                self.reach(limit, (u64::from(location) + self.locations(ty)) * unit);
            }
            _ => {}
        }
    }

    /// Places a value behind those that already count towards a limit in bytes.
    fn memory(&mut self, limit: Limit, ty: TypeId) {
        let used = u64::from(self.requirements.limit(limit));
        let start = used.next_multiple_of(layout::alignment(self.module, ty));
        self.reach(limit, start + layout::extent(self.module, ty));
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

fn shared_memory(stage: Stage) -> Limit {
    match stage {
        Stage::Task => Limit::MaxTaskSharedMemorySize,
        Stage::Mesh => Limit::MaxMeshSharedMemorySize,
        _ => Limit::MaxComputeSharedMemorySize,
    }
}

/// The limit that an input or an output counts towards, and how much each location counts.
fn of_varying(stage: Stage, global: &Global) -> (Limit, u64) {
    let components = match (stage, global.class == StorageClass::Input) {
        (Stage::Vertex, true) => return (Limit::MaxVertexInputAttributes, 1),
        (Stage::Vertex, false) => Limit::MaxVertexOutputComponents,
        (Stage::TessellationControl, true) => Limit::MaxTessellationControlPerVertexInputComponents,
        (Stage::TessellationControl, false) if global.decorations.rate == Rate::Patch => {
            Limit::MaxTessellationControlPerPatchOutputComponents
        }
        (Stage::TessellationControl, false) => {
            Limit::MaxTessellationControlPerVertexOutputComponents
        }
        (Stage::TessellationEvaluation, true) => Limit::MaxTessellationEvaluationInputComponents,
        (Stage::TessellationEvaluation, false) => Limit::MaxTessellationEvaluationOutputComponents,
        (Stage::Geometry, true) => Limit::MaxGeometryInputComponents,
        (Stage::Geometry, false) => Limit::MaxGeometryOutputComponents,
        (Stage::Mesh, _) => Limit::MaxMeshOutputComponents,
        (_, true) => Limit::MaxFragmentInputComponents,
        (_, false) => return (Limit::MaxFragmentOutputAttachments, 1),
    };
    (components, 4)
}

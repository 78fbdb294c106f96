//! What instructions need.

use shader_interface::{Dimension, Extension, Feature, Format, Property, Stage};

use super::Survey;
use super::extension::with_extension;
use crate::op::Restriction;
use crate::spirv::{Capability, GroupOperation, Op as Code, Scope, StorageClass};
use crate::{
    Address, Atomic, AtomicOp, CommandOp, Function, ImageAccess, ImageOp, Instruction, Kind, Root,
    Scalar, Subgroup, Type, Value,
};

impl Survey<'_> {
    pub(super) fn code(&mut self) {
        // Callers come first, so that the place given for a need is as near to the entry point as can be.
        for &id in self.lowered.calls.functions.iter().rev() {
            let function = self.module.function(id);
            Instruction::walk(&function.body, &mut |Instruction { kind, origin }| {
                self.place = (id, *origin);
                if self.lowered.usage.has_pointers {
                    kind.each_address(&mut |address| self.device_pointer(address.root));
                }
                self.instruction(function, kind);
                self.widths(function, kind);
                kind.each_address(&mut |address| self.descriptor_index(address));
            });
        }
    }

    fn instruction(&mut self, function: &Function, kind: &Kind) {
        match kind {
            Kind::Operation(result) => {
                if let Restriction::Derivative(Some(capability)) =
                    function.operation(*result).op.row().restriction
                {
                    self.need(capability, "a fine or coarse derivative");
                }
            }
            Kind::Call { function, .. } => self.signature_widths(self.module.function(*function)),
            Kind::Require(capability) => {
                self.need(*capability, "a function marked `needs_capability`")
            }
            Kind::Command(command) if command.op == CommandOp::ReadClock => {
                self.clock(command.operands[0])
            }
            Kind::Command(command) if matches!(command.op, CommandOp::Print(_)) => {
                self.requirements =
                    with_extension(self.requirements, Extension::KhrShaderNonSemanticInfo)
            }
            Kind::Demote => {
                self.need(Capability::DemoteToHelperInvocation, "demoting to a helper invocation")
            }
            Kind::IsHelperInvocation { .. } => {
                self.need(Capability::DemoteToHelperInvocation, "`is_helper_invocation`")
            }
            Kind::Barrier(barrier) => {
                self.scope(barrier.memory);
                self.scope(barrier.execution.unwrap_or(barrier.memory));
            }
            Kind::Command(command) => self.ray_command(command),
            Kind::Atomic(atomic) => self.atomic(function, atomic),
            Kind::Image(access) => self.image(function, access),
            Kind::Subgroup(subgroup) => self.subgroup(function, subgroup),
            _ => {}
        }
    }

    fn clock(&mut self, scope: Value) {
        self.need(Capability::ShaderClockKHR, "reading a clock");
        self.feature(match self.module.bits(scope) == Some(Scope::Device as u64) {
            true => Feature::ShaderDeviceClock,
            false => Feature::ShaderSubgroupClock,
        });
    }

    fn device_pointer(&mut self, root: Root) {
        let Root::Pointer(pointer) = root else { return };
        self.need(Capability::PhysicalStorageBufferAddresses, "an access through a device pointer");
        self.pointee_widths(pointer.pointee);
        if self.lowered.usage.writes_through_pointers {
            self.stores_in_stage();
        }
    }

    fn scope(&mut self, scope: Scope) {
        if scope == Scope::Subgroup {
            self.need(Capability::GroupNonUniform, "the scope `Subgroup`");
            self.subgroups_in_stage();
        }
    }

    fn descriptor_index(&mut self, address: &Address) {
        use Capability::*;
        let (Root::Global(global), Some(Value::Register(index))) =
            (address.root, self.module.descriptor_index(address))
        else {
            return;
        };
        let global = self.module.global(global);
        let is_divergent =
            self.lowered.uniformity.divergent_indices.contains(&(self.place.0, index));
        let why_divergent =
            format!("an index into `{}` that may differ between invocations", global.name);
        let image = match self.module.descriptor_type(global) {
            // Vulkan has no capabilities of their own for arrays of these.
            Type::AccelerationStructure if is_divergent => {
                return self.need(ShaderNonUniform, why_divergent);
            }
            Type::AccelerationStructure => return,
            Type::Image(image) => Some((image.dimension, image.sampled)),
            _ => None,
        };
        let [dynamic, divergent] = match (global.class, image) {
            (StorageClass::Uniform, _) => {
                [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing]
            }
            (StorageClass::StorageBuffer, _) => {
                [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing]
            }
            (_, Some((Dimension::Subpass, _))) => {
                [InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing]
            }
            (_, Some((Dimension::Buffer, true))) => {
                [UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing]
            }
            (_, Some((Dimension::Buffer, false))) => {
                [StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing]
            }
            (_, Some((_, false))) => {
                [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing]
            }
            _ => [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing],
        };
        self.need(dynamic, format_args!("an index into `{}` that is not a constant", global.name));
        if is_divergent {
            self.need(divergent, why_divergent);
        }
    }

    fn atomic(&mut self, function: &Function, atomic: &Atomic) {
        use Capability::*;
        self.scope(atomic.scope);
        let operand = atomic.value.or(atomic.result.map(Value::from));
        let Some(scalar) =
            operand.and_then(|operand| function.type_of(self.module, operand).lane())
        else {
            return;
        };
        let memory = match atomic.address.root {
            _ if atomic.texel.is_some() => 2,
            Root::Global(global) if self.module.global(global).class == StorageClass::Workgroup => {
                1
            }
            _ => 0,
        };
        let capability = match (scalar, atomic.op) {
            (Scalar::I64 | Scalar::U64, _) => Int64Atomics,
            (Scalar::F32, AtomicOp::Add | AtomicOp::Subtract) => AtomicFloat32AddEXT,
            (Scalar::F64, AtomicOp::Add | AtomicOp::Subtract) => AtomicFloat64AddEXT,
            (Scalar::F32, AtomicOp::Min | AtomicOp::Max) => AtomicFloat32MinMaxEXT,
            (Scalar::F64, AtomicOp::Min | AtomicOp::Max) => AtomicFloat64MinMaxEXT,
            (Scalar::F32, _) => return self.feature(FLOAT32_ATOMICS[memory]),
            (Scalar::F64, _) => return self.feature(FLOAT64_ATOMICS[memory.min(1)]),
            _ => return,
        };
        self.need(capability, format_args!("an atomic operation on `{}`", scalar.name()));
        if let Some(feature) = atomic_features(capability)[memory] {
            self.feature(feature);
        }
    }

    fn image(&mut self, function: &Function, access: &ImageAccess) {
        let image = self.module.address_type(function, &access.image).map(|ty| self.module.ty(ty));
        let lacks_format = matches!(image, Some(Type::Image(image))
            if image.format == Format::Unknown && image.dimension != Dimension::Subpass);
        match access.op {
            _ if access.is_guard => self.implicit.push(Capability::ImageQuery),
            ImageOp::QuerySize
            | ImageOp::QueryLevels
            | ImageOp::QuerySamples
            | ImageOp::QueryLod => {
                self.need(Capability::ImageQuery, "a query of an image");
            }
            ImageOp::Read if lacks_format => {
                self.need(
                    Capability::StorageImageReadWithoutFormat,
                    "reading an image without a format",
                );
            }
            ImageOp::Write if lacks_format => {
                self.need(
                    Capability::StorageImageWriteWithoutFormat,
                    "writing an image without a format",
                );
            }
            _ => {}
        }
        if access.offset.is_some_and(|offset| !offset.is_constant()) {
            self.need(
                Capability::ImageGatherExtended,
                "a gather with an offset that is not a constant",
            );
        }
    }

    fn subgroup(&mut self, function: &Function, subgroup: &Subgroup) {
        use Capability::*;
        let capability = match subgroup.opcode {
            Code::GroupNonUniformElect => GroupNonUniform,
            Code::GroupNonUniformAll | Code::GroupNonUniformAny | Code::GroupNonUniformAllEqual => {
                GroupNonUniformVote
            }
            Code::GroupNonUniformShuffle | Code::GroupNonUniformShuffleXor => {
                GroupNonUniformShuffle
            }
            Code::GroupNonUniformShuffleUp | Code::GroupNonUniformShuffleDown => {
                GroupNonUniformShuffleRelative
            }
            Code::GroupNonUniformQuadBroadcast | Code::GroupNonUniformQuadSwap => {
                GroupNonUniformQuad
            }
            Code::GroupNonUniformBallotBitCount => GroupNonUniformBallot,
            _ => match subgroup.group_operation {
                Some(GroupOperation::ClusteredReduce) => GroupNonUniformClustered,
                Some(_) => GroupNonUniformArithmetic,
                None => GroupNonUniformBallot,
            },
        };
        self.need(capability, "a subgroup operation");
        self.subgroups_in_stage();
        if capability == GroupNonUniformQuad
            && !matches!(self.entry.stage, Stage::Fragment | Stage::Compute)
        {
            self.requirements =
                self.requirements.with_property(Property::SubgroupQuadOperationsInAllStages);
        }
        if subgroup.has_dynamic_lane() {
            self.feature(Feature::SubgroupBroadcastDynamicId);
        }
        let scalar = subgroup
            .operands
            .first()
            .and_then(|&operand| function.type_of(self.module, operand).lane());
        if scalar.is_some_and(|scalar| {
            scalar.bits() != 32 && !matches!(scalar, Scalar::Bool | Scalar::F64)
        }) {
            self.feature(Feature::ShaderSubgroupExtendedTypes);
        }
    }
}

/// The features for loading, storing and exchanging floats atomically: in buffers, in workgroup memory and in images.
const FLOAT32_ATOMICS: [Feature; 3] = [
    Feature::ShaderBufferFloat32Atomics,
    Feature::ShaderSharedFloat32Atomics,
    Feature::ShaderImageFloat32Atomics,
];
const FLOAT64_ATOMICS: [Feature; 2] =
    [Feature::ShaderBufferFloat64Atomics, Feature::ShaderSharedFloat64Atomics];

/// The features behind an atomic's capability: in buffers, in workgroup memory and in images.
pub(super) fn atomic_features(capability: Capability) -> [Option<Feature>; 3] {
    use Feature::*;
    match capability {
        Capability::Int64Atomics => {
            [ShaderBufferInt64Atomics, ShaderSharedInt64Atomics, ShaderImageInt64Atomics].map(Some)
        }
        Capability::AtomicFloat32AddEXT => [
            ShaderBufferFloat32AtomicAdd,
            ShaderSharedFloat32AtomicAdd,
            ShaderImageFloat32AtomicAdd,
        ]
        .map(Some),
        Capability::AtomicFloat32MinMaxEXT => [
            ShaderBufferFloat32AtomicMinMax,
            ShaderSharedFloat32AtomicMinMax,
            ShaderImageFloat32AtomicMinMax,
        ]
        .map(Some),
        Capability::AtomicFloat64AddEXT => {
            [Some(ShaderBufferFloat64AtomicAdd), Some(ShaderSharedFloat64AtomicAdd), None]
        }
        Capability::AtomicFloat64MinMaxEXT => {
            [Some(ShaderBufferFloat64AtomicMinMax), Some(ShaderSharedFloat64AtomicMinMax), None]
        }
        _ => [None; 3],
    }
}

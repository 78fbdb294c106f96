//! Global variables and their decorations.

use shader_interface::{Dimension, Rate, Stage, Target};

use super::Writer;
use super::encode::Operand;
use crate::spirv::{BuiltIn, Decoration, MemorySemantics, Op as Code, StorageClass, Word};
use crate::{Global, GlobalId, Interpolation, Sampling, Scalar, Type, TypeId, Value};

impl Writer<'_> {
    pub(super) fn declare_global(&mut self, handle: GlobalId) {
        let global = self.module.global(handle);
        self.place = (self.entry.function, global.origin);
        let mut operands = vec![global.class.into()];
        if let Some(Value::Constant(initializer)) = global.initializer {
            operands.push(Operand::IdRef(self.constant(initializer)));
        }
        let ty = self.pointer(global.class, global.ty);
        let id = self.declare_distinct(Code::Variable, Some(ty), operands);
        self.globals[handle.index()] = id;
        self.name(id, None, &global.name);

        let decorations = &global.decorations;
        let numbers = [
            (Decoration::DescriptorSet, decorations.set),
            (Decoration::Binding, decorations.binding),
            (Decoration::Location, decorations.location),
            (Decoration::Index, decorations.index),
            (Decoration::InputAttachmentIndex, decorations.input_attachment_index),
        ];
        for (decoration, number) in numbers {
            if let Some(number) = number {
                self.decorate(id, decoration, Some(Operand::LiteralBit32(number)));
            }
        }
        if let Some(builtin) = decorations.builtin {
            self.decorate(id, Decoration::BuiltIn, Some(builtin.into()));
        }
        match global.class {
            StorageClass::Input | StorageClass::Output => self.varying(id, global),
            _ => self.access(id, handle),
        }
    }

    fn flags<const N: usize>(&mut self, id: Word, flags: [(Decoration, bool); N]) {
        flags
            .into_iter()
            .filter(|flag| flag.1)
            .for_each(|(decoration, _)| self.decorate(id, decoration, None));
    }

    fn varying(&mut self, id: Word, global: &Global) {
        let decorations = &global.decorations;
        let is_fragment_input =
            self.entry.stage == Stage::Fragment && global.class == StorageClass::Input;
        // Vulkan forbids these decorations on vertex inputs and fragment outputs.
        let passes_rasterizer = is_fragment_input
            || self.entry.stage != Stage::Fragment && global.class == StorageClass::Output;
        // These say by themselves that they belong to a primitive.
        let is_indices = matches!(
            decorations.builtin,
            Some(
                BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT
            )
        );
        let is_flat = decorations.interpolation == Interpolation::Flat
            || is_fragment_input && self.is_exact(global.ty);
        let is_linear = decorations.interpolation == Interpolation::NoPerspective && !is_flat;
        let can_change = decorations.builtin.is_some_and(|builtin| self.can_change(builtin));
        self.flags(
            id,
            [
                (Decoration::Flat, passes_rasterizer && is_flat),
                (Decoration::NoPerspective, passes_rasterizer && is_linear),
                (
                    Decoration::Centroid,
                    passes_rasterizer && decorations.sampling == Sampling::Centroid,
                ),
                (Decoration::Sample, passes_rasterizer && decorations.sampling == Sampling::Sample),
                (Decoration::Patch, decorations.rate == Rate::Patch),
                (Decoration::PerPrimitiveEXT, decorations.rate == Rate::Primitive && !is_indices),
                (Decoration::Invariant, decorations.invariant),
                (Decoration::Volatile, can_change),
            ],
        );
    }

    /// Whether a builtin input may change while the invocation runs.
    fn can_change(&self, builtin: BuiltIn) -> bool {
        use BuiltIn::*;
        match builtin {
            HelperInvocation => self.target >= Target::Vulkan1_3,
            RayTmaxKHR => self.entry.stage == Stage::Intersection,
            // An invocation may come back from calling another shader in another subgroup.
            SubgroupSize
            | SubgroupLocalInvocationId
            | SubgroupEqMask
            | SubgroupGeMask
            | SubgroupGtMask
            | SubgroupLeMask
            | SubgroupLtMask => self.entry.stage.traces(),
            _ => false,
        }
    }

    /// Whether a type holds values that cannot be interpolated.
    fn is_exact(&self, ty: TypeId) -> bool {
        match self.module.ty(ty) {
            Type::Array { element, .. } | Type::Matrix { column: element, .. } => {
                self.is_exact(*element)
            }
            Type::Struct { members, .. } => members.iter().any(|member| self.is_exact(member.ty)),
            _ => ty.lane().is_some_and(|scalar| scalar.is_integer() || scalar == Scalar::F64),
        }
    }

    /// Says what is done with a storage buffer or image, since a device needs features for what is not ruled out.
    fn access(&mut self, id: Word, handle: GlobalId) {
        let (global, usage) = (self.module.global(handle), self.lowered.usage.of(handle));
        let (memory, is_unread) = match self.module.descriptor_type(global) {
            _ if global.class == StorageClass::StorageBuffer => {
                (MemorySemantics::UNIFORM_MEMORY, global.decorations.non_readable)
            }
            Type::Image(image) if !image.sampled && image.dimension != Dimension::Subpass => {
                (MemorySemantics::IMAGE_MEMORY, true)
            }
            _ => return,
        };
        let is_coherent = self.is_coherent(handle, memory) && !self.has_vulkan_model;
        self.flags(
            id,
            [
                (Decoration::NonWritable, !usage.is_written),
                (Decoration::NonReadable, is_unread && !usage.is_read),
                (Decoration::Coherent, is_coherent),
            ],
        );
    }
}

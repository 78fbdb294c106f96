//! Which plain accesses other invocations see once a barrier or an atomic orders them.
//!
//! GLSL's memory model takes that for granted of workgroup memory, and has the decoration `Coherent` for the rest.
//! Vulkan's bans the decoration, and has each access say the same in its operands.

use super::Writer;
use super::encode::Operand;
use super::function::Body;
use super::pointer::alignment;
use crate::spirv::{ImageOperands, MemoryAccess, MemorySemantics, Scope, StorageClass};
use crate::{Address, GlobalId, ImageAccess, ImageOp, Root};

/// Which way an access goes.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Read,
    Write,
}

impl Writer<'_> {
    /// Whether invocations may exchange data through a storage buffer or image, whose kind of memory is given.
    pub(super) fn is_coherent(&self, global: GlobalId, memory: MemorySemantics) -> bool {
        let usage = &self.lowered.usage;
        self.module.global(global).decorations.coherent
            || usage.of(global).is_written && usage.ordered_memory.contains(memory)
    }

    /// Any device pointer may lead to what another has written, so all are coherent if one has to be.
    pub(super) fn are_pointers_coherent(&self) -> bool {
        let usage = &self.lowered.usage;
        usage.writes_through_pointers
            && usage.ordered_memory.contains(MemorySemantics::UNIFORM_MEMORY)
    }

    /// The invocations that must see a plain access, if the access has to say so itself.
    fn audience(&self, root: Root) -> Option<Scope> {
        if !self.has_vulkan_model {
            return None;
        }
        let is_coherent = match (root, self.module.class(root)) {
            (_, StorageClass::Workgroup) => return Some(Scope::Workgroup),
            (Root::Global(global), StorageClass::StorageBuffer) => {
                self.is_coherent(global, MemorySemantics::UNIFORM_MEMORY)
            }
            (Root::Pointer(_), _) => self.are_pointers_coherent(),
            _ => false,
        };
        is_coherent.then_some(Scope::Device)
    }
}

impl Body<'_, '_> {
    /// The operands of a load or a store, followed by its alignment and its audience where it must state them.
    pub(super) fn with_memory_operands(
        &mut self,
        mut operands: Vec<Operand>,
        address: &Address,
        direction: Direction,
    ) -> Vec<Operand> {
        let (position, mut mask) = (operands.len(), MemoryAccess::NONE);
        if let Root::Pointer(pointer) = address.root {
            mask = MemoryAccess::ALIGNED;
            operands.push(Operand::LiteralBit32(alignment(
                self.writer.module,
                pointer,
                &address.path,
            )));
        }
        if let Some(scope) = self.writer.audience(address.root) {
            mask |= MemoryAccess::NON_PRIVATE_POINTER;
            mask |= match direction {
                Direction::Read => MemoryAccess::MAKE_POINTER_VISIBLE,
                Direction::Write => MemoryAccess::MAKE_POINTER_AVAILABLE,
            };
            operands.push(self.scope_operand(scope));
        }
        if operands.len() > position {
            operands.insert(position, mask.into());
        }
        operands
    }

    /// The bits and the operand with which the read or the write of a texel states its audience, if it must.
    pub(super) fn texel_audience(&mut self, access: &ImageAccess) -> (ImageOperands, Vec<Operand>) {
        let bit = match access.op {
            ImageOp::Read => ImageOperands::MAKE_TEXEL_VISIBLE,
            ImageOp::Write => ImageOperands::MAKE_TEXEL_AVAILABLE,
            _ => return (ImageOperands::NONE, Vec::new()),
        };
        let is_stated = self.writer.has_vulkan_model
            && matches!(access.image.root, Root::Global(image)
                if self.writer.is_coherent(image, MemorySemantics::IMAGE_MEMORY));
        let scope = is_stated.then(|| self.scope_operand(Scope::Device));
        (bit | ImageOperands::NON_PRIVATE_TEXEL, scope.into_iter().collect())
    }
}

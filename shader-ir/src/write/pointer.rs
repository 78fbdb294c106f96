//! Device pointers: their types, and the alignment that each access through one must state.

use rspirv::dr::Operand;

use super::function::Body;
use crate::spirv::{Decoration, MemoryAccess, MemorySemantics, Op as Code, StorageClass, Word};
use crate::{Address, Module, Pointer, Root, Step, Type, TypeId};

const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;

impl Body<'_, '_> {
    /// Makes a pointer of two words, which needs no 64-bit integers.
    pub(super) fn device_pointer(&mut self, Pointer { address, pointee, .. }: Pointer) -> Word {
        if self.writer.pointers[pointee.index()].is_empty() {
            self.declare_pointee(pointee);
        }
        let (ty, operands) = (self.writer.pointer(CLASS, pointee), self.values(&[address]));
        self.emit_as(Code::Bitcast, ty, operands)
    }

    /// Any pointer may lead to what another has written, so all are coherent if one has to be.
    fn declare_pointee(&mut self, block: TypeId) {
        let (id, usage) = (self.writer.ty(block), &self.writer.lowered.usage);
        if usage.writes_through_pointers
            && usage.ordered_memory.contains(MemorySemantics::UNIFORM_MEMORY)
        {
            for member in 0..self.writer.module.part_count(block).unwrap_or(0) {
                self.writer.decorate_member([id, member], Decoration::Coherent, None);
            }
        }
    }

    /// The operands of a load or a store, followed by its alignment if it goes through a device pointer.
    pub(super) fn aligned(&self, mut operands: Vec<Operand>, address: &Address) -> Vec<Operand> {
        if let Root::Pointer(pointer) = address.root {
            let alignment = alignment(self.writer.module, pointer, &address.path);
            operands.extend([MemoryAccess::ALIGNED.into(), Operand::LiteralBit32(alignment)]);
        }
        operands
    }
}

/// The greatest power of two that divides the pointer and every distance along a path from it.
fn alignment(module: &Module, pointer: Pointer, path: &[Step]) -> u32 {
    let (mut ty, mut distances) = (pointer.pointee, pointer.alignment);
    for step in path {
        let (position, times) = match *step {
            Step::Member(member) => (member, 1),
            Step::Index(index) => (0, module.bits(index).unwrap_or(1) as u32),
        };
        let distance = match *module.ty(ty) {
            Type::Struct { ref members, .. } => members[position as usize].offset,
            Type::Array { stride, .. } | Type::RuntimeArray { stride, .. } => stride,
            Type::Matrix { stride, .. } => Some(stride),
            _ => ty.lane().map(|lane| lane.bits() / 8),
        };
        distances |= distance.expect("a pointee is laid out").wrapping_mul(times);
        ty = module.part_type(ty, position).expect("the verifier has checked every address");
    }
    1 << distances.trailing_zeros()
}

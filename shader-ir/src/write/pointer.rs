//! Device pointers: their types, and the alignment that each access through one must state.

use super::function::Body;
use crate::spirv::{Decoration, Op as Code, StorageClass, Word};
use crate::{Module, Pointer, Step, Type, TypeId};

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

    fn declare_pointee(&mut self, block: TypeId) {
        let id = self.writer.ty(block);
        if self.writer.are_pointers_coherent() && !self.writer.has_vulkan_model {
            for member in 0..self.writer.module.part_count(block).unwrap_or(0) {
                self.writer.decorate_member([id, member], Decoration::Coherent, None);
            }
        }
    }
}

/// The greatest power of two that divides the pointer and every distance along a path from it.
pub(super) fn alignment(module: &Module, pointer: Pointer, path: &[Step]) -> u32 {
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

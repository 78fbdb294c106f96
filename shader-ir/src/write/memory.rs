//! Pointers, loads, atomics and barriers.

use super::coherence::Direction;
use super::encode::Operand::{self, IdRef};
use super::function::Body;
use super::ids;
use crate::limits;
use crate::spirv::{BuiltIn, MemorySemantics, Op as Code, Scope, StorageClass, Word};
use crate::{
    Address, Atomic, AtomicOp, Barrier, Ordering, Register, Root, Scalar, Step, TypeId, Value,
};

/// A pointer or a handle.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub id: Word,
    /// Whether it comes from an array of descriptors by an index that may diverge. All that derives from it says so.
    pub is_divergent: bool,
}

impl Body<'_, '_> {
    pub(super) fn address_type(&self, address: &Address) -> TypeId {
        self.writer
            .module
            .address_type(self.function, address)
            .expect("the verifier has checked every address")
    }

    /// Marks an id that derives from a divergent reference.
    pub(super) fn derive(&mut self, id: Word, is_divergent: bool) -> Reference {
        if is_divergent {
            self.writer.mark_non_uniform(id);
        }
        Reference { id, is_divergent }
    }

    pub(super) fn pointer(&mut self, address: &Address) -> Reference {
        let root = match address.root {
            Root::Variable(variable) => self.variable(variable),
            Root::Global(global) => self.writer.globals[global.index()],
            Root::Pointer(pointer) => self.device_pointer(pointer),
        };
        if address.path.is_empty() {
            return Reference { id: root, is_divergent: false };
        }
        self.writer.check_limit(address.path.len(), limits::INDICES);
        let mut operands = ids(&[root]);
        for step in &address.path {
            operands.push(IdRef(match *step {
                Step::Member(member) => self.writer.u32(member),
                Step::Index(index) => self.value(index),
            }));
        }
        let is_divergent = match self.writer.module.descriptor_index(address) {
            Some(Value::Register(index)) => {
                let id = self.value(index.into());
                self.derive(
                    id,
                    self.writer.lowered.uniformity.divergent_indices.contains(&(self.id, index)),
                )
                .is_divergent
            }
            _ => false,
        };
        let class = self.writer.module.class(address.root);
        let ty = self.writer.pointer(class, self.address_type(address));
        let id = self.emit_as(Code::AccessChain, ty, operands);
        self.derive(id, is_divergent)
    }

    pub(super) fn is_cull_flag(&self, address: &Address) -> bool {
        matches!(address.root, Root::Global(global)
            if self.writer.module.global(global).decorations.builtin == Some(BuiltIn::CullPrimitiveEXT))
    }

    pub(super) fn read(&mut self, address: &Address, ty: TypeId) -> Reference {
        let pointer = self.pointer(address);
        let operands = self.with_memory_operands(ids(&[pointer.id]), address, Direction::Read);
        let id = self.emit(Code::Load, ty, operands);
        self.derive(id, pointer.is_divergent)
    }

    pub(super) fn load(&mut self, result: Register, address: &Address) {
        let id = self.read(address, self.type_of(result.into())).id;
        self.define(result, id);
    }

    pub(super) fn array_length(&mut self, result: Register, address: &Address) {
        let [ref path @ .., Step::Member(member)] = address.path[..] else {
            unreachable!("the verifier has checked that the array is a member");
        };
        let block = self.pointer(&Address { root: address.root, path: path.to_vec() });
        self.assign(
            Some(result),
            Code::ArrayLength,
            vec![IdRef(block.id), Operand::LiteralBit32(member)],
        );
    }

    pub(super) fn scope_operand(&mut self, scope: Scope) -> Operand {
        // What GLSL's memory model calls the device, Vulkan's calls the queue family.
        let scope = match scope {
            Scope::Device | Scope::QueueFamily if self.writer.has_vulkan_model => {
                Scope::QueueFamily
            }
            Scope::QueueFamily => Scope::Device,
            narrower => narrower,
        };
        Operand::IdRef(self.writer.u32(scope as u32))
    }

    fn semantics(&mut self, semantics: MemorySemantics) -> Operand {
        Operand::IdRef(self.writer.u32(semantics.bits()))
    }

    pub(super) fn barrier(&mut self, barrier: &Barrier) {
        let mut operands: Vec<_> =
            barrier.execution.map(|scope| self.scope_operand(scope)).into_iter().collect();
        operands.extend([self.scope_operand(barrier.memory), self.semantics(barrier.semantics)]);
        self.statement(
            if barrier.execution.is_some() { Code::ControlBarrier } else { Code::MemoryBarrier },
            operands,
        );
    }

    /// As in Rust, an ordering applies to every kind of memory.
    fn ordering(&mut self, atomic: &Atomic, reads: bool, writes: bool) -> Operand {
        let is_ordered = |one_sided| {
            atomic.scope != Scope::Invocation
                && [one_sided, Ordering::AcquireRelease].contains(&atomic.ordering)
        };
        let order =
            match (reads && is_ordered(Ordering::Acquire), writes && is_ordered(Ordering::Release))
            {
                (true, true) => MemorySemantics::ACQUIRE_RELEASE,
                (true, false) => MemorySemantics::ACQUIRE,
                (false, true) => MemorySemantics::RELEASE,
                (false, false) => return self.semantics(MemorySemantics::empty()),
            };
        let memory = MemorySemantics::UNIFORM_MEMORY
            | MemorySemantics::WORKGROUP_MEMORY
            | MemorySemantics::IMAGE_MEMORY;
        self.semantics(order | memory)
    }

    pub(super) fn atomic(&mut self, atomic: &Atomic) {
        let ty = atomic
            .value
            .or(atomic.result.map(Value::from))
            .map_or(TypeId::U32, |value| self.type_of(value));
        let scalar = ty.lane().unwrap_or(Scalar::U32);
        let mut pointer = self.pointer(&atomic.address);
        if let Some(texel) = atomic.texel {
            let sample = match texel.sample {
                Some(sample) => self.value(sample),
                None => self.writer.u32(0),
            };
            let operands = ids(&[pointer.id, self.value(texel.coordinate), sample]);
            let ty = self.writer.pointer(StorageClass::Image, ty);
            let id = self.emit_as(Code::ImageTexelPointer, ty, operands);
            pointer = self.derive(id, pointer.is_divergent);
        }
        let ordering =
            self.ordering(atomic, atomic.op != AtomicOp::Store, atomic.op != AtomicOp::Load);
        let mut operands = vec![IdRef(pointer.id), self.scope_operand(atomic.scope), ordering];
        if atomic.op == AtomicOp::CompareExchange {
            operands.push(self.ordering(atomic, true, false));
        }
        let mut value = self.values(atomic.value.as_slice());
        if atomic.op == AtomicOp::Subtract && scalar.is_float() {
            value = ids(&[self.emit(Code::FNegate, ty, value)]);
        }
        operands.append(&mut value);
        operands.append(&mut self.values(atomic.comparator.as_slice()));
        self.assign(atomic.result, atomic_code(atomic.op, scalar), operands);
    }
}

fn atomic_code(op: AtomicOp, scalar: Scalar) -> Code {
    let by_kind = |signed, unsigned, float| match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed_integer() => signed,
        _ => unsigned,
    };
    match op {
        AtomicOp::Load => Code::AtomicLoad,
        AtomicOp::Store => Code::AtomicStore,
        AtomicOp::Exchange => Code::AtomicExchange,
        AtomicOp::CompareExchange => Code::AtomicCompareExchange,
        AtomicOp::Add => by_kind(Code::AtomicIAdd, Code::AtomicIAdd, Code::AtomicFAddEXT),
        AtomicOp::Subtract => by_kind(Code::AtomicISub, Code::AtomicISub, Code::AtomicFAddEXT),
        AtomicOp::Min => by_kind(Code::AtomicSMin, Code::AtomicUMin, Code::AtomicFMinEXT),
        AtomicOp::Max => by_kind(Code::AtomicSMax, Code::AtomicUMax, Code::AtomicFMaxEXT),
        AtomicOp::And => Code::AtomicAnd,
        AtomicOp::Or => Code::AtomicOr,
        AtomicOp::Xor => Code::AtomicXor,
    }
}

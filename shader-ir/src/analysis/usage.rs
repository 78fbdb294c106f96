//! How the finished code uses each global.

use super::Calls;
use crate::spirv::{MemorySemantics, Scope, StorageClass};
use crate::{
    Address, CommandOp, Global, GlobalId, ImageOp, Instruction, Kind, MatrixOp, Module, Ordering,
    Register, Root, Step, Type, Value,
};

/// The globals that the module keeps, and what is done with them.
pub(crate) struct Usage {
    globals: Vec<GlobalUsage>,
    /// Whether anything is accessed through a device pointer.
    pub has_pointers: bool,
    /// Whether anything is written through one.
    pub writes_through_pointers: bool,
    /// The kinds of memory that a barrier or an atomic orders.
    pub ordered_memory: MemorySemantics,
    pub has_workgroup_barrier: bool,
    /// Whether a register indexes descriptors or push constants, where it matters if it diverges.
    pub has_dynamic_index: bool,
}

/// What is done with one global. An atomic access counts as both a read and a write.
#[derive(Clone, Copy, Default)]
pub(crate) struct GlobalUsage {
    pub is_kept: bool,
    pub is_read: bool,
    pub is_written: bool,
}

impl Usage {
    pub fn new(module: &Module, calls: &Calls) -> Self {
        let unused =
            |global: &Global| GlobalUsage { is_kept: global.keep, ..GlobalUsage::default() };
        let mut usage = Self {
            globals: module.globals.iter().map(unused).collect(),
            has_pointers: false,
            writes_through_pointers: false,
            ordered_memory: MemorySemantics::empty(),
            has_workgroup_barrier: false,
            has_dynamic_index: false,
        };
        for &function in &calls.functions {
            Instruction::walk(&module.function(function).body, &mut |instruction| {
                usage.add(module, &instruction.kind)
            });
        }
        usage
    }

    pub fn of(&self, global: GlobalId) -> GlobalUsage {
        self.globals[global.index()]
    }

    /// The globals that go into the SPIR-V.
    pub fn kept(&self) -> impl Iterator<Item = GlobalId> {
        (0..self.globals.len() as u32).map(GlobalId).filter(|&global| self.of(global).is_kept)
    }

    fn add(&mut self, module: &Module, kind: &Kind) {
        let (reads, writes) = match kind {
            Kind::Load { .. } => (true, false),
            Kind::Store { .. } => (false, true),
            Kind::ArrayLength { .. } => (false, false),
            Kind::Image(access) => (access.op == ImageOp::Read, access.op == ImageOp::Write),
            Kind::Atomic(atomic) => {
                if atomic.ordering != Ordering::Relaxed {
                    self.ordered_memory |=
                        MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
                }
                (true, true)
            }
            Kind::Barrier(barrier) => {
                self.ordered_memory |= barrier.semantics;
                self.has_workgroup_barrier |= barrier.execution == Some(Scope::Workgroup);
                return;
            }
            Kind::Command(command) => {
                self.has_workgroup_barrier |= command.op.is_collective();
                let is = |op| command.op == CommandOp::Matrix(op);
                (!is(MatrixOp::Store), !is(MatrixOp::Load))
            }
            _ => return,
        };
        kind.each_address(&mut |address| {
            if let Root::Pointer(_) = address.root {
                self.has_pointers = true;
                self.writes_through_pointers |= writes;
            }
            if let Root::Global(global) = address.root {
                let usage = &mut self.globals[global.index()];
                usage.is_kept = true;
                usage.is_read |= reads;
                usage.is_written |= writes;
                self.has_dynamic_index |= module.sensitive_indices(address).next().is_some();
            }
        });
    }
}

impl Module {
    /// The registers in an address for which Vulkan has rules about divergence.
    pub(crate) fn sensitive_indices(&self, address: &Address) -> impl Iterator<Item = Register> {
        let steps = match address.root {
            Root::Global(global) if self.global(global).class == StorageClass::PushConstant => {
                usize::MAX
            }
            Root::Global(global) => self.global(global).is_descriptor().into(),
            Root::Variable(_) | Root::Pointer(_) => 0,
        };
        address.path.iter().take(steps).filter_map(|step| match *step {
            Step::Index(Value::Register(index)) => Some(index),
            _ => None,
        })
    }

    /// The index with which an address picks one of an array of descriptors.
    pub fn descriptor_index(&self, address: &Address) -> Option<Value> {
        match (address.root, address.path.first()) {
            (Root::Global(global), Some(&Step::Index(index)))
                if self.global(global).is_descriptor() =>
            {
                Some(index)
            }
            _ => None,
        }
    }

    /// The type of one descriptor of a global, whether or not it is an array of them.
    pub(crate) fn descriptor_type(&self, global: &Global) -> &Type {
        match self.ty(global.ty) {
            Type::Array { element, .. } | Type::RuntimeArray { element, .. } => self.ty(*element),
            single => single,
        }
    }
}

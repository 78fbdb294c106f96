//! Uniform access to the operands, results and nested blocks of instructions.

use super::{Address, Argument, Block, Function, Instruction, Kind, Register, Root, Step, Value};

/// Defines a visitor once for shared and once for exclusive references.
macro_rules! visit_operands {
    ($name:ident, $addresses:ident $(, $mutable:tt)?) => {
        /// Visits each address of the instruction itself.
        pub(crate) fn $addresses(&$($mutable)? self, visit: &mut dyn FnMut(&$($mutable)? Address)) {
            match self {
                Self::Load { address, .. } | Self::Store { address, .. } | Self::ArrayLength { address, .. } => {
                    visit(address);
                }
                Self::Atomic(atomic) => visit(&$($mutable)? atomic.address),
                Self::Image(access) => {
                    visit(&$($mutable)? access.image);
                    if let Some(sampler) = &$($mutable)? access.sampler {
                        visit(sampler);
                    }
                }
                Self::Command(command) => (&$($mutable)? command.memory).into_iter().for_each(visit),
                _ => {}
            }
        }

        /// Visits each operand of the instruction itself, indices included. Those of an operation are not in it.
        pub(crate) fn $name(&$($mutable)? self, visit: &mut dyn FnMut(&$($mutable)? Value)) {
            self.$addresses(&mut |address| {
                if let Root::Pointer(pointer) = &$($mutable)? address.root {
                    visit(&$($mutable)? pointer.address);
                }
                for step in &$($mutable)? address.path {
                    if let Step::Index(index) = step {
                        visit(index);
                    }
                }
            });
            match self {
                Self::Store { value, .. } | Self::If { condition: value, .. } => visit(value),
                Self::Return(values) => values.into_iter().for_each(visit),
                Self::Subgroup(subgroup) => (&$($mutable)? subgroup.operands).into_iter().for_each(visit),
                Self::Command(command) => (&$($mutable)? command.operands).into_iter().for_each(visit),
                Self::Call { arguments, .. } => {
                    for argument in arguments {
                        if let Argument::Value(value) = argument {
                            visit(value);
                        }
                    }
                }
                Self::Atomic(atomic) => {
                    let super::Atomic { texel, value, comparator, .. } = &$($mutable)? **atomic;
                    if let Some(super::Texel { coordinate, sample }) = texel {
                        [coordinate].into_iter().chain(sample).for_each(&mut *visit);
                    }
                    [value, comparator].into_iter().flatten().for_each(visit);
                }
                Self::Image(access) => {
                    let super::ImageAccess {
                        coordinate, texel, depth_reference, component, bias, lod, gradient, offset, sample, ..
                    } = &$($mutable)? **access;
                    let single = [coordinate, texel, depth_reference, component, bias, lod, offset, sample];
                    single.into_iter().flatten().chain(gradient.into_iter().flatten()).for_each(visit);
                }
                _ => {}
            }
        }
    };
}

impl Kind {
    visit_operands!(each_operand, each_address);
    visit_operands!(each_operand_mut, each_address_mut, mut);

    /// The registers that the instruction assigns.
    pub(crate) fn results(&self) -> &[Register] {
        match self {
            Self::Operation(result)
            | Self::Load { result, .. }
            | Self::ArrayLength { result, .. }
            | Self::Specialization { result, .. }
            | Self::IsHelperInvocation { result } => std::slice::from_ref(result),
            Self::Call { results, .. } => results,
            Self::Atomic(atomic) => atomic.result.as_slice(),
            Self::Image(access) => access.result.as_slice(),
            Self::Subgroup(subgroup) => std::slice::from_ref(&subgroup.result),
            Self::Command(command) => command.result.as_slice(),
            _ => &[],
        }
    }

    /// Whether this always goes somewhere other than the next instruction, without running a nested block.
    pub(crate) fn is_jump(&self) -> bool {
        match self {
            Self::Exit(_) | Self::Return(_) | Self::Panic | Self::Kill => true,
            Self::Command(command) => command.op.ends_invocation(),
            _ => false,
        }
    }

    /// Whether this is a jump or has nested blocks.
    pub(crate) fn is_control(&self) -> bool {
        matches!(self, Self::If { .. } | Self::Scope { .. } | Self::Loop { .. }) || self.is_jump()
    }

    /// Visits the blocks nested directly in the instruction.
    pub(crate) fn each_block_mut(&mut self, visit: &mut dyn FnMut(&mut Block)) {
        match self {
            Self::If { then, otherwise, .. } => {
                visit(then);
                visit(otherwise);
            }
            Self::Scope { body, .. } | Self::Loop { body, .. } => visit(body),
            _ => {}
        }
    }
}

impl Instruction {
    /// Visits every instruction of a block and of the blocks in it, each before those nested in it.
    pub(crate) fn walk<'a>(block: &'a [Self], visit: &mut dyn FnMut(&'a Self)) {
        for instruction in block {
            visit(instruction);
            match &instruction.kind {
                Kind::If { then, otherwise, .. } => {
                    Self::walk(then, visit);
                    Self::walk(otherwise, visit);
                }
                Kind::Scope { body, .. } | Kind::Loop { body, .. } => Self::walk(body, visit),
                _ => {}
            }
        }
    }
}

impl Function {
    /// Visits each value that an instruction of this function uses, other than in its nested blocks.
    pub(crate) fn each_use(&self, kind: &Kind, visit: &mut dyn FnMut(&Value)) {
        match kind {
            Kind::Operation(register) => {
                for operand in &self.operation(*register).operands {
                    visit(operand);
                }
            }
            _ => kind.each_operand(visit),
        }
    }
}

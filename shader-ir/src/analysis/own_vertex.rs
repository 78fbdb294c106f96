//! Whether an index is the invocation's own, which is the only one that a tessellation control shader may write at.

use super::Calls;
use crate::spirv::BuiltIn;
use crate::{
    Argument, FunctionId, Instruction, Kind, Module, Op, Parameter, Register, Root, Value,
};
use rustc_hash::FxHashSet;

/// The registers that surely hold `invocation_id`.
pub(crate) struct OwnVertex {
    registers: FxHashSet<(FunctionId, Register)>,
}

impl OwnVertex {
    /// `vertices` is the size of the output patch, below which the id always is.
    pub fn new(module: &Module, calls: &Calls, vertices: u32) -> Self {
        let mut own = Self { registers: FxHashSet::default() };
        // The parameters that some call gives anything else. Callers come first, so a function's are known in time.
        let mut others = FxHashSet::default();
        for &id in calls.functions.iter().rev() {
            let function = module.function(id);
            for (position, parameter) in function.parameters.iter().enumerate() {
                if let (Parameter::Value(register), false) =
                    (parameter, others.contains(&(id, position)))
                {
                    own.registers.insert((id, *register));
                }
            }
            Instruction::walk(&function.body, &mut |Instruction { kind, .. }| {
                if let Kind::Call { function: callee, arguments, .. } = kind {
                    for (position, argument) in arguments.iter().enumerate() {
                        if !matches!(argument, Argument::Value(value) if own.contains(id, *value)) {
                            others.insert((*callee, position));
                        }
                    }
                } else if own.is_result_of(module, id, kind, vertices) {
                    own.registers.insert((id, kind.results()[0]));
                }
            });
        }
        own
    }

    pub fn contains(&self, function: FunctionId, value: Value) -> bool {
        matches!(value, Value::Register(register) if self.registers.contains(&(function, register)))
    }

    fn is_result_of(&self, module: &Module, id: FunctionId, kind: &Kind, vertices: u32) -> bool {
        let function = module.function(id);
        match kind {
            Kind::Load { address, .. } => matches!(address.root, Root::Global(global)
                if module.global(global).decorations.builtin == Some(BuiltIn::InvocationId)),
            Kind::Operation(result) => {
                let operation = function.operation(*result);
                let is_at_least = |bound, least: u32| module.bits(bound) >= Some(least.into());
                let is_integer = function
                    .type_of(module, (*result).into())
                    .lane()
                    .is_some_and(|lane| lane.is_integer());
                let keeps_id = match (operation.op, &operation.operands[..]) {
                    (Op::Convert | Op::Bitcast, _) => is_integer,
                    (Op::ClampIndex, &[_, length]) => is_at_least(length, vertices),
                    _ => false,
                };
                keeps_id && self.contains(id, operation.operands[0])
            }
            _ => false,
        }
    }
}

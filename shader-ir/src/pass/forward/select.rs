//! Turns a branch that only chooses between cheap values into `Select`s, so that the values stay known after it.

use super::Forward;
use crate::{
    Address, Block, Instruction, Kind, Op, Operation, Origin, Root, Scalar, TypeId, Value, Variable,
};

/// On an H100, both 8 and 32 make a path tracer slower.
const MAX_INSTRUCTIONS: usize = 16;

impl Forward<'_> {
    /// Whether both branches can run whatever the condition, at little cost, with only their stores left to choose.
    pub(super) fn suits_select(&self, branches: [&Block; 2]) -> bool {
        branches[0].len() + branches[1].len() <= MAX_INSTRUCTIONS
            && branches
                .iter()
                .all(|branch| branch.iter().all(|instruction| self.is_harmless(&instruction.kind)))
    }

    /// A load that follows a store to its variable has been forwarded, so those that are left can go before the stores.
    fn is_harmless(&self, kind: &Kind) -> bool {
        use Op::*;
        match kind {
            Kind::Load { address, .. } | Kind::Store { address, .. } => whole_variable(address)
                .is_some_and(|variable| {
                    self.function.variables[variable.index()].ty.is_primitive()
                }),
            Kind::Operation(register) => {
                let operation = self.function.operation(*register);
                let ty = self.function.registers[register.index()].ty;
                match operation.op {
                    Extract => operation.operands[1].is_constant(),
                    Add | Subtract | Multiply | Negate | Not | And | Or | Xor | Select
                    | Bitcast | Abs | Min | Max => true,
                    Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual | IsNan
                    | ClampIndex => true,
                    Shuffle | Scale | Dot | All | Any => true,
                    Construct => ty.is_primitive(),
                    // Dividing integers by zero is undefined, and dividing doubles is slow.
                    Divide | Sqrt => ty.lane() == Some(Scalar::F32),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Moves a conversion from a narrow type into the `Select` that guards a load, since that type may be one that
    /// the device can only load and convert.
    pub(super) fn widen_before_choosing(
        &mut self,
        out: &mut Block,
        operation: Operation,
        ty: TypeId,
        origin: Origin,
    ) -> Operation {
        if let (Op::Convert, &[source]) = (operation.op, &operation.operands[..])
            && let Some(Operation { op: Op::Select, operands, .. }) =
                self.function.definition(source)
            && let [condition, loaded, fallback @ Value::Constant(_)] = operands[..]
            && let (Some(from), Some(to)) =
                (self.function.type_of(self.module, source).lane(), ty.lane())
            && from.bits() < 32
            && from.is_float() == to.is_float()
            && self.function.definition(loaded).is_none()
        {
            let [loaded, fallback] = [loaded, fallback]
                .map(|value| self.compute(out, Op::Convert, &[value], ty, origin));
            return Operation::new(Op::Select, &[condition, loaded, fallback]);
        }
        operation
    }

    pub(super) fn select(
        &mut self,
        out: &mut Block,
        condition: Value,
        branches: [Block; 2],
        origin: Origin,
    ) {
        let mut choices: Vec<(Variable, [Option<Value>; 2])> = Vec::new();
        for (side, branch) in branches.into_iter().enumerate() {
            for instruction in branch {
                let Kind::Store { address: Address { root: Root::Variable(variable), .. }, value } =
                    instruction.kind
                else {
                    self.instruction(out, instruction);
                    continue;
                };
                let position =
                    choices.iter().position(|choice| choice.0 == variable).unwrap_or_else(|| {
                        choices.push((variable, [None; 2]));
                        choices.len() - 1
                    });
                choices[position].1[side] = Some(value);
            }
        }
        for (variable, values) in choices {
            let ty = self.function.variables[variable.index()].ty;
            let [then, otherwise] = values.map(|value| {
                value.unwrap_or_else(|| {
                    let result = self.add_register(ty, None);
                    self.instruction(
                        out,
                        Instruction {
                            kind: Kind::Load { result, address: variable.into() },
                            origin,
                        },
                    );
                    result.into()
                })
            });
            let value = self.compute(out, Op::Select, &[condition, then, otherwise], ty, origin);
            let kind = Kind::Store { address: variable.into(), value };
            // Inside the branches, their condition bounded the stored values more closely.
            self.without_noting(variable, |this| {
                _ = this.instruction(out, Instruction { kind, origin })
            });
        }
    }
}

fn whole_variable(address: &Address) -> Option<Variable> {
    match address.root {
        Root::Variable(variable) if address.path.is_empty() => Some(variable),
        _ => None,
    }
}

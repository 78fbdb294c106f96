//! The types of operations.

use super::{Checked, Verifier, require};
use crate::op::{Encoding, Shape};
use crate::{Op, Register, Scalar, TypeId, Value};

impl Verifier<'_> {
    pub(super) fn operation(&self, result: Register) -> Checked {
        let (operation, ty) = (self.function.operation(result), self.type_of(result));
        let (op, operands) = (operation.op, &operation.operands[..]);
        if op == Op::Construct {
            return require(self.constructs(operands, ty), "the parts do not make up the type");
        }
        require(
            !operands.is_empty() && op.arity().unwrap_or(operands.len()) == operands.len(),
            "wrong operand count",
        )?;
        let (first, last) = (self.type_of(operands[0]), self.type_of(operands[operands.len() - 1]));
        match op {
            Op::Extract => {
                return require(self.part(first, operands[1]) == Some(ty), "there is no such part");
            }
            Op::Insert => {
                return require(
                    first == ty && self.part(ty, operands[1]) == Some(last),
                    "there is no such part",
                );
            }
            _ => {}
        }
        let (Some(scalar), Some(lane)) = (first.lane(), ty.lane()) else {
            return Err("it takes scalars and vectors");
        };
        require(
            !matches!(op.encoding(scalar), Encoding::Absent),
            "it does not take this kind of scalar",
        )?;
        let same_lanes = first.lanes() == ty.lanes();
        let fits = match (op.row().shape, op) {
            (_, Op::ClampIndex) => [first, last, ty] == [TypeId::U32; 3],
            (Shape::Same(_), _) => {
                first == ty && last == ty && self.type_of(operands[operands.len() / 2]) == ty
            }
            (Shape::Test(_), _) => first == last && same_lanes && lane == Scalar::Bool,
            (Shape::Shift, _) => {
                first == ty
                    && last.lanes() == ty.lanes()
                    && last.lane().is_some_and(Scalar::is_integer)
            }
            (Shape::Count, _) => same_lanes && matches!(lane, Scalar::U32 | Scalar::I32),
            (Shape::Pack(lanes), _) => {
                first == TypeId::vector(Scalar::F32, lanes.into()) && ty == TypeId::U32
            }
            (Shape::Unpack(lanes), _) => {
                first == TypeId::U32 && ty == TypeId::vector(Scalar::F32, lanes.into())
            }
            (_, Op::Select) => {
                let is_condition = scalar == Scalar::Bool && (same_lanes || first.lanes() == 1);
                is_condition && last == ty && self.type_of(operands[1]) == ty
            }
            (_, Op::Convert) => same_lanes && scalar != Scalar::Bool && lane != Scalar::Bool,
            (_, Op::Bitcast) => {
                scalar != Scalar::Bool && scalar.bits() * first.lanes() == lane.bits() * ty.lanes()
            }
            (_, Op::Shuffle) => {
                let is_lane = |&index: &Value| {
                    index.is_constant() && self.part(first, index) == Some(lane.into())
                };
                operands.len() == 1 + ty.lanes() as usize && operands[1..].iter().all(is_lane)
            }
            (_, Op::Scale) => first == ty && ty.lanes() > 1 && last == lane.into(),
            (_, Op::Cross) => first == ty && last == ty && ty.lanes() == 3,
            // What is left sums up the lanes of vectors: `Dot`, `Any` and `All`.
            _ => first == last && first.lanes() > 1 && ty == scalar.into(),
        };
        require(fits, "the types of the operands and the result do not belong together")
    }

    fn part(&self, composite: TypeId, index: Value) -> Option<TypeId> {
        let position = match self.module.bits(index) {
            Some(bits) => bits as u32,
            None if composite.is_primitive() => 0,
            None => return None,
        };
        // A run-time lane may turn out to be a constant out of range, in code that is never reached.
        let is_in_range =
            composite.is_primitive() || position < self.module.part_count(composite)?;
        self.module
            .part_type(composite, position)
            .filter(|_| is_in_range && self.type_of(index) == TypeId::U32)
    }

    fn constructs(&self, parts: &[Value], ty: TypeId) -> bool {
        if ty.is_primitive() {
            let lanes: u32 = parts.iter().map(|&part| self.type_of(part).lanes()).sum();
            return lanes == ty.lanes()
                && parts.iter().all(|&part| self.type_of(part).lane() == ty.lane());
        }
        self.module.part_count(ty) == Some(parts.len() as u32)
            && parts
                .iter()
                .zip(0..)
                .all(|(&part, at)| self.module.part_type(ty, at) == Some(self.type_of(part)))
    }
}

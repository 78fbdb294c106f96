//! Spells out the uses of operations that SPIR-V has no instruction for.

use super::Builder;
use crate::{Module, Op, Scalar, TypeId, Value};

impl Builder {
    /// The result of the operation, if it had to be built from others.
    pub(super) fn legalize(
        &mut self,
        module: &mut Module,
        op: Op,
        operands: &[Value],
        ty: TypeId,
    ) -> Option<Value> {
        if ty.lanes() > 1 && (op.is_lane_wise() || op == Op::Select) {
            let first = (op == Op::Select) as usize;
            if operands
                .iter()
                .skip(first)
                .any(|&operand| self.type_of(module, operand).lanes() == 1)
            {
                let mut widened = operands.to_vec();
                for operand in &mut widened[first..] {
                    *operand = self.widen(module, *operand, ty.lanes());
                }
                return Some(self.operation(module, op, &widened, ty));
            }
        }
        let operand_type = self.type_of(module, *operands.first()?);
        let scalar = operand_type.lane()?;
        Some(match (op, operands) {
            (Op::Scale, _) if !scalar.is_float() || ty.lanes() == 1 => {
                self.operation(module, Op::Multiply, operands, ty)
            }
            (Op::Dot, _) if operand_type.lanes() == 1 => {
                self.operation(module, Op::Multiply, operands, ty)
            }
            (Op::Dot, _) if !scalar.is_float() => {
                let products = self.operation(module, Op::Multiply, operands, operand_type);
                let lanes: Vec<_> = (0..operand_type.lanes())
                    .map(|at| self.extract(module, products, at))
                    .collect();
                lanes
                    .into_iter()
                    .reduce(|sum, lane| self.operation(module, Op::Add, &[sum, lane], ty))?
            }
            // NVIDIA's driver goes through memory for the instructions that take a lane's number at run time.
            (Op::Extract, &[vector, index @ Value::Register(_)]) => {
                let first = self.extract(module, vector, 0);
                (1..operand_type.lanes()).fold(first, |others, lane| {
                    let (number, value) = (module.u32(lane), self.extract(module, vector, lane));
                    let is_it = self.operation(module, Op::Equal, &[index, number], TypeId::BOOL);
                    self.operation(module, Op::Select, &[is_it, value, others], ty)
                })
            }
            (Op::Insert, &[vector, index @ Value::Register(_), value]) => {
                let numbers =
                    module.primitive(TypeId::vector(Scalar::U32, ty.lanes()), [0, 1, 2, 3]);
                let mask = TypeId::vector(Scalar::Bool, ty.lanes());
                let is_it = self.operation(module, Op::Equal, &[index, numbers], mask);
                self.operation(module, Op::Select, &[is_it, value, vector], ty)
            }
            (Op::Abs, &[value]) if scalar.is_unsigned_integer() => value,
            (Op::Any | Op::All, &[value]) if operand_type == ty => value,
            (Op::Sign, &[value]) if scalar.is_unsigned_integer() => {
                let one = module.splat(ty, 1);
                self.operation(module, Op::Min, &[value, one], ty)
            }
            (Op::Convert, &[value]) if scalar == Scalar::Bool && operand_type != ty => {
                let one = crate::op::number::convert(scalar, ty.lane()?, 1);
                let choices = [value, module.splat(ty, one), module.zero(ty)];
                self.operation(module, Op::Select, &choices, ty)
            }
            (Op::Less | Op::LessEqual | Op::Greater | Op::GreaterEqual, &[a, b])
                if scalar == Scalar::Bool =>
            {
                let (lesser, greater) =
                    if matches!(op, Op::Less | Op::LessEqual) { (a, b) } else { (b, a) };
                let is_false = self.operation(module, Op::Not, &[lesser], ty);
                let join = if matches!(op, Op::Less | Op::Greater) { Op::And } else { Op::Or };
                self.operation(module, join, &[is_false, greater], ty)
            }
            _ => return None,
        })
    }

    fn widen(&mut self, module: &mut Module, value: Value, lanes: u32) -> Value {
        let ty = self.type_of(module, value);
        match ty.lane() {
            Some(scalar) if ty.lanes() == 1 => self.operation(
                module,
                Op::Construct,
                &[value; 4][..lanes as usize],
                TypeId::vector(scalar, lanes),
            ),
            _ => value,
        }
    }
}

//! Follows the bounds of integers. They remove the clamps and the guards for signs and zeros that cannot fire.

use super::Forward;
use crate::analysis::Interval;
use crate::builder::fold::{mirrored, opposite, splat_bits};
use crate::{Op, Operation, Register, TypeId, Value};

impl Forward<'_> {
    /// The bounds of a value on the current path, if it is made of integers.
    pub(super) fn interval(&self, value: Value) -> Option<Interval> {
        let ty = self.function.type_of(self.module, value);
        let scalar = ty.lane().filter(|scalar| scalar.is_integer())?;
        Some(match value {
            Value::Register(register) => {
                self.registers[register.index()].interval.unwrap_or_else(|| Interval::all(scalar))
            }
            constant => {
                let lanes = self.module.lanes(constant)?;
                let lanes = lanes[..ty.lanes() as usize].iter();
                lanes.fold(Interval::EMPTY, |all, &bits| all.union(Interval::only(scalar, bits)))
            }
        })
    }

    /// Notes that `a op b` holds on the current path.
    pub(super) fn narrow_both(&mut self, op: Op, a: Value, b: Value) {
        if let (Some(left), Some(right), Some(reverse)) =
            (self.interval(a), self.interval(b), mirrored(op))
        {
            self.narrow(a, left.given(op, right));
            self.narrow(b, right.given(reverse, left));
        }
    }

    /// Notes that a value is within more bounds on the current path.
    pub(super) fn narrow(&mut self, value: Value, bounds: Interval) {
        let (Value::Register(register), Some(known)) = (value, self.interval(value)) else {
            return;
        };
        let narrower = known.intersection(bounds);
        // No value is left only on a path that is never taken.
        if narrower != known && !narrower.is_empty() {
            let before = self.registers[register.index()].interval.replace(narrower);
            self.facts.narrowed.push((register, before));
        }
    }

    /// The bounds of an operation's result, or `None` if it may be any value of its type.
    pub(super) fn result_interval(&self, operation: &Operation, ty: TypeId) -> Option<Interval> {
        let scalar = ty.lane().filter(|scalar| scalar.is_integer())?;
        let union = |values: &[Value]| {
            values
                .iter()
                .try_fold(Interval::EMPTY, |all, &part| Some(all.union(self.interval(part)?)))
        };
        match (operation.op, &operation.operands[..]) {
            (Op::Select, &[condition, a, b]) => {
                Some(self.chosen(condition, true, a)?.union(self.chosen(condition, false, b)?))
                    .filter(|interval| !interval.is_empty())
            }
            (Op::Construct, parts) => union(parts),
            (Op::Insert, &[vector, _, lane]) => union(&[vector, lane]),
            (Op::Extract, &[vector, lane]) => self.lane_interval(vector, lane),
            (Op::Shuffle, &[vector, ..]) => self.interval(vector),
            (Op::Subtract, &[a, b]) if self.divisor_of_remainder(a, b).is_some() => {
                let most = self.divisor_of_remainder(a, b)?.greatest - 1;
                Some(Interval::new(if self.interval(a)?.least < 0 { -most } else { 0 }, most))
            }
            (op, operands) if operands.len() <= 3 => {
                let mut intervals = [Interval::EMPTY; 3];
                for (interval, &operand) in intervals.iter_mut().zip(operands) {
                    *interval = self.interval(operand)?;
                }
                Interval::of_operation(op, scalar, &intervals[..operands.len()])
            }
            _ => None,
        }
    }

    /// The bounds of one side of a `Select`, where that side is chosen.
    fn chosen(&self, condition: Value, truth: bool, value: Value) -> Option<Interval> {
        let interval = self.interval(value)?;
        let narrowed = || {
            let comparison = self.function.definition(condition)?;
            let op = if truth { comparison.op } else { opposite(comparison.op)? };
            match comparison.operands[..] {
                [a, b] if a == value => Some(interval.given(op, self.interval(b)?)),
                [a, b] if b == value => Some(interval.given(mirrored(op)?, self.interval(a)?)),
                _ => None,
            }
        };
        Some(narrowed().filter(|narrowed| !narrowed.is_empty()).unwrap_or(interval))
    }

    /// The bounds of a positive `d`, if `whole` is `dividend / d * d`. That is how a signed remainder is computed.
    fn divisor_of_remainder(&self, dividend: Value, whole: Value) -> Option<Interval> {
        let product =
            self.function.definition(whole).filter(|product| product.op == Op::Multiply)?;
        let (quotient, divisor) =
            (self.function.definition(product.operands[0])?, product.operands[1]);
        let is_its_quotient = quotient.op == Op::Divide && quotient.operands == [dividend, divisor];
        self.interval(divisor).filter(|divisor| is_its_quotient && divisor.least > 0)
    }

    /// The result of an operation, if the bounds of its operands settle it.
    pub(super) fn settle(&mut self, operation: &Operation, ty: TypeId) -> Option<Value> {
        let first = *operation.operands.first()?;
        let a = self.interval(first)?;
        let operand = |position: usize| self.interval(operation.operands[position]);
        let keeps_first = match operation.op {
            Op::Abs => a.least >= 0,
            Op::ClampIndex | Op::Remainder => a.greatest < operand(1)?.least,
            Op::Clamp => a.is_within(Interval::new(operand(1)?.greatest, operand(2)?.least)),
            Op::And => splat_bits(self.module, operation.operands[1]).is_some_and(|mask| {
                mask & mask.wrapping_add(1) == 0 && a.is_within(Interval::new(0, mask.into()))
            }),
            op @ (Op::Min | Op::Max) => {
                let b = operand(1)?;
                let is_first_lower = a.greatest <= b.least;
                let is_ordered = is_first_lower || b.greatest <= a.least;
                let position = usize::from(is_first_lower == (op == Op::Max));
                return is_ordered.then_some(operation.operands[position]);
            }
            op => {
                let (contrary, b) = (opposite(op)?, operand(1)?);
                let is_true = a.given(contrary, b).is_empty();
                let is_settled = is_true || a.given(op, b).is_empty();
                return is_settled.then(|| self.module.splat(ty, is_true.into()));
            }
        };
        keeps_first.then_some(first)
    }

    /// Gives a register the bounds that it has wherever it is visible.
    pub(super) fn bound(&mut self, register: Register, interval: Option<Interval>) {
        self.registers[register.index()].interval = interval;
    }
}

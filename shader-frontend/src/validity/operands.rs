//! Checks literals, casts, and the operators on numbers and vectors, for which inference only makes the types agree.

use std::ops::RangeInclusive;

use super::{Checker, invalid};
use crate::error::Result;
use crate::infer::Meaning;
use crate::syntax::{BinaryOperator, ExpressionId, ExpressionKind as Kind, Literal, UnaryOperator};
use crate::types::{Head, ScalarType, Type};

/// The values of an integer type, or of `bool` as 0 and 1.
pub(super) fn values_of(scalar: ScalarType) -> Option<RangeInclusive<i128>> {
    let bits = scalar.on_gpu().bits();
    match scalar {
        ScalarType::Bool => Some(0..=1),
        _ if !scalar.is_integer() => None,
        _ if scalar.on_gpu().is_signed_integer() => {
            Some(-(1 << (bits - 1))..=(1 << (bits - 1)) - 1)
        }
        _ => Some(0..=(1 << bits) - 1),
    }
}

impl Checker<'_> {
    pub(super) fn is_literal(&self, id: ExpressionId) -> bool {
        matches!(self.body[id].kind, Kind::Literal(_))
    }

    /// Checks one expression, without those inside it.
    pub(super) fn check_operands(&self, id: ExpressionId) -> Result<()> {
        let span = &self.body[id].span;
        let shown = |id| self.session.display(self.type_of(id));
        match &self.body[id].kind {
            Kind::Unary(operator, operand) if !applies_to(*operator, self.type_of(*operand)) => {
                let sign = if *operator == UnaryOperator::Negate { '-' } else { '!' };
                Err(invalid(
                    span,
                    format!("`{sign}` cannot be applied to `{}`", shown(*operand)),
                    "convert it first",
                ))
            }
            Kind::Binary(operator, left, right)
            | Kind::CompoundAssign { operator, place: left, value: right }
                if !joins(
                    *operator,
                    self.type_of(*left).peeled(),
                    self.type_of(*right).peeled(),
                ) || self.would_widen(id, *left, *right) =>
            {
                let message = format!(
                    "this operator cannot be applied to `{}` and `{}`",
                    shown(*left),
                    shown(*right)
                );
                Err(invalid(
                    span,
                    message,
                    "convert an operand, or call a method such as `cmplt` for vectors",
                ))
            }
            Kind::Cast(operand, _) if !self.casts(self.type_of(*operand), self.type_of(id)) => {
                let message = format!("cannot cast `{}` as `{}`", shown(*operand), shown(id));
                Err(invalid(
                    span,
                    message,
                    "`as` converts between numbers, and from a `bool` or an enum to an integer",
                ))
            }
            Kind::Struct { fields, .. } => match &self.inference.expressions[id.0].meaning {
                Meaning::Variant(_, numbers) => (1..numbers.len())
                    .find(|index| numbers[..*index].contains(&numbers[*index]))
                    .map_or(Ok(()), |index| {
                        let (name, value) = fields[index];
                        Err(invalid(
                            &self.body[value].span,
                            format!("the field `{name}` is given twice"),
                            "remove one",
                        ))
                    }),
                _ => Ok(()),
            },
            _ => self.check_literal(id),
        }
    }

    /// Whether this is a number to which a vector is added, or the like.
    fn would_widen(&self, id: ExpressionId, place: ExpressionId, value: ExpressionId) -> bool {
        matches!(self.body[id].kind, Kind::CompoundAssign { .. })
            && match self.type_of(place).head() {
                Head::Scalar(_) => self.type_of(value).peeled().head() == Head::Vector,
                Head::Reference(_) => self.type_of(place).peeled().lane().is_some(),
                _ => false,
            }
    }

    fn casts(&self, from: &Type, to: &Type) -> bool {
        let Head::Scalar(to) = to.head() else { return true };
        match from.head() {
            Head::Scalar(from) if from == to => true,
            Head::Scalar(ScalarType::Bool) => to.is_integer(),
            Head::Scalar(from) => {
                [from, to].iter().all(|scalar| scalar.is_integer() || scalar.is_float())
            }
            Head::Never => true,
            _ => to.is_integer() && self.session.as_enum(from).is_some(),
        }
    }

    /// The value of an integer literal, which may be negated.
    pub(super) fn integer_literal(&self, id: ExpressionId) -> Option<i128> {
        match self.body[id].kind {
            Kind::Literal(Literal::Integer(value, _)) => Some(value),
            Kind::Unary(UnaryOperator::Negate, operand) if self.is_literal(operand) => {
                self.integer_literal(operand).map(|value| -value)
            }
            _ => None,
        }
    }

    /// Lowering itself refuses a `usize` that only the host has room for.
    pub(super) fn check_literal(&self, id: ExpressionId) -> Result<()> {
        let (Some(value), Head::Scalar(scalar)) =
            (self.integer_literal(id), self.type_of(id).head())
        else {
            return Ok(());
        };
        let is_host_sized = matches!(scalar, ScalarType::Usize | ScalarType::Isize);
        match values_of(scalar) {
            Some(values)
                if !values.contains(&value)
                    && !is_host_sized
                    && !self.may_allow("overflowing_literals") =>
            {
                let message = format!("this literal is out of range for `{}`", scalar.name());
                let fix = format!("its values go from {} to {}", values.start(), values.end());
                Err(invalid(&self.body[id].span, message, fix))
            }
            _ => Ok(()),
        }
    }

    /// Whether a file around the body names a lint, as it does to turn that off.
    fn may_allow(&self, lint: &str) -> bool {
        let mut around = self.session.ancestors(self.owner).map(|id| self.session.definition(id));
        around.any(|item| item.source.text.contains(lint))
    }
}

fn applies_to(operator: UnaryOperator, operand: &Type) -> bool {
    let values = operand.peeled().lane().map(values_of);
    match (operator, values) {
        (UnaryOperator::Negate, Some(Some(values))) => *values.start() < 0,
        (UnaryOperator::Not, Some(None)) => false,
        _ => true,
    }
}

fn joins(operator: BinaryOperator, left: &Type, right: &Type) -> bool {
    use BinaryOperator as Operator;
    let (Some(left_lane), Some(right_lane)) = (left.lane(), right.lane()) else { return true };
    match operator {
        Operator::Equal | Operator::NotEqual => left == right,
        _ if operator.is_comparison() => left == right && left.head() != Head::Vector,
        Operator::ShiftLeft | Operator::ShiftRight => {
            let has_same_lanes = right.head() != Head::Vector || left.length() == right.length();
            left_lane.is_integer() && right_lane.is_integer() && has_same_lanes
        }
        _ if left_lane != right_lane => false,
        Operator::And | Operator::Or | Operator::Xor => values_of(left_lane).is_some(),
        _ => left_lane != ScalarType::Bool,
    }
}

//! Infers operators. Which code one runs is decided in lowering, when its operands' types are fully known.

use super::{Expected, Inferrer};
use crate::error::Result;
use crate::known::Known;
use crate::resolve::Namespace;
use crate::source::Span;
use crate::syntax::{BinaryOperator, ExpressionId, UnaryOperator};
use crate::types::{Head, Predicate, TraitReference, Type};

impl Inferrer<'_> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: ExpressionId,
        expected: Expected<'_>,
        span: &Span,
    ) -> Result<Type> {
        let ty = self.infer(operand, expected)?;
        let ty = self.structure(&ty, span)?;
        if self.solver.lane_type(&ty).is_some() {
            Ok(ty)
        } else {
            self.output_of(operator.method().0, vec![ty], span)
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
        span: &Span,
    ) -> Result<Type> {
        let known = operator.method().0;
        let (left, right) = self.operands(operator, known, left, right, span)?;
        if operator.is_comparison() {
            let are_numbers =
                self.solver.lane_type(&left).is_some() && self.solver.table.unify(&left, &right);
            return if are_numbers {
                Ok(Type::boolean())
            } else {
                self.require(known, vec![left, right], span).map(|()| Type::boolean())
            };
        }
        match self.solver.arithmetic_result(operator, &left, &right) {
            Some(result) => Ok(result),
            None => self.output_of(known, vec![left, right], span),
        }
    }

    pub(super) fn compound_assignment(
        &mut self,
        operator: BinaryOperator,
        place: ExpressionId,
        value: ExpressionId,
        span: &Span,
    ) -> Result<Type> {
        let known = operator.assigning_method().0;
        let (left, right) = self.operands(operator, known, place, value, span)?;
        if self.solver.arithmetic_result(operator, &left, &right).is_none() {
            self.require(known, vec![left, right], span)?;
        }
        Ok(Type::unit())
    }

    /// Infers both operands. Where the left one's type has a single `impl`, that says what the right one's is.
    fn operands(
        &mut self,
        operator: BinaryOperator,
        known: Known,
        left: ExpressionId,
        right: ExpressionId,
        span: &Span,
    ) -> Result<(Type, Type)> {
        let left_type = self.infer(left, Expected::Nothing)?;
        let left_type = self.settled(&left_type)?;
        let expected = match left_type.head() {
            Head::Scalar(_) | Head::Vector if operator.is_comparison() => Some(left_type.clone()),
            _ if self.has_only_written_impls(&left_type, known) => {
                let wanted = self.fresh();
                self.require(known, vec![left_type.clone(), wanted.clone()], span)?;
                Some(self.settled(&wanted)?)
            }
            _ => None,
        };
        let mut right_type =
            self.infer(right, expected.as_ref().map_or(Expected::Nothing, Expected::Type))?;
        if let Some(expected) = expected
            && self.try_coerce(right, &right_type, &expected)?
        {
            right_type = expected;
        }
        Ok((self.solver.table.resolve(&left_type), self.settled(&right_type)?))
    }

    /// The built-in rules and the library stand for many `impl` blocks, so they say nothing about the right operand.
    fn has_only_written_impls(&self, ty: &Type, known: Known) -> bool {
        match ty.peeled().head() {
            Head::Data(id) => !self.session.is_library(id) && !self.session.derives(id, known),
            head => matches!(head, Head::Parameter(_) | Head::Projection(_) | Head::Opaque(..)),
        }
    }

    fn require(&mut self, known: Known, arguments: Vec<Type>, span: &Span) -> Result<()> {
        self.solver.cause = Some(span.clone());
        self.solver.require(Predicate::Implements(TraitReference {
            definition: self.session.known(known)?,
            arguments,
        }));
        Ok(())
    }

    fn output_of(&mut self, known: Known, arguments: Vec<Type>, span: &Span) -> Result<Type> {
        self.solver.cause = Some(span.clone());
        let output = self.session.known_member(known, "Output", Namespace::Type)?;
        self.solver.normalize(&Type::new(Head::Projection(output), arguments))
    }
}

//! Chooses the code for an operator from the types of its operands: an instruction, or a call of its trait.

use shader_ir::Op;

use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::source::Span;
use crate::syntax::{BinaryOperator, ExpressionId, Mutability, UnaryOperator};
use crate::traits::Implementation;
use crate::types::{Head, TraitReference, Type};

/// An operand with its type.
pub(super) type Operand<'a, T> = (&'a Type, T);

fn is_primitive(ty: &Type) -> bool {
    matches!(ty.peeled().head(), Head::Scalar(_) | Head::Vector)
}

impl Lowerer<'_> {
    pub(super) fn binary_expression(
        &mut self,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
        span: &Span,
    ) -> Flow<Value> {
        let (left_type, right_type) = (self.type_of(left)?, self.adjusted_type(right)?);
        let result = if operator.is_comparison() {
            let (left, right) =
                (self.compared(left, &left_type)?, self.compared(right, &right_type)?);
            self.relation(operator, (&left_type, &left), (&right_type, &right)).map(Value::Plain)
        } else {
            let (left, right) = (self.value(left)?, self.value(right)?);
            self.binary(operator, (&left_type, left), (&right_type, right))
        };
        result.map_err(|stop| stop.via_call(span))
    }

    /// A comparison borrows its operands, except that it reads numbers at once.
    fn compared(&mut self, id: ExpressionId, ty: &Type) -> Flow<Place> {
        match ty.head() {
            Head::Scalar(_) | Head::Reference(_) => self.value(id).map(Place::Frozen),
            _ => self.place(id, Mutability::Shared),
        }
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Operand<'_, Value>,
        right: Operand<'_, Value>,
    ) -> Flow<Value> {
        let (known, name) = operator.method();
        let (left_type, right_type) = (left.0.peeled(), right.0.peeled());
        if is_primitive(left_type) && is_primitive(right_type) {
            let is_scaled = matches!(right_type.head(), Head::Vector) && !operator.is_shift();
            let (left, right) =
                (self.without_reference(left)?.plain()?, self.without_reference(right)?.plain()?);
            return self
                .arithmetic(operator, left, right, if is_scaled { right_type } else { left_type })
                .map(Value::Plain);
        }
        if !self.is_derived(known, left.0, right.0)?
            || (left_type == left.0 && right_type == right.0)
        {
            return self.call_trait(
                known,
                name,
                vec![left.0.clone(), right.0.clone()],
                vec![left.1, right.1],
            );
        }
        let arguments = vec![self.without_reference(left)?, self.without_reference(right)?];
        self.call_trait(known, name, vec![left_type.clone(), right_type.clone()], arguments)
    }

    /// Whether an operator's trait is one of those that the compiler derives from others.
    pub(super) fn is_derived(&self, known: Known, left: &Type, right: &Type) -> Result<bool> {
        let reference = TraitReference {
            definition: self.session.known(known)?,
            arguments: vec![left.clone(), right.clone()],
        };
        Ok(matches!(self.session.implementation(&reference)?, Some(Implementation::BuiltIn)))
    }

    fn without_reference(&mut self, (ty, value): Operand<'_, Value>) -> Flow<Value> {
        if matches!(ty.head(), Head::Reference(_)) {
            self.load(value.referent()?)
        } else {
            Ok(value)
        }
    }

    pub(super) fn compound_assignment(
        &mut self,
        operator: BinaryOperator,
        place: ExpressionId,
        value: ExpressionId,
        span: &Span,
    ) -> Flow<Value> {
        let is_scalar = |id| matches!(self.facts(id).ty.head(), Head::Scalar(_));
        // Rust evaluates the right side first if both are primitives, and the place first if a trait is called.
        let (target, operand) = if is_scalar(place) && is_scalar(value) {
            let operand = self.value(value)?;
            (self.place(place, Mutability::Mutable)?, operand)
        } else {
            (self.place(place, Mutability::Mutable)?, self.value(value)?)
        };
        let (target_type, operand_type) = (self.type_of(place)?, self.adjusted_type(value)?);
        self.assign_with(operator, (&target_type, target), (&operand_type, operand))
            .map_err(|stop| stop.via_call(span))
    }

    fn assign_with(
        &mut self,
        operator: BinaryOperator,
        (ty, place): Operand<'_, Place>,
        right: Operand<'_, Value>,
    ) -> Flow<Value> {
        let (known, name) = operator.assigning_method();
        let are_primitive = is_primitive(ty) && is_primitive(right.0);
        if !are_primitive && !self.is_derived(known, ty, right.0)? {
            return self.call_trait(
                known,
                name,
                vec![ty.clone(), right.0.clone()],
                vec![Value::reference(place), right.1],
            );
        }
        let old = self.load(&place)?;
        let new = self.binary(operator, (ty, old), right)?;
        self.store(&place, &new).map(|()| Value::unit())
    }

    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        ty: &Type,
        value: Value,
    ) -> Flow<Value> {
        if !is_primitive(ty) {
            let (known, name) = operator.method();
            return self.call_trait(known, name, vec![ty.clone()], vec![value]);
        }
        let operand = self.without_reference((ty, value))?.plain()?;
        let op = if operator == UnaryOperator::Negate { Op::Negate } else { Op::Not };
        if op == Op::Negate && self.is_checked() {
            self.check_negation(operand)?;
        }
        Ok(Value::Plain(self.operation(op, &[operand], self.ir_type(operand))))
    }

    /// Calls a method of a trait that the compiler implements.
    pub(super) fn built_in(
        &mut self,
        known: Known,
        name: &str,
        types: &[Type],
        arguments: Vec<Value>,
    ) -> Flow<Value> {
        let (first, last) = (&types[0], &types[types.len() - 1]);
        let is_called = |method: (Known, &str)| method == (known, name);
        let mut arguments = arguments.into_iter();
        let mut next =
            || arguments.next().ok_or_else(|| Error::internal("a call without its arguments"));
        if let Some(operator) =
            BinaryOperator::COMPARISONS.into_iter().find(|operator| is_called(operator.method()))
        {
            return self
                .relation(operator, (first, next()?.referent()?), (last, next()?.referent()?))
                .map(Value::Plain);
        }
        for operator in BinaryOperator::ARITHMETIC {
            if is_called(operator.method()) {
                return self.binary(operator, (first, next()?), (last, next()?));
            } else if is_called(operator.assigning_method()) {
                return self.assign_with(
                    operator,
                    (first, next()?.referent()?.clone()),
                    (last, next()?),
                );
            }
        }
        match known {
            Known::Neg => self.unary(UnaryOperator::Negate, first, next()?),
            Known::Not => self.unary(UnaryOperator::Not, first, next()?),
            Known::Clone => {
                let original = self.referent_of(&next()?, first)?;
                self.derived_clone(first, &original)
            }
            Known::Default => self.derived_default(first),
            Known::PartialOrd | Known::Ord => {
                self.derived_order(known, (first, next()?.referent()?), (last, next()?.referent()?))
            }
            _ => Err(Error::internal("an unknown built-in method").into()),
        }
    }
}

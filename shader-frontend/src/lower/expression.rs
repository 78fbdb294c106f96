//! Lowers an expression to a value.

use shader_ir as ir;

use super::join::JoinId;
use super::{Flow, Lowerer, Place, Stop, Value};
use crate::error::{Error, Result};
use crate::infer::{Inference, Meaning};
use crate::limits;
use crate::syntax::{ExpressionId, ExpressionKind, Literal, Mutability, UnaryOperator};
use crate::types::{Head, ScalarType, Type};

impl Lowerer<'_> {
    /// The value of an expression, after its adjustments.
    pub(super) fn value(&mut self, id: ExpressionId) -> Flow<Value> {
        self.expression(id, None)
    }

    /// Like [`Self::value`]. Its branches may deliver straight to `tail`, where the value is going.
    pub(super) fn expression(&mut self, id: ExpressionId, tail: Option<JoinId>) -> Flow<Value> {
        match self.facts(id).borrow {
            Some(mutability) => {
                let place = self.place(id, mutability)?;
                self.borrow(place)
            }
            None if self.facts(id).dereferences > 0 => {
                let place = self.place(id, Mutability::Shared)?;
                self.load(&place)
            }
            None => self.unadjusted(id, tail),
        }
    }

    /// The value of an expression, before its adjustments.
    pub(super) fn unadjusted(&mut self, id: ExpressionId, tail: Option<JoinId>) -> Flow<Value> {
        match self.located(id, |this, inference| this.evaluate(inference, id, tail)) {
            Err(Stop::Failed(error)) if !self.frame().is_library => {
                self.mistakes.tolerate(self.session, error)?;
                self.hole(&self.type_of(id)?)
            }
            flow => flow,
        }
    }

    /// What a survey goes on with in the place of a value. It is no constant, so that no branch on it is left out.
    pub fn hole(&mut self, ty: &Type) -> Flow<Value> {
        let zero = self.zero(ty)?;
        // What these do depends on where they are, so the expression around them has to be the hole.
        if zero.holds_references() || self.session.changes_when_shared(ty)? {
            return Err(Error::internal("a hole that is no plain value").into());
        }
        let place = self.variable(&zero)?;
        self.load(&place)
    }

    /// Runs `build` with the expression as the origin of its instructions, and as the place of its errors.
    pub(super) fn located<T>(
        &mut self,
        id: ExpressionId,
        build: impl FnOnce(&mut Self, &Inference) -> Flow<T>,
    ) -> Flow<T> {
        let inference = self.frame().inference.clone();
        let (span, earlier) = (&inference.body[id].span, self.mistakes.count());
        if let Meaning::Hole = inference.expressions[id.0].meaning {
            return Err(Error::internal("code that is refused").into());
        }
        let outer = self.enter(id);
        let flow = match self.growth.count() {
            Ok(_level) => build(self, &inference),
            Err(error) => Err(error.into()),
        };
        self.builder.origin = outer;
        if self.session.is_survey {
            self.mistakes.reach(earlier, span);
        }
        match flow {
            Err(Stop::Failed(error)) => Err(error.reaching(span).into()),
            flow => flow,
        }
    }

    /// Makes an expression the origin of the next instructions, and gives the origin that they had.
    pub(super) fn enter(&mut self, id: ExpressionId) -> ir::Origin {
        let outer = self.builder.origin;
        if let Some(frame) = self.frames.last().filter(|frame| !frame.is_library) {
            self.builder.origin = self.origins.add(frame.inference.body.origin(id), frame.call);
            if self.semantics.is_debug {
                self.note_scope();
            }
        }
        outer
    }

    fn evaluate(
        &mut self,
        inference: &Inference,
        id: ExpressionId,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        use ExpressionKind as Kind;
        let body = &*inference.body;
        match &body[id].kind {
            Kind::Literal(literal) => Ok(self.literal(literal, &self.type_of(id)?)?),
            Kind::Path(_) => self.named_value(id, inference),
            Kind::Local(_) | Kind::Field { .. } | Kind::Index { .. } | Kind::Dereference(_) => {
                let (place, _) = self.own_place(inference, id, Mutability::Shared)?;
                self.load(&place)
            }
            Kind::Call { callee, arguments } => {
                self.call_expression(*callee, arguments, &body[id].span, tail)
            }
            Kind::MethodCall { receiver, arguments, .. } => {
                self.method_call(inference, id, *receiver, arguments, tail)
            }
            Kind::Borrow(mutability, place) => {
                let place = self.place(*place, *mutability)?;
                self.borrow(place)
            }
            // A literal such as the 128 of `-128i8` may be out of range until it is negated.
            Kind::Unary(UnaryOperator::Negate, operand)
                if self.is_checked() && matches!(body[*operand].kind, Kind::Literal(_)) =>
            {
                let value = self.value(*operand)?.plain()?;
                Ok(Value::Plain(self.operation(ir::Op::Negate, &[value], self.ir_type(value))))
            }
            Kind::Unary(operator, operand) => {
                let value = self.value(*operand)?;
                self.unary(*operator, &self.type_of(*operand)?, value)
                    .map_err(|stop| stop.via_call(&body[id].span))
            }
            Kind::Binary(operator, left, right) => {
                self.binary_expression(*operator, *left, *right, &body[id].span)
            }
            Kind::And(left, right) | Kind::Or(left, right) => {
                let (first, second) = (self.value(*left)?.plain()?, &mut |this: &mut Self| {
                    Ok(this.value(*right)?.plain()?)
                });
                if matches!(body[id].kind, Kind::And(..)) {
                    self.and_then(first, second)
                } else {
                    self.or_else(first, second)
                }
                .map(Value::Plain)
            }
            Kind::Assign { place, value } => {
                let (value, place) =
                    (self.value(*value)?, self.place(*place, Mutability::Mutable)?);
                self.store(&place, &value).map(|()| Value::unit())
            }
            Kind::CompoundAssign { operator, place, value } => {
                self.compound_assignment(*operator, *place, *value, &body[id].span)
            }
            Kind::Cast(operand, _) => {
                let value = self.value(*operand)?;
                self.cast(value, &self.type_of(*operand)?, &self.type_of(id)?)
            }
            Kind::Tuple(elements) => self.values(elements).map(Value::fields),
            Kind::Array(elements) => {
                let elements = self.values(elements)?;
                self.array(elements)
            }
            Kind::Repeat { element, .. } => {
                let length =
                    self.type_of(id)?.length().ok_or_else(|| limits::ARRAY_ELEMENTS.error())?;
                let element = self.value(*element)?;
                self.repeat(element, length)
            }
            Kind::Struct { fields, rest, .. } => {
                self.struct_literal(inference, id, fields.iter().map(|(_, value)| *value), *rest)
            }
            Kind::Block { statements, tail: last } => self.statements(statements, *last, tail),
            Kind::Labelled { label, block } => self.labelled(*label, *block),
            Kind::If { condition, then, otherwise } => {
                self.branch(body, *condition, *then, *otherwise, tail)
            }
            Kind::Let { .. } => Err(Error::unplaced("`let` is not an expression here").into()),
            Kind::Match { scrutinee, arms } => self.choice_of_arms(body, *scrutinee, arms, tail),
            Kind::Loop { label, body } => self.repetition(*label, *body),
            Kind::Break { label, value } => self.break_to(*label, *value),
            Kind::Continue(label) => self.continue_at(*label),
            Kind::Return(value) => self.leave(self.frame().returns, *value),
            Kind::Closure(closure) => self.closure(closure, &self.type_of(id)?),
            Kind::Constant(block) => Ok(self.at_compile_time(|this| this.value(*block))?),
            Kind::Try(operand) => self.attempt(*operand, &self.frame().result.clone()),
            Kind::Hole => self.hole(&self.type_of(id)?),
            Kind::Panic => self.panic(),
            Kind::Message(message) => self.message(message),
        }
    }

    pub(super) fn values(&mut self, ids: &[ExpressionId]) -> Flow<Vec<Value>> {
        let mut values = Vec::with_capacity(ids.len());
        for id in ids {
            values.push(self.value(*id)?);
        }
        Ok(values)
    }

    fn literal(&mut self, literal: &Literal, ty: &Type) -> Result<Value> {
        let malformed = || Error::unplaced("this literal does not fit its type");
        let constant = match (literal, ty.head()) {
            (Literal::Text(text), _) => {
                return Ok(Value::reference(Place::Text(text.as_str().into())));
            }
            (Literal::Bool(value), _) => ir::Value::bool(*value),
            (Literal::Integer(value, _), Head::Scalar(scalar)) => self.integer(*value, scalar)?,
            (Literal::Float(digits, _), Head::Scalar(ScalarType::F32)) => {
                self.module.f32(digits.parse().map_err(|_| malformed())?)
            }
            (Literal::Float(digits, _), Head::Scalar(scalar)) => {
                self.module.float(scalar.on_gpu(), digits.parse().map_err(|_| malformed())?)
            }
            _ => return Err(malformed()),
        };
        Ok(Value::Plain(constant))
    }

    fn integer(&mut self, value: i128, scalar: ScalarType) -> Result<ir::Value> {
        let limit = match scalar {
            ScalarType::Usize => u32::MAX.into(),
            ScalarType::Isize => 1 << 31,
            _ => i128::MAX,
        };
        if value.abs() > limit {
            return Err(Error::unplaced(format!(
                "`{}` has 32 bits in a shader, so this number does not fit",
                scalar.name()
            ))
            .help("use a 64-bit type"));
        }
        Ok(self.module.scalar(scalar.on_gpu(), value as u64))
    }

    fn named_value(&mut self, id: ExpressionId, inference: &Inference) -> Flow<Value> {
        Ok(match &inference.expressions[id.0].meaning {
            Meaning::Item(instance) => self
                .constant(&self.concrete_instance(instance)?)
                .map_err(|error| error.via(&inference.body[id].span))?,
            Meaning::Number(number) => {
                let (number, scalar) = (self.concrete(number)?.number(), self.type_of(id)?.lane());
                let (number, scalar) = number.zip(scalar).ok_or_else(|| {
                    Error::unplaced("the value of this const parameter is not known")
                })?;
                Value::Plain(self.integer(number, scalar)?)
            }
            Meaning::Variant(variant, _) => {
                self.construct(&self.type_of(id)?, *variant, Vec::new())?
            }
            Meaning::Plain | Meaning::Field(_) | Meaning::Hole => Value::unit(),
        })
    }

    fn struct_literal(
        &mut self,
        inference: &Inference,
        id: ExpressionId,
        given: impl Iterator<Item = ExpressionId>,
        rest: Option<ExpressionId>,
    ) -> Flow<Value> {
        let Meaning::Variant(variant, numbers) = &inference.expressions[id.0].meaning else {
            return Err(Error::internal("a struct without a type").into());
        };
        let ty = self.type_of(id)?;
        let mut fields = vec![None; self.session.field_types(&ty, *variant)?.len()];
        for (number, value) in numbers.iter().zip(given) {
            fields[*number] = Some(self.value(value)?);
        }
        let rest = rest.map_or(Ok(Place::Nowhere), |rest| self.place(rest, Mutability::Shared))?;
        let complete = |(number, field): (usize, Option<Value>)| {
            field.map_or_else(|| self.field(&rest, number).and_then(|place| self.load(&place)), Ok)
        };
        let fields = fields.into_iter().enumerate().map(complete).collect::<Flow<_>>()?;
        Ok(self.construct(&ty, *variant, fields)?)
    }
}

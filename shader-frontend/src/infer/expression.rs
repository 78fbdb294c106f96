//! Infers each kind of expression, and those that build values.

use shader_interface::Channel;

use super::{Expected, Inferrer, Meaning, Merge};
use crate::error::{Error, Result};
use crate::limits;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{
    ExpressionId, ExpressionKind, Literal, Message, Mutability, Path, Purpose, TypeSyntax,
};
use crate::traits::VariableKind;
use crate::types::{Head, ScalarType, Type};

impl Inferrer<'_> {
    /// Infers an expression and coerces it to `expected`.
    pub(super) fn check(&mut self, id: ExpressionId, expected: &Type) -> Result<()> {
        let found = self.infer(id, Expected::Type(expected))?;
        self.coerce(id, &found, expected)
    }

    /// Infers an expression, and records its type.
    pub(super) fn infer(&mut self, id: ExpressionId, expected: Expected<'_>) -> Result<Type> {
        let ty = self.infer_kind(id, expected).or_else(|error| self.hole(id, error))?;
        let ty = self.solver.table.shallow(&ty);
        self.diverges |= matches!(ty.head(), Head::Never);
        self.facts(id).ty = ty.clone();
        Ok(ty)
    }

    /// In a survey, makes a hole of an expression that is refused, and gives its type.
    pub(super) fn hole(&mut self, id: ExpressionId, error: Error) -> Result<Type> {
        let error = error.reaching(&self.body[id].span);
        // A condition's `let` is lowered as a part of its `if`.
        if matches!(self.body[id].kind, ExpressionKind::Let { .. } | ExpressionKind::And(..)) {
            return Err(error);
        }
        self.output.mistakes.tolerate(self.session, error)?;
        let ty = self.fresh();
        let facts = self.facts(id);
        (facts.meaning, facts.ty) = (Meaning::Hole, ty.clone());
        Ok(ty)
    }

    fn infer_kind(&mut self, id: ExpressionId, expected: Expected<'_>) -> Result<Type> {
        let _level = limits::descend()?;
        use ExpressionKind as Kind;
        let body = self.body;
        let span = &body[id].span;
        match &body[id].kind {
            Kind::Literal(literal) => Ok(self.literal(literal, expected)),
            Kind::Local(local) => Ok(self.output.locals[local.0].clone()),
            Kind::Path(path) => self.value_path(id, path),
            Kind::Call { callee, arguments } => self.call(*callee, arguments, expected),
            Kind::MethodCall { receiver, method, arguments } => {
                self.method_call(id, *receiver, method, arguments, expected)
            }
            Kind::Field { base, name } => self.field(id, *base, *name),
            Kind::Index { base, index } => self.index(*base, *index, span),
            Kind::Dereference(operand) => self.dereference(*operand, span),
            Kind::Borrow(mutability, place) => self.borrow(*mutability, *place, expected),
            Kind::Unary(operator, operand) => self.unary(*operator, *operand, expected, span),
            Kind::Binary(operator, left, right) => self.binary(*operator, *left, *right, span),
            Kind::And(left, right) | Kind::Or(left, right) => self.lazy(*left, *right),
            Kind::Assign { place, value } => {
                let ty = self.infer(*place, Expected::Nothing)?;
                self.check(*value, &ty).map(|()| Type::unit())
            }
            Kind::CompoundAssign { operator, place, value } => {
                self.compound_assignment(*operator, *place, *value, span)
            }
            Kind::Cast(operand, target) => self.cast(*operand, target),
            Kind::Tuple(elements) => self.tuple(elements, expected),
            Kind::Array(elements) => {
                self.array(elements, Type::plain(Head::Number(elements.len() as i128)), expected)
            }
            Kind::Repeat { element, length } => {
                self.array(&[*element], self.reader().length(length)?, expected)
            }
            Kind::Struct { path, fields, rest } => {
                self.struct_literal(id, path, fields, *rest, expected)
            }
            Kind::Block { statements, tail } => self.block(statements, *tail, expected),
            Kind::Labelled { label, block } => self.labelled(*label, *block, expected),
            Kind::If { condition, then, otherwise } => {
                self.branch(*condition, *then, *otherwise, expected)
            }
            Kind::Let { pattern, scrutinee } => {
                let ty = self.infer(*scrutinee, Expected::Nothing)?;
                self.pattern(*pattern, &ty, None).map(|()| Type::boolean())
            }
            Kind::Match { scrutinee, arms } => self.choice(*scrutinee, arms, expected),
            Kind::Loop { label, body } => self.repetition(*label, *body, expected),
            Kind::Break { label, value } => self.exit(*label, *value),
            Kind::Return(Some(value)) => {
                self.check(*value, &self.returned.clone()).map(|()| Type::plain(Head::Never))
            }
            Kind::Return(None) => self
                .equate(&self.returned.clone(), &Type::unit(), span)
                .map(|()| Type::plain(Head::Never)),
            Kind::Continue(_) | Kind::Panic => Ok(Type::plain(Head::Never)),
            Kind::Message(message) => self.message(message),
            Kind::Closure(closure) => self.closure(id, closure, expected),
            Kind::Constant(block) => self.infer(*block, expected),
            Kind::Try(operand) => self.attempt(*operand, span),
            Kind::Hole => Err(Error::internal("code that is refused")),
        }
    }

    /// An argument that a shader cannot compute becomes a hole, unless it is needed.
    fn message(&mut self, message: &Message) -> Result<Type> {
        for argument in &message.arguments {
            let Some(id) = argument.reference else { continue };
            match self.infer(id, Expected::Nothing) {
                Err(error) if argument.is_needed => return Err(error),
                Err(_) => self.facts(id).meaning = Meaning::Hole,
                Ok(_) => {}
            }
        }
        Ok(match message.purpose {
            Purpose::Write(Channel::Panic) => Type::plain(Head::Never),
            _ => Type::unit(),
        })
    }

    /// What is known of the outermost part of the expected type.
    pub(super) fn hint(&self, expected: Expected<'_>) -> Option<Type> {
        let Expected::Type(ty) = expected else { return None };
        Some(self.solver.table.shallow(ty)).filter(|ty| !self.solver.table.is_unknown(ty))
    }

    fn literal(&mut self, literal: &Literal, expected: Expected<'_>) -> Type {
        let (kind, fits): (_, fn(ScalarType) -> bool) = match literal {
            Literal::Bool(_) => return Type::boolean(),
            Literal::Text(_) => return Type::plain(Head::Text).reference(Mutability::Shared),
            Literal::Integer(_, Some(suffix)) | Literal::Float(_, Some(suffix)) => {
                return Type::scalar(*suffix);
            }
            Literal::Integer(..) => (VariableKind::Integer, ScalarType::is_integer),
            Literal::Float(..) => (VariableKind::Float, ScalarType::is_float),
        };
        if let Expected::Type(hint) | Expected::CastTo(hint) = expected {
            let hint = self.solver.table.shallow(hint);
            if matches!(hint.head(), Head::Scalar(scalar) if fits(scalar)) {
                return hint;
            }
        }
        self.solver.table.fresh(kind)
    }

    fn borrow(
        &mut self,
        mutability: Mutability,
        place: ExpressionId,
        expected: Expected<'_>,
    ) -> Result<Type> {
        let hint = self.hint(expected).filter(|hint| matches!(hint.head(), Head::Reference(_)));
        let referent = self.infer(
            place,
            hint.as_ref().map_or(Expected::Nothing, |hint| Expected::Type(hint.inner())),
        )?;
        Ok(referent.reference(mutability))
    }

    fn cast(&mut self, operand: ExpressionId, target: &TypeSyntax) -> Result<Type> {
        let target = self.written(target)?;
        if matches!(target.head(), Head::Scalar(_) | Head::Variable(_)) {
            self.infer(operand, Expected::CastTo(&target))?;
        } else {
            self.check(operand, &target)?;
        }
        Ok(target)
    }

    fn tuple(&mut self, elements: &[ExpressionId], expected: Expected<'_>) -> Result<Type> {
        let hint = self.hint(expected).filter(|hint| hint.head() == Head::Tuple);
        let mut types = Vec::with_capacity(elements.len());
        for (index, element) in elements.iter().enumerate() {
            let mut merge =
                Merge::new(hint.as_ref().and_then(|hint| hint.arguments().get(index)).cloned());
            self.merge(&mut merge, *element)?;
            types.push(merge.finish_inhabited(self));
        }
        Ok(Type::new(Head::Tuple, types))
    }

    fn array(
        &mut self,
        elements: &[ExpressionId],
        length: Type,
        expected: Expected<'_>,
    ) -> Result<Type> {
        let hint =
            self.hint(expected).filter(|hint| matches!(hint.head(), Head::Array | Head::Slice));
        let mut merge = Merge::new(hint.map(|hint| hint.inner().clone()));
        for element in elements {
            self.merge(&mut merge, *element)?;
        }
        Ok(Type::new(Head::Array, vec![merge.finish_inhabited(self), length]))
    }

    fn struct_literal(
        &mut self,
        id: ExpressionId,
        path: &Path,
        fields: &[(Symbol, ExpressionId)],
        rest: Option<ExpressionId>,
        expected: Expected<'_>,
    ) -> Result<Type> {
        let (ty, variant) = self.variant_path(path)?;
        if let Some(hint) = self.hint(expected) {
            self.solver.table.unify(&ty, &hint);
        }
        let mut numbers = Vec::with_capacity(fields.len());
        for (name, value) in fields {
            let (number, field_type) =
                self.named_field(&ty, variant, *name, &self.body[*value].span)?;
            self.check(*value, &field_type)?;
            numbers.push(number);
        }
        match rest {
            Some(rest) => self.check(rest, &ty)?,
            None if numbers.len()
                == self.session.field_types(&self.solver.table.resolve(&ty), variant)?.len() => {}
            None => {
                return Err(Error::unplaced(format!(
                    "this `{}` lacks a field",
                    self.solver.display(&ty)
                )));
            }
        }
        self.facts(id).meaning = Meaning::Variant(variant, numbers);
        Ok(ty)
    }

    /// The number and the type of a field that a struct literal or a pattern names.
    pub(super) fn named_field(
        &mut self,
        ty: &Type,
        variant: usize,
        name: Symbol,
        span: &Span,
    ) -> Result<(usize, Type)> {
        let Some((number, _)) = self.session.find_field(ty, variant, name)? else {
            return Err(Error::new(
                span,
                format!("`{}` has no field `{name}`", self.solver.display(ty)),
            ));
        };
        Ok((number, self.solver.normalize(&self.session.field_type(ty, variant, number)?)?))
    }
}

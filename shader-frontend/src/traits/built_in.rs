//! The traits that the compiler implements itself: operators on numbers and vectors, derives, and calls.

use super::Solver;
use super::select::Selection;
use crate::error::Result;
use crate::known::Known;
use crate::resolve::Namespace;
use crate::syntax::{BinaryOperator, Mutability};
use crate::types::{Head, Predicate, ScalarType, TraitReference, Type, substitute_all};

impl Solver<'_> {
    /// How the compiler implements a trait for `subject`. `None` leaves it to the `impl` blocks.
    pub(super) fn select_built_in(
        &mut self,
        reference: &TraitReference,
        subject: &Type,
    ) -> Result<Option<Selection>> {
        use Known::*;
        let Some(known) = self.session.definition(reference.definition).known() else {
            return Ok(None);
        };
        let holds = |holds: bool| holds.then_some(Selection::BuiltIn(None));
        Ok(match known {
            Scalar | Number | Integer | SignedInteger | UnsignedInteger | Float | Signed => {
                holds(self.is_in_class(subject, known)).or(Some(Selection::Missing))
            }
            Sized => holds(subject.is_sized()),
            Send | Sync => holds(true),
            Clone | Copy | Default | Eq | Ord => {
                holds(self.is_structural(known, reference, subject))
            }
            PartialEq | PartialOrd => holds(self.is_comparable(known, reference, subject)),
            Fn | FnMut | FnOnce => self.select_call(reference, subject)?,
            Neg | Not => {
                let operand = self.table.shallow(subject.peeled());
                self.lane_type(&operand).is_some().then_some(Selection::BuiltIn(Some(operand)))
            }
            _ => self.select_operator(known, reference, subject)?,
        })
    }

    fn is_in_class(&self, subject: &Type, class: Known) -> bool {
        let Some(scalar) = self.table.likely_scalar(subject) else { return false };
        let is_literal = self.table.kind(subject).is_some();
        let is_signed = scalar.on_gpu().is_signed_integer();
        match class {
            Known::Number => scalar.is_integer() || scalar.is_float(),
            Known::Integer => scalar.is_integer(),
            Known::SignedInteger => is_signed,
            Known::UnsignedInteger => scalar.is_integer() && (is_literal || !is_signed),
            Known::Float => scalar.is_float(),
            Known::Signed => is_signed || scalar.is_float(),
            _ => true,
        }
    }

    /// Whether a trait holds by the structure of a type, in which case it is required of the type's parts.
    fn is_structural(&mut self, known: Known, reference: &TraitReference, subject: &Type) -> bool {
        let fields;
        let parts = match (subject.head(), known) {
            (Head::Tuple, _) => subject.arguments(),
            (Head::Array, _) | (Head::Slice | Head::Reference(_), Known::Eq | Known::Ord) => {
                &subject.arguments()[..1]
            }
            // The library's derives stand for `impl`s that ask nothing of `T` in `PhantomData<T>` or in `Iter<T>`.
            (Head::Data(id), _)
                if self.session.derives(id, known)
                    && self.session.is_library(id)
                    && self.session.as_enum(subject).is_none() =>
            {
                fields = self.session.field_types(subject, 0).unwrap_or_default();
                &fields
            }
            (Head::Data(id), _) if self.session.derives(id, known) => subject.arguments(),
            // The library has these for integers, with instructions of their own.
            (Head::Scalar(scalar), Known::Eq | Known::Ord) => return scalar == ScalarType::Bool,
            (Head::Variable(_), Known::Eq | Known::Ord) | (Head::Vector, Known::Ord) => {
                return false;
            }
            (Head::Scalar(_) | Head::Variable(_) | Head::Vector | Head::Never, _) => return true,
            (
                Head::Reference(Mutability::Shared)
                | Head::Function(_)
                | Head::Constructor(..)
                | Head::Closure(..),
                _,
            ) => {
                return matches!(known, Known::Clone | Known::Copy);
            }
            _ => return false,
        };
        for part in parts.iter().filter(|part| part.number().is_none()) {
            let arguments = vec![part.clone(); reference.arguments.len()];
            self.require(Predicate::Implements(TraitReference {
                definition: reference.definition,
                arguments,
            }));
        }
        true
    }

    fn is_comparable(&mut self, known: Known, reference: &TraitReference, subject: &Type) -> bool {
        let other = self.table.shallow(&reference.arguments[1]);
        let is_sequence = |ty: &Type| matches!(ty.head(), Head::Array | Head::Slice);
        let (left, right) = match (subject.head(), other.head()) {
            (Head::Reference(_), Head::Reference(_)) => {
                (subject.inner().clone(), other.inner().clone())
            }
            (Head::Reference(mutability), _) if self.table.is_unknown(&other) => {
                let referent = self.table.fresh(super::VariableKind::General);
                self.table.unify(&other, &referent.reference(mutability));
                (subject.inner().clone(), referent)
            }
            (Head::Array, Head::Array) => {
                self.table.unify(&subject.arguments()[1], &other.arguments()[1]);
                (subject.inner().clone(), other.inner().clone())
            }
            _ if is_sequence(subject.peeled())
                && is_sequence(&self.table.shallow(other.peeled())) =>
            {
                (
                    subject.peeled().inner().clone(),
                    self.table.shallow(other.peeled()).inner().clone(),
                )
            }
            (Head::Data(id), _) if !self.session.derives(id, known) => return false,
            (Head::Vector, _) if known == Known::PartialOrd => return false,
            (
                Head::Scalar(_)
                | Head::Variable(_)
                | Head::Vector
                | Head::Tuple
                | Head::Array
                | Head::Data(_),
                _,
            ) => {
                return self.table.unify(subject, &other)
                    && self.is_structural(known, reference, subject);
            }
            _ => return false,
        };
        self.require(Predicate::Implements(TraitReference {
            definition: reference.definition,
            arguments: vec![left, right],
        }));
        true
    }

    fn select_call(
        &mut self,
        reference: &TraitReference,
        subject: &Type,
    ) -> Result<Option<Selection>> {
        if let Head::Reference(_) = subject.head() {
            let output = self.session.known_member(Known::FnOnce, "Output", Namespace::Type)?;
            let arguments = vec![subject.inner().clone(), reference.arguments[1].clone()];
            return Ok(Some(Selection::BuiltIn(Some(
                self.normalize(&Type::new(Head::Projection(output), arguments))?,
            ))));
        }
        let Some((parameters, result)) = self.call_signature(subject)? else { return Ok(None) };
        let fits = self.table.unify(&Type::new(Head::Tuple, parameters), &reference.arguments[1]);
        Ok(fits.then_some(Selection::BuiltIn(Some(result))))
    }

    /// The parameters and the result of a function item, a constructor or a closure.
    pub fn call_signature(&mut self, callee: &Type) -> Result<Option<(Vec<Type>, Type)>> {
        let (parameters, result) = match (callee.head(), callee.arguments()) {
            (Head::Closure(..), [.., parameters, result]) => {
                return Ok(Some((parameters.arguments().to_vec(), result.clone())));
            }
            (Head::Function(id), arguments) => {
                let signature = self.session.signature(id)?;
                (
                    substitute_all(&signature.parameters, arguments),
                    signature.result.substitute(arguments),
                )
            }
            (Head::Constructor(id, variant), arguments) => {
                let built = Type::new(Head::Data(id), arguments.to_vec());
                (self.session.field_types(&built, variant)?, built)
            }
            _ => return Ok(None),
        };
        Ok(Some((self.normalize_all(&parameters)?, self.normalize(&self.table.resolve(&result))?)))
    }

    fn select_operator(
        &mut self,
        known: Known,
        reference: &TraitReference,
        subject: &Type,
    ) -> Result<Option<Selection>> {
        let is_its_trait = |operator: &BinaryOperator| {
            operator.method().0 == known || operator.assigning_method().0 == known
        };
        let Some(operator) = BinaryOperator::ARITHMETIC.into_iter().find(is_its_trait) else {
            return Ok(None);
        };
        let right = self.table.resolve(&reference.arguments[1]);
        if let Some(output) = self.arithmetic_result(operator, subject, &right) {
            return Ok(Some(Selection::BuiltIn(Some(output))));
        }
        let is_unknown = |ty: &Type| self.table.is_unknown(ty.peeled());
        if is_unknown(subject) || (self.lane_type(subject.peeled()).is_some() && is_unknown(&right))
        {
            return Ok(Some(Selection::Ambiguous));
        }
        // glam has each operator of its matrices for references and for assignment too; the library has it once.
        let (left, right_value) = (subject.peeled(), right.peeled());
        let is_glam = |ty: &Type| {
            matches!(ty.head(), Head::Data(id) if self.session.is_library(id))
                || self.lane_type(ty).is_some()
        };
        let is_variant = known != operator.method().0 || left != subject || *right_value != right;
        if !is_variant || !is_glam(left) || !is_glam(right_value) {
            return Ok(None);
        }
        let arguments = vec![left.clone(), right_value.clone()];
        if !self.may_hold(TraitReference {
            definition: self.session.known(operator.method().0)?,
            arguments: arguments.clone(),
        })? {
            return Ok(None);
        }
        let output = self.session.known_member(operator.method().0, "Output", Namespace::Type)?;
        Ok(Some(Selection::BuiltIn(Some(
            self.normalize(&Type::new(Head::Projection(output), arguments))?,
        ))))
    }

    /// A resolved type if it is a scalar or a literal's, or the type of its lanes if it is a vector.
    pub fn lane_type<'a>(&self, ty: &'a Type) -> Option<&'a Type> {
        match ty.head() {
            Head::Scalar(_) => Some(ty),
            Head::Vector => Some(ty.inner()),
            Head::Variable(_) if !self.table.is_unknown(ty) => Some(ty),
            _ => None,
        }
    }

    /// The result of an operator on resolved scalars and vectors, whose types it makes agree. `None` for other types.
    pub fn arithmetic_result(
        &self,
        operator: BinaryOperator,
        left: &Type,
        right: &Type,
    ) -> Option<Type> {
        let (left, right) = (left.peeled(), right.peeled());
        let (left_lane, right_lane) = (self.lane_type(left)?, self.lane_type(right)?);
        let agree = match (left.head(), right.head()) {
            _ if operator.is_shift() => true,
            (Head::Vector, Head::Vector) => self.table.unify(left, right),
            _ => self.table.unify(left_lane, right_lane),
        };
        agree.then(|| {
            if matches!(right.head(), Head::Vector) && !operator.is_shift() {
                right.clone()
            } else {
                left.clone()
            }
        })
    }
}

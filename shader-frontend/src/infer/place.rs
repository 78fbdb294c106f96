//! Infers fields, indexing and dereferences, through as many `Deref` steps as they need.

use super::{Expected, Inferrer, Meaning};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::resolve::Namespace;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::ExpressionId;
use crate::types::{Head, ScalarType, TraitReference, Type};

/// How many `Deref` steps are tried. Only a cycle gets there.
const MAXIMUM_STEPS: usize = 64;

impl Inferrer<'_> {
    /// What a resolved type dereferences to, after `taken` earlier steps.
    pub(super) fn step(&mut self, ty: &Type, taken: usize) -> Result<Option<Type>> {
        match ty.head() {
            Head::Reference(_) => self.settled(ty.inner()).map(Some),
            Head::Data(_) | Head::Parameter(_) | Head::Projection(_) | Head::Opaque(..)
                if taken < MAXIMUM_STEPS =>
            {
                self.overloaded(Known::Deref, "Target", vec![ty.clone()])
            }
            _ => Ok(None),
        }
    }

    /// An associated type of a library trait, if that trait may be implemented for `arguments`.
    fn overloaded(
        &mut self,
        known: Known,
        name: &str,
        arguments: Vec<Type>,
    ) -> Result<Option<Type>> {
        if !self.solver.may_hold(TraitReference {
            definition: self.session.known(known)?,
            arguments: arguments.clone(),
        })? {
            return Ok(None);
        }
        let alias = self.session.known_member(known, name, Namespace::Type)?;
        let ty = self.solver.normalize(&Type::new(Head::Projection(alias), arguments))?;
        self.settled(&ty).map(Some)
    }

    /// Dereferences an inferred expression until `attempt` succeeds on its type, and records how often.
    fn through_steps(
        &mut self,
        base: ExpressionId,
        mut attempt: impl FnMut(&mut Self, &Type) -> Result<Option<Type>>,
    ) -> Result<Option<Type>> {
        let ty = self.facts(base).ty.clone();
        let (mut next, mut taken) = (Some(self.structure(&ty, &self.body[base].span)?), 0);
        while let Some(ty) = next {
            if let Some(found) = attempt(self, &ty)? {
                self.facts(base).dereferences = taken;
                return Ok(Some(found));
            }
            (next, taken) = (self.step(&ty, taken)?, taken + 1);
        }
        Ok(None)
    }

    pub(super) fn field(
        &mut self,
        id: ExpressionId,
        base: ExpressionId,
        name: Symbol,
    ) -> Result<Type> {
        let base_type = self.infer(base, Expected::Nothing)?;
        let found =
            self.through_steps(base, |this, ty| match this.session.find_field(ty, 0, name)? {
                Some((number, visibility))
                    if this.session.is_visible(visibility, this.owner)
                        && this.session.as_enum(ty).is_none() =>
                {
                    this.facts(id).meaning = Meaning::Field(number);
                    this.solver.normalize(&this.session.field_type(ty, 0, number)?).map(Some)
                }
                _ => Ok(None),
            })?;
        found.ok_or_else(|| {
            Error::unplaced(format!("`{}` has no field `{name}`", self.solver.display(&base_type)))
        })
    }

    pub(super) fn index(
        &mut self,
        base: ExpressionId,
        index: ExpressionId,
        span: &Span,
    ) -> Result<Type> {
        let base_type = self.infer(base, Expected::Nothing)?;
        let index_type = self.infer(index, Expected::Nothing)?;
        let index_type = self.settled(&index_type)?;
        self.solver.cause = Some(span.clone());
        let found =
            self.through_steps(base, |this, ty| match this.built_in_index(ty, &index_type) {
                Some(output) => Ok(Some(output)),
                None if matches!(ty.head(), Head::Reference(_)) => Ok(None),
                None => {
                    this.overloaded(Known::Index, "Output", vec![ty.clone(), index_type.clone()])
                }
            })?;
        found.ok_or_else(|| {
            let (base, index) = (self.solver.display(&base_type), self.solver.display(&index_type));
            Error::unplaced(format!("`{base}` cannot be indexed by `{index}`"))
        })
    }

    fn built_in_index(&self, base: &Type, index: &Type) -> Option<Type> {
        let (table, position) = (&self.solver.table, Type::scalar(ScalarType::Usize));
        if !matches!(base.head(), Head::Array | Head::Slice | Head::Vector) {
            return None;
        }
        if table.unify(index, &position) {
            return Some(base.inner().clone());
        }
        let is_range = self.session.known_data(index).is_some_and(Known::is_range);
        let fits = is_range && index.arguments().iter().all(|bound| table.unify(bound, &position));
        fits.then(|| Type::new(Head::Slice, vec![base.inner().clone()]))
    }

    pub(super) fn dereference(&mut self, operand: ExpressionId, span: &Span) -> Result<Type> {
        let ty = self.infer(operand, Expected::Nothing)?;
        let ty = self.structure(&ty, span)?;
        self.step(&ty, 0)?.ok_or_else(|| {
            Error::unplaced(format!("`{}` cannot be dereferenced", self.solver.display(&ty)))
        })
    }
}

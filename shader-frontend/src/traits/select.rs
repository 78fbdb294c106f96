//! Chooses between the assumptions, the built-in rules and the `impl` blocks for a trait.

use super::Solver;
use crate::error::Result;
use crate::resolve::DefinitionId;
use crate::types::{Head, Predicate, TraitReference, Type, substitute_all};

/// How a trait is implemented.
pub(super) enum Selection {
    /// By this `impl`, with these generic arguments.
    Impl(DefinitionId, Vec<Type>),
    /// By the compiler, with this `Output`.
    BuiltIn(Option<Type>),
    /// A bound says that it is.
    Assumed,
    /// Too little is known of the types.
    Ambiguous,
    /// It is not.
    Missing,
}

impl Solver<'_> {
    /// Finds the one way in which a trait can be implemented, and binds variables to match it.
    pub(super) fn select(&mut self, reference: &TraitReference) -> Result<Selection> {
        let subject = self.table.resolve(&reference.arguments[0]);
        if self.table.is_unknown(&subject) {
            return Ok(Selection::Ambiguous);
        }
        if !self.assumed.is_empty() || subject.has_aliases() {
            let assumed = self.assumptions_about(&subject)?;
            let mut fitting: Vec<_> = assumed.iter().filter_map(Predicate::as_trait).collect();
            fitting.retain(|known| {
                known.definition == reference.definition
                    && self.table.could_unify(&known.arguments, &reference.arguments)
            });
            match fitting.as_slice() {
                [] => {}
                [first, others @ ..] if others.iter().all(|other| other == first) => {
                    self.table.unify_all(&first.arguments, &reference.arguments);
                    return Ok(Selection::Assumed);
                }
                _ => return Ok(Selection::Ambiguous),
            }
        }
        match self.select_built_in(reference, &subject)? {
            Some(selection) => Ok(selection),
            None => self.select_impl(reference, &subject),
        }
    }

    fn select_impl(&mut self, reference: &TraitReference, subject: &Type) -> Result<Selection> {
        let session = self.session;
        let is_settled = !reference
            .arguments
            .iter()
            .any(|argument| self.table.resolve(argument).has_variables());
        let mut found = None;
        for candidate in
            session.implementations_of(reference.definition, self.may_involve_user(reference))
        {
            // An `impl` that cannot be read is about types that no shader can name.
            if !session.may_be_impl_for(candidate, subject)
                || !self.probe(|this| {
                    Ok(matches!(this.apply_impl(candidate, reference), Ok(Some(_))))
                })?
            {
                continue;
            }
            // The library's blanket `impl`s cover more than the real ones, which the user's cannot overlap.
            let overrides = |earlier| {
                is_settled && session.is_library(earlier) && !session.is_library(candidate)
            };
            if found.replace(candidate).is_some_and(|earlier| !overrides(earlier)) {
                return Ok(Selection::Ambiguous);
            }
            if is_settled && session.is_library(candidate) && !self.may_involve_user(reference) {
                break;
            }
        }
        let Some(found) = found else { return Ok(Selection::Missing) };
        Ok(self
            .apply_impl(found, reference)?
            .map_or(Selection::Missing, |arguments| Selection::Impl(found, arguments)))
    }

    /// By the orphan rule, a user's `impl` has the user's trait or one of the user's types in its header.
    fn may_involve_user(&self, reference: &TraitReference) -> bool {
        let mut is_users = |part: &Type| match part.head() {
            Head::Data(id) => !self.session.is_library(id),
            _ => self.table.is_unknown(part),
        };
        !self.session.is_library(reference.definition)
            || reference
                .arguments
                .iter()
                .any(|argument| self.table.resolve(argument).any(&mut is_users))
    }

    /// Matches an `impl` header and requires its bounds. Gives the arguments for its generic parameters.
    fn apply_impl(
        &mut self,
        id: DefinitionId,
        wanted: &TraitReference,
    ) -> Result<Option<Vec<Type>>> {
        let implemented = self.session.implemented(id)?;
        let Some(header) =
            implemented.as_ref().as_ref().filter(|header| header.definition == wanted.definition)
        else {
            return Ok(None);
        };
        if !std::iter::zip(&header.arguments, &wanted.arguments)
            .all(|(written, ty)| may_match(written, ty))
        {
            return Ok(None);
        }
        let arguments = self.table.fresh_list(self.session.declaration(id)?.parameters.len());
        let header = self.normalize_all(&substitute_all(&header.arguments, &arguments))?;
        if !self.table.unify_all(&header, &wanted.arguments) || !self.are_sized(id, &arguments)? {
            return Ok(None);
        }
        self.require_all(&self.session.predicates(id)?, &arguments);
        Ok(Some(arguments))
    }

    /// Whether the arguments of an `impl` meet its unwritten `Sized` bounds. The library leaves out `?Sized`.
    fn are_sized(&self, id: DefinitionId, arguments: &[Type]) -> Result<bool> {
        let declaration = self.session.declaration(id)?;
        let mut pairs = std::iter::zip(&declaration.parameters, arguments);
        Ok(self.session.is_library(id)
            || pairs.all(|(parameter, argument)| {
                !parameter.is_sized || self.table.shallow(argument).is_sized()
            }))
    }

    /// Matches an inherent `impl` with a type and requires its bounds. Gives the arguments for its generic parameters.
    pub fn apply_inherent_impl(
        &mut self,
        id: DefinitionId,
        subject: &Type,
    ) -> Result<Option<Vec<Type>>> {
        let written = self.session.type_of(id)?;
        if !may_match(&written, subject) {
            return Ok(None);
        }
        let arguments = self.table.fresh_list(self.session.declaration(id)?.parameters.len());
        let written = self.normalize(&written.substitute(&arguments))?;
        if !self.table.unify(&written, subject) || !self.are_sized(id, &arguments)? {
            return Ok(None);
        }
        self.require_all(&self.session.predicates(id)?, &arguments);
        Ok(Some(arguments))
    }
}

/// A quick test that rules out most headers without making variables.
fn may_match(written: &Type, ty: &Type) -> bool {
    match (written.head(), ty.head()) {
        (Head::Parameter(_) | Head::Projection(_), _) | (_, Head::Variable(_)) => true,
        (first, second) => {
            first == second
                && std::iter::zip(written.arguments(), ty.arguments())
                    .all(|(written, ty)| may_match(written, ty))
        }
    }
}

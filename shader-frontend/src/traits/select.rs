//! Chooses between the assumptions, the built-in rules and the `impl` blocks for a trait.

use super::{Implementation, Solver};
use crate::error::Result;
use crate::outline::ItemKind;
use crate::resolve::DefinitionId;
use crate::types::{Head, Instance, Predicate, TraitReference, Type, substitute_all};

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

    /// Each choice is remembered. An adapter's bounds lead to the adapter inside it in several ways, so without that
    /// the work would grow exponentially with the length of an iterator chain.
    fn select_impl(&mut self, reference: &TraitReference, subject: &Type) -> Result<Selection> {
        let reference = self.resolved(reference);
        if let Some(Instance { definition, arguments }) = self.earlier_choice(&reference) {
            return Ok(Selection::Impl(definition, arguments));
        }
        // The bounds of the blocks that are not chosen do not count.
        let unread_bound = self.unread_bound;
        let fitting = self.fitting_impls(&reference, subject)?;
        self.unread_bound = unread_bound;
        let definition = match fitting.as_slice() {
            [] => return Ok(Selection::Missing),
            [only] => *only,
            _ => return Ok(Selection::Ambiguous),
        };
        let Some(arguments) = self.apply_impl(definition, &reference)? else {
            return Ok(Selection::Missing);
        };
        self.choices.push((reference, Instance { definition, arguments: arguments.clone() }));
        Ok(Selection::Impl(definition, arguments))
    }

    fn resolved(&self, reference: &TraitReference) -> TraitReference {
        let arguments =
            reference.arguments.iter().map(|argument| self.table.resolve(argument)).collect();
        TraitReference { definition: reference.definition, arguments }
    }

    fn earlier_choice(&self, reference: &TraitReference) -> Option<Instance> {
        if is_concrete(&reference.arguments)
            && self.own_choices.is_none()
            && let Some(Some(Implementation::Written(found))) =
                self.session.implementations.borrow().get(reference)
        {
            return Some(found.clone());
        }
        let mut alike = self.choices[self.own_choices.unwrap_or(0)..]
            .iter()
            .rev()
            .filter(|(known, _)| known.definition == reference.definition);
        alike.find(|(known, _)| self.resolved(known) == *reference).map(|(_, found)| found.clone())
    }

    /// Hands the choices for fully known types to the session, once all their bounds have been found to hold.
    pub fn publish_choices(&self) {
        for (reference, Instance { definition, arguments }) in &self.choices {
            let reference = self.resolved(reference);
            let arguments: Vec<_> =
                arguments.iter().map(|argument| self.table.resolve(argument)).collect();
            if is_concrete(&reference.arguments) && is_concrete(&arguments) {
                let found =
                    Implementation::Written(Instance { definition: *definition, arguments });
                self.session.implementations.borrow_mut().insert(reference, Some(found));
            }
        }
    }

    /// The `impl` blocks that may apply. Their bounds are looked at only as far as that narrows the choice.
    fn fitting_impls(
        &mut self,
        reference: &TraitReference,
        subject: &Type,
    ) -> Result<Vec<DefinitionId>> {
        let (session, involves_user) = (self.session, self.may_involve_user(reference));
        let mut fitting = session.implementations_of(reference.definition, involves_user);
        fitting
            .retain(|id| session.may_be_impl_for(*id, subject) && self.header_fits(*id, reference));
        // A blanket `impl` is the likeliest to fail, and the quickest.
        let is_blanket =
            |id| session.type_of(id).is_ok_and(|ty| matches!(ty.head(), Head::Parameter(_)));
        for blankets in [true, false] {
            if fitting.len() > 1 {
                fitting.retain(|id| {
                    is_blanket(*id) != blankets
                        || self
                            .probe(|this| Ok(this.apply_impl(*id, reference)?.is_some()))
                            .unwrap_or(false)
                });
            }
        }
        if fitting.len() > 1 && involves_user {
            self.remove_twins(&mut fitting);
        }
        if !reference.arguments.iter().any(Type::has_variables) {
            // The library's blanket `impl`s cover more than the real ones, which the user's cannot overlap.
            if fitting.iter().any(|id| !session.is_library(*id)) {
                fitting.retain(|id| !session.is_library(*id));
                self.prefer_certain(&mut fitting, reference);
            } else if !involves_user {
                fitting.truncate(1);
            }
        }
        Ok(fitting)
    }

    /// An `impl` in a function is found once as host code, and again if a shader reaches that function.
    fn remove_twins(&self, fitting: &mut Vec<DefinitionId>) {
        let session = self.session;
        let is_in_body = |id| {
            session
                .definition(id)
                .parent
                .is_some_and(|block| session.kind(block) == ItemKind::Block)
        };
        let header = |id| session.implemented(id).ok();
        for id in fitting.clone().into_iter().filter(|id| is_in_body(*id)) {
            let mut later = fitting.iter().skip_while(|other| **other != id).skip(1);
            if later.any(|other| is_in_body(*other) && header(*other) == header(id)) {
                fitting.retain(|other| *other != id);
            }
        }
    }

    /// An `impl` that cannot be read is about types that no shader can name.
    fn header_fits(&mut self, id: DefinitionId, reference: &TraitReference) -> bool {
        self.tentatively(|this| matches!(this.apply_impl(id, reference), Ok(Some(_))))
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
    pub(super) fn apply_impl(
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
        if !self.table.unify_all(&header, &wanted.arguments)
            || !self.may_meet_bounds(id, &arguments)?
        {
            return Ok(None);
        }
        self.require_all(&self.session.predicates(id)?, &arguments);
        Ok(Some(arguments))
    }

    /// Whether the arguments of an `impl` may meet the bounds that are no predicates: `Sized`, which the library leaves
    /// out along with `?Sized`, and those that cannot be read.
    fn may_meet_bounds(&mut self, id: DefinitionId, arguments: &[Type]) -> Result<bool> {
        let declaration = self.session.declaration(id)?;
        let mut pairs = std::iter::zip(&declaration.parameters, arguments);
        Ok(self.session.is_library(id)
            || pairs.all(|(parameter, argument)| {
                !parameter.is_sized || self.table.shallow(argument).is_sized()
            }) && self.may_meet_unread_bounds(id, arguments)?)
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
        if !self.table.unify(&written, subject) || !self.may_meet_bounds(id, &arguments)? {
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

/// Whether types mean the same in every body.
fn is_concrete(types: &[Type]) -> bool {
    !types.iter().any(|ty| ty.has_variables() || ty.has_parameters() || ty.has_aliases())
}

//! Finds the method that a call means, as rustc does.
//!
//! The receiver is dereferenced a step at a time. At each step it is tried by value, by `&` and by `&mut`, and for
//! each of those an inherent method wins over a trait's.

use super::{Expected, Inferrer, Meaning};
use crate::api::Edition;
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::resolve::DefinitionId;
use crate::symbol::Symbol;
use crate::syntax::{ExpressionId, Mutability, Path, Segment};
use crate::types::{Head, Instance, Predicate, TraitReference, Type};

/// A member of an inherent `impl` or of a trait.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub member: DefinitionId,
    pub container: DefinitionId,
}

/// The members that have the wanted name.
pub(super) struct Candidates {
    pub inherent: Vec<Candidate>,
    pub of_traits: Vec<Candidate>,
}

/// A method, and the type whose `impl` it is found in.
struct Pick {
    candidate: Candidate,
    subject: Type,
    borrow: Option<Mutability>,
}

impl Inferrer<'_> {
    pub(super) fn method_call(
        &mut self,
        id: ExpressionId,
        receiver: ExpressionId,
        method: &Path,
        arguments: &[ExpressionId],
        expected: Expected<'_>,
    ) -> Result<Type> {
        let ty = self.infer(receiver, Expected::Nothing)?;
        let (scope, method) = (method.scope, method.last());
        let ty = self.structure(&ty, &method.span)?;
        (self.solver.cause, self.scope) = (Some(method.span.clone()), scope);
        let pick = self.pick_method(receiver, ty, method)?;
        self.facts(receiver).borrow = pick.borrow;
        let instance = self.instantiate_member(pick.candidate, &pick.subject, method)?;
        let callee = Type::new(Head::Function(instance.definition), instance.arguments.clone());
        let (parameters, result) = self
            .solver
            .call_signature(&callee)?
            .ok_or_else(|| Error::internal("a method that is no function"))?;
        self.facts(id).meaning = Meaning::Item(instance);
        self.arguments(arguments, &parameters[1..], &result, expected)?;
        Ok(result)
    }

    /// The members called `name` that the current code could mean.
    pub(super) fn candidates(&self, name: Symbol) -> Candidates {
        let session = self.session;
        let mut members = session.members_named(name, !session.is_library(self.owner));
        members.extend(super::swizzle::define_missing(session, name, &members));
        let mut candidates = Candidates { inherent: Vec::new(), of_traits: Vec::new() };
        for member in members {
            let definition = session.definition(member);
            let (Some(container), ItemKind::Function | ItemKind::Constant) =
                (definition.parent, definition.item.kind)
            else {
                continue;
            };
            let list = match session.kind(container) {
                ItemKind::Trait => &mut candidates.of_traits,
                _ => &mut candidates.inherent,
            };
            // rustc refuses a tie. So in one, the library has more than the real crate, or a user's `impl` was seen as
            // host code before a shader reached it.
            let position = if definition.is_library() { list.len() } else { 0 };
            list.insert(position, Candidate { member, container });
        }
        candidates
    }

    fn pick_method(
        &mut self,
        receiver: ExpressionId,
        start: Type,
        method: &Segment,
    ) -> Result<Pick> {
        let name = method.name;
        let candidates = self.candidates(name);
        let (mut steps, mut dereferences) = (vec![start], 0);
        // A pick that rests on a bound which cannot be read is right only if rustc had no other.
        let mut doubted: Option<(Pick, Symbol)> = None;
        while let Some(ty) = steps.last().cloned() {
            while let Some(pick) = self.pick_at_step(
                &candidates,
                &ty,
                method,
                doubted.as_ref().map(|(first, _)| first),
            )? {
                if let Some((first, bound)) = &doubted {
                    return Err(self.undecided(name, &first.subject, *bound));
                }
                self.check_nothing_hidden(pick.candidate, name, &steps)?;
                self.facts(receiver).dereferences = dereferences;
                match self.unread_bound(pick.candidate, &pick.subject)? {
                    Some(bound) => doubted = Some((pick, bound)),
                    None => return Ok(pick),
                }
            }
            match self.step(&ty, dereferences)? {
                Some(next) => steps.push(next),
                None if ty.head() == Head::Array => {
                    steps.push(Type::new(Head::Slice, vec![ty.inner().clone()]))
                }
                None => break,
            }
            dereferences += usize::from(ty.head() != Head::Array);
        }
        if let Some((pick, _)) = doubted {
            return Ok(pick);
        }
        self.check_not_lacking(name, &steps)?;
        Err(self.no_such_member(&steps[0], name))
    }

    /// The first method that takes `ty` or a reference to it, other than the one that is `passed` over.
    fn pick_at_step(
        &mut self,
        candidates: &Candidates,
        ty: &Type,
        method: &Segment,
        passed: Option<&Pick>,
    ) -> Result<Option<Pick>> {
        let is_new = |candidate: &Candidate, subject: &Type| {
            passed.is_none_or(|pick| {
                pick.candidate.member != candidate.member || pick.subject != *subject
            })
        };
        let mut inherent = Vec::new();
        for candidate in &candidates.inherent {
            if self.has_inherent(ty.peeled(), *candidate)? {
                inherent.push(*candidate);
            }
        }
        // Before 2021, `array.into_iter()` iterates by reference.
        let skips_value = ty.head() == Head::Array
            && method.name.as_str() == "into_iter"
            && method.span.macro_edition().unwrap_or_else(|| self.session.edition(self.owner))
                < Edition::E2021;
        for borrow in [None, Some(Mutability::Shared), Some(Mutability::Mutable)]
            .into_iter()
            .skip(skips_value.into())
        {
            let adjusted = borrow.map_or_else(|| ty.clone(), |mutability| ty.reference(mutability));
            for candidate in &inherent {
                if let Some(subject) = self
                    .subject_of(*candidate, &adjusted)?
                    .filter(|subject| subject == ty.peeled() && is_new(candidate, subject))
                {
                    return Ok(Some(Pick { candidate: *candidate, subject, borrow }));
                }
            }
            let mut fitting = Vec::new();
            for candidate in &candidates.of_traits {
                // A method whose signature cannot be read is host code, unless nothing else is found.
                fitting.extend(
                    self.subject_of(*candidate, &adjusted)
                        .ok()
                        .flatten()
                        .filter(|subject| is_new(candidate, subject))
                        .map(|subject| (*candidate, subject)),
                );
            }
            if let Some((candidate, subject)) = self.pick_trait(fitting)? {
                return Ok(Some(Pick { candidate, subject, borrow }));
            }
        }
        Ok(None)
    }

    /// Whether a member of an inherent `impl` belongs to `subject` and is visible here.
    pub(super) fn has_inherent(&mut self, subject: &Type, candidate: Candidate) -> Result<bool> {
        let session = self.session;
        let is_visible = || match session.is_library(candidate.member) {
            true if session.is_library(self.owner) => true,
            _ => session.is_visible(session.visibility(candidate.member), self.owner),
        };
        if matches!(subject.head(), Head::Variable(_))
            || !session.may_be_impl_for(candidate.container, subject)
            || !is_visible()
            || self.is_cast_to_own_lanes(subject, candidate)
        {
            return Ok(false);
        }
        self.solver.probe(|solver| {
            Ok(matches!(solver.apply_inherent_impl(candidate.container, subject), Ok(Some(_))))
        })
    }

    /// The `Self` type for which a method's receiver is `adjusted`.
    fn subject_of(&self, candidate: Candidate, adjusted: &Type) -> Result<Option<Type>> {
        if !matches!(self.session.kind(candidate.member), ItemKind::Function) {
            return Ok(None);
        }
        let signature =
            self.session.signature(candidate.member).map_err(|error| self.solver.blame(error))?;
        let Some(receiver) = signature.parameters.first().filter(|_| signature.has_receiver) else {
            return Ok(None);
        };
        Ok(match receiver.head() {
            Head::Reference(_) => {
                (receiver.head() == adjusted.head()).then(|| adjusted.inner().clone())
            }
            _ => Some(adjusted.clone()).filter(Type::is_sized),
        })
    }

    /// The first of these trait members whose trait its type implements: by a bound, or else by a trait in scope.
    pub(super) fn pick_trait(
        &mut self,
        fitting: Vec<(Candidate, Type)>,
    ) -> Result<Option<(Candidate, Type)>> {
        for (candidate, subject) in &fitting {
            let assumed = self.solver.assumptions_about(subject)?;
            let mut bounds = assumed.iter().filter_map(Predicate::as_trait);
            if bounds.any(|bound| {
                bound.definition == candidate.container && bound.arguments[0] == *subject
            }) {
                return Ok(Some((*candidate, subject.clone())));
            }
        }
        for (candidate, subject) in fitting {
            let reference = self.open_reference(candidate.container, &subject)?;
            if self.solver.may_hold(reference)?
                && self.session.is_trait_in_scope(candidate.container, self.scope)
            {
                return Ok(Some((candidate, subject)));
            }
        }
        Ok(None)
    }

    /// A trait as implemented by `subject`, with variables for its other arguments.
    pub(super) fn open_reference(
        &self,
        definition: DefinitionId,
        subject: &Type,
    ) -> Result<TraitReference> {
        let mut arguments = self
            .solver
            .table
            .fresh_list(self.session.declaration(definition)?.parameters.len() - 1);
        arguments.insert(0, subject.clone());
        Ok(TraitReference { definition, arguments })
    }

    /// Gives a member its generic arguments, and requires its bounds.
    pub(super) fn instantiate_member(
        &mut self,
        candidate: Candidate,
        subject: &Type,
        segment: &Segment,
    ) -> Result<Instance> {
        if self.session.kind(candidate.container) == ItemKind::Trait {
            let reference = self.open_reference(candidate.container, subject)?;
            return self.instantiate_trait_member(candidate.member, reference, segment);
        }
        let inherited = self.solver.apply_inherent_impl(candidate.container, subject)?;
        self.instantiate(
            candidate.member,
            inherited.ok_or_else(|| Error::internal("a member of another type"))?,
            segment,
        )
    }

    /// Gives a member of this trait its generic arguments, and requires its bounds.
    pub(super) fn instantiate_trait_member(
        &mut self,
        member: DefinitionId,
        reference: TraitReference,
        segment: &Segment,
    ) -> Result<Instance> {
        let inherited = self.solver.normalize_all(&reference.arguments)?;
        self.solver.require(Predicate::Implements(reference));
        self.instantiate(member, inherited, segment)
    }

    /// Gives an item its own generic arguments after the inherited ones, and requires its bounds.
    pub(super) fn instantiate(
        &mut self,
        definition: DefinitionId,
        inherited: Vec<Type>,
        segment: &Segment,
    ) -> Result<Instance> {
        let arguments =
            self.reader().in_expression().generic_arguments(definition, segment, inherited)?;
        let arguments = self.solver.normalize_all(&arguments)?;
        self.solver.require_all(&self.session.predicates(definition)?, &arguments);
        Ok(Instance { definition, arguments })
    }

    /// The error for a member that is not found.
    pub(super) fn no_such_member(&self, ty: &Type, name: Symbol) -> Error {
        if ty.peeled().head() == Head::Text {
            return Error::unplaced("text cannot be used in a shader")
                .help("use numbers, or an array of them");
        }
        // A trait's method that was passed over because of its signature explains more than its absence does.
        let unreadable = self
            .candidates(name)
            .of_traits
            .into_iter()
            .filter(|candidate| self.session.kind(candidate.member) == ItemKind::Function);
        if let Some(error) =
            unreadable.filter_map(|candidate| self.session.signature(candidate.member).err()).next()
        {
            return self.solver.blame(error);
        }
        Error::unplaced(format!("`{}` has no `{name}` that a shader can use", self.solver.display(ty)))
            .help("a shader cannot see what a derive, a procedural macro or a crate for the host adds: write it out")
            .if_rustc_accepts()
    }
}

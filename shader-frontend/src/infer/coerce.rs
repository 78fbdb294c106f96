//! Implicit conversions, and the common type of several branches.

use super::{Expected, Inferrer};
use crate::error::Result;
use crate::syntax::{ExpressionId, ExpressionKind, Mutability};
use crate::types::{Head, Type};

/// The common type of the branches, the `break`s or the elements seen so far.
#[derive(Default)]
pub(super) struct Merge {
    hint: Option<Type>,
    merged: Option<Type>,
}

impl Merge {
    /// No branches yet. The first is coerced to `hint` if it can be.
    pub fn new(hint: Option<Type>) -> Self {
        Self { hint, merged: None }
    }

    /// What the context says about the type.
    pub fn hint(&self) -> Option<Type> {
        self.hint.clone()
    }

    /// The common type, or `!` if no branch has a value.
    pub fn finish(self) -> Type {
        self.merged.unwrap_or_else(|| Type::plain(Head::Never))
    }

    /// The common type, which is left open if no element has a value.
    pub fn finish_inhabited(self, inferrer: &Inferrer<'_>) -> Type {
        self.merged.or(self.hint).unwrap_or_else(|| inferrer.fresh())
    }
}

impl Inferrer<'_> {
    /// Converts an expression of the type `found` to `expected`.
    pub(super) fn coerce(&mut self, id: ExpressionId, found: &Type, expected: &Type) -> Result<()> {
        if self.try_coerce(id, found, expected)? {
            return Ok(());
        }
        let mut culprit = &self.body[id];
        while let ExpressionKind::Block { tail: Some(tail), .. } = culprit.kind {
            culprit = &self.body[tail];
        }
        Err(self.solver.mismatch(expected, found).via(&culprit.span))
    }

    /// Converts an expression if that can be done.
    pub(super) fn try_coerce(
        &mut self,
        id: ExpressionId,
        found: &Type,
        expected: &Type,
    ) -> Result<bool> {
        let (mut found, expected) =
            (self.solver.table.shallow(found), self.solver.table.shallow(expected));
        if matches!(expected.head(), Head::Reference(_)) {
            found = self.settled(&found)?;
        }
        let mutability = match (found.head(), expected.head()) {
            (Head::Never, _) => return Ok(true),
            (Head::Reference(Mutability::Shared), Head::Reference(Mutability::Mutable)) => {
                return Ok(false);
            }
            (Head::Reference(_), Head::Reference(mutability)) => mutability,
            _ => return Ok(self.solver.table.unify(&found, &expected)),
        };
        let wanted = self.solver.table.shallow(expected.inner());
        let (mut referent, mut dereferences) = (found.inner().clone(), 1);
        // An array's place knows its length, so making a slice of it takes no code.
        if let Some(unsized_type) = self.unsized_like(&referent, &wanted) {
            return Ok(self.solver.table.unify(&unsized_type, &wanted));
        }
        while !self.solver.table.unify(&referent, &wanted) {
            let Some(next) = self.step(&referent, dereferences)? else { return Ok(false) };
            (referent, dereferences) = (next, dereferences + 1);
        }
        if dereferences > 1 {
            let facts = self.facts(id);
            (facts.dereferences, facts.borrow) = (dereferences, Some(mutability));
        }
        Ok(true)
    }

    /// `found` with a slice for the array that it is or ends in, if `wanted` has a slice there.
    fn unsized_like(&self, found: &Type, wanted: &Type) -> Option<Type> {
        let wanted = self.solver.table.shallow(wanted);
        match (found.head(), wanted.head(), found.arguments()) {
            (Head::Array, Head::Slice, [element, _]) => {
                Some(Type::new(Head::Slice, vec![element.clone()]))
            }
            (Head::Data(first), Head::Data(second), [others @ .., last]) if first == second => {
                let last = self.unsized_like(last, wanted.arguments().last()?)?;
                Some(Type::new(found.head(), [others, &[last]].concat()))
            }
            _ => None,
        }
    }

    /// Infers one more branch or element.
    pub(super) fn merge(&mut self, merge: &mut Merge, id: ExpressionId) -> Result<()> {
        let hint = merge.hint();
        let found = self.infer(id, hint.as_ref().map_or(Expected::Nothing, Expected::Type))?;
        self.merge_type(merge, id, found)
    }

    /// Adds a branch whose type is `found`.
    pub(super) fn merge_type(
        &mut self,
        merge: &mut Merge,
        id: ExpressionId,
        found: Type,
    ) -> Result<()> {
        if matches!(found.head(), Head::Never) {
            return Ok(());
        }
        let Some(merged) = merge.merged.clone() else {
            merge.merged = Some(match &merge.hint {
                Some(hint) if self.try_coerce(id, &found, hint)? => hint.clone(),
                _ => found,
            });
            return Ok(());
        };
        if self.try_coerce(id, &found, &merged)? {
            return Ok(());
        }
        // The earlier branches may convert to this one instead, if that takes no code.
        let (merged, found) =
            (self.solver.table.resolve(&merged), self.solver.table.resolve(&found));
        let are_references =
            matches!((merged.head(), found.head()), (Head::Reference(_), Head::Reference(_)));
        let (earlier, later) = match (merged.peeled().head(), found.peeled().head()) {
            (Head::Array, Head::Slice) => (merged.peeled().inner(), found.peeled().inner()),
            _ => (merged.peeled(), found.peeled()),
        };
        if !are_references || !self.solver.table.unify(earlier, later) {
            return Err(self.solver.mismatch(&merged, &found).via(&self.body[id].span));
        }
        merge.merged = Some(found);
        Ok(())
    }
}

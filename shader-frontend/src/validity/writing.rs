//! Checks that what is assigned to or borrowed mutably may be written.

use super::{Checker, invalid};
use crate::error::Result;
use crate::infer::Meaning;
use crate::outline::ItemKind;
use crate::syntax::{
    ExpressionId, ExpressionKind as Kind, LocalId, Mutability, PatternId, PatternKind,
};
use crate::types::Head;

/// Why a place cannot be written.
#[derive(Clone, Copy)]
enum Obstacle {
    Variable(LocalId),
    SharedReference,
    Static,
}

impl Checker<'_> {
    /// Checks the left side of an assignment.
    pub(super) fn check_assignable(&self, place: ExpressionId) -> Result<()> {
        match self.body[place].kind {
            Kind::Local(_) | Kind::Field { .. } | Kind::Index { .. } | Kind::Dereference(_) => {
                self.check_writable(place, 0)
            }
            _ => Err(invalid(
                &self.body[place].span,
                "this cannot be assigned to",
                "assign to a variable, or to a part of one",
            )),
        }
    }

    /// Checks a `&mut` that is written, or that a method call or a coercion adds.
    pub(super) fn check_mutable_borrow(&self, id: ExpressionId) -> Result<()> {
        if let Kind::Borrow(Mutability::Mutable, place) = self.body[id].kind {
            self.check_writable(place, 0)?;
        }
        let facts = &self.inference.expressions[id.0];
        match facts.borrow {
            Some(Mutability::Mutable) => self.check_writable(id, facts.dereferences),
            _ => Ok(()),
        }
    }

    /// Checks the `ref mut`s of a pattern that passes no reference on its way to them.
    pub(super) fn check_mutable_bindings(
        &self,
        value: ExpressionId,
        pattern: PatternId,
    ) -> Result<()> {
        let borrows = |id: PatternId| {
            matches!(
                self.body[id].kind,
                PatternKind::Binding { by_reference: Some(Mutability::Mutable), .. }
            )
        };
        let dereferences = |id: PatternId| {
            self.inference.patterns[id.0].dereferences > 0
                || matches!(self.body[id].kind, PatternKind::Reference(_))
        };
        match self.body.any_pattern(pattern, &borrows)
            && !self.body.any_pattern(pattern, &dereferences)
        {
            true => self.check_writable(value, 0),
            false => Ok(()),
        }
    }

    fn check_writable(&self, place: ExpressionId, dereferences: usize) -> Result<()> {
        let (message, fix) = match self.obstacle(place, dereferences) {
            None => return Ok(()),
            Some(Obstacle::Variable(local)) => {
                let name = self.body.locals[local.0].name.unmarked();
                (
                    format!("cannot change `{name}`, which is not mutable"),
                    format!("declare it as `mut {name}`"),
                )
            }
            Some(Obstacle::SharedReference) => (
                "cannot change what is behind a `&` reference".to_owned(),
                "make the reference `&mut`".to_owned(),
            ),
            Some(Obstacle::Static) => {
                ("cannot change a `static`".to_owned(), "copy it to a variable".to_owned())
            }
        };
        Err(invalid(&self.body[place].span, message, fix))
    }

    /// What keeps the place that so many dereferences of an expression lead to from being written.
    fn obstacle(&self, id: ExpressionId, dereferences: usize) -> Option<Obstacle> {
        let facts = &self.inference.expressions;
        let mut obstacle = match (&self.body[id].kind, &facts[id.0].meaning) {
            (Kind::Local(local), _)
                if self.body.locals[local.0].mutability == Mutability::Shared =>
            {
                Some(Obstacle::Variable(*local))
            }
            (Kind::Field { base, .. } | Kind::Index { base, .. }, _) => {
                self.obstacle(*base, facts[base.0].dereferences)
            }
            (Kind::Dereference(operand), _) => self.obstacle(*operand, 1),
            (Kind::Path(_), Meaning::Item(item))
                if self.session.kind(item.definition) == ItemKind::Static =>
            {
                Some(Obstacle::Static)
            }
            _ => None,
        };
        let mut ty = self.type_of(id);
        for _ in 0..dereferences {
            obstacle = match (ty.head(), obstacle) {
                (Head::Reference(Mutability::Shared), _) => Some(Obstacle::SharedReference),
                (Head::Reference(Mutability::Mutable), Some(Obstacle::Variable(_))) => None,
                (Head::Reference(Mutability::Mutable), _) => obstacle,
                // `deref_mut` takes the place that has been reached so far.
                _ => break,
            };
            ty = ty.inner();
        }
        obstacle
    }
}

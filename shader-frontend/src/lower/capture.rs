//! What a closure without `move` takes by value.
//!
//! Holding a variable's place is right unless the variable, or a field of it, is assigned while the closure lives.
//! Rust allows that only after the closure has moved that part, or has borrowed only what a reference there leads to.

use std::rc::Rc;

use super::{Flow, Lowerer, Place};
use crate::error::Result;
use crate::infer::{Inference, Meaning};
use crate::known::Known;
use crate::syntax::{
    Body, Closure, ExpressionId, ExpressionKind, LocalId, Mutability, Pattern, PatternKind,
    Statement,
};
use crate::types::{Head, Instance, Type};

/// The expressions of a closure that name one variable, or one field of it.
struct Uses<'a> {
    inference: &'a Inference,
    closure: &'a Closure,
    ids: Vec<ExpressionId>,
}

impl<'a> Uses<'a> {
    fn of(inference: &'a Inference, closure: &'a Closure, local: LocalId) -> Self {
        let is_it = |id: &ExpressionId| matches!(inference.body[*id].kind, ExpressionKind::Local(used) if used == local);
        Self {
            inference,
            closure,
            ids: closure.expressions.clone().map(ExpressionId).filter(is_it).collect(),
        }
    }

    fn inside(&self) -> impl Iterator<Item = ExpressionId> + use<> {
        self.closure.expressions.clone().map(ExpressionId)
    }

    /// The uses of the thing itself, and not of what it dereferences to.
    fn direct(&self) -> impl Iterator<Item = ExpressionId> {
        self.ids.iter().copied().filter(|id| self.inference.expressions[id.0].dereferences == 0)
    }

    /// The number of the field that an expression takes of the thing.
    fn field_number(&self, id: ExpressionId) -> Option<usize> {
        match (&self.inference.body[id].kind, &self.inference.expressions[id.0].meaning) {
            (ExpressionKind::Field { base, .. }, Meaning::Field(number))
                if self.direct().any(|used| used == *base) =>
            {
                Some(*number)
            }
            _ => None,
        }
    }

    fn are_all_of_fields(&self) -> bool {
        self.inside().filter_map(|id| self.field_number(id)).count() == self.ids.len()
    }

    fn of_field(&self, number: usize) -> Self {
        Self {
            ids: self.inside().filter(|id| self.field_number(*id) == Some(number)).collect(),
            ..*self
        }
    }
}

impl Lowerer<'_> {
    /// Whether a closure holds a variable's value and not its place.
    pub(super) fn owns(
        &self,
        owner: &Instance,
        inference: &Inference,
        closure: &Closure,
        local: LocalId,
    ) -> Result<bool> {
        if closure.moves || !self.may_be_assigned(owner, inference, local) {
            return Ok(closure.moves);
        }
        self.takes(owner, &Uses::of(inference, closure, local), &inference.locals[local.0])
    }

    /// The place of a variable that a closure does not own, with copies of the fields that it does.
    pub(super) fn with_taken_fields(
        &mut self,
        owner: &Instance,
        inference: &Inference,
        closure: &Closure,
        local: LocalId,
        place: Place,
    ) -> Flow<Place> {
        if !self.may_be_assigned(owner, inference, local) {
            return Ok(place);
        }
        self.take_fields(owner, &Uses::of(inference, closure, local), place)
    }

    fn may_be_assigned(&self, owner: &Instance, inference: &Inference, local: LocalId) -> bool {
        inference.body.locals[local.0].mutability == Mutability::Mutable
            && !self.session.is_library(owner.definition)
    }

    fn take_fields(&mut self, owner: &Instance, uses: &Uses<'_>, place: Place) -> Flow<Place> {
        let fields = match &place {
            Place::Fields(fields) if uses.are_all_of_fields() => fields,
            _ => return Ok(place),
        };
        let capture = |(number, field): (usize, &Place)| {
            let uses = uses.of_field(number);
            let Some(first) = uses.ids.first() else { return Ok(field.clone()) };
            if self.takes(owner, &uses, &uses.inference.expressions[first.0].ty)? {
                self.load(field).and_then(|value| self.variable(&value))
            } else {
                self.take_fields(owner, &uses, field.clone())
            }
        };
        Ok(Place::Fields(Rc::new(fields.iter().enumerate().map(capture).collect::<Flow<_>>()?)))
    }

    fn takes(&self, owner: &Instance, uses: &Uses<'_>, ty: &Type) -> Result<bool> {
        let body = &uses.inference.body;
        let borrow_of = |id: ExpressionId| uses.inference.expressions[id.0].borrow;
        let ty = self.session.concrete(&ty.substitute(&owner.arguments))?;
        if let Head::Reference(_) = ty.head() {
            let is_changed = |id| {
                borrow_of(id) == Some(Mutability::Mutable)
                    || uses.inside().any(|parent| may_change(body, parent, id))
            };
            return Ok(!uses.direct().any(is_changed));
        }
        let is_moved = |id| {
            borrow_of(id).is_none()
                && !uses.inside().any(|parent| uses_in_place(&body[parent].kind, id))
        };
        Ok(uses.direct().any(is_moved) && !self.session.implements(&ty, Known::Copy)?)
    }
}

/// Whether `parent` may make the reference `operand` lead elsewhere.
fn may_change(body: &Body, parent: ExpressionId, operand: ExpressionId) -> bool {
    use ExpressionKind as Kind;
    let is_ref_mut = |pattern: &Pattern| {
        matches!(pattern.kind, PatternKind::Binding { by_reference: Some(Mutability::Mutable), .. })
    };
    let kind = &body[parent].kind;
    uses_in_place(kind, operand)
        && match kind {
            Kind::Assign { .. }
            | Kind::CompoundAssign { .. }
            | Kind::Borrow(Mutability::Mutable, _) => true,
            Kind::Let { .. } | Kind::Match { .. } | Kind::Block { .. } => {
                body.patterns.iter().any(is_ref_mut)
            }
            _ => false,
        }
}

/// Whether an expression uses `operand` where it is, without moving it.
fn uses_in_place(kind: &ExpressionKind, operand: ExpressionId) -> bool {
    use ExpressionKind as Kind;
    let is_its_let = |statement: &Statement| matches!(*statement, Statement::Let { value, .. } if value == Some(operand));
    match *kind {
        Kind::Field { base: place, .. }
        | Kind::Index { base: place, .. }
        | Kind::Dereference(place)
        | Kind::Borrow(_, place)
        | Kind::Assign { place, .. }
        | Kind::CompoundAssign { place, .. }
        | Kind::Call { callee: place, .. }
        | Kind::Let { scrutinee: place, .. }
        | Kind::Match { scrutinee: place, .. } => place == operand,
        Kind::Struct { rest, .. } => rest == Some(operand),
        Kind::Binary(operator, left, right) => {
            operator.is_comparison() && (left == operand || right == operand)
        }
        Kind::Block { ref statements, .. } => statements.iter().any(is_its_let),
        _ => false,
    }
}

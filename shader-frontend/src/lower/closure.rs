//! Closures. One is a tuple of what it captures, and its body is inlined into each call.

use super::join::JoinId;
use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};
use crate::infer::Inference;
use crate::known::Known;
use crate::syntax::{
    Body, Closure, ExpressionId, ExpressionKind, LocalId, Mutability, Pattern, PatternKind,
};
use crate::types::{Head, Instance, Type};

/// The function around a closure, and the closure's expression in it.
fn definition_of(ty: &Type) -> Result<(Instance, ExpressionId)> {
    match (ty.head(), ty.arguments()) {
        (Head::Closure(definition, id), [arguments @ .., _, _]) => {
            Ok((Instance { definition, arguments: arguments.to_vec() }, id))
        }
        _ => Err(Error::internal("a closure without its type")),
    }
}

fn closure_at(inference: &Inference, id: ExpressionId) -> Result<&Closure> {
    match &inference.body[id].kind {
        ExpressionKind::Closure(closure) => Ok(closure),
        _ => Err(Error::internal("a closure without its code")),
    }
}

impl Lowerer<'_> {
    pub(super) fn closure(&mut self, closure: &Closure, ty: &Type) -> Flow<Value> {
        let (owner, _) = definition_of(ty)?;
        let inference = self.frame().inference.clone();
        let capture = |local: &LocalId| {
            let place = self.local(*local)?;
            if self.owns(&owner, &inference, closure, *local)? {
                self.load(&place)
            } else {
                self.borrow(place)
            }
        };
        closure.captures.iter().map(capture).collect::<Flow<_>>().map(Value::fields)
    }

    pub(super) fn zero_closure(&mut self, ty: &Type) -> Result<Value> {
        let (owner, id) = definition_of(ty)?;
        let inference = self.session.inference(&owner)?;
        let closure = closure_at(&inference, id)?;
        let capture = |local: &LocalId| match self.owns(&owner, &inference, closure, *local)? {
            true => self.zero(
                &self.session.concrete(&inference.locals[local.0].substitute(&owner.arguments))?,
            ),
            false => Ok(Value::reference(Place::Nowhere)),
        };
        closure.captures.iter().map(capture).collect::<Result<_>>().map(Value::fields)
    }

    /// Whether a closure holds a variable's value and not its place. Without `move` that shows only if the variable
    /// is assigned again after the closure has moved it, or has borrowed only what it leads to.
    fn owns(
        &self,
        owner: &Instance,
        inference: &Inference,
        closure: &Closure,
        local: LocalId,
    ) -> Result<bool> {
        let body = &inference.body;
        if closure.moves
            || body.locals[local.0].mutability == Mutability::Shared
            || self.session.is_library(owner.definition)
        {
            return Ok(closure.moves);
        }
        let inside = || closure.expressions.clone().map(ExpressionId);
        let borrow_of = |id: ExpressionId| inference.expressions[id.0].borrow;
        let mut whole_uses = inside().filter(|id| {
            matches!(body[*id].kind, ExpressionKind::Local(used) if used == local)
                && inference.expressions[id.0].dereferences == 0
        });
        let ty = self.session.concrete(&inference.locals[local.0].substitute(&owner.arguments))?;
        if let Head::Reference(_) = ty.head() {
            return Ok(!whole_uses.any(|id| {
                borrow_of(id) == Some(Mutability::Mutable)
                    || inside().any(|parent| may_change(body, parent, id))
            }));
        }
        let is_moved = whole_uses.any(|id| {
            borrow_of(id).is_none() && !inside().any(|parent| uses_in_place(&body[parent].kind, id))
        });
        Ok(is_moved && !self.session.implements(&ty, Known::Copy)?)
    }

    pub(super) fn call_closure(
        &mut self,
        ty: &Type,
        place: &Place,
        arguments: Vec<Value>,
        tail: Option<JoinId>,
    ) -> Flow<Value> {
        let (owner, id) = definition_of(ty)?;
        let inference = self.session.inference(&owner)?;
        let closure = closure_at(&inference, id)?;
        self.in_frame(
            &owner,
            &inference,
            &ty.arguments()[owner.arguments.len() + 1],
            tail,
            |this| {
                this.frame_mut().is_closure = true;
                for (number, local) in closure.captures.iter().enumerate() {
                    let mut captured = this.field(place, number)?;
                    if !this.owns(&owner, &inference, closure, *local)? {
                        captured = this.load(&captured)?.referent()?.clone();
                    } else if inference.body.locals[local.0].mutability == Mutability::Mutable
                        && this.is_frozen(&captured)
                    {
                        // Calling a closure once needs no `mut` on it, even if it changes what it owns.
                        let value = this.load(&captured)?;
                        captured = this.variable(&value)?;
                    }
                    this.frame_mut().locals[local.0] = Some(captured);
                }
                for ((pattern, _), argument) in std::iter::zip(&closure.parameters, arguments) {
                    this.bind_value(*pattern, argument)?;
                }
                Ok(closure.body)
            },
        )
    }

    fn is_frozen(&self, place: &Place) -> bool {
        match place {
            Place::Frozen(_) => true,
            Place::Fields(fields) => fields.iter().any(|field| self.is_frozen(field)),
            Place::Memory(memory) => self.class_of(memory).is_some(),
            _ => false,
        }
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
        Kind::Binary(operator, left, right) => operator.is_comparison() && (left == operand || right == operand),
        Kind::Block { ref statements, .. } => statements.iter().any(|statement| matches!(statement, crate::syntax::Statement::Let { value, .. } if *value == Some(operand))),
        _ => false,
    }
}

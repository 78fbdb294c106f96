//! Closures. One is a tuple of what it captures, and its body is inlined into each call.

use super::join::JoinId;
use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};
use crate::infer::Inference;
use crate::known::Known;
use crate::syntax::{Closure, ExpressionId, ExpressionKind, LocalId, Mutability};
use crate::types::{Head, Instance, Type};

/// The function around a closure, and the closure's expression in it.
pub(super) fn definition_of(ty: &Type) -> Result<(Instance, ExpressionId)> {
    match (ty.head(), ty.arguments()) {
        (Head::Closure(definition, id), [arguments @ .., _, _]) => {
            Ok((Instance { definition, arguments: arguments.to_vec() }, id))
        }
        _ => Err(Error::internal("a closure without its type")),
    }
}

pub(super) fn closure_at(inference: &Inference, id: ExpressionId) -> Result<&Closure> {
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
                let place = self.with_taken_fields(&owner, &inference, closure, *local, place)?;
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

    /// A closure with clones of what the one at `place` owns.
    pub(super) fn cloned_closure(&mut self, ty: &Type, place: &Place) -> Flow<Value> {
        let (owner, id) = definition_of(ty)?;
        let inference = self.session.inference(&owner)?;
        let closure = closure_at(&inference, id)?;
        let clone = |(number, local): (usize, &LocalId)| {
            let captured = self.field(place, number)?;
            let ty =
                self.session.concrete(&inference.locals[local.0].substitute(&owner.arguments))?;
            // A variable is held whole even where Rust captures only some fields, so it need not be `Clone`.
            if !self.owns(&owner, &inference, closure, *local)?
                || !self.session.implements(&ty, Known::Clone)?
            {
                return self.load(&captured);
            }
            let original = self.borrow(captured)?;
            self.call_trait(Known::Clone, "clone", vec![ty], vec![original])
        };
        closure.captures.iter().enumerate().map(clone).collect::<Flow<_>>().map(Value::fields)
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
                    let is_mutable =
                        inference.body.locals[local.0].mutability == Mutability::Mutable;
                    if !this.owns(&owner, &inference, closure, *local)? {
                        captured = this.load(&captured)?.referent()?.clone();
                        if is_mutable {
                            captured = this.thawed(&captured)?;
                        }
                    } else if is_mutable && this.is_frozen(&captured) {
                        // Calling a closure once needs no `mut` on it, even if it changes what it owns.
                        let value = this.load(&captured)?;
                        captured = this.variable(&value)?;
                    }
                    this.frame_mut().locals[local.0] = Some(captured);
                }
                for ((pattern, _), argument) in std::iter::zip(&closure.parameters, arguments) {
                    this.bind_parameter(*pattern, argument)?;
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

//! What a closure without `move` takes by value.
//!
//! Holding a variable's place is right unless the variable, or a field of it, is assigned or ends while the closure
//! lives. Rust allows that only if the closure has moved that part, or borrows only what a reference there leads to.

use std::rc::Rc;

use super::closure::{closure_at, definition_of};
use super::{Flow, Lowerer, Place};
use crate::api::Edition;
use crate::error::Result;
use crate::infer::{Inference, Meaning};
use crate::known::Known;
use crate::session::Session;
use crate::syntax::{
    Closure, ExpressionId, ExpressionKind, LocalId, Mutability, PatternId, PatternKind, Statement,
};
use crate::types::{Head, Instance, Type};

/// What a closure does with a part of a variable.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Borrows,
    /// The part is a reference, which is followed or copied and not changed.
    Follows,
    Moves,
}

/// An access to the part that these field numbers lead to.
struct Use {
    path: Vec<usize>,
    access: Access,
}

/// Whether the part at `path` is captured by value, or `None` if its fields are captured one by one.
fn is_taken(uses: &[Use], path: &[usize]) -> Option<bool> {
    let mut within = uses.iter().filter(|used| used.path.starts_with(path)).peekable();
    if within.peek().is_some() && uses.iter().all(|used| used.path != path) {
        return None;
    }
    let accesses: Vec<_> = within.map(|used| used.access).collect();
    Some(
        accesses.contains(&Access::Moves)
            || (accesses.contains(&Access::Follows) && !accesses.contains(&Access::Borrows)),
    )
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
        if closure.moves || !self.may_be_taken(owner, inference, local)? {
            return Ok(closure.moves);
        }
        let uses = Survey::uses(self.session, owner, inference, closure, local)?;
        // Before 2021 a closure captures whole variables.
        let is_whole = self.session.edition(owner.definition) < Edition::E2021;
        Ok(is_taken(&uses, &[]) == Some(true)
            || (is_whole && uses.iter().any(|used| used.access == Access::Moves)))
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
        if !self.may_be_taken(owner, inference, local)? {
            return Ok(place);
        }
        let uses = Survey::uses(self.session, owner, inference, closure, local)?;
        self.take_parts(&uses, &[], &place)
    }

    fn may_be_taken(
        &self,
        owner: &Instance,
        inference: &Inference,
        local: LocalId,
    ) -> Result<bool> {
        if self.session.is_library(owner.definition) {
            return Ok(false);
        }
        if inference.body.locals[local.0].mutability == Mutability::Mutable {
            return Ok(true);
        }
        let ty = self.session.concrete(&inference.locals[local.0].substitute(&owner.arguments))?;
        Ok(!matches!(ty.head(), Head::Reference(_))
            && !self.session.implements(&ty, Known::Copy)?)
    }

    /// The place of a captured variable for one call, in which the fields that were taken can be changed.
    pub(super) fn thawed(&mut self, place: &Place) -> Flow<Place> {
        match place {
            Place::Frozen(value) => self.variable(value),
            Place::Fields(fields) => {
                let fields = fields.iter().map(|field| self.thawed(field)).collect::<Flow<_>>()?;
                Ok(Place::Fields(Rc::new(fields)))
            }
            _ => Ok(place.clone()),
        }
    }

    fn take_parts(&mut self, uses: &[Use], path: &[usize], place: &Place) -> Flow<Place> {
        match (is_taken(uses, path), place) {
            (Some(true), _) => self.load(place).map(Place::Frozen),
            (None, Place::Fields(fields)) => {
                let take =
                    |(number, field)| self.take_parts(uses, &[path, &[number]].concat(), field);
                Ok(Place::Fields(Rc::new(
                    fields.iter().enumerate().map(take).collect::<Flow<_>>()?,
                )))
            }
            _ => Ok(place.clone()),
        }
    }
}

/// Lists what a closure does with one variable.
struct Survey<'a> {
    session: &'a Session,
    owner: &'a Instance,
    inference: &'a Inference,
    closure: &'a Closure,
    uses: Vec<Use>,
}

impl<'a> Survey<'a> {
    fn uses(
        session: &'a Session,
        owner: &'a Instance,
        inference: &'a Inference,
        closure: &'a Closure,
        local: LocalId,
    ) -> Result<Vec<Use>> {
        let mut survey = Self { session, owner, inference, closure, uses: Vec::new() };
        for id in closure.expressions.clone().map(ExpressionId) {
            if matches!(inference.body[id].kind, ExpressionKind::Local(used) if used == local) {
                survey.expression(id, &[])?;
            }
        }
        Ok(survey.uses)
    }

    fn concrete(&self, ty: &Type) -> Result<Type> {
        self.session.concrete(&ty.substitute(&self.owner.arguments))
    }

    fn add(&mut self, path: &[usize], access: Access) -> Result<()> {
        self.uses.push(Use { path: path.to_vec(), access });
        Ok(())
    }

    /// The access that using a `ty` by value is.
    fn by_value(&self, ty: &Type) -> Result<Access> {
        Ok(match ty.head() {
            Head::Reference(_) => Access::Follows,
            _ if self.session.implements(ty, Known::Copy)? => Access::Borrows,
            _ => Access::Moves,
        })
    }

    /// Notes what is done with an expression that names the part at `path`.
    fn expression(&mut self, id: ExpressionId, path: &[usize]) -> Result<()> {
        use ExpressionKind as Kind;
        let (body, facts) = (&*self.inference.body, &self.inference.expressions[id.0]);
        let (ty, mut inside) = (self.concrete(&facts.ty)?, self.closure.expressions.clone());
        let is_in_moving_closure = inside.clone().any(|other| {
            matches!(&body[ExpressionId(other)].kind,
                Kind::Closure(inner) if inner.moves && inner.expressions.contains(&id.0))
        });
        let looked_at = match ty.head() {
            Head::Reference(_) => Access::Follows,
            _ if is_in_moving_closure => self.by_value(&ty)?,
            _ => Access::Borrows,
        };
        let changed = if is_in_moving_closure { looked_at } else { Access::Borrows };
        match (facts.dereferences, facts.borrow) {
            (0, None) => {}
            (0, Some(Mutability::Mutable)) => return self.add(path, changed),
            _ => return self.add(path, looked_at),
        }
        let parent = inside.find(|parent| uses_in_place(&body[ExpressionId(*parent)].kind, id));
        let Some(parent) = parent.map(ExpressionId) else {
            return self.add(path, self.by_value(&ty)?);
        };
        match (&body[parent].kind, &self.inference.expressions[parent.0].meaning) {
            (Kind::Field { .. }, Meaning::Field(number)) => {
                self.expression(parent, &[path, &[*number]].concat())
            }
            (Kind::Assign { .. } | Kind::CompoundAssign { .. }, _)
            | (Kind::Borrow(Mutability::Mutable, _), _) => self.add(path, changed),
            (Kind::Call { .. }, _) if facts.is_consumed => self.add(path, self.by_value(&ty)?),
            (Kind::Call { .. }, _) if self.is_used_up_by_call(&ty)? => {
                self.add(path, Access::Moves)
            }
            (Kind::Struct { .. }, Meaning::Variant(_, given)) => {
                self.remaining_fields(&ty, given, path)
            }
            (kind @ (Kind::Let { .. } | Kind::Match { .. } | Kind::Block { .. }), _)
                if !is_in_moving_closure =>
            {
                let patterns = patterns_for(kind, id);
                patterns.into_iter().try_for_each(|pattern| self.pattern(pattern, path, true))
            }
            _ => self.add(path, looked_at),
        }
    }

    /// Notes the fields that `..rest` takes.
    fn remaining_fields(&mut self, ty: &Type, given: &[usize], path: &[usize]) -> Result<()> {
        for (number, field) in self.session.field_types(ty, 0)?.iter().enumerate() {
            if !given.contains(&number) {
                let access = self.by_value(&self.session.concrete(field)?)?;
                self.add(&[path, &[number]].concat(), access)?;
            }
        }
        Ok(())
    }

    /// Whether `ty` is a closure that moves some of what it captures, and so can be called only once.
    fn is_used_up_by_call(&self, ty: &Type) -> Result<bool> {
        let Head::Closure(..) = ty.head() else { return Ok(false) };
        let (owner, id) = definition_of(ty)?;
        let inference = self.session.inference(&owner)?;
        let closure = closure_at(&inference, id)?;
        for local in &closure.captures {
            let uses = Survey::uses(self.session, &owner, &inference, closure, *local)?;
            if uses.iter().any(|used| used.access == Access::Moves) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Notes what a pattern does with the part at `path`, or if not `is_exact` with a piece of that enum or array.
    fn pattern(&mut self, id: PatternId, path: &[usize], is_exact: bool) -> Result<()> {
        let (kind, facts) = (&self.inference.body[id].kind, &self.inference.patterns[id.0]);
        let ty = self.concrete(&facts.ty)?;
        let access = match (kind, &facts.variant) {
            (PatternKind::Wildcard, _) => return Ok(()),
            (PatternKind::Reference(_), _) => Access::Follows,
            _ if facts.dereferences > 0 => Access::Follows,
            (PatternKind::Binding { .. }, _) if facts.borrow.is_none() => self.by_value(&ty)?,
            (_, Some((_, numbers))) if is_exact && self.session.as_enum(&ty).is_none() => {
                return std::iter::zip(kind.children(), numbers).try_for_each(|(child, number)| {
                    self.pattern(child, &[path, &[*number]].concat(), true)
                });
            }
            (PatternKind::Or(cases), _) => {
                return cases.iter().try_for_each(|case| self.pattern(*case, path, is_exact));
            }
            _ => {
                kind.children()
                    .into_iter()
                    .try_for_each(|child| self.pattern(child, path, false))?;
                Access::Borrows
            }
        };
        self.add(path, if is_exact || access == Access::Moves { access } else { Access::Borrows })
    }
}

/// The patterns that an expression matches against `scrutinee`.
fn patterns_for(kind: &ExpressionKind, scrutinee: ExpressionId) -> Vec<PatternId> {
    let of_let = |statement: &Statement| match *statement {
        Statement::Let { pattern, value, .. } if value == Some(scrutinee) => Some(pattern),
        _ => None,
    };
    match kind {
        ExpressionKind::Let { pattern, scrutinee: own } if *own == scrutinee => vec![*pattern],
        ExpressionKind::Match { scrutinee: own, arms } if *own == scrutinee => {
            arms.iter().map(|arm| arm.pattern).collect()
        }
        ExpressionKind::Block { statements, .. } => statements.iter().filter_map(of_let).collect(),
        _ => Vec::new(),
    }
}

/// Whether an expression takes `operand` as a place, and so decides what of it is moved.
fn uses_in_place(kind: &ExpressionKind, operand: ExpressionId) -> bool {
    use ExpressionKind as Kind;
    match *kind {
        Kind::Field { base: place, .. }
        | Kind::Index { base: place, .. }
        | Kind::Dereference(place)
        | Kind::Borrow(_, place)
        | Kind::Assign { place, .. }
        | Kind::CompoundAssign { place, .. }
        | Kind::Call { callee: place, .. } => place == operand,
        Kind::Struct { rest, .. } => rest == Some(operand),
        Kind::Binary(operator, left, right) => {
            operator.is_comparison() && (left == operand || right == operand)
        }
        _ => !patterns_for(kind, operand).is_empty(),
    }
}

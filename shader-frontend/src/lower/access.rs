//! Lowers an expression to a place: variables, fields, elements, and what references lead to.

use shader_ir::Op;

use super::{Flow, Lowerer, Place, Value};
use crate::error::{Error, Result};
use crate::infer::{Inference, Meaning};
use crate::known::Known;
use crate::resolve::Namespace;
use crate::source::Span;
use crate::syntax::{ExpressionId, ExpressionKind, LocalId, Mutability};
use crate::types::{Head, ScalarType, Type};

impl Lowerer<'_> {
    /// The place of an expression after its implicit dereferences. A value gets a temporary.
    pub(super) fn place(&mut self, id: ExpressionId, access: Mutability) -> Flow<Place> {
        self.typed_place(id, access).map(|(place, _)| place)
    }

    fn typed_place(&mut self, id: ExpressionId, access: Mutability) -> Flow<(Place, Type)> {
        self.located(id, |this, inference| {
            let (count, span) =
                (inference.expressions[id.0].dereferences, &inference.body[id].span);
            let own_access = if count > 0 { this.access_to_pointer(id, access) } else { access };
            let (mut place, mut ty) = this.own_place(inference, id, own_access)?;
            for _ in 0..count {
                (place, ty) = this.dereference(place, &ty, access, span)?;
            }
            Ok((place, ty))
        })
    }

    /// How an expression is accessed when what it leads to is. A temporary reference is only read, but one that is
    /// reached through `Index` or `Deref` has to be reached through their mutable forms.
    fn access_to_pointer(&self, id: ExpressionId, access: Mutability) -> Mutability {
        let is_projection = matches!(
            self.frame().inference.body[id].kind,
            ExpressionKind::Field { .. }
                | ExpressionKind::Index { .. }
                | ExpressionKind::Dereference(_)
        );
        if is_projection || !matches!(self.facts(id).ty.head(), Head::Reference(_)) {
            access
        } else {
            Mutability::Shared
        }
    }

    /// The place and the type of an expression before any adjustment.
    pub(super) fn own_place(
        &mut self,
        inference: &Inference,
        id: ExpressionId,
        access: Mutability,
    ) -> Flow<(Place, Type)> {
        let span = &inference.body[id].span;
        let place =
            match (&inference.body[id].kind, &inference.expressions.as_slice()[id.0].meaning) {
                (ExpressionKind::Local(local), _) => self.local(*local)?,
                (ExpressionKind::Field { base, .. }, Meaning::Field(number)) => {
                    let base = self.place(*base, access)?;
                    self.field(&base, *number)?
                }
                (ExpressionKind::Index { base, index }, _) => {
                    self.index(id, *base, *index, access, span)?
                }
                (ExpressionKind::Dereference(operand), _) => {
                    let (place, ty) =
                        self.typed_place(*operand, self.access_to_pointer(*operand, access))?;
                    self.dereference(place, &ty, access, span)?.0
                }
                _ => match (self.unadjusted(id, None)?, access) {
                    (value, Mutability::Mutable) => self.variable(&value)?,
                    (value, Mutability::Shared) => Place::Frozen(value),
                },
            };
        Ok((place, self.type_of(id)?))
    }

    pub(super) fn local(&self, local: LocalId) -> Result<Place> {
        self.frame().locals.as_slice()[local.0]
            .clone()
            .ok_or_else(|| Error::unplaced("this variable has no value here"))
    }

    fn dereference(
        &mut self,
        place: Place,
        ty: &Type,
        access: Mutability,
        span: &Span,
    ) -> Flow<(Place, Type)> {
        if let Head::Reference(_) = ty.head() {
            let reference = self.load(&place)?;
            return Ok((self.referent_of(&reference, ty.inner())?, ty.inner().clone()));
        }
        let (known, name) = if access == Mutability::Mutable {
            (Known::DerefMut, "deref_mut")
        } else {
            (Known::Deref, "deref")
        };
        let receiver = self.borrow(place)?;
        let reference = self
            .call_trait(known, name, vec![ty.clone()], vec![receiver])
            .map_err(|stop| stop.via_call(span))?;
        let target = self.dereferenced_type(ty)?;
        Ok((self.referent_of(&reference, &target)?, target))
    }

    fn dereferenced_type(&self, ty: &Type) -> Result<Type> {
        if let Head::Reference(_) = ty.head() {
            return Ok(ty.inner().clone());
        }
        let target = self.session.known_member(Known::Deref, "Target", Namespace::Type)?;
        self.session.concrete(&Type::new(Head::Projection(target), vec![ty.clone()]))
    }

    /// The type of an expression after its adjustments.
    pub(super) fn adjusted_type(&self, id: ExpressionId) -> Result<Type> {
        let (facts, mut ty) = (self.facts(id), self.type_of(id)?);
        for _ in 0..facts.dereferences {
            ty = self.dereferenced_type(&ty)?;
        }
        Ok(facts.borrow.map_or(ty.clone(), |mutability| ty.reference(mutability)))
    }

    fn index(
        &mut self,
        id: ExpressionId,
        base: ExpressionId,
        index: ExpressionId,
        access: Mutability,
        span: &Span,
    ) -> Flow<Place> {
        let (array, ty) = self.typed_place(base, access)?;
        let (position, position_type) = (self.value(index)?, self.type_of(index)?);
        let is_built_in = matches!(ty.head(), Head::Array | Head::Slice | Head::Vector);
        let is_element = is_built_in && position_type.head() == Head::Scalar(ScalarType::Usize);
        // Rust reports what a call of `Index` does at the bracket.
        let calls_index = !is_element || ty.head() == Head::Vector;
        if self.semantics.is_debug && calls_index && !self.frame().is_library {
            self.move_to(span);
        }
        if is_element {
            if self.is_checked() {
                self.check_index(&ty, &array, position.plain()?)?;
            }
            return self.element(&array, position.plain()?, ty.inner());
        }
        let range = self.session.known_data(&position_type).filter(|known| known.is_range());
        if let Some(range) = range.filter(|_| is_built_in) {
            return self.range_of(&array, range, &position);
        }
        let (known, name) = if access == Mutability::Mutable {
            (Known::IndexMut, "index_mut")
        } else {
            (Known::Index, "index")
        };
        let arguments = vec![self.borrow(array)?, position];
        let reference = self
            .call_trait(known, name, vec![ty, position_type], arguments)
            .map_err(|stop| stop.via_call(span))?;
        self.referent_of(&reference, &self.type_of(id)?)
    }

    fn range_of(&mut self, array: &Place, kind: Known, range: &Value) -> Flow<Place> {
        let (bounds, zero, one) = (range.leaves(), self.module.u32(0), self.module.u32(1));
        let (start, end) = match (kind, bounds.as_slice()) {
            (Known::Range, [start, end]) => (*start, *end),
            (Known::RangeInclusive, [start, last, ..]) => {
                (*start, self.combine(Op::Add, *last, one))
            }
            (Known::RangeFrom, [start]) => (*start, self.length(array)?),
            (Known::RangeTo, [end]) => (zero, *end),
            (Known::RangeToInclusive, [last]) => (zero, self.combine(Op::Add, *last, one)),
            _ => return Ok(array.clone()),
        };
        if self.is_checked() {
            self.check_range(array, kind, [start, end])?;
        }
        self.subslice(array, start, end)
    }
}

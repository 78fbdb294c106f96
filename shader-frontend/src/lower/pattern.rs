//! Lowers patterns, in two steps: a test without side effects, and then the bindings.

use shader_ir::{self as ir, Op};

use super::{Flow, Lowerer, Place, Value};
use crate::error::Error;
use crate::infer::Inference;
use crate::syntax::{BinaryOperator, ExpressionId, LocalId, Mutability, PatternId, PatternKind};

impl Lowerer<'_> {
    /// The place that some patterns are matched against.
    pub(super) fn scrutinee(&mut self, id: ExpressionId, patterns: &[PatternId]) -> Flow<Place> {
        self.place(
            id,
            if self.borrows_mutably(patterns) { Mutability::Mutable } else { Mutability::Shared },
        )
    }

    /// Whether one of these patterns has a `ref mut`.
    pub(super) fn borrows_mutably(&self, patterns: &[PatternId]) -> bool {
        let body = &self.frame().inference.body;
        let is_mutable = |id: PatternId| {
            matches!(
                body[id].kind,
                PatternKind::Binding { by_reference: Some(Mutability::Mutable), .. }
            )
        };
        patterns.iter().any(|pattern| body.any_pattern(*pattern, &is_mutable))
    }

    /// `let pattern = value;`
    pub(super) fn bind_expression(&mut self, pattern: PatternId, value: ExpressionId) -> Flow<()> {
        if self.plain_binding(pattern).is_some() {
            let bound = self.value(value)?;
            // The value's origin says more about its variable than that of the whole block.
            let outer = self.enter(value);
            let defined = self.bind_value(pattern, bound);
            self.builder.origin = outer;
            return defined;
        }
        let place = self.scrutinee(value, &[pattern])?;
        self.bind(pattern, &place)
    }

    /// Binds a parameter, which for debuggers happens in the function that has it.
    pub(super) fn bind_parameter(&mut self, pattern: PatternId, argument: Value) -> Flow<()> {
        let outer = self.builder.origin;
        if self.semantics.is_debug && !self.frame().is_library {
            let span = self.frame().inference.body[pattern].span.clone();
            self.move_to(&span);
        }
        let bound = self.bind_value(pattern, argument);
        self.builder.origin = outer;
        bound
    }

    /// Matches a value against a pattern that cannot fail.
    pub(super) fn bind_value(&mut self, pattern: PatternId, value: Value) -> Flow<()> {
        if let Some(local) = self.plain_binding(pattern) {
            return self.define(local, value);
        }
        let place = if self.borrows_mutably(&[pattern]) {
            self.variable(&value)?
        } else {
            Place::Frozen(value)
        };
        self.bind(pattern, &place)
    }

    fn plain_binding(&self, pattern: PatternId) -> Option<LocalId> {
        match self.frame().inference.body[pattern].kind {
            PatternKind::Binding { local, by_reference: None, inner: None } => Some(local),
            _ => None,
        }
    }

    fn define(&mut self, local: LocalId, value: Value) -> Flow<()> {
        let declared = &self.frame().inference.body.locals.as_slice()[local.0];
        let name = declared.name;
        let place = if matches!(declared.mutability, Mutability::Mutable) {
            self.variable(&value)?
        } else {
            self.freeze(value)?
        };
        if let Place::Memory(memory) = &place
            && let (ir::Root::Variable(variable), false) =
                (memory.address.root, self.frame().is_library)
        {
            self.builder.name_variable(variable, name.to_string());
        }
        if self.semantics.is_debug && self.is_shown(local) {
            let ty = self.concrete(&self.frame().inference.locals[local.0])?;
            self.show_variable(&name.to_string(), &ty, &place)?;
        }
        self.frame_mut().locals.as_mut_slice()[local.0] = Some(place);
        Ok(())
    }

    /// `let pattern;`
    pub(super) fn declare(&mut self, pattern: PatternId) -> Flow<()> {
        let inference = self.frame().inference.clone();
        for local in locals_of(&inference, pattern) {
            let example = self.zero(&self.concrete(&inference.locals[local.0])?)?;
            self.frame_mut().locals[local.0] = Some(self.allocate(&example));
        }
        Ok(())
    }

    /// The place that a pattern looks at, behind the references that it looks through.
    fn looked_at(
        &mut self,
        inference: &Inference,
        pattern: PatternId,
        place: &Place,
    ) -> Flow<Place> {
        let (mut place, facts) = (place.clone(), &inference.patterns[pattern.0]);
        for _ in 0..facts.dereferences {
            let reference = self.load(&place)?;
            place = self.referent_of(&reference, &self.concrete(&facts.ty)?)?;
        }
        Ok(place)
    }

    /// Each pattern directly inside one that matches, with the place that it is matched against.
    fn children(
        &mut self,
        inference: &Inference,
        pattern: PatternId,
        place: &Place,
    ) -> Flow<Vec<(PatternId, Place)>> {
        let (facts, kind) = (&inference.patterns[pattern.0], &inference.body[pattern].kind);
        let places = match (kind, &facts.variant) {
            (PatternKind::Reference(_), _) => {
                let (reference, ty) = (self.load(place)?, self.concrete(&facts.ty)?);
                vec![self.referent_of(&reference, ty.inner())?]
            }
            (PatternKind::Slice { before, rest, after }, _) => {
                // The rest of an array is an array, so its length must be constant even where the place is a choice.
                let length = match self.concrete(&facts.ty)?.length() {
                    Some(length) => self.module.u32(length),
                    None => self.length(place)?,
                };
                self.slice_parts(place, length, before.len(), rest.is_some(), after.len())?
            }
            (_, Some((variant, numbers))) => {
                let fields = self.variant_place(place, &self.concrete(&facts.ty)?, *variant)?;
                numbers.iter().map(|number| self.field(&fields, *number)).collect::<Flow<_>>()?
            }
            _ => vec![place.clone()],
        };
        Ok(kind.children().into_iter().zip(places).collect())
    }

    fn slice_parts(
        &mut self,
        slice: &Place,
        length: ir::Value,
        before: usize,
        has_rest: bool,
        after: usize,
    ) -> Flow<Vec<Place>> {
        let mut parts = Vec::new();
        for index in 0..before {
            let index = self.module.u32(index as u32);
            parts.push(self.element_unchecked(slice, index)?);
        }
        if has_rest {
            let [start, taken] =
                [before, before + after].map(|count| self.module.u32(count as u32));
            let remaining = self.combine(Op::Subtract, length, taken);
            parts.push(self.subslice_unchecked(slice, start, remaining)?);
        }
        for distance in (1..=after).rev() {
            let distance = self.module.u32(distance as u32);
            let index = self.combine(Op::Subtract, length, distance);
            parts.push(self.element_unchecked(slice, index)?);
        }
        Ok(parts)
    }

    /// Whether a pattern matches.
    pub(super) fn test(&mut self, pattern: PatternId, place: &Place) -> Flow<ir::Value> {
        let inference = self.frame().inference.clone();
        let is_refutable = |id: PatternId| {
            !matches!(inference.body[id].kind, PatternKind::Wildcard | PatternKind::Binding { .. })
        };
        if !inference.body.any_pattern(pattern, &is_refutable) {
            return Ok(ir::Value::TRUE);
        }
        let place = self.looked_at(&inference, pattern, place)?;
        if let PatternKind::Or(cases) = &inference.body[pattern].kind {
            return cases.iter().try_fold(ir::Value::FALSE, |earlier, case| {
                self.or_else(earlier, &mut |this| this.test(*case, &place))
            });
        }
        let outer = self.test_outermost(&inference, pattern, &place)?;
        if !inference.body[pattern]
            .kind
            .children()
            .iter()
            .any(|child| inference.body.any_pattern(*child, &is_refutable))
        {
            return Ok(outer);
        }
        // What is inside an inactive variant must not be looked at, since its references lead nowhere.
        self.and_then(outer, &mut |this| {
            let children = this.children(&inference, pattern, &place)?;
            children.iter().try_fold(ir::Value::TRUE, |earlier, (child, place)| {
                let matches = this.test(*child, place)?;
                Ok(this.combine(Op::And, earlier, matches))
            })
        })
    }

    fn test_outermost(
        &mut self,
        inference: &Inference,
        pattern: PatternId,
        place: &Place,
    ) -> Flow<ir::Value> {
        let facts = &inference.patterns[pattern.0];
        let ty = self.concrete(&facts.ty)?;
        if let Some((variant, _)) = facts.variant {
            return self
                .session
                .as_enum(&ty)
                .map_or(Ok(ir::Value::TRUE), |id| self.is_variant(place, id, variant));
        }
        let mut against = |operator, bound: Option<ExpressionId>| {
            let Some(bound) = bound else { return Ok(ir::Value::TRUE) };
            let bound = self.place(bound, Mutability::Shared)?;
            self.relation(operator, (&ty, place), (&ty, &bound))
        };
        match &inference.body[pattern].kind {
            PatternKind::Constant(value) => against(BinaryOperator::Equal, Some(*value)),
            PatternKind::Range { start, end, inclusive } => {
                let above = against(BinaryOperator::GreaterEqual, *start)?;
                let below = against(
                    if *inclusive { BinaryOperator::LessEqual } else { BinaryOperator::Less },
                    *end,
                )?;
                Ok(self.combine(Op::And, above, below))
            }
            PatternKind::Slice { before, rest, after } => {
                let (length, count) =
                    (self.length(place)?, self.module.u32((before.len() + after.len()) as u32));
                Ok(self.compare(
                    if rest.is_some() { Op::GreaterEqual } else { Op::Equal },
                    length,
                    count,
                ))
            }
            _ => Ok(ir::Value::TRUE),
        }
    }

    /// Binds the variables of a pattern that matches.
    pub(super) fn bind(&mut self, pattern: PatternId, place: &Place) -> Flow<()> {
        let inference = self.frame().inference.clone();
        let locals = locals_of(&inference, pattern);
        if locals.is_empty() {
            return Ok(());
        }
        let place = self.looked_at(&inference, pattern, place)?;
        match &inference.body[pattern].kind {
            PatternKind::Or(cases) => {
                let values = self.bind_first_match(cases, &place, &locals)?;
                return std::iter::zip(locals, values.parts())
                    .try_for_each(|(local, value)| self.define(local, value.clone()));
            }
            PatternKind::Binding { local, .. } => {
                let is_borrowed = inference.patterns[pattern.0].borrow.is_some();
                let value =
                    if is_borrowed { self.borrow(place.clone())? } else { self.load(&place)? };
                self.define(*local, value)?;
            }
            _ => {}
        }
        self.children(&inference, pattern, &place)?
            .iter()
            .try_for_each(|(child, place)| self.bind(*child, place))
    }

    /// The values that the first matching alternative gives to `locals`.
    fn bind_first_match(
        &mut self,
        cases: &[PatternId],
        place: &Place,
        locals: &[LocalId],
    ) -> Flow<Value> {
        let (first, others) =
            cases.split_first().ok_or_else(|| Error::internal("an empty pattern"))?;
        let matches = if others.is_empty() { ir::Value::TRUE } else { self.test(*first, place)? };
        self.choose(matches, &mut |this, matches| {
            if !matches {
                return this.bind_first_match(others, place, locals);
            }
            this.bind(*first, place)?;
            locals
                .iter()
                .map(|local| this.load(&this.local(*local)?))
                .collect::<Flow<_>>()
                .map(Value::fields)
        })
    }
}

/// The variables that a pattern binds.
fn locals_of(inference: &Inference, pattern: PatternId) -> Vec<LocalId> {
    let (kind, mut locals) = (&inference.body[pattern].kind, Vec::new());
    if let PatternKind::Binding { local, .. } = kind {
        locals.push(*local);
    }
    let count = if matches!(kind, PatternKind::Or(_)) { 1 } else { usize::MAX };
    locals.extend(
        kind.children().into_iter().take(count).flat_map(|child| locals_of(inference, child)),
    );
    locals
}

//! Infers patterns, with default binding modes.

use super::{Expected, Inferrer, Meaning};
use crate::error::{Error, Result};
use crate::syntax::{ExpressionId, LocalId, Mutability, Path, PatternId, PatternKind};
use crate::types::{Head, Type};

impl Inferrer<'_> {
    /// Matches a pattern against a type. `mode` is how a plain binding borrows, after the references passed so far.
    pub(super) fn pattern(
        &mut self,
        id: PatternId,
        ty: &Type,
        mut mode: Option<Mutability>,
    ) -> Result<()> {
        let body = self.body;
        let (mut ty, kind) = (ty.clone(), &body[id].kind);
        if !matches!(kind, PatternKind::Wildcard | PatternKind::Binding { .. } | PatternKind::Or(_))
        {
            ty = self.settled(&ty)?;
            while let Head::Reference(mutability) = ty.head()
                && !matches!(kind, PatternKind::Reference(_))
            {
                mode = Some(if mode == Some(Mutability::Shared) {
                    Mutability::Shared
                } else {
                    mutability
                });
                ty = ty.inner().clone();
                self.output.patterns[id.0].dereferences += 1;
            }
        }
        self.output.patterns[id.0].ty = ty.clone();
        self.pattern_kind(id, &ty, mode).map_err(|error| error.or_at(&body[id].span))
    }

    fn pattern_kind(&mut self, id: PatternId, ty: &Type, mode: Option<Mutability>) -> Result<()> {
        let body = self.body;
        let span = &body[id].span;
        match &body[id].kind {
            PatternKind::Wildcard => Ok(()),
            PatternKind::Binding { local, by_reference, inner } => {
                self.binding(id, *local, *by_reference, ty, mode)?;
                inner.map_or(Ok(()), |inner| self.pattern(inner, ty, mode))
            }
            PatternKind::Constant(value) => {
                self.bound(*value, ty)?;
                if let Meaning::Variant(variant, _) = self.facts(*value).meaning {
                    self.output.patterns[id.0].variant = Some((variant, Vec::new()));
                }
                Ok(())
            }
            PatternKind::Range { start, end, .. } => {
                start.iter().chain(end).try_for_each(|bound| self.bound(*bound, ty))
            }
            PatternKind::Reference(inner) if matches!(ty.head(), Head::Reference(_)) => {
                self.pattern(*inner, ty.inner(), None)
            }
            PatternKind::Reference(inner) => {
                let referent = self.fresh();
                self.equate(ty, &referent.reference(Mutability::Shared), span)?;
                self.pattern(*inner, &referent, None)
            }
            PatternKind::Tuple { path, elements, rest } => {
                self.tuple_pattern(id, path.as_ref(), elements, *rest, ty, mode)
            }
            PatternKind::Struct { path, fields } => {
                let (matched, variant) = self.variant_path(path)?;
                self.equate(ty, &matched, span)?;
                let mut numbers = Vec::new();
                for (name, pattern) in fields {
                    let (number, field_type) = self.named_field(&matched, variant, *name, span)?;
                    self.pattern(*pattern, &field_type, mode)?;
                    numbers.push(number);
                }
                self.output.patterns[id.0].variant = Some((variant, numbers));
                Ok(())
            }
            PatternKind::Slice { before, rest, after } => {
                self.slice_pattern(before, *rest, after, ty, mode)
            }
            PatternKind::Or(cases) => {
                cases.iter().try_for_each(|case| self.pattern(*case, ty, mode))
            }
        }
    }

    fn binding(
        &mut self,
        id: PatternId,
        local: LocalId,
        written: Option<Mutability>,
        ty: &Type,
        mode: Option<Mutability>,
    ) -> Result<()> {
        let borrow = if self.body.locals[local.0].mutability == Mutability::Mutable {
            None
        } else {
            written.or(mode)
        };
        self.output.patterns[id.0].borrow = borrow;
        let bound = borrow.map_or_else(|| ty.clone(), |mutability| ty.reference(mutability));
        self.equate(&self.output.locals[local.0].clone(), &bound, &self.body[id].span)
    }

    /// A literal or a constant that the matched value is compared with.
    fn bound(&mut self, value: ExpressionId, ty: &Type) -> Result<()> {
        let found = self.infer(value, Expected::Type(ty))?;
        self.equate(ty, &found, &self.body[value].span)
    }

    fn tuple_pattern(
        &mut self,
        id: PatternId,
        path: Option<&Path>,
        elements: &[PatternId],
        rest: Option<usize>,
        ty: &Type,
        mode: Option<Mutability>,
    ) -> Result<()> {
        let (matched, variant) = match path {
            Some(path) => self.variant_path(path)?,
            None if ty.head() == Head::Tuple => (ty.clone(), 0),
            None => (Type::new(Head::Tuple, self.solver.table.fresh_list(elements.len())), 0),
        };
        self.equate(ty, &matched, &self.body[id].span)?;
        let fields = self.solver.normalize_all(&self.session.field_types(&matched, variant)?)?;
        let skipped = fields
            .len()
            .checked_sub(elements.len())
            .ok_or_else(|| Error::unplaced("this pattern has too many fields"))?;
        let numbers: Vec<_> = (0..elements.len())
            .map(
                |index| {
                    if rest.is_some_and(|rest| index >= rest) { index + skipped } else { index }
                },
            )
            .collect();
        for (element, number) in std::iter::zip(elements, &numbers) {
            self.pattern(*element, &fields[*number], mode)?;
        }
        self.output.patterns[id.0].variant = Some((variant, numbers));
        Ok(())
    }

    fn slice_pattern(
        &mut self,
        before: &[PatternId],
        rest: Option<PatternId>,
        after: &[PatternId],
        ty: &Type,
        mode: Option<Mutability>,
    ) -> Result<()> {
        let count = (before.len() + after.len()) as i128;
        let array = |element: &Type, length| {
            Type::new(Head::Array, vec![element.clone(), Type::plain(Head::Number(length))])
        };
        if rest.is_none() && ty.head() != Head::Slice {
            self.solver.table.unify(ty, &array(&self.fresh(), count));
        }
        let ty = self.solver.table.resolve(ty);
        if !matches!(ty.head(), Head::Array | Head::Slice) {
            return Err(Error::unplaced(format!(
                "`{}` is not an array or a slice",
                self.solver.display(&ty)
            )));
        }
        before
            .iter()
            .chain(after)
            .try_for_each(|element| self.pattern(*element, ty.inner(), mode))?;
        let remainder = ty
            .length()
            .map_or_else(|| ty.clone(), |length| array(ty.inner(), i128::from(length) - count));
        rest.map_or(Ok(()), |rest| self.pattern(rest, &remainder, mode))
    }
}

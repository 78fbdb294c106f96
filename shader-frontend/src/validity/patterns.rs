//! Checks the shapes of patterns, and that a `match` or a `let` leaves no value out.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::coverage::{Cover, covers_everything};
use super::operands::values_of;
use super::{Checker, invalid};
use crate::error::Result;
use crate::infer::Meaning;
use crate::limits;
use crate::symbol::Symbol;
use crate::syntax::{Arm, ExpressionId, ExpressionKind, Literal, PatternId, PatternKind};
use crate::types::{Head, Type};

impl Checker<'_> {
    /// Checks a pattern that has to match every value.
    pub(super) fn check_irrefutable(&self, pattern: PatternId) -> Result<()> {
        self.check_pattern(pattern)?;
        if covers_everything(&[self.cover(pattern)?])? {
            return Ok(());
        }
        Err(invalid(
            &self.body[pattern].span,
            "this pattern does not match every value",
            "use `if let`, or add an `else`",
        ))
    }

    /// Checks that some arm without a guard matches each value.
    pub(super) fn check_exhaustive(
        &self,
        id: ExpressionId,
        scrutinee: ExpressionId,
        arms: &[Arm],
    ) -> Result<()> {
        let certain = arms.iter().filter(|arm| arm.guard.is_none());
        let covers = certain.map(|arm| self.cover(arm.pattern)).collect::<Result<Vec<_>>>()?;
        let ty = self.type_of(scrutinee);
        if self.has_no_values(ty) || covers_everything(&covers)? {
            return Ok(());
        }
        let message =
            format!("this `match` does not cover every value of `{}`", self.session.display(ty));
        Err(invalid(&self.body[id].span, message, "add the missing arms, or one for `_`"))
    }

    /// Checks that each part of a pattern has as many elements as its type, and that alternatives bind alike.
    pub(super) fn check_pattern(&self, id: PatternId) -> Result<()> {
        let _level = limits::descend()?;
        let (pattern, facts) = (&self.body[id], &self.inference.patterns[id.0]);
        let has_right_length = match (&pattern.kind, &facts.variant) {
            (PatternKind::Tuple { elements, rest: None, .. }, Some((variant, _))) => {
                elements.len() == self.session.field_types(&facts.ty, *variant)?.len()
            }
            (PatternKind::Slice { before, rest, after }, _) => {
                facts.ty.length().is_none_or(|length| {
                    let named = before.len() + after.len();
                    named == length as usize || rest.is_some() && named < length as usize
                })
            }
            _ => true,
        };
        if !has_right_length {
            let message = format!(
                "this pattern has another length than `{}`",
                self.session.display(&facts.ty)
            );
            return Err(invalid(
                &pattern.span,
                message,
                "name each element, or write `..` for some",
            ));
        }
        if !matches!(pattern.kind, PatternKind::Or(_)) {
            self.check_distinct(&pattern.kind.children())?;
        }
        // Only a `for` loop is given a pattern with a path into the library.
        if let PatternKind::Tuple { path: Some(path), elements, .. } = &pattern.kind
            && path.scope == self.session.library_root()
        {
            return elements.iter().try_for_each(|item| self.check_irrefutable(*item));
        }
        if let PatternKind::Or(cases) = &pattern.kind
            && let Some(odd) =
                cases.iter().find(|case| self.variables(**case) != self.variables(cases[0]))
        {
            let message = "the alternatives of this pattern bind different variables";
            return Err(invalid(&self.body[*odd].span, message, "bind each in all of them"));
        }
        pattern.kind.children().into_iter().try_for_each(|child| self.check_pattern(child))
    }

    /// Checks that no two of these patterns bind one name.
    pub(super) fn check_distinct(&self, patterns: &[PatternId]) -> Result<()> {
        let mut bound = BTreeSet::new();
        for pattern in patterns {
            if let Some(name) =
                self.variables(*pattern).into_iter().find(|name| !bound.insert(*name))
            {
                let message =
                    format!("`{}` is bound more than once here", Symbol::new(name).unmarked());
                return Err(invalid(&self.body[*pattern].span, message, "rename one"));
            }
        }
        Ok(())
    }

    /// The names that a pattern binds. The variables that desugaring adds have none.
    fn variables(&self, id: PatternId) -> BTreeSet<&'static str> {
        let kind = &self.body[id].kind;
        let own = match kind {
            PatternKind::Binding { local, .. } => Some(self.body.locals[local.0].name.as_str()),
            _ => None,
        };
        let own = own.filter(|name| !name.is_empty());
        kind.children().into_iter().flat_map(|child| self.variables(child)).chain(own).collect()
    }

    fn cover(&self, id: PatternId) -> Result<Cover> {
        let _level = limits::descend()?;
        let facts = &self.inference.patterns[id.0];
        let each = |patterns: &[PatternId]| {
            patterns.iter().map(|id| self.cover(*id)).collect::<Result<Vec<_>>>()
        };
        Ok(match (&self.body[id].kind, &facts.variant) {
            (kind, Some((variant, numbers))) => {
                let mut fields =
                    vec![Cover::Everything; self.session.field_types(&facts.ty, *variant)?.len()];
                for (number, field) in std::iter::zip(numbers, each(&kind.children())?) {
                    fields[*number] = field;
                }
                Cover::Variant { number: *variant, fields, all: self.variants(&facts.ty)? }
            }
            (
                PatternKind::Binding { inner: Some(inner), .. } | PatternKind::Reference(inner),
                _,
            ) => self.cover(*inner)?,
            (PatternKind::Or(cases), _) => Cover::Either(each(cases)?),
            (PatternKind::Slice { before, rest, after }, _) => Cover::Elements {
                before: each(before)?,
                after: rest.map(|_| each(after)).transpose()?,
                length: facts.ty.length().map(|length| length as usize),
            },
            (PatternKind::Constant(value), _) => {
                self.numbers(&facts.ty, Some(*value), Some(*value), 0)
            }
            (PatternKind::Range { start, end, inclusive }, _) => {
                self.numbers(&facts.ty, *start, *end, i128::from(!inclusive))
            }
            _ => Cover::Everything,
        })
    }

    /// The numbers from `start` to `end`, less so many at the end. A constant of any other type counts for nothing.
    fn numbers(
        &self,
        ty: &Type,
        start: Option<ExpressionId>,
        end: Option<ExpressionId>,
        less: i128,
    ) -> Cover {
        let numbers = || {
            let Head::Scalar(scalar) = ty.head() else { return None };
            let all = values_of(scalar)?;
            let first = start.map_or(Some(*all.start()), |start| self.number(start))?;
            let last = end.map_or(Some(*all.end()), |end| Some(self.number(end)? - less))?;
            Some(Cover::Numbers { matched: first..=last, all })
        };
        numbers().unwrap_or(Cover::Either(Vec::new()))
    }

    fn number(&self, id: ExpressionId) -> Option<i128> {
        match (&self.body[id].kind, &self.inference.expressions[id.0].meaning) {
            (ExpressionKind::Literal(Literal::Bool(value)), _) => Some(i128::from(*value)),
            (_, Meaning::Item(constant))
                if !constant.arguments.iter().any(Type::has_parameters) =>
            {
                self.session.evaluate_number(constant).ok()
            }
            _ => self.integer_literal(id),
        }
    }

    /// The number and the count of fields of each variant that has values.
    fn variants(&self, ty: &Type) -> Result<Rc<[(usize, usize)]>> {
        let count = match self.session.as_enum(ty) {
            Some(id) => self.session.declaration(id)?.variants().len(),
            None => 1,
        };
        let mut variants = Vec::new();
        for number in 0..count {
            let fields = self.session.field_types(ty, number)?;
            if !fields.iter().any(|field| self.has_no_values(field)) {
                variants.push((number, fields.len()));
            }
        }
        Ok(variants.into())
    }

    fn has_no_values(&self, ty: &Type) -> bool {
        let declaration = self.session.as_enum(ty).and_then(|id| self.session.declaration(id).ok());
        ty.head() == Head::Never
            || declaration.is_some_and(|declared| declared.variants().is_empty())
    }
}

//! Infers blocks, branches, loops and `?`.

use super::{Expected, Inferrer, Merge};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::source::Span;
use crate::syntax::{Arm, ExpressionId, LabelId, Statement};
use crate::types::{Head, Predicate, TraitReference, Type};

impl Inferrer<'_> {
    pub(super) fn block(
        &mut self,
        statements: &[Statement],
        tail: Option<ExpressionId>,
        expected: Expected<'_>,
    ) -> Result<Type> {
        let outer = std::mem::take(&mut self.diverges);
        for statement in statements {
            self.statement(statement)?;
        }
        let ty = match tail {
            Some(tail) => {
                let found = self.infer(tail, expected)?;
                let mut merge = Merge::new(self.hint(expected));
                self.merge_type(&mut merge, tail, found)?;
                merge.finish()
            }
            None if self.diverges => Type::plain(Head::Never),
            None => Type::unit(),
        };
        self.diverges |= outer;
        Ok(ty)
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let (pattern, annotation, value, otherwise) = match statement {
            Statement::Expression(expression) => {
                return self.infer(*expression, Expected::Nothing).map(drop);
            }
            Statement::Let { pattern, annotation, value, otherwise } => {
                (pattern, annotation, value, otherwise)
            }
        };
        let ty = match annotation {
            Some(annotation) => match (self.written(annotation), value) {
                (Err(error), Some(value)) => {
                    let ty = self.hole(*value, error)?;
                    return self.pattern(*pattern, &ty, None);
                }
                (ty, _) => ty?,
            },
            None => self.fresh(),
        };
        if let Some(value) = value {
            self.check(*value, &ty)?;
        }
        self.pattern(*pattern, &ty, None)?;
        if let Some(otherwise) = otherwise {
            self.conditionally(|this| this.infer(*otherwise, Expected::Nothing).map(drop))?;
        }
        Ok(())
    }

    /// Infers code that may not run. Gives whether it always leaves early if it does run.
    pub(super) fn conditionally(
        &mut self,
        infer: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let outer = std::mem::take(&mut self.diverges);
        infer(self)?;
        Ok(std::mem::replace(&mut self.diverges, outer))
    }

    pub(super) fn lazy(&mut self, left: ExpressionId, right: ExpressionId) -> Result<Type> {
        let boolean = Type::boolean();
        self.check(left, &boolean)?;
        self.conditionally(|this| this.check(right, &boolean))?;
        Ok(boolean)
    }

    pub(super) fn branch(
        &mut self,
        condition: ExpressionId,
        then: ExpressionId,
        otherwise: Option<ExpressionId>,
        expected: Expected<'_>,
    ) -> Result<Type> {
        self.check(condition, &Type::boolean())?;
        let Some(otherwise) = otherwise else {
            self.conditionally(|this| this.check(then, &Type::unit()))?;
            return Ok(Type::unit());
        };
        let (mut merge, mut all_leave) = (Merge::new(self.hint(expected)), true);
        for branch in [then, otherwise] {
            all_leave &= self.conditionally(|this| this.merge(&mut merge, branch))?;
        }
        self.diverges |= all_leave;
        Ok(merge.finish())
    }

    pub(super) fn choice(
        &mut self,
        scrutinee: ExpressionId,
        arms: &[Arm],
        expected: Expected<'_>,
    ) -> Result<Type> {
        let ty = self.infer(scrutinee, Expected::Nothing)?;
        for arm in arms {
            self.pattern(arm.pattern, &ty, None)?;
        }
        let (mut merge, mut all_leave) = (Merge::new(self.hint(expected)), true);
        for arm in arms {
            if let Some(guard) = arm.guard {
                self.conditionally(|this| this.check(guard, &Type::boolean()))?;
            }
            all_leave &= self.conditionally(|this| this.merge(&mut merge, arm.body))?;
        }
        self.diverges |= all_leave;
        Ok(merge.finish())
    }

    pub(super) fn labelled(
        &mut self,
        label: LabelId,
        block: ExpressionId,
        expected: Expected<'_>,
    ) -> Result<Type> {
        self.labels.push((label, Merge::new(self.hint(expected))));
        let outer = self.diverges;
        let found = self.infer(block, expected)?;
        self.diverges = outer;
        let mut merge = self.labels.pop().map(|(_, merge)| merge).unwrap_or_default();
        self.merge_type(&mut merge, block, found)?;
        Ok(merge.finish())
    }

    pub(super) fn repetition(
        &mut self,
        label: LabelId,
        body: ExpressionId,
        expected: Expected<'_>,
    ) -> Result<Type> {
        self.labels.push((label, Merge::new(self.hint(expected))));
        self.conditionally(|this| this.check(body, &Type::unit()))?;
        Ok(self.labels.pop().map(|(_, merge)| merge).unwrap_or_default().finish())
    }

    pub(super) fn exit(&mut self, label: LabelId, value: Option<ExpressionId>) -> Result<Type> {
        let depth = self.labels.iter().rposition(|(open, _)| *open == label);
        let depth = depth.ok_or_else(|| Error::unplaced("there is no such loop to leave"))?;
        let hint = self.labels[depth].1.hint();
        let found = value.map(|value| {
            self.infer(value, hint.as_ref().map_or(Expected::Nothing, Expected::Type))
        });
        let mut merge = std::mem::take(&mut self.labels[depth].1);
        self.merge_type(
            &mut merge,
            value.unwrap_or(self.body.root),
            found.transpose()?.unwrap_or_else(Type::unit),
        )?;
        self.labels[depth].1 = merge;
        Ok(Type::plain(Head::Never))
    }

    pub(super) fn attempt(&mut self, operand: ExpressionId, span: &Span) -> Result<Type> {
        let ty = self.infer(operand, Expected::Nothing)?;
        let ty = self.structure(&ty, span)?;
        if !matches!(self.session.known_data(&ty), Some(Known::Option | Known::Result)) {
            return Err(Error::unplaced(format!(
                "`?` cannot be used on `{}` in a shader",
                self.solver.display(&ty)
            ))
            .help("use an `Option` or a `Result`")
            .if_rustc_accepts());
        }
        let returned = Type::new(ty.head(), self.solver.table.fresh_list(ty.arguments().len()));
        self.equate(&self.returned.clone(), &returned, span)?;
        if let ([_, from], [_, to]) = (ty.arguments(), returned.arguments()) {
            let arguments = vec![to.clone(), from.clone()];
            self.solver.require(Predicate::Implements(TraitReference {
                definition: self.session.known(Known::From)?,
                arguments,
            }));
        }
        Ok(ty.inner().clone())
    }
}

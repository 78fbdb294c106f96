//! Converts control flow. `while` and `for` become `loop`.

use super::{
    Arm, Converter, ExpressionId, ExpressionKind, LabelId, Mutability, PatternKind, Statement,
};
use crate::error::Result;
use crate::source::Span;
use crate::symbol::Symbol;

impl Converter<'_> {
    /// Converts the expressions that branch, loop or leave.
    pub(super) fn control(&mut self, written: &syn::Expr) -> Result<ExpressionId> {
        use syn::Expr;
        let (kind, token) = match written {
            Expr::Block(syn::ExprBlock { block, label: None, .. })
            | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => return self.block(block),
            Expr::Const(constant) => {
                (ExpressionKind::Constant(self.block(&constant.block)?), constant.const_token.span)
            }
            Expr::Block(labelled) => (
                self.scoped(|this| this.labelled(labelled))?,
                labelled.block.brace_token.span.open(),
            ),
            Expr::If(branch) => (self.branch(branch)?, branch.if_token.span),
            Expr::Let(test) => {
                let scrutinee = self.expression(&test.expr)?;
                (
                    ExpressionKind::Let { pattern: self.refutable(&test.pat)?, scrutinee },
                    test.let_token.span,
                )
            }
            Expr::Match(choice) => (self.choice(choice)?, choice.match_token.span),
            Expr::Loop(endless) => {
                (self.scoped(|this| this.endless_loop(endless))?, endless.loop_token.span)
            }
            Expr::While(guarded) => {
                (self.scoped(|this| this.while_loop(guarded))?, guarded.while_token.span)
            }
            Expr::ForLoop(each) => (self.scoped(|this| this.for_loop(each))?, each.for_token.span),
            Expr::Break(exit) => {
                let label =
                    self.find_label(exit.label.as_ref(), &self.span(exit.break_token.span))?;
                (
                    ExpressionKind::Break { label, value: self.optional(exit.expr.as_deref())? },
                    exit.break_token.span,
                )
            }
            Expr::Continue(next) => {
                let token = next.continue_token.span;
                (
                    ExpressionKind::Continue(
                        self.find_label(next.label.as_ref(), &self.span(token))?,
                    ),
                    token,
                )
            }
            Expr::Return(exit) => (
                ExpressionKind::Return(self.optional(exit.expr.as_deref())?),
                exit.return_token.span,
            ),
            Expr::Try(attempt) => (
                ExpressionKind::Try(self.expression(&attempt.expr)?),
                attempt.question_token.spans[0],
            ),
            Expr::RawAddr(_) => {
                return Err(self.unsupported(
                    written,
                    "a raw pointer",
                    "use a reference or an index",
                ));
            }
            Expr::Async(_) | Expr::Await(_) => {
                return Err(self.unsupported(written, "`async` code", "call it directly"));
            }
            _ => {
                return Err(self
                    .unsupported(written, "this kind of expression", "rewrite it in stable Rust")
                    .if_rustc_accepts());
            }
        };
        Ok(self.add(kind, self.span(token)))
    }

    fn labelled(&mut self, written: &syn::ExprBlock) -> Result<ExpressionKind> {
        let label = self.open_label(written.label.as_ref(), false);
        Ok(ExpressionKind::Labelled { label, block: self.block(&written.block)? })
    }

    fn branch(&mut self, written: &syn::ExprIf) -> Result<ExpressionKind> {
        let (condition, then) = self.scoped(|this| {
            Ok((this.expression(&written.cond)?, this.block(&written.then_branch)?))
        })?;
        let otherwise =
            self.optional(written.else_branch.as_ref().map(|(_, otherwise)| &**otherwise))?;
        Ok(ExpressionKind::If { condition, then, otherwise })
    }

    fn choice(&mut self, written: &syn::ExprMatch) -> Result<ExpressionKind> {
        let scrutinee = self.expression(&written.expr)?;
        let mut arms = Vec::new();
        for arm in &written.arms {
            if self.enabled(&arm.attrs) {
                arms.push(self.scoped(|this| this.arm(arm))?);
            }
        }
        Ok(ExpressionKind::Match { scrutinee, arms })
    }

    fn arm(&mut self, written: &syn::Arm) -> Result<Arm> {
        let (pattern, guard) = match &written.pat {
            syn::Pat::Guard(guarded) => (&*guarded.pat, Some(&*guarded.guard)),
            pattern => (pattern, None),
        };
        Ok(Arm {
            pattern: self.refutable(pattern)?,
            guard: self.optional(guard)?,
            body: self.expression(&written.body)?,
        })
    }

    fn endless_loop(&mut self, written: &syn::ExprLoop) -> Result<ExpressionKind> {
        let label = self.open_label(written.label.as_ref(), true);
        Ok(ExpressionKind::Loop { label, body: self.block(&written.body)? })
    }

    fn while_loop(&mut self, written: &syn::ExprWhile) -> Result<ExpressionKind> {
        let label = self.open_label(written.label.as_ref(), true);
        let condition = self.expression(&written.cond)?;
        self.guarded_loop(label, condition, &written.body, self.span(written.while_token.span))
    }

    /// `loop { if condition { body } else { break } }`.
    fn guarded_loop(
        &mut self,
        label: LabelId,
        condition: ExpressionId,
        body: &syn::Block,
        span: Span,
    ) -> Result<ExpressionKind> {
        let then = self.block(body)?;
        let otherwise = Some(self.add(ExpressionKind::Break { label, value: None }, span.clone()));
        Ok(ExpressionKind::Loop {
            label,
            body: self.add(ExpressionKind::If { condition, then, otherwise }, span),
        })
    }

    /// `{ let mut iterator = source.into_iter(); while let Some(pattern) = iterator.next() { body } }`.
    fn for_loop(&mut self, written: &syn::ExprForLoop) -> Result<ExpressionKind> {
        let span = self.span(written.in_token.span);
        let source = self.expression(&written.expr)?;
        let value = Some(self.library_call(&["IntoIterator", "into_iter"], vec![source], &span));
        let (iterator, pattern) =
            self.temporary(Symbol::new("iterator"), Mutability::Mutable, &span);
        let start = Statement::Let { pattern, annotation: None, value, otherwise: None };

        let label = self.open_label(written.label.as_ref(), true);
        let place = self.add(ExpressionKind::Local(iterator), span.clone());
        let borrowed = self.add(ExpressionKind::Borrow(Mutability::Mutable, place), span.clone());
        let scrutinee = self.library_call(&["Iterator", "next"], vec![borrowed], &span);
        let path = Some(self.library_path(&["Option", "Some"], &span));
        let some = PatternKind::Tuple {
            path,
            elements: vec![self.irrefutable(&written.pat)?],
            rest: None,
        };
        let pattern = self.add_pattern(some, span.clone());
        let condition = self.add(ExpressionKind::Let { pattern, scrutinee }, span.clone());
        let repeated = self.guarded_loop(label, condition, &written.body, span.clone())?;
        Ok(ExpressionKind::Block { statements: vec![start], tail: Some(self.add(repeated, span)) })
    }
}

//! Converts bodies, blocks, statements and assignments.

use super::expression::attributes_of;
use super::locals::Rib;
use super::{
    Body, Converter, ExpressionId, ExpressionKind, Mutability, PatternId, PatternKind, Statement,
    member_name,
};
use crate::error::Result;
use crate::resolve::DefinitionId;
use crate::source::Span;
use crate::symbol::Symbol;

/// The statements of a block so far. A macro call among them adds to the same list.
#[derive(Default)]
pub(super) struct Statements {
    list: Vec<Statement>,
    tail: Option<ExpressionId>,
    /// The scope of the block's own items, once it has any.
    items: Option<DefinitionId>,
}

impl Statements {
    /// Makes the last expression a statement, as a semicolon or a further statement does.
    pub fn terminate(&mut self) {
        if let Some(tail) = self.tail.take() {
            self.list.push(Statement::Expression(tail));
        }
    }

    /// Appends an expression, which is the block's value if nothing follows.
    pub fn push(&mut self, expression: ExpressionId) {
        self.terminate();
        self.tail = Some(expression);
    }

    /// The block.
    pub fn finish(self) -> ExpressionKind {
        ExpressionKind::Block { statements: self.list, tail: self.tail }
    }
}

impl Converter<'_> {
    /// Converts a function's parameters and its block, whose tokens `origin` places.
    pub(super) fn function_body(
        mut self,
        signature: &syn::Signature,
        block: &syn::Block,
        origin: Span,
    ) -> Result<Body> {
        for input in &signature.inputs {
            let pattern = match input {
                syn::FnArg::Typed(parameter) => self.irrefutable(&parameter.pat)?,
                syn::FnArg::Receiver(receiver) => {
                    let (name, span) = (Symbol::new("self"), self.span(receiver.self_token.span));
                    let (local, pattern) =
                        self.temporary(name, Mutability::of(&receiver.mutability), &span);
                    self.names.ribs.push(Rib::Variable(name, local));
                    pattern
                }
            };
            self.body.parameters.push(pattern);
        }
        self.origin = origin;
        self.body.root = self.block(block)?;
        Ok(self.body)
    }

    /// Converts the value of a constant.
    pub(super) fn constant_body(mut self, value: &syn::Expr) -> Result<Body> {
        self.body.root = self.expression(value)?;
        Ok(self.body)
    }

    /// Converts a block.
    pub(super) fn block(&mut self, written: &syn::Block) -> Result<ExpressionId> {
        let span = self.span(written.brace_token.span.join());
        let mut statements = Statements::default();
        self.scoped(|this| this.statements(&written.stmts, Some(&span), &mut statements))?;
        Ok(self.add(statements.finish(), span))
    }

    /// Converts the statements between `braces`, or else those of the whole current snippet.
    pub(super) fn statements(
        &mut self,
        written: &[syn::Stmt],
        braces: Option<&Span>,
        into: &mut Statements,
    ) -> Result<()> {
        let mut macros = Vec::new();
        if written.iter().any(|statement| matches!(statement, syn::Stmt::Item(_))) {
            macros = self.block_items(braces, into);
        }
        for statement in written {
            match statement {
                syn::Stmt::Local(binding) if self.enabled(&binding.attrs) => {
                    into.terminate();
                    into.list.push(self.binding(binding)?);
                }
                syn::Stmt::Expr(expression, semicolon)
                    if self.enabled(attributes_of(expression)) =>
                {
                    into.push(self.expression(expression)?);
                    semicolon.iter().for_each(|_| into.terminate());
                }
                syn::Stmt::Macro(call) if self.enabled(&call.attrs) => {
                    if let Err(error) = self.statement_macro(&call.mac, into) {
                        into.push(self.hole(error)?);
                    }
                    call.semi_token.iter().for_each(|_| into.terminate());
                }
                syn::Stmt::Item(syn::Item::Macro(item))
                    if item.ident.is_some() && self.enabled(&item.attrs) =>
                {
                    self.names.ribs.extend(macros.pop().map(Rib::Macro));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Brings a block's items into scope, and gives its macro definitions, the first one last.
    fn block_items(&mut self, braces: Option<&Span>, into: &mut Statements) -> Vec<DefinitionId> {
        let mut text = braces.unwrap_or(&self.origin).snippet();
        if braces.is_some() {
            text.range = text.range.start + 1..text.range.end - 1;
        }
        let block = *into.items.get_or_insert_with(|| self.session.define_block(self.scope, &text));
        self.scope = block;
        self.names.ribs.push(Rib::Items(block));
        self.session.add_block_items(block, &text).into_iter().rev().collect()
    }

    fn binding(&mut self, written: &syn::Local) -> Result<Statement> {
        let (pattern, annotation) = match (self.annotated(&written.pat), &written.pat) {
            (Err(error), syn::Pat::Type(typed)) => {
                let value = Some(self.hole(error)?);
                let pattern = self.irrefutable(&typed.pat)?;
                return Ok(Statement::Let { pattern, annotation: None, value, otherwise: None });
            }
            (annotated, _) => annotated?,
        };
        let value = self.optional(written.init.as_ref().map(|initializer| &*initializer.expr))?;
        let otherwise = written.init.as_ref().and_then(|initializer| initializer.diverge.as_ref());
        let otherwise = self.optional(otherwise.map(|(_, otherwise)| &**otherwise))?;
        let pattern =
            if otherwise.is_some() { self.refutable(pattern)? } else { self.irrefutable(pattern)? };
        Ok(Statement::Let { pattern, annotation, value, otherwise })
    }

    /// Converts an assignment. `(a, b) = pair` becomes `{ let (x, y) = pair; a = x; b = y; }`.
    pub(super) fn assignment(&mut self, written: &syn::ExprAssign) -> Result<ExpressionId> {
        use syn::Expr;
        let span = self.span(written.eq_token.spans[0]);
        let value = self.expression(&written.right)?;
        if !matches!(
            *written.left,
            Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Call(_) | Expr::Infer(_)
        ) {
            let place = self.expression(&written.left)?;
            return Ok(self.add(ExpressionKind::Assign { place, value }, span));
        }
        let mut statements = Vec::new();
        let pattern = self.assignee(&written.left, &span, &mut statements)?;
        statements.insert(
            0,
            Statement::Let { pattern, annotation: None, value: Some(value), otherwise: None },
        );
        Ok(self.add(ExpressionKind::Block { statements, tail: None }, span))
    }

    fn assignee(
        &mut self,
        written: &syn::Expr,
        span: &Span,
        assignments: &mut Vec<Statement>,
    ) -> Result<PatternId> {
        let kind = match written {
            syn::Expr::Infer(_) => PatternKind::Wildcard,
            syn::Expr::Tuple(tuple) => {
                let (elements, rest) = self.assignees(&tuple.elems, span, assignments)?;
                PatternKind::Tuple { path: None, elements, rest }
            }
            syn::Expr::Call(call) => {
                let syn::Expr::Path(path) = &*call.func else {
                    return Err(self
                        .unsupported(written, "a call on the left of `=`", "assign to a variable")
                        .if_rustc_accepts());
                };
                let (elements, rest) = self.assignees(&call.args, span, assignments)?;
                PatternKind::Tuple {
                    path: Some(self.path(path.qself.as_ref(), &path.path)?),
                    elements,
                    rest,
                }
            }
            syn::Expr::Array(array) => {
                let (mut before, rest) = self.assignees(&array.elems, span, assignments)?;
                let after = before.split_off(rest.unwrap_or(before.len()));
                PatternKind::Slice {
                    before,
                    rest: rest.map(|_| self.add_pattern(PatternKind::Wildcard, span.clone())),
                    after,
                }
            }
            syn::Expr::Struct(literal) => {
                let mut fields = Vec::new();
                for field in &literal.fields {
                    fields.push((
                        member_name(&field.member),
                        self.assignee(&field.expr, span, assignments)?,
                    ));
                }
                PatternKind::Struct {
                    path: self.path(literal.qself.as_ref(), &literal.path)?,
                    fields,
                }
            }
            place => {
                let (local, pattern) = self.temporary(Symbol::new(""), Mutability::Shared, span);
                let (place, value) =
                    (self.expression(place)?, self.add(ExpressionKind::Local(local), span.clone()));
                assignments.push(Statement::Expression(
                    self.add(ExpressionKind::Assign { place, value }, span.clone()),
                ));
                return Ok(pattern);
            }
        };
        Ok(self.add_pattern(kind, span.clone()))
    }

    fn assignees<'a>(
        &mut self,
        written: impl IntoIterator<Item = &'a syn::Expr>,
        span: &Span,
        assignments: &mut Vec<Statement>,
    ) -> Result<(Vec<PatternId>, Option<usize>)> {
        let (mut elements, mut rest) = (Vec::new(), None);
        for element in written {
            match element {
                syn::Expr::Range(syn::ExprRange { start: None, end: None, .. }) => {
                    rest = Some(elements.len())
                }
                element => elements.push(self.assignee(element, span, assignments)?),
            }
        }
        Ok((elements, rest))
    }
}

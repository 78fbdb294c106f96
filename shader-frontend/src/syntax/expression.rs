//! Converts expressions other than control flow.

use syn::spanned::Spanned;

use super::operator::{OperatorForm, classify};
use super::{
    Closure, Converter, Expression, ExpressionId, ExpressionKind, Literal, Mutability, Path,
    PathRoot, Segment, UnaryOperator, member_name, member_span,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::ScalarType;

impl Converter<'_> {
    /// Adds an expression to the body.
    pub(super) fn add(&mut self, kind: ExpressionKind, span: Span) -> ExpressionId {
        self.body.expressions.push(Expression { kind, span });
        ExpressionId(self.body.expressions.len() - 1)
    }

    /// Converts an expression.
    pub(super) fn expression(&mut self, written: &syn::Expr) -> Result<ExpressionId> {
        let id = self.whole_expression(written).or_else(|error| self.hole(error))?;
        if self.session.is_debug {
            self.note_start(id, written);
        }
        Ok(id)
    }

    /// What a macro's definition wrote is reported at the macro's call, even if it starts with an argument.
    fn note_start(&mut self, id: ExpressionId, written: &syn::Expr) {
        use ExpressionKind::{Binary, Call, CompoundAssign, Index, Unary};
        let Expression { kind, span } = &self.body[id];
        if matches!(
            kind,
            Binary(..) | Call { .. } | CompoundAssign { .. } | Index { .. } | Unary(..)
        ) && !matches!(written, syn::Expr::Group(_) | syn::Expr::Macro(_))
            && span.macro_edition().is_none()
        {
            self.body.starts.insert(id, self.span(first_token(written)));
        }
    }

    /// In a survey, an expression in the place of code that is refused.
    pub(super) fn hole(&mut self, error: Error) -> Result<ExpressionId> {
        self.body.mistakes.tolerate(self.session, error)?;
        Ok(self.add(ExpressionKind::Hole, self.origin.clone()))
    }

    fn whole_expression(&mut self, written: &syn::Expr) -> Result<ExpressionId> {
        use syn::Expr;
        let _level = limits::descend()?;
        let (kind, token) = match written {
            Expr::Path(path) => return self.path_expression(path.qself.as_ref(), &path.path),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::ByteStr(text), .. }) => {
                (self.byte_string(text), text.span())
            }
            Expr::Lit(literal) => {
                (ExpressionKind::Literal(self.literal(&literal.lit)?), literal.lit.span())
            }
            Expr::Paren(inner) => return self.expression(&inner.expr),
            Expr::Group(inner) => return self.expression(&inner.expr),
            Expr::Binary(binary) => self.binary(binary)?,
            Expr::Unary(unary) => self.unary(unary)?,
            Expr::Call(call) => return self.call(call),
            Expr::MethodCall(call) => self.method_call(call)?,
            Expr::Field(field) => {
                let base = self.expression(&field.base)?;
                (
                    ExpressionKind::Field { base, name: member_name(&field.member) },
                    member_span(&field.member),
                )
            }
            Expr::Index(indexing) => {
                let (base, index) =
                    (self.expression(&indexing.expr)?, self.expression(&indexing.index)?);
                (ExpressionKind::Index { base, index }, indexing.bracket_token.span.join())
            }
            Expr::Reference(borrow) => {
                let place = self.expression(&borrow.expr)?;
                (
                    ExpressionKind::Borrow(Mutability::of(&borrow.mutability), place),
                    borrow.and_token.spans[0],
                )
            }
            Expr::Assign(assignment) => return self.assignment(assignment),
            Expr::Cast(cast) => (
                ExpressionKind::Cast(self.expression(&cast.expr)?, self.type_syntax(&cast.ty)?),
                cast.as_token.span,
            ),
            Expr::Tuple(tuple) => {
                (ExpressionKind::Tuple(self.list(&tuple.elems)?), tuple.paren_token.span.join())
            }
            Expr::Array(array) => {
                (ExpressionKind::Array(self.list(&array.elems)?), array.bracket_token.span.join())
            }
            Expr::Repeat(repeat) => {
                let (element, length) =
                    (self.expression(&repeat.expr)?, self.constant_argument(&repeat.len)?);
                (ExpressionKind::Repeat { element, length }, repeat.bracket_token.span.join())
            }
            Expr::Struct(literal) => return self.struct_literal(literal),
            Expr::Range(range) => self.range(range)?,
            Expr::Closure(closure) => {
                (self.scoped(|this| this.closure(closure))?, closure.inputs_begin.spans[0])
            }
            Expr::Macro(call) => return self.expression_macro(&call.mac),
            _ => return self.control(written),
        };
        Ok(self.add(kind, self.span(token)))
    }

    /// Converts an expression that may be absent.
    pub(super) fn optional(&mut self, written: Option<&syn::Expr>) -> Result<Option<ExpressionId>> {
        written.map(|written| self.expression(written)).transpose()
    }

    fn list(
        &mut self,
        written: &syn::punctuated::Punctuated<syn::Expr, syn::Token![,]>,
    ) -> Result<Vec<ExpressionId>> {
        let mut converted = Vec::with_capacity(written.len());
        for element in written {
            if self.enabled(attributes_of(element)) {
                converted.push(self.expression(element)?);
            }
        }
        Ok(converted)
    }

    /// Converts a path that stands for a value.
    pub(super) fn path_expression(
        &mut self,
        qualifier: Option<&syn::QSelf>,
        path: &syn::Path,
    ) -> Result<ExpressionId> {
        if qualifier.is_none()
            && let Some(name) = path.get_ident()
            && let Some(local) = self.find_local(Symbol::marked(name))
        {
            return Ok(self.add(ExpressionKind::Local(local), self.span(name.span())));
        }
        let path = self.path(qualifier, path)?;
        let span = path.last().span.clone();
        Ok(self.add(ExpressionKind::Path(path), span))
    }

    /// Converts a literal.
    pub(super) fn literal(&self, written: &syn::Lit) -> Result<Literal> {
        let suffix = match written.suffix() {
            "" => None,
            name => Some(ScalarType::named(name).ok_or_else(|| self.wide_integer(written))?),
        };
        Ok(match written {
            syn::Lit::Bool(flag) => Literal::Bool(flag.value),
            syn::Lit::Int(number) if suffix.is_some_and(ScalarType::is_float) => {
                Literal::Float(number.base10_digits().to_owned(), suffix)
            }
            syn::Lit::Int(number) => Literal::Integer(
                number.base10_parse().map_err(|_| self.wide_integer(written))?,
                suffix,
            ),
            syn::Lit::Float(number) => Literal::Float(number.base10_digits().to_owned(), suffix),
            syn::Lit::Byte(byte) => Literal::Integer(byte.value().into(), Some(ScalarType::U8)),
            syn::Lit::Str(text) => Literal::Text(text.value()),
            _ => return Err(self.unsupported(written, "text", "use numbers, or an array of them")),
        })
    }

    /// `b"ab"` is `&[b'a', b'b']`.
    fn byte_string(&mut self, written: &syn::LitByteStr) -> ExpressionKind {
        let span = self.span(written.span());
        let element = |byte: u8| {
            let literal = Literal::Integer(byte.into(), Some(ScalarType::U8));
            self.add(ExpressionKind::Literal(literal), span.clone())
        };
        let array = ExpressionKind::Array(written.value().into_iter().map(element).collect());
        ExpressionKind::Borrow(Mutability::Shared, self.add(array, span))
    }

    fn wide_integer(&self, written: &syn::Lit) -> Error {
        self.unsupported(written, "a number of this type", "use a type of at most 64 bits")
    }

    fn binary(&mut self, written: &syn::ExprBinary) -> Result<(ExpressionKind, proc_macro2::Span)> {
        let (form, token) = classify(&written.op)
            .ok_or_else(|| self.unsupported(&written.op, "this operator", "call a method"))?;
        let (left, right) = (self.expression(&written.left)?, self.expression(&written.right)?);
        let kind = match form {
            OperatorForm::Plain(operator) => ExpressionKind::Binary(operator, left, right),
            OperatorForm::Assigning(operator) => {
                ExpressionKind::CompoundAssign { operator, place: left, value: right }
            }
            OperatorForm::LazyAnd => ExpressionKind::And(left, right),
            OperatorForm::LazyOr => ExpressionKind::Or(left, right),
        };
        Ok((kind, token))
    }

    fn unary(&mut self, written: &syn::ExprUnary) -> Result<(ExpressionKind, proc_macro2::Span)> {
        let operand = self.expression(&written.expr)?;
        match &written.op {
            syn::UnOp::Deref(token) => Ok((ExpressionKind::Dereference(operand), token.spans[0])),
            syn::UnOp::Not(token) => {
                Ok((ExpressionKind::Unary(UnaryOperator::Not, operand), token.spans[0]))
            }
            syn::UnOp::Neg(token) => {
                Ok((ExpressionKind::Unary(UnaryOperator::Negate, operand), token.spans[0]))
            }
            other => Err(self.unsupported(other, "this operator", "call a method")),
        }
    }

    fn call(&mut self, written: &syn::ExprCall) -> Result<ExpressionId> {
        let callee = self.expression(&written.func)?;
        let arguments = self.list(&written.args)?;
        Ok(self.add(ExpressionKind::Call { callee, arguments }, self.body[callee].span.clone()))
    }

    /// A call of the library's function at `names`.
    pub(super) fn library_call(
        &mut self,
        names: &[&str],
        arguments: Vec<ExpressionId>,
        span: &Span,
    ) -> ExpressionId {
        let callee = self.add(ExpressionKind::Path(self.library_path(names, span)), span.clone());
        self.add(ExpressionKind::Call { callee, arguments }, span.clone())
    }

    fn method_call(
        &mut self,
        written: &syn::ExprMethodCall,
    ) -> Result<(ExpressionKind, proc_macro2::Span)> {
        let receiver = self.expression(&written.receiver)?;
        let mut method =
            Segment::plain(Symbol::plain(&written.method), self.span(written.method.span()));
        if let Some(arguments) = &written.turbofish {
            self.generic_arguments(arguments, &mut method)?;
        }
        let method = Path { scope: self.scope, root: PathRoot::Relative, segments: vec![method] };
        let arguments = self.list(&written.args)?;
        Ok((ExpressionKind::MethodCall { receiver, method, arguments }, written.method.span()))
    }

    fn struct_literal(&mut self, written: &syn::ExprStruct) -> Result<ExpressionId> {
        let path = self.path(written.qself.as_ref(), &written.path)?;
        let mut fields = Vec::new();
        for field in &written.fields {
            if self.enabled(&field.attrs) {
                fields.push((member_name(&field.member), self.expression(&field.expr)?));
            }
        }
        let rest = self.optional(written.rest.as_deref())?;
        let span = path.last().span.clone();
        Ok(self.add(ExpressionKind::Struct { path, fields, rest }, span))
    }

    fn range(&mut self, written: &syn::ExprRange) -> Result<(ExpressionKind, proc_macro2::Span)> {
        let (start, end) =
            (self.optional(written.start.as_deref())?, self.optional(written.end.as_deref())?);
        let (inclusive, token) = match &written.limits {
            syn::RangeLimits::HalfOpen(token) => (false, token.spans[0]),
            syn::RangeLimits::Closed(token) => (true, token.spans[0]),
        };
        let name = match (start, end, inclusive) {
            (Some(_), Some(_), false) => "Range",
            (Some(_), Some(_), true) => "RangeInclusive",
            (Some(_), None, _) => "RangeFrom",
            (None, Some(_), false) => "RangeTo",
            (None, Some(_), true) => "RangeToInclusive",
            (None, None, _) => "RangeFull",
        };
        let span = self.span(token);
        let exhausted = (inclusive && start.is_some()).then(|| self.boolean(false, &span));
        let fields = [("start", start), ("end", end), ("exhausted", exhausted)];
        let fields = fields
            .into_iter()
            .filter_map(|(name, value)| Some((Symbol::new(name), value?)))
            .collect();
        Ok((
            ExpressionKind::Struct { path: self.library_path(&[name], &span), fields, rest: None },
            token,
        ))
    }

    /// `true` or `false`.
    pub(super) fn boolean(&mut self, value: bool, span: &Span) -> ExpressionId {
        self.add(ExpressionKind::Literal(Literal::Bool(value)), span.clone())
    }

    fn closure(&mut self, written: &syn::ExprClosure) -> Result<ExpressionKind> {
        if let Some(keyword) = &written.asyncness {
            return Err(self.unsupported(keyword, "an `async` closure", "make it a plain closure"));
        }
        let first = self.body.expressions.len();
        self.names.closures.push((self.body.locals.len(), Vec::new()));
        let mut parameters = Vec::new();
        for input in &written.inputs {
            let (pattern, annotation) = self.annotated(input)?;
            parameters.push((self.irrefutable(pattern)?, annotation));
        }
        let result = match &written.output {
            syn::ReturnType::Default => None,
            syn::ReturnType::Type(_, result) => Some(self.type_syntax(result)?),
        };
        let body = self.expression(&written.body)?;
        let (_, captures) = self.names.closures.pop().unwrap_or_default();
        let (moves, expressions) = (written.capture.is_some(), first..self.body.expressions.len());
        Ok(ExpressionKind::Closure(Closure {
            parameters,
            result,
            body,
            moves,
            captures,
            expressions,
        }))
    }

    /// The position of a whole node, for the rare ones that have no telling token.
    pub(super) fn span_of(&self, node: &impl Spanned) -> Span {
        self.span(node.span())
    }
}

fn first_token(written: &syn::Expr) -> proc_macro2::Span {
    use syn::Expr;
    match written {
        Expr::Binary(node) => first_token(&node.left),
        Expr::Call(node) => first_token(&node.func),
        Expr::Cast(node) => first_token(&node.expr),
        Expr::Field(node) => first_token(&node.base),
        Expr::Index(node) => first_token(&node.expr),
        Expr::MethodCall(node) => first_token(&node.receiver),
        Expr::Paren(node) => node.paren_token.span.open(),
        other => other.span(),
    }
}

/// The attributes in front of an expression. syn hangs those of a statement on its leftmost operand.
pub(super) fn attributes_of(written: &syn::Expr) -> &[syn::Attribute] {
    macro_rules! attributes {
        ($($variant:ident)*) => {
            match written {
                syn::Expr::Assign(node) if node.attrs.is_empty() => attributes_of(&node.left),
                syn::Expr::Binary(node) if node.attrs.is_empty() => attributes_of(&node.left),
                syn::Expr::Cast(node) if node.attrs.is_empty() => attributes_of(&node.expr),
                $(syn::Expr::$variant(node) => &node.attrs,)*
                _ => &[],
            }
        };
    }
    attributes! {
        Array Assign Binary Block Break Call Cast Closure Const Continue Field ForLoop Group If Index Lit Loop Macro
        Match MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple Unary Unsafe While
    }
}

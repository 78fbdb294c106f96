//! Operands, and the calls, fields and indices that follow them.

use syn::punctuated::Punctuated;
use syn::{Expr, Token, token};

use super::lexer::{Kind, digits_end};
use super::operator::Precedence;
use super::reader::{Reader, lone};
use super::types::PathStyle;

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Free,
    /// Before the block of an `if`, a `match` or a loop, where a brace starts no struct literal.
    Condition,
}

impl Reader<'_> {
    pub(super) fn expression(&mut self) -> Option<Expr> {
        self.operation(Precedence::None, Place::Free)
    }

    /// Whether an expression that may be left out is.
    pub(super) fn ends_expression(&self) -> bool {
        matches!(self.next.bytes, b";" | b"," | b")" | b"]" | b"}")
    }

    pub(super) fn operand(&mut self, place: Place) -> Option<Expr> {
        // These reach as far to the right as they can, so nothing is attached to them.
        let mut base = match self.next.bytes {
            b"|" | b"||" | b"move" => return self.closure(place),
            b"let" | b"return" | b"break" => return self.control(place),
            _ => self.atom(place)?,
        };
        while matches!(self.next.bytes, b"." | b"(" | b"[" | b"?") {
            base = self.suffix(Box::new(base))?;
        }
        Some(base)
    }

    fn suffix(&mut self, expr: Box<Expr>) -> Option<Expr> {
        let attrs = Vec::new();
        Some(match self.next.bytes {
            b"." => self.member(expr)?,
            b"?" => {
                Expr::Try(syn::ExprTry { attrs, expr, question_token: Token![?](self.take()?) })
            }
            b"(" => {
                let (paren_token, args) = self.call_arguments()?;
                Expr::Call(syn::ExprCall { attrs, func: expr, paren_token, args })
            }
            _ => {
                let start = self.open(b"[")?;
                let index = Box::new(self.expression()?);
                let bracket_token = token::Bracket(self.close(start, b"]")?);
                Expr::Index(syn::ExprIndex { attrs, expr, bracket_token, index })
            }
        })
    }

    fn call_arguments(&mut self) -> Option<(token::Paren, Punctuated<Expr, Token![,]>)> {
        let (span, arguments) = self.enclosed(b"()", Self::expression)?;
        Some((token::Paren(span), arguments))
    }

    /// A field or a method call, from its dot on.
    fn member(&mut self, base: Box<Expr>) -> Option<Expr> {
        let (attrs, dot_token) = (Vec::new(), Token![.](self.take()?));
        let member = match self.next.bytes {
            // In `pair.0.1`, only the first digit belongs here.
            bytes @ [digit @ b'0'..=b'9', ..] if digits_end(bytes, 0) == 1 => {
                let index = u32::from(*digit - b'0');
                syn::Member::Unnamed(syn::Index { index, span: self.take_bytes(1)? })
            }
            _ => syn::Member::Named(self.name()?),
        };
        let (syn::Member::Named(method), b"(" | b"::") = (&member, self.next.bytes) else {
            return Some(Expr::Field(syn::ExprField { attrs, base, dot_token, member }));
        };
        let turbofish = if self.is_at(b"::") { Some(self.generic_arguments()?) } else { None };
        let (paren_token, args) = self.call_arguments()?;
        Some(Expr::MethodCall(syn::ExprMethodCall {
            attrs,
            receiver: base,
            dot_token,
            method: method.clone(),
            turbofish,
            paren_token,
            args,
        }))
    }

    fn atom(&mut self, place: Place) -> Option<Expr> {
        match (self.next.kind, self.next.bytes) {
            (Kind::Name, _) | (_, b"self" | b"Self" | b"super" | b"crate" | b"::" | b"<") => {
                self.path_expression(place)
            }
            (Kind::Literal, _) | (_, b"true" | b"false") => self.literal().map(Expr::Lit),
            (_, b"(") => {
                let (attrs, (paren_token, elements)) = (Vec::new(), self.call_arguments()?);
                Some(match lone(elements).map(Box::new) {
                    Ok(expr) => Expr::Paren(syn::ExprParen { attrs, paren_token, expr }),
                    Err(elems) => Expr::Tuple(syn::ExprTuple { attrs, paren_token, elems }),
                })
            }
            (_, b"[") => self.array(),
            _ => self.control(place),
        }
    }

    pub(super) fn literal(&mut self) -> Option<syn::ExprLit> {
        let lit = match self.next.bytes {
            b"true" => syn::Lit::Bool(syn::LitBool::new(true, self.take()?)),
            b"false" => syn::Lit::Bool(syn::LitBool::new(false, self.take()?)),
            _ => syn::Lit::new(self.literal_token()?),
        };
        Some(syn::ExprLit { attrs: Vec::new(), lit })
    }

    fn path_expression(&mut self, place: Place) -> Option<Expr> {
        let path = self.qualified_path(PathStyle::Value)?;
        Some(match (self.next.bytes, place) {
            (b"!", _) => {
                Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: self.macro_call(path)? })
            }
            (b"{", Place::Free) => self.struct_literal(path)?,
            _ => Expr::Path(path),
        })
    }

    fn struct_literal(&mut self, name: syn::ExprPath) -> Option<Expr> {
        let syn::ExprPath { attrs, qself, path } = name;
        let start = self.open(b"{")?;
        let fields = self.fields_before_rest(Self::field_value)?;
        let dots = if fields.empty_or_trailing() { self.eat_pair(b"..") } else { None };
        let rest = if dots.is_some() { Some(Box::new(self.expression()?)) } else { None };
        Some(Expr::Struct(syn::ExprStruct {
            attrs,
            qself,
            path,
            brace_token: token::Brace(self.close(start, b"}")?),
            fields,
            dot2_token: dots.map(Token![..]),
            rest,
        }))
    }

    fn field_value(&mut self) -> Option<syn::FieldValue> {
        let (name, colon_token) = (self.name()?, self.eat(b":").map(Token![:]));
        let expr = match colon_token {
            Some(_) => self.expression()?,
            None => {
                let path = name.clone().into();
                Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path })
            }
        };
        let member = syn::Member::Named(name);
        Some(syn::FieldValue { attrs: Vec::new(), member, colon_token, expr })
    }

    fn array(&mut self) -> Option<Expr> {
        let (attrs, start) = (Vec::new(), self.open(b"[")?);
        let elems = self.list(b']', Self::expression)?;
        let Some(semicolon) = self.eat(b";") else {
            let bracket_token = token::Bracket(self.close(start, b"]")?);
            return Some(Expr::Array(syn::ExprArray { attrs, bracket_token, elems }));
        };
        Some(Expr::Repeat(syn::ExprRepeat {
            attrs,
            expr: Box::new(lone(elems).ok()?),
            semi_token: Token![;](semicolon),
            len: Box::new(self.expression()?),
            bracket_token: token::Bracket(self.close(start, b"]")?),
        }))
    }

    fn closure(&mut self, place: Place) -> Option<Expr> {
        Some(Expr::Closure(syn::ExprClosure {
            attrs: Vec::new(),
            lifetimes: None,
            modifiers: Default::default(),
            constness: None,
            asyncness: None,
            capture: self.eat(b"move").map(Token![move]),
            inputs_begin: Token![|](self.eat_first(b'|')?),
            inputs: self.list(b'|', Self::annotated_pattern)?,
            inputs_end: Token![|](self.eat_first(b'|')?),
            output: syn::ReturnType::Default,
            body: Box::new(self.operation(Precedence::None, place)?),
        }))
    }
}

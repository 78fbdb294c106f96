//! Patterns, other than ranges and negative numbers.

use syn::punctuated::Punctuated;
use syn::{Pat, Token, token};

use super::lexer::Kind;
use super::reader::{Reader, lone};
use super::types::PathStyle;

impl Reader<'_> {
    /// A pattern that may have alternatives.
    pub(super) fn pattern(&mut self) -> Option<Pat> {
        let first = self.single_pattern()?;
        if !self.is_at(b"|") {
            return Some(first);
        }
        let mut cases = Punctuated::new();
        cases.push_value(first);
        while let Some(bar) = self.eat(b"|") {
            cases.push_punct(Token![|](bar));
            cases.push_value(self.single_pattern()?);
        }
        Some(Pat::Or(syn::PatOr { attrs: Vec::new(), leading_vert: None, cases }))
    }

    /// A pattern without alternatives, and its type if one follows.
    pub(super) fn annotated_pattern(&mut self) -> Option<Pat> {
        let pattern = self.single_pattern()?;
        if self.is_at(b":") { self.with_type(pattern).map(Pat::Type) } else { Some(pattern) }
    }

    /// The `: Type` after `pattern`.
    pub(super) fn with_type(&mut self, pattern: Pat) -> Option<syn::PatType> {
        Some(syn::PatType {
            attrs: Vec::new(),
            pat: Box::new(pattern),
            colon_token: Token![:](self.eat(b":")?),
            ty: Box::new(self.ty()?),
        })
    }

    pub(super) fn single_pattern(&mut self) -> Option<Pat> {
        let attrs = Vec::new();
        Some(match (self.next.kind, self.next.bytes) {
            (Kind::Name, _) if !matches!(self.after(self.next).bytes, b"::" | b"(" | b"{") => {
                Pat::Ident(self.binding()?)
            }
            (Kind::Name, _) | (_, b"Self" | b"super" | b"crate") => self.path_pattern()?,
            (Kind::Literal, _) | (_, b"true" | b"false") => Pat::Lit(self.literal()?),
            (_, b"mut" | b"ref") => Pat::Ident(self.binding()?),
            (_, b"_") => {
                Pat::Wild(syn::PatWild { attrs, underscore_token: Token![_](self.take()?) })
            }
            (_, b"..") => Pat::Rest(self.rest_pattern()?),
            (_, b"&" | b"&&") => Pat::Reference(syn::PatReference {
                attrs,
                and_token: Token![&](self.take_bytes(1)?),
                mutability: self.mutability(),
                pat: Box::new(self.single_pattern()?),
            }),
            (_, b"(") => {
                let (span, elements) = self.enclosed(b"()", Self::pattern)?;
                let elems = lone(elements).err()?;
                Pat::Tuple(syn::PatTuple { attrs, paren_token: token::Paren(span), elems })
            }
            _ => {
                let (span, elems) = self.enclosed(b"[]", Self::pattern)?;
                Pat::Slice(syn::PatSlice { attrs, bracket_token: token::Bracket(span), elems })
            }
        })
    }

    fn binding(&mut self) -> Option<syn::PatIdent> {
        Some(syn::PatIdent {
            attrs: Vec::new(),
            by_ref: self.eat(b"ref").map(Token![ref]),
            mutability: self.mutability(),
            ident: self.name()?,
            subpat: None,
        })
    }

    fn rest_pattern(&mut self) -> Option<syn::PatRest> {
        Some(syn::PatRest { attrs: Vec::new(), dot2_token: Token![..](self.eat_pair(b"..")?) })
    }

    fn path_pattern(&mut self) -> Option<Pat> {
        let (attrs, qself, path) = (Vec::new(), None, self.path(PathStyle::Value)?);
        Some(match self.next.bytes {
            b"(" => {
                let (span, elems) = self.enclosed(b"()", Self::pattern)?;
                let paren_token = token::Paren(span);
                Pat::TupleStruct(syn::PatTupleStruct { attrs, qself, path, paren_token, elems })
            }
            b"{" => {
                let start = self.open(b"{")?;
                let fields = self.fields_before_rest(Self::field_pattern)?;
                let rest = if fields.empty_or_trailing() { self.rest_pattern() } else { None };
                let brace_token = token::Brace(self.close(start, b"}")?);
                Pat::Struct(syn::PatStruct { attrs, qself, path, brace_token, fields, rest })
            }
            _ => Pat::Path(syn::PatPath { attrs, qself, path }),
        })
    }

    fn field_pattern(&mut self) -> Option<syn::FieldPat> {
        let (name, colon_token, pattern) = if matches!(self.after(self.next).bytes, b":") {
            (self.name()?, Some(Token![:](self.take()?)), self.pattern()?)
        } else {
            let binding = self.binding()?;
            (binding.ident.clone(), None, Pat::Ident(binding))
        };
        let (member, pat) = (syn::Member::Named(name), Box::new(pattern));
        Some(syn::FieldPat { attrs: Vec::new(), member, colon_token, pat })
    }

    /// The fields of a struct's pattern or literal, up to `..` or the closing brace.
    pub(super) fn fields_before_rest<Field>(
        &mut self,
        field: fn(&mut Self) -> Option<Field>,
    ) -> Option<Punctuated<Field, Token![,]>> {
        let mut fields = Punctuated::new();
        while !matches!(self.next.bytes, b"}" | b"..") {
            fields.push_value(field(self)?);
            let Some(comma) = self.eat(b",") else { break };
            fields.push_punct(Token![,](comma));
        }
        Some(fields)
    }
}

//! Attributes and macro calls, whose arguments stay tokens.

use proc_macro2::{Delimiter, Group, Punct, Spacing, Span, TokenStream, TokenTree};
use syn::{MacroDelimiter, Token, token};

use super::lexer::Kind;
use super::reader::Reader;

const PUNCTUATION: &[u8] = b"~!@#$%^&*-=+|;:,<.>/?";

impl Reader<'_> {
    /// Any number of `#[name]` and `#[name(..)]`.
    pub(super) fn attributes(&mut self) -> Option<Vec<syn::Attribute>> {
        let mut attributes = Vec::new();
        while let Some(pound) = self.eat(b"#") {
            let start = self.open(b"[")?;
            let path = syn::Path::from(self.name()?);
            let meta = if self.is_at(b"]") {
                syn::Meta::Path(path)
            } else {
                let (delimiter, tokens) = self.arguments()?;
                syn::Meta::List(syn::MetaList { path, delimiter, tokens })
            };
            attributes.push(syn::Attribute {
                pound_token: Token![#](pound),
                style: syn::AttrStyle::Outer,
                bracket_token: token::Bracket(self.close(start, b"]")?),
                meta,
            });
        }
        Some(attributes)
    }

    /// What follows the name of a macro. A call with braces ends a statement, and is left to syn.
    pub(super) fn macro_call(&mut self, path: syn::ExprPath) -> Option<syn::Macro> {
        let syn::ExprPath { qself: None, path, .. } = path else { return None };
        if path.segments.iter().any(|segment| !segment.arguments.is_none()) {
            return None;
        }
        let bang_token = Token![!](self.eat(b"!")?);
        let (delimiter, tokens) = self.arguments()?;
        Some(syn::Macro { path, bang_token, delimiter, tokens })
    }

    fn arguments(&mut self) -> Option<(MacroDelimiter, TokenStream)> {
        let start = self.next.start;
        let (delimiter, span, tokens) = self.group()?;
        // To a macro, a documentation comment is tokens.
        let text = self.text_since(start);
        if text.contains('/') && ["///", "//!", "/*"].iter().any(|start| text.contains(start)) {
            return None;
        }
        match delimiter {
            Delimiter::Parenthesis => Some((MacroDelimiter::Paren(token::Paren(span)), tokens)),
            Delimiter::Bracket => Some((MacroDelimiter::Bracket(token::Bracket(span)), tokens)),
            _ => None,
        }
    }

    fn group(&mut self) -> Option<(Delimiter, Span, TokenStream)> {
        let (delimiter, closing) = match self.next.bytes {
            b"(" => (Delimiter::Parenthesis, b")"),
            b"[" => (Delimiter::Bracket, b"]"),
            b"{" => (Delimiter::Brace, b"}"),
            _ => return None,
        };
        let start = self.open(self.next.bytes)?;
        let mut trees = Vec::new();
        while !self.is_at(closing) {
            trees.push(self.tree()?);
        }
        Some((delimiter, self.close(start, closing)?, trees.into_iter().collect()))
    }

    fn tree(&mut self) -> Option<TokenTree> {
        match (self.next.kind, self.next.bytes) {
            (Kind::Literal, _) => self.literal_token().map(TokenTree::Literal),
            (Kind::Punctuation, b"(" | b"[" | b"{") => {
                let (delimiter, span, tokens) = self.group()?;
                let mut group = Group::new(delimiter, tokens);
                group.set_span(span);
                Some(TokenTree::Group(group))
            }
            (Kind::Punctuation, [byte, ..]) if PUNCTUATION.contains(byte) => {
                let end = self.next.start + 1;
                let span = self.take_bytes(1)?;
                let joins = |next: &u8| *next == b'\'' || PUNCTUATION.contains(next);
                let is_joint = self.next.start == end && self.next.bytes.first().is_some_and(joins);
                let spacing = if is_joint { Spacing::Joint } else { Spacing::Alone };
                let mut punctuation = Punct::new(char::from(*byte), spacing);
                punctuation.set_span(span);
                Some(TokenTree::Punct(punctuation))
            }
            _ => self.word().map(TokenTree::Ident),
        }
    }
}

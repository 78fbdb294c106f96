//! Takes tokens one at a time, and gives each its span.

use std::cell::RefCell;
use std::rc::Rc;

use proc_macro2::{Ident, Literal, Span};
use syn::Token;
use syn::punctuated::Punctuated;

use super::lexer::{self, Kind};

/// A position in a text. A method that gives `None` for a single token has taken nothing.
pub(super) struct Reader<'text> {
    text: &'text str,
    /// The token that has not been taken yet.
    pub next: lexer::Token<'text>,
    ruler: Rc<Literal>,
}

thread_local! {
    /// The longest [`ruler`] so far, after its length.
    static LONGEST: RefCell<Option<(usize, Rc<Literal>)>> = const { RefCell::new(None) };
}

/// Frees the texts that this thread has lexed, which it otherwise keeps for good. No [`Compiler`](crate::Compiler) that
/// has run on it may be used again.
pub fn forget_texts() {
    LONGEST.set(None);
    proc_macro2::extra::invalidate_current_thread_spans();
}

/// A literal of at least `length` bytes.
///
/// proc_macro2 makes a span only as a part of a literal. The front end asks a span for nothing but its offsets, so one
/// blank literal serves all texts.
fn ruler(length: usize) -> Option<Rc<Literal>> {
    const SHORTEST: usize = 1024;
    LONGEST.with_borrow_mut(|longest| {
        if longest.as_ref().is_none_or(|(known, _)| *known < length) {
            let length = length.max(SHORTEST).next_power_of_two();
            let literal = format!("r\"{}\"", " ".repeat(length)).parse().ok()?;
            *longest = Some((length, Rc::new(literal)));
        }
        longest.as_ref().map(|(_, literal)| literal.clone())
    })
}

impl<'text> Reader<'text> {
    /// Starts to read `text`, if it is ASCII. That rules out the marks of hygiene and of invisible groups.
    pub fn new(text: &'text str) -> Option<Self> {
        if !text.is_ascii() {
            return None;
        }
        Some(Self { text, next: lexer::token_after(text, 0), ruler: ruler(text.len())? })
    }

    /// Whether every token has been taken.
    pub fn is_at_end(&self) -> bool {
        matches!(self.next.kind, Kind::End)
    }

    /// The token after `token`.
    pub fn after(&self, token: lexer::Token<'_>) -> lexer::Token<'text> {
        lexer::token_after(self.text, token.start + token.bytes.len())
    }

    /// The text from `start` up to the next token.
    pub fn text_since(&self, start: usize) -> &'text str {
        &self.text[start..self.next.start]
    }

    /// The span of the bytes from `start` to `end`.
    pub fn span(&self, start: usize, end: usize) -> Option<Span> {
        self.ruler.subspan(start..end)
    }

    /// Takes `length` bytes. What remains of the next token becomes a token of its own, as half of `>>` does.
    pub fn take_bytes(&mut self, length: usize) -> Option<Span> {
        let start = self.next.start;
        self.next = lexer::token_after(self.text, start + length);
        self.span(start, start + length)
    }

    /// Takes the next token.
    pub fn take(&mut self) -> Option<Span> {
        self.take_bytes(self.next.bytes.len())
    }

    /// Takes an operator, which has a span for each of its bytes.
    pub fn take_operator<const LENGTH: usize>(&mut self) -> Option<[Span; LENGTH]> {
        let start = self.next.start;
        let mut spans = [self.span(start, start + 1)?; LENGTH];
        let mut index = 1;
        while index < LENGTH {
            spans[index] = self.span(start + index, start + index + 1)?;
            index += 1;
        }
        self.next = lexer::token_after(self.text, start + LENGTH);
        Some(spans)
    }

    /// Whether the next token is `expected`.
    pub fn is_at(&self, expected: &[u8]) -> bool {
        let bytes = self.next.bytes;
        bytes.len() == expected.len()
            && bytes[0] == expected[0]
            && (bytes.len() == 1 || bytes == expected)
    }

    /// Takes this keyword or this punctuation of one byte.
    pub fn eat(&mut self, expected: &[u8]) -> Option<Span> {
        if self.is_at(expected) { self.take() } else { None }
    }

    /// Takes this punctuation of two bytes.
    pub fn eat_pair(&mut self, expected: &[u8; 2]) -> Option<[Span; 2]> {
        if self.is_at(expected) { self.take_operator() } else { None }
    }

    /// Takes this byte, even if it starts a longer operator.
    pub fn eat_first(&mut self, expected: u8) -> Option<Span> {
        match self.next.bytes {
            [first, ..] if *first == expected => self.take_bytes(1),
            _ => None,
        }
    }

    /// Takes a name that is no keyword.
    pub fn name(&mut self) -> Option<Ident> {
        if let Kind::Name = self.next.kind { self.word() } else { None }
    }

    /// Takes a name or a keyword.
    pub fn word(&mut self) -> Option<Ident> {
        let (Kind::Name | Kind::Keyword) = self.next.kind else { return None };
        Some(Ident::new(self.next_text(), self.take()?))
    }

    /// Takes a lifetime or a label.
    pub fn lifetime(&mut self) -> Option<syn::Lifetime> {
        let Kind::Lifetime = self.next.kind else { return None };
        let (start, text) = (self.next.start, self.next_text());
        let ident = Ident::new(&text[1..], self.span(start + 1, start + text.len())?);
        self.take();
        Some(syn::Lifetime { apostrophe: self.span(start, start + 1)?, ident })
    }

    /// Takes a number, a string or a character.
    pub fn literal_token(&mut self) -> Option<Literal> {
        let Kind::Literal = self.next.kind else { return None };
        let mut literal: Literal = self.next_text().parse().ok()?;
        literal.set_span(self.take()?);
        Some(literal)
    }

    fn next_text(&self) -> &'text str {
        &self.text[self.next.start..self.next.start + self.next.bytes.len()]
    }

    /// Takes the bracket `opening`, and gives its offset.
    pub fn open(&mut self, opening: &[u8]) -> Option<usize> {
        if !self.is_at(opening) {
            return None;
        }
        let start = self.next.start;
        self.next = self.after(self.next);
        Some(start)
    }

    /// Takes the bracket `closing`, and gives the span of the whole group, which starts at `start`.
    pub fn close(&mut self, start: usize, closing: &[u8]) -> Option<Span> {
        let end = self.open(closing)? + 1;
        self.span(start, end)
    }

    /// Reads elements between commas, up to a token that starts with `end`.
    pub fn list<Element>(
        &mut self,
        end: u8,
        element: fn(&mut Self) -> Option<Element>,
    ) -> Option<Punctuated<Element, Token![,]>> {
        let mut list = Punctuated::new();
        while !matches!(self.next.bytes, [first, ..] if *first == end) {
            list.push_value(element(self)?);
            let Some(comma) = self.eat(b",") else { break };
            list.push_punct(Token![,](comma));
        }
        Some(list)
    }

    /// Reads a list between `brackets`, and gives the span of the whole group.
    pub fn enclosed<Element>(
        &mut self,
        brackets: &[u8; 2],
        element: fn(&mut Self) -> Option<Element>,
    ) -> Option<(Span, Punctuated<Element, Token![,]>)> {
        let start = self.open(&[brackets[0]])?;
        let list = self.list(brackets[1], element)?;
        Some((self.close(start, &[brackets[1]])?, list))
    }
}

/// The element of a list that has one and no comma, as in `(x)`, or else the list.
pub(super) fn lone<Element>(
    list: Punctuated<Element, Token![,]>,
) -> Result<Element, Punctuated<Element, Token![,]>> {
    if list.len() != 1 || list.trailing_punct() {
        return Err(list);
    }
    list.into_iter().next().ok_or_else(Punctuated::new)
}

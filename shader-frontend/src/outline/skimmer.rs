//! Finds where each item starts and ends. The build script shares this file, so it uses no other crate.

use std::ops::Range;

use super::scanner::{Scanner, Token, TokenKind};

/// The letter with which macro expansion marks names. No program uses it.
pub const MARK: char = 'ǁ';

/// What an [`Item`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum ItemKind {
    /// `fn`.
    Function,
    /// `struct`.
    Struct,
    /// `enum`.
    Enum,
    /// `union`.
    Union,
    /// `trait`.
    Trait,
    /// `impl`.
    Impl,
    /// `type`.
    Alias,
    /// `const`.
    Constant,
    /// `static`.
    Static,
    /// `mod`.
    Module,
    /// `use`.
    Use,
    /// `extern crate`.
    ExternCrate,
    /// `macro_rules!`.
    Macro,
    /// `name!(..)`.
    MacroCall,
    /// A block that holds items. Skimming never yields one.
    Block,
}

/// Where the parts of an item are, as byte ranges of its source.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// Its outer attributes.
    pub attributes: Range<usize>,
    /// Its visibility.
    pub visibility: Range<usize>,
    /// Its name; for an `impl`, the last name in the path of its type.
    pub name: Range<usize>,
    /// The digest of `name`.
    pub digest: u64,
    /// For an `impl` of a trait, the last name in the path of that trait.
    pub trait_name: Option<Range<usize>>,
    /// From after the visibility up to the body or the semicolon.
    pub header: Range<usize>,
    /// What is between its braces, or a macro's delimiters.
    pub body: Option<Range<usize>>,
    /// The byte after its last.
    pub end: usize,
    /// Whether the word `impl` may stand somewhere between its delimiters.
    pub mentions_impl: bool,
}

impl Item {
    /// An item without a name or a header, whose body is `range`.
    pub fn anonymous(kind: ItemKind, range: Range<usize>) -> Self {
        let empty = || range.start..range.start;
        Self {
            kind,
            attributes: empty(),
            visibility: empty(),
            name: empty(),
            digest: 0,
            trait_name: None,
            header: empty(),
            end: range.end,
            body: Some(range),
            mentions_impl: false,
        }
    }
}

/// Lists the items in `range` of `text`, and passes over any statements between them.
pub(crate) fn skim(text: &str, range: Range<usize>) -> Vec<Item> {
    let mut skimmer = Skimmer { text, scanner: Scanner::new(text, range) };
    let mut items = Vec::new();
    loop {
        let (attributes, first) = skimmer.attributes();
        if matches!(first.kind, TokenKind::End) {
            return items;
        }
        let after_first = skimmer.scanner;
        match skimmer.item(attributes, first) {
            Some(item) => items.push(item),
            None => {
                skimmer.scanner = after_first;
                skimmer.skip_statement(first);
            }
        }
    }
}

struct Skimmer<'text> {
    text: &'text str,
    scanner: Scanner<'text>,
}

impl Skimmer<'_> {
    /// Takes the outer attributes and the token after them.
    fn attributes(&mut self) -> (Range<usize>, Token) {
        let mut token = self.scanner.take();
        let mut range = token.start..token.start;
        while token.is(b'#') {
            let inner = self.scanner.take().is(b'!');
            if inner {
                self.scanner.take();
            }
            range.end = self.scanner.position();
            token = self.scanner.take();
            if inner {
                range = token.start..token.start;
            }
        }
        (range, token)
    }

    fn skip_statement(&mut self, mut token: Token) {
        while !matches!(
            token.kind,
            TokenKind::End | TokenKind::Punctuation(b';') | TokenKind::Group(b'{')
        ) {
            token = self.scanner.take();
        }
    }

    fn item(&mut self, attributes: Range<usize>, mut token: Token) -> Option<Item> {
        let mut visibility = token.start..token.start;
        if matches!(self.scanner.bytes(token), b"pub") {
            visibility.end = token.end;
            token = self.scanner.take();
            if matches!(token.kind, TokenKind::Group(b'(')) {
                visibility.end = token.end;
                token = self.scanner.take();
            }
        }
        let start = token.start;
        let (kind, name) = self.kind_and_name(token)?;
        let header = start..start;
        let mut item = Item {
            kind,
            attributes,
            visibility,
            name,
            digest: 0,
            trait_name: None,
            header,
            body: None,
            end: 0,
            mentions_impl: false,
        };
        let last = match kind {
            ItemKind::Macro | ItemKind::MacroCall => self.scanner.take(),
            ItemKind::Alias | ItemKind::Constant | ItemKind::Static | ItemKind::Use => {
                self.up_to_semicolon()
            }
            _ => self.up_to_body(&mut item),
        };
        item.header.end = last.start;
        item.body =
            if matches!(last.kind, TokenKind::Group(_)) { Some(last.inside()) } else { None };
        item.end = last.end;
        item.mentions_impl = self.scanner.passed_impl_after(start);
        item.name = plain_name(self.text, item.name);
        item.digest = digest(&self.text.as_bytes()[item.name.start..item.name.end]);
        Some(item)
    }

    fn kind_and_name(&mut self, mut token: Token) -> Option<(ItemKind, Range<usize>)> {
        loop {
            let after_keyword = self.scanner;
            let next = self.scanner.take();
            let kind = match (self.scanner.bytes(token), self.scanner.bytes(next)) {
                (b"fn", _) => ItemKind::Function,
                (b"const", b"fn" | b"unsafe" | b"async" | b"extern")
                | (b"extern", [b'"', ..] | b"fn")
                | (b"unsafe" | b"async" | [b'"', ..], _) => {
                    token = next;
                    continue;
                }
                (keyword @ (b"impl" | b"use"), _) => {
                    self.scanner = after_keyword;
                    return Some((
                        if keyword == b"impl" { ItemKind::Impl } else { ItemKind::Use },
                        0..0,
                    ));
                }
                (b"extern", b"crate") => {
                    return Some((ItemKind::ExternCrate, self.scanner.take().range()));
                }
                (b"static", b"mut") => {
                    return Some((ItemKind::Static, self.scanner.take().range()));
                }
                (b"macro_rules", b"!") => {
                    return Some((ItemKind::Macro, self.scanner.take().range()));
                }
                (b"struct", _) => ItemKind::Struct,
                (b"enum", _) => ItemKind::Enum,
                (b"union", _) => ItemKind::Union,
                (b"trait", _) => ItemKind::Trait,
                (b"type", _) => ItemKind::Alias,
                (b"const", _) => ItemKind::Constant,
                (b"static", _) => ItemKind::Static,
                (b"mod", _) => ItemKind::Module,
                _ => return self.macro_call(token, next),
            };
            return if matches!(next.kind, TokenKind::Word) {
                Some((kind, next.range()))
            } else {
                None
            };
        }
    }

    fn macro_call(&mut self, mut name: Token, mut next: Token) -> Option<(ItemKind, Range<usize>)> {
        while (name.is(b':') || name.kind == TokenKind::Word) && (next.is(b':') || name.is(b':')) {
            (name, next) = (next, self.scanner.take());
        }
        let is_keyword =
            matches!(self.scanner.bytes(name), b"if" | b"while" | b"match" | b"return" | b"break");
        let is_call = name.kind == TokenKind::Word && !is_keyword && next.is(b'!');
        (is_call && matches!(self.scanner.peek().kind, TokenKind::Group(_)))
            .then(|| (ItemKind::MacroCall, name.range()))
    }

    fn up_to_semicolon(&mut self) -> Token {
        loop {
            let token = self.scanner.take();
            if matches!(token.kind, TokenKind::End | TokenKind::Punctuation(b';')) {
                return token;
            }
        }
    }

    /// Takes the rest of a header, whose generic arguments may hold braces, and notes the names of an `impl`.
    fn up_to_body(&mut self, item: &mut Item) -> Token {
        let mut naming = matches!(item.kind, ItemKind::Impl);
        let mut depth = 0_usize;
        loop {
            let token = self.scanner.take();
            match token.kind {
                TokenKind::End | TokenKind::Punctuation(b';') => return token,
                TokenKind::Group(b'{') if depth == 0 => return token,
                TokenKind::Punctuation(b'<') => depth += 1,
                TokenKind::Punctuation(b'>')
                    if depth > 0 && self.text.as_bytes()[token.start - 1] != b'-' =>
                {
                    depth -= 1
                }
                TokenKind::Word if naming && depth == 0 => match self.scanner.bytes(token) {
                    b"where" => naming = false,
                    b"for" => {
                        item.trait_name =
                            Some(plain_name(self.text, std::mem::take(&mut item.name)))
                    }
                    _ => item.name = token.range(),
                },
                _ => {}
            }
        }
    }
}

/// The part of an identifier that is left without `r#` and hygiene marks.
pub(crate) fn plain_name(text: &str, mut name: Range<usize>) -> Range<usize> {
    let bytes = &text.as_bytes()[name.start..name.end];
    if matches!(bytes, [b'r', b'#', ..]) {
        name.start += 2;
    }
    if matches!(bytes, [.., b'0'..=b'9'] | [0x80..=0xff, ..])
        && let Some(length) = text[name.clone()].find(MARK)
    {
        name.end = name.start + length;
    }
    name
}

/// A hash that lets a name be compared with skimmed text that was never interned (FNV-1a).
pub(crate) const fn digest(bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut rest = bytes;
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        rest = tail;
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, expected: &[&str]) {
        let describe = |item: &Item| format!("{:?} {}", item.kind, &text[item.name.clone()]);
        assert_eq!(skim(text, 0..text.len()).iter().map(describe).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn delimiters_in_comments_and_literals_do_not_count() {
        check(
            r####"fn a<'x>() { /* } /* } */ */ '}'; '\''; "\"}"; r##"}"#"##; 'é'; b'{'; } // {
            pub(crate) const unsafe fn r#type() {} const B: [u8; 2] = { [1, 2] };"####,
            &["Function a", "Function type", "Constant B"],
        );
    }

    #[test]
    fn headers_may_hold_braces_and_arrows() {
        check(
            "impl<F: Fn() -> u8> a::Trait<{ 1 }> for b::Type<F> where F: Copy {} struct Pair(u8); mod m;",
            &["Impl Type", "Struct Pair", "Module m"],
        );
    }

    #[test]
    fn statements_are_passed_over() {
        check(
            "#![inner] let f: fn() = g; if !(a) { b } use x::{y}; const { 1 }; ::a::b!(c); unsafe { d } fn e() {}",
            &["Use ", "MacroCall b", "Function e"],
        );
    }
}

//! Steps over Rust text a token tree at a time, without allocating.
//!
//! The loops index bytes by hand, because the front end runs unoptimized, where each iterator step is a call.

use std::ops::Range;

/// What a [`Token`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// An identifier, a keyword or a number.
    Word,
    /// A string, a character or a lifetime.
    Quoted,
    /// One byte of punctuation.
    Punctuation(u8),
    /// A whole delimited group, by its opening byte.
    Group(u8),
    /// The end of the text.
    End,
}

/// A token tree's kind and bytes.
#[derive(Clone, Copy)]
pub(crate) struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

impl Token {
    /// Its bytes.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The bytes between a group's delimiters.
    pub fn inside(self) -> Range<usize> {
        self.start + 1..(self.end - 1).max(self.start + 1)
    }

    /// Whether it is this punctuation.
    pub fn is(self, byte: u8) -> bool {
        matches!(self.kind, TokenKind::Punctuation(found) if found == byte)
    }
}

/// A position in a text. Any bytes are accepted: unbalanced text ends early instead of failing.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'text> {
    bytes: &'text [u8],
    position: usize,
    /// Whether a delimited group is one token.
    skips_groups: bool,
    /// Where the last `impl` inside a group starts, or zero.
    last_impl: usize,
}

impl<'text> Scanner<'text> {
    /// Scans `range` of `text`.
    pub fn new(text: &'text str, range: Range<usize>) -> Self {
        Self {
            bytes: &text.as_bytes()[..range.end],
            position: range.start,
            skips_groups: true,
            last_impl: 0,
        }
    }

    /// Scans `range` of `text`, with each delimiter as punctuation.
    pub fn flat(text: &'text str, range: Range<usize>) -> Self {
        Self { skips_groups: false, ..Self::new(text, range) }
    }

    /// The offset after the last token that was taken.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether a group that was taken may hold the word `impl`, after `offset`.
    pub fn passed_impl_after(&self, offset: usize) -> bool {
        self.last_impl > offset
    }

    /// A token's bytes.
    pub fn bytes(&self, token: Token) -> &'text [u8] {
        &self.bytes[token.start..token.end]
    }

    /// The next token, left in place.
    pub fn peek(&self) -> Token {
        let mut ahead = *self;
        ahead.take()
    }

    /// Takes the next token.
    pub fn take(&mut self) -> Token {
        let bytes = self.bytes;
        let mut start = self.position;
        loop {
            if start >= bytes.len() {
                self.position = bytes.len();
                return Token { kind: TokenKind::End, start: self.position, end: self.position };
            }
            let (kind, end) = match bytes[start] {
                b' ' | b'\t'..=b'\r' => {
                    start += 1;
                    continue;
                }
                b'/' if matches!(self.at(start + 1), b'/' | b'*') => {
                    start = self.comment_end(start);
                    continue;
                }
                open @ (b'(' | b'[' | b'{') if self.skips_groups => {
                    (TokenKind::Group(open), self.group_end(start))
                }
                b'"' => (TokenKind::Quoted, self.string_end(start)),
                b'\'' => (TokenKind::Quoted, self.quote_end(start)),
                b'r' if self.at(start + 1) == b'#' && is_word(self.at(start + 2)) => {
                    (TokenKind::Word, self.word_end(start + 2))
                }
                byte if is_word(byte) => (TokenKind::Word, self.word_end(start)),
                byte => (TokenKind::Punctuation(byte), start + 1),
            };
            self.position = if end < bytes.len() { end } else { bytes.len() };
            return Token { kind, start, end: self.position };
        }
    }

    fn at(&self, index: usize) -> u8 {
        if index < self.bytes.len() { self.bytes[index] } else { 0 }
    }

    fn word_end(&self, mut index: usize) -> usize {
        let (bytes, length) = (self.bytes, self.bytes.len());
        while index < length
            && matches!(bytes[index], b'a'..=b'z' | b'_' | b'A'..=b'Z' | b'0'..=b'9' | 0x80..)
        {
            index += 1;
        }
        index
    }

    fn group_end(&mut self, mut index: usize) -> usize {
        let (bytes, length) = (self.bytes, self.bytes.len());
        let mut depth = 0_usize;
        while index < length {
            match bytes[index] {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 1 => return index + 1,
                b')' | b']' | b'}' => depth -= 1,
                b'/' if matches!(self.at(index + 1), b'/' | b'*') => {
                    index = self.comment_end(index) - 1
                }
                b'"' => index = self.string_end(index) - 1,
                b'\'' => index = self.quote_end(index) - 1,
                b'm' if index + 2 < length
                    && bytes[index + 1] == b'p'
                    && bytes[index + 2] == b'l'
                    && bytes[index - 1] == b'i'
                    && !is_word(self.at(index + 3)) =>
                {
                    self.last_impl = index - 1
                }
                _ => {}
            }
            index += 1;
        }
        length
    }

    fn comment_end(&self, mut index: usize) -> usize {
        let (bytes, length) = (self.bytes, self.bytes.len());
        if bytes[index + 1] == b'/' {
            while index < length && bytes[index] != b'\n' {
                index += 1;
            }
            return index;
        }
        let mut depth = 0_usize;
        while index < length {
            match (bytes[index], self.at(index + 1)) {
                (b'/', b'*') => (depth, index) = (depth + 1, index + 2),
                (b'*', b'/') if depth == 1 => return index + 2,
                (b'*', b'/') => (depth, index) = (depth - 1, index + 2),
                _ => index += 1,
            }
        }
        length
    }

    /// Looks back from the quote to learn whether the string is raw, so that no other loop has to watch for `r`.
    fn string_end(&self, quote: usize) -> usize {
        let before = &self.bytes[..quote];
        let hashes = before.iter().rev().take_while(|byte| **byte == b'#').count();
        let raw = before[..quote - hashes].last() == Some(&b'r');
        let mut index = quote + 1;
        while index < self.bytes.len() {
            match self.bytes[index] {
                b'\\' if !raw => index += 1,
                b'"' if !raw => return index + 1,
                b'"' if (1..=hashes).all(|step| self.at(index + step) == b'#') => {
                    return index + 1 + hashes;
                }
                _ => {}
            }
            index += 1;
        }
        self.bytes.len()
    }

    /// The end of the character literal or the lifetime that starts at `quote`.
    fn quote_end(&self, quote: usize) -> usize {
        let first = self.at(quote + 1);
        if first == b'\\' {
            let closing = (quote + 3..self.bytes.len()).find(|index| self.bytes[*index] == b'\'');
            return closing.map_or(self.bytes.len(), |index| index + 1);
        }
        let width = first.leading_ones().max(1) as usize;
        if self.at(quote + 1 + width) == b'\'' {
            quote + 2 + width
        } else {
            self.word_end(quote + 1)
        }
    }
}

fn is_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'_' | b'A'..=b'Z' | b'0'..=b'9' | 0x80..)
}

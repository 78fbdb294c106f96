//! Finds the next token, joining what the [`Scanner`] leaves in pieces: operators and numbers.

use crate::outline::scanner::{Scanner, TokenKind};

/// What a [`Token`] is.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Name,
    /// `_` counts as one.
    Keyword,
    /// A number, a string or a character.
    Literal,
    Lifetime,
    /// An operator or one bracket.
    Punctuation,
    /// A raw name, or a literal with a prefix or a suffix of letters. No rule takes it.
    Rare,
    End,
}

/// A token of an ASCII text.
#[derive(Clone, Copy)]
pub(super) struct Token<'text> {
    pub kind: Kind,
    pub bytes: &'text [u8],
    pub start: usize,
}

/// The first token at or after `offset`.
pub(super) fn token_after(text: &str, offset: usize) -> Token<'_> {
    let piece = Scanner::flat(text, offset..text.len()).take();
    let (rest, length) = (&text.as_bytes()[piece.start..], piece.end - piece.start);
    let (kind, length) = match (piece.kind, rest) {
        (TokenKind::Punctuation(_), _) => (Kind::Punctuation, operator_length(rest)),
        (TokenKind::Word, [b'0'..=b'9', ..]) => (Kind::Literal, number_length(rest, length)),
        (TokenKind::Word, [b'r', b'#', ..]) => (Kind::Rare, length),
        (TokenKind::Word, _) => (Kind::Name, length),
        (TokenKind::Quoted, [b'\'', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
            if rest[length - 1] != b'\'' =>
        {
            (Kind::Lifetime, length)
        }
        (TokenKind::Quoted, _) => (Kind::Literal, length),
        _ => (Kind::End, 0),
    };
    let bytes = &rest[..length];
    let kind = match kind {
        Kind::Punctuation => kind,
        _ if is_word_or_quote(byte_at(rest, length)) => Kind::Rare,
        Kind::Name if is_keyword(bytes) => Kind::Keyword,
        _ => kind,
    };
    Token { kind, bytes, start: piece.start }
}

fn byte_at(bytes: &[u8], index: usize) -> u8 {
    if index < bytes.len() { bytes[index] } else { 0 }
}

fn is_word_or_quote(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'"' | b'\'' | b'#')
}

fn operator_length(rest: &[u8]) -> usize {
    match rest {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'=' | b'.', ..] => 3,
        [b'-' | b'=', b'>', ..] | [b'<', b'-', ..] => 2,
        [first @ (b':' | b'.' | b'&' | b'|' | b'<' | b'>'), second, ..] if *first == *second => 2,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|', b'=', ..] => 2,
        [b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
        _ => 1,
    }
}

/// The length of the number that starts `rest`, whose first word is `word` bytes long.
fn number_length(rest: &[u8], word: usize) -> usize {
    let mut end = digits_end(rest, 0);
    if end == word && byte_at(rest, end) == b'.' {
        match byte_at(rest, end + 1) {
            b'0'..=b'9' => end = digits_end(rest, end + 1),
            b'.' | b'_' | b'a'..=b'z' | b'A'..=b'Z' => return end,
            _ => return end + 1,
        }
    }
    if let [b'e' | b'E', b'+' | b'-', ..] = &rest[end..] {
        end += 2;
    }
    while matches!(byte_at(rest, end), b'0'..=b'9' | b'_' | b'a'..=b'z' | b'A'..=b'Z') {
        end += 1;
    }
    end
}

/// The end of the decimal digits and underscores from `index` on.
pub(super) fn digits_end(bytes: &[u8], mut index: usize) -> usize {
    while matches!(byte_at(bytes, index), b'0'..=b'9' | b'_') {
        index += 1;
    }
    index
}

/// The words that syn takes for no name. Matching bytes is far cheaper than matching a `str` when unoptimized.
#[rustfmt::skip]
fn is_keyword(word: &[u8]) -> bool {
    matches!(
        word,
        b"_" | b"abstract" | b"as" | b"async" | b"await" | b"become" | b"box" | b"break" | b"const"
            | b"continue" | b"crate" | b"do" | b"dyn" | b"else" | b"enum" | b"extern" | b"false"
            | b"final" | b"fn" | b"for" | b"if" | b"impl" | b"in" | b"let" | b"loop" | b"macro"
            | b"match" | b"mod" | b"move" | b"mut" | b"override" | b"priv" | b"pub" | b"ref"
            | b"return" | b"Self" | b"self" | b"static" | b"struct" | b"super" | b"trait" | b"true"
            | b"try" | b"type" | b"typeof" | b"unsafe" | b"unsized" | b"use" | b"virtual" | b"where"
            | b"while" | b"yield"
    )
}

//! Turns the text of a file into what rustc's lexer makes of it, so that nothing later has to know other spellings.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::outline::scanner::{Scanner, TokenKind};

/// What Rust takes for a space beyond ASCII.
const WIDE_SPACES: [char; 5] = ['\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}'];

/// Drops a byte-order mark and a `#!` line, ends lines with `\n`, and composes the accents of names.
///
/// Each token keeps its line and column.
pub(crate) fn normalize(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.as_bytes().contains(&b'\r') {
        text = text.replace("\r\n", "\n");
    }
    if text.starts_with("#!")
        && Scanner::new(&text, 2..text.len()).peek().kind != TokenKind::Group(b'[')
    {
        text.replace_range(..2, "//");
    }
    let is_plain = |line: &str| line.is_ascii() || (is_nfc(line) && !line.contains(WIDE_SPACES));
    if text.is_ascii() || text.split('\n').all(is_plain) { text } else { respell_words(&text) }
}

/// Comments and literals stay as they are.
fn respell_words(text: &str) -> String {
    let (mut respelled, mut copied) = (String::new(), 0);
    let mut scanner = Scanner::new(text, 0..text.len());
    loop {
        let token = scanner.take();
        let is_name = match token.kind {
            TokenKind::End => return respelled + &text[copied..],
            TokenKind::Group(_) => {
                scanner = Scanner::new(text, token.start + 1..text.len());
                false
            }
            // A lifetime has no closing quote.
            TokenKind::Quoted => !text[token.range()].ends_with(['\'', '"', '#']),
            kind => kind == TokenKind::Word,
        };
        if is_name {
            respelled.extend([&text[copied..token.start], &respell(&text[token.range()])]);
            copied = token.end;
        }
    }
}

/// `word` in normalization form C, filled up to its old width.
fn respell(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    let composed: String = word.replace(WIDE_SPACES, " ").nfc().collect();
    format!("{composed:width$}", width = word.chars().count()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_first_line_that_is_no_attribute_is_a_shebang() {
        assert_eq!(normalize("\u{feff}#!/bin/run [\r\nx".into()), "///bin/run [\nx");
        assert_eq!(normalize("#! /* note */\n[cfg(a)]".into()), "#! /* note */\n[cfg(a)]");
    }

    #[test]
    fn names_are_composed_in_place_and_literals_are_not() {
        let text = "f(e\u{301}, 'e\u{301}: \"e\u{301}\", '\u{212b}',\u{2028}r\"\u{212b}\")";
        let expected = "f(\u{e9} , '\u{e9} : \"e\u{301}\", '\u{212b}', r\"\u{212b}\")";
        assert_eq!(normalize(text.into()), expected);
    }
}

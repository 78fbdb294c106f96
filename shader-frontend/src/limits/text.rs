//! Measures a text before it is parsed, since syn recurses without a limit.

use std::ops::Range;

use super::{BRACKETS, Limit, OPERATORS, TOKENS};
use crate::outline::scanner::{Scanner, Token, TokenKind};

/// A shorter text cannot be past any of these limits.
const SHORTEST_EXCESS: usize = 2 * BRACKETS.value;

/// What is known of the contents of one pair of brackets.
#[derive(Default)]
struct Group {
    /// The operators of the current statement or element.
    operators: usize,
    /// The longest chain in the groups of the current statement or element.
    inner: usize,
    /// The longest chain in the earlier ones.
    longest: usize,
    /// How many lists of generic arguments are open. A comma in them ends no element.
    angles: usize,
    /// Whether the parameters of a closure are open, where the same holds.
    is_in_parameters: bool,
}

impl Group {
    fn chain(&self) -> usize {
        self.operators + self.inner
    }

    fn finish(&mut self) -> usize {
        let longest = if self.chain() > self.longest { self.chain() } else { self.longest };
        *self = Self { longest, ..Self::default() };
        longest
    }

    /// Counts a token other than a bracket, given how the token before it starts.
    fn add(&mut self, token: &[u8], before: u8) {
        match token {
            [b';'] => _ = self.finish(),
            [b'>'] if before == b'=' => _ = self.finish(),
            [b','] if self.angles == 0 && !self.is_in_parameters => _ = self.finish(),
            [b'e', b'l', b's', b'e'] | [b','] => {}
            [b'a', b's'] => self.operators += 1,
            [first, ..] if is_operand(*first) || *first == b'#' => {
                if before == b'}' {
                    self.finish();
                }
                let nests = matches!(token, b"if" | b"match" | b"while" | b"return" | b"break");
                self.operators += nests as usize;
            }
            _ => {
                self.operators += 1;
                match token {
                    [b'<'] if matches!(before, b'A'..=b'Z' | b':') => self.angles += 1,
                    [b'>'] if self.angles > 0 && before != b'-' => self.angles -= 1,
                    [b'|'] => self.is_in_parameters = !self.is_in_parameters && !is_operand(before),
                    _ => {}
                }
            }
        }
    }
}

/// Whether a token that starts with this byte can end an operand.
fn is_operand(first: u8) -> bool {
    matches!(first, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'"' | b'\'' | b')' | b']' | 0x80..)
}

/// Gives the first limit that `range` of `text` is past, and the token where it is passed.
pub(crate) fn check_text(text: &str, range: Range<usize>) -> Result<(), (&'static Limit, Token)> {
    if range.end - range.start < SHORTEST_EXCESS {
        return Ok(());
    }
    let mut scanner = Scanner::flat(text, range);
    let (mut outer, mut group) = (Vec::new(), Group::default());
    let (mut before, mut count) = (b';', 0);
    loop {
        let token = scanner.take();
        let bytes = scanner.bytes(token);
        match token.kind {
            TokenKind::End => return Ok(()),
            TokenKind::Punctuation(b'(' | b'[' | b'{') => {
                group.operators += matches!(before, b')' | b']') as usize;
                outer.push(std::mem::take(&mut group));
            }
            TokenKind::Punctuation(b')' | b']' | b'}') => {
                let inner = group.finish();
                group = outer.pop().unwrap_or_default();
                group.inner = group.inner.max(inner);
            }
            _ => group.add(bytes, before),
        }
        (before, count) = (bytes[0], count + 1);
        let limit = match () {
            () if outer.len() > BRACKETS.value => &BRACKETS,
            () if group.chain() > OPERATORS.value => &OPERATORS,
            () if count > TOKENS.value => &TOKENS,
            () => continue,
        };
        return Err((limit, token));
    }
}

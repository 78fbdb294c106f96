//! Interned names.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::outline::{MARK, digest};

/// A name that is cheap to copy and to compare. Each distinct name is allocated once per thread, for good.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    text: &'static str,
    digest: u64,
    is_marked: bool,
}

const BUCKET_COUNT: usize = 1024;

thread_local! {
    /// By digest. A `HashMap` costs several times as much when unoptimized.
    static NAMES: RefCell<[Vec<Symbol>; BUCKET_COUNT]> = const { RefCell::new([const { Vec::new() }; BUCKET_COUNT]) };
}

impl Symbol {
    /// Interns `text`.
    pub fn new(text: &str) -> Self {
        let digest = digest(text.as_bytes());
        NAMES.with_borrow_mut(|names| {
            let bucket = &mut names[digest as usize % BUCKET_COUNT];
            let mut rest = bucket.as_slice();
            while let [known, tail @ ..] = rest {
                if known.digest == digest && known.text == text {
                    return *known;
                }
                rest = tail;
            }
            let symbol =
                Self { text: String::from(text).leak(), digest, is_marked: has_mark(text) };
            bucket.push(symbol);
            symbol
        })
    }

    /// Interns an identifier as written, less its `r#` and with its hygiene marks.
    pub fn marked(identifier: &syn::Ident) -> Self {
        let text = identifier.to_string();
        Self::new(if matches!(text.as_bytes(), [b'r', b'#', ..]) { &text[2..] } else { &text })
    }

    /// Interns an identifier that names an item or a field, for which hygiene does not count.
    pub fn plain(identifier: &syn::Ident) -> Self {
        Self::marked(identifier).unmarked()
    }

    /// This name without any hygiene mark.
    pub fn unmarked(self) -> Self {
        if !self.is_marked {
            return self;
        }
        self.text.split_once(MARK).map_or(self, |(name, _)| Self::new(name))
    }

    /// This name without its newest hygiene mark, and that mark.
    pub fn split_mark(self) -> Option<(Self, u32)> {
        if !self.is_marked {
            return None;
        }
        let (name, mark) = self.text.rsplit_once(MARK)?;
        Some((Self::new(name), mark.parse().ok()?))
    }

    /// The name's text.
    pub fn as_str(self) -> &'static str {
        self.text
    }

    /// The [`digest`] of the name's text.
    pub fn digest(self) -> u64 {
        self.digest
    }
}

/// Unoptimized, a search costs more than all the rest of interning, so ASCII is ruled out by hand.
fn has_mark(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [..0x80, tail @ ..] = rest {
        rest = tail;
    }
    !rest.is_empty() && text.contains(MARK)
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest && std::ptr::eq(self.text, other.text)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.unmarked().text)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text)
    }
}

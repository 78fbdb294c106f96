//! Interned names.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::macro_rules::MARK;

/// A name that is cheap to copy and to compare. Each distinct name is allocated once per thread, for good.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    text: &'static str,
    digest: u64,
}

thread_local! {
    static NAMES: RefCell<FxHashMap<u64, Symbol>> = RefCell::default();
}

impl Symbol {
    /// Interns `text`.
    pub fn new(text: &str) -> Self {
        let digest = digest(text.as_bytes());
        NAMES.with_borrow_mut(|names| {
            let mut slot = digest;
            loop {
                let symbol = *names
                    .entry(slot)
                    .or_insert_with(|| Self { text: String::from(text).leak(), digest });
                if symbol.text == text {
                    return symbol;
                }
                slot = slot.wrapping_add(1);
            }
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
        if self.text.is_ascii() {
            return self;
        }
        self.text.split_once(MARK).map_or(self, |(name, _)| Self::new(name))
    }

    /// This name without its newest hygiene mark, and that mark.
    pub fn split_mark(self) -> Option<(Self, u32)> {
        if self.text.is_ascii() {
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

/// A hash that lets a name be compared with skimmed text that was never interned (FNV-1a).
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut rest = bytes;
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        rest = tail;
    }
    hash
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

//! Tells apart names that are spelled alike but come from different macro expansions.
//!
//! Stable Rust cannot compare the hygiene of two spans. Their debug forms show it, though, so two spans at one place
//! print alike exactly if theirs is the same.

use std::collections::BTreeMap;

use proc_macro::Span;

/// The expansions that the names of one entry point come from.
pub struct Hygiene {
    home: Span,
    /// The debug form of each expansion's spans when moved to `home`, starting with that of `home` itself.
    expansions: Vec<String>,
    /// For each name that may be a variable's, one span from each expansion that has it.
    variables: BTreeMap<String, BTreeMap<usize, Span>>,
}

impl Hygiene {
    /// Names with the hygiene of `home` belong to expansion 0.
    pub fn new(home: Span) -> Self {
        Self { home, expansions: vec![format!("{home:?}")], variables: BTreeMap::new() }
    }

    /// The number of the expansion that a name comes from.
    pub fn expansion_of(&mut self, span: Span) -> usize {
        let form = format!("{:?}", span.located_at(self.home));
        self.expansions.iter().position(|known| *known == form).unwrap_or_else(|| {
            self.expansions.push(form);
            self.expansions.len() - 1
        })
    }

    /// Notes a name that does not follow `.` or `::`.
    pub fn note_use(&mut self, name: &str, expansion: usize, span: Span) {
        let is_number_type = name
            .strip_prefix(['f', 'i', 'u'])
            .is_some_and(|bits| matches!(bits, "8" | "16" | "32" | "64" | "size"));
        if !name.starts_with(char::is_uppercase) && !is_number_type && name != "bool" {
            self.variables.entry(name.to_owned()).or_default().entry(expansion).or_insert(span);
        }
    }

    /// A name that a procedural macro made up, and that another expansion uses too.
    ///
    /// `macro_rules!` always keeps such names apart. A procedural macro may or may not, and nothing shows which.
    pub fn doubtful_name(&self) -> Option<(&str, Span)> {
        self.variables.iter().filter(|(_, uses)| uses.len() > 1).find_map(|(name, uses)| {
            let is_written = |span: &&Span| span.source_text().is_none_or(|text| text == *name);
            let shown = uses.values().find(is_written).or(uses.values().next())?;
            (!uses.values().all(|span| is_written(&span))).then_some((name.as_str(), *shown))
        })
    }
}

/// Whether a token was written outside every macro definition, going by the number of its syntax context.
///
/// If rustc ever prints spans differently this says no, which only costs time.
pub fn is_plain_source(span: Span) -> bool {
    format!("{span:?}").starts_with("#0 ")
}

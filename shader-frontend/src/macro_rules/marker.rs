//! The spellings by which text carries hygiene and invisible groups.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::fragment::FragmentKind;

pub use crate::outline::MARK;

/// The marker of an invisible group from rustc, which does not tell a procedural macro the group's kind.
const UNKNOWN_FRAGMENT: &str = "ǁgroup";

const MARKERS: [(&str, FragmentKind); 5] = [
    ("ǁexpr", FragmentKind::Expression),
    ("ǁty", FragmentKind::Type),
    ("ǁpat", FragmentKind::Pattern),
    ("ǁliteral", FragmentKind::Literal),
    ("ǁpath", FragmentKind::Path),
];

/// A name without its hygiene suffixes.
pub fn without_marks(name: &str) -> &str {
    match name.find(MARK) {
        Some(position) if position > 0 => &name[..position],
        _ => name,
    }
}

/// Turns each `ǁexpr ( .. )` in lexed text back into one invisible group.
pub fn restore_groups(tokens: TokenStream) -> TokenStream {
    let mut restored = Vec::new();
    for tree in tokens {
        let TokenTree::Group(group) = tree else {
            restored.push(tree);
            continue;
        };
        let mut contents = restore_groups(group.stream());
        let (mut delimiter, mut span) = (group.delimiter(), group.span());
        if let Some(TokenTree::Ident(marker)) = restored.last()
            && is_marker(marker)
        {
            if marker == "ǁpat" {
                contents = parenthesize_alternatives(contents, &group);
            }
            // The span starts at the marker, so that `kind_of_group` can read the kind back.
            span = marker.span().join(span).unwrap_or(span);
            delimiter = Delimiter::None;
            restored.pop();
        }
        let mut group = Group::new(delimiter, contents);
        group.set_span(span);
        restored.push(group.into());
    }
    restored.into_iter().collect()
}

fn is_marker(word: &Ident) -> bool {
    word == UNKNOWN_FRAGMENT || MARKERS.iter().any(|(marker, _)| word == marker)
}

/// syn looks through an invisible group in a pattern, and would read `x @ $p` as `(x @ A) | B`.
fn parenthesize_alternatives(pattern: TokenStream, around: &Group) -> TokenStream {
    if !pattern
        .clone()
        .into_iter()
        .any(|tree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '|'))
    {
        return pattern;
    }
    let mut group = Group::new(Delimiter::Parenthesis, pattern);
    group.set_span(around.span());
    TokenTree::from(group).into()
}

/// The kind of a group that [`restore_groups`] made.
pub(super) fn kind_of_group(group: &Group) -> Option<FragmentKind> {
    let text = group.span().source_text()?;
    MARKERS.iter().find(|(marker, _)| text.split(' ').next() == Some(marker)).map(|(_, kind)| *kind)
}

/// The word that announces a fragment of this kind.
pub(super) fn marker_of(kind: Option<FragmentKind>) -> &'static str {
    MARKERS
        .iter()
        .find(|(_, marked)| Some(*marked) == kind)
        .map_or(UNKNOWN_FRAGMENT, |(marker, _)| marker)
}

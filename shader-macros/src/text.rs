//! Prints rustc's tokens as the text that the front end reads, and finds the token behind a position in it.

use std::fmt::Write;

use proc_macro::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use shader_frontend::macro_rules::{MARK, is_keyword};

use crate::environment::{Dependency, HOST};
use crate::hygiene::{Hygiene, is_plain_source};

/// Tokens as text.
#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// Where each token starts in `text`, and its span.
    tokens: Vec<(usize, Span)>,
    /// One `$crate` from each file that has any.
    pub macro_crates: Vec<MacroCrate>,
    /// Where the names come from. `None` if no name is marked.
    pub hygiene: Option<Hygiene>,
}

/// A `$crate`, and what it was taken to mean. rustc does not say, so that goes by the macro's file.
pub struct MacroCrate {
    pub token: Ident,
    /// `None` for the crate being built.
    pub dependency: Option<&'static Dependency>,
}

/// Where tokens stand, which decides how they are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    AttributeStart,
    Attribute,
}

impl Printed {
    /// Prints `tokens`. Names whose hygiene differs from that of `home` get a mark.
    pub fn new(tokens: TokenStream, home: Option<Span>) -> Self {
        let mut printed = Self { hygiene: home.map(Hygiene::new), ..Self::default() };
        printed.print(tokens, Place::Code);
        printed
    }

    /// The span of the token that holds the byte at `offset`.
    pub fn span_at(&self, offset: usize) -> Option<Span> {
        let after = self.tokens.partition_point(|(start, _)| *start <= offset);
        Some(self.tokens.get(after.checked_sub(1)?)?.1)
    }

    /// Where each token starts in the text, with its span.
    pub fn tokens(&self) -> impl Iterator<Item = (usize, Span)> {
        self.tokens.iter().copied()
    }

    /// The first token that no macro wrote. In a macro's output, that is one of the outermost call's arguments.
    pub fn first_plain_token(&self) -> Option<Span> {
        self.tokens.iter().map(|(_, span)| *span).find(|span| is_plain_source(*span))
    }

    fn print(&mut self, tokens: TokenStream, mut place: Place) {
        for tree in tokens {
            self.tokens.push((self.text.len(), tree.span()));
            match &tree {
                TokenTree::Group(group) => self.print_group(group, place),
                TokenTree::Punct(punct) => self.text.push(punct.as_char()),
                TokenTree::Literal(literal) => drop(write!(self.text, "{literal}")),
                TokenTree::Ident(word) => match word.to_string().as_str() {
                    "$crate" => self.print_macro_crate(word),
                    name => self.print_name(name, word.span(), place),
                },
            }
            if !matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint) {
                self.text.push(' ');
            }
            if place == Place::AttributeStart {
                place = Place::Attribute;
            }
        }
    }

    fn print_macro_crate(&mut self, token: &Ident) {
        let file = token.span().file();
        let known = self.macro_crates.iter().position(|known| known.token.span().file() == file);
        let index = known.unwrap_or_else(|| {
            let dependency = HOST.dependency_with(token.span());
            self.macro_crates.push(MacroCrate { token: token.clone(), dependency });
            self.macro_crates.len() - 1
        });
        match self.macro_crates[index].dependency {
            Some(dependency) => self.text.extend([":: ", &dependency.name]),
            None => self.text.push_str("crate"),
        }
    }

    fn print_name(&mut self, name: &str, span: Span, place: Place) {
        let start = self.text.len();
        self.text.push_str(name);
        let Some(hygiene) = &mut self.hygiene else { return };
        if place != Place::Code || is_keyword(name) || name == "macro_rules" {
            return;
        }
        let (expansion, before) = (hygiene.expansion_of(span), self.text[..start].trim_end());
        if before.ends_with("..") || !(before.ends_with('.') || before.ends_with("::")) {
            hygiene.note_use(name, expansion, span);
        }
        // The front end numbers its own expansions from 1, so zeros never clash with those.
        if expansion > 0 {
            self.text.push(MARK);
            self.text.extend(std::iter::repeat_n('0', expansion));
        }
    }

    fn print_group(&mut self, group: &Group, place: Place) {
        let before = self.text.trim_end();
        let starts_attribute =
            place == Place::Code && before.trim_end_matches(['!', ' ']).ends_with('#');
        let (open, close, inside) = match group.delimiter() {
            Delimiter::Bracket if starts_attribute => ("[", "]", Place::AttributeStart),
            Delimiter::None if place == Place::AttributeStart => ("", "", Place::Attribute),
            Delimiter::Parenthesis => ("(", ")", place),
            Delimiter::Bracket => ("[", "]", place),
            Delimiter::Brace => ("{", "}", place),
            Delimiter::None => {
                let (open, close) = fragment_delimiters(group);
                (open, close, place)
            }
        };
        self.text.push_str(open);
        self.print(group.stream(), inside);
        self.tokens.push((self.text.len(), group.span_close()));
        self.text.push_str(close);
    }
}

/// What to print around a fragment that a `macro_rules!` passed in.
///
/// Expressions, types and patterns must stay one unit. Blocks, statements, items, lifetimes and visibilities are
/// pasted bare, because a parser expects them by their first token.
fn fragment_delimiters(fragment: &Group) -> (&'static str, &'static str) {
    const ITEM_STARTS: [&str; 12] = [
        "pub",
        "struct",
        "enum",
        "use",
        "static",
        "type",
        "trait",
        "mod",
        "macro_rules",
        "const",
        "fn",
        "impl",
    ];
    let mut trees = fragment.stream().into_iter();
    let (first, second) = (trees.next(), trees.next());
    let is_bare = match (&first, &second) {
        (None, _) => true,
        (Some(TokenTree::Group(block)), None) => {
            matches!(block.delimiter(), Delimiter::Brace | Delimiter::None)
        }
        (Some(TokenTree::Punct(punct)), _) => matches!(punct.as_char(), '#' | '\''),
        (Some(TokenTree::Ident(word)), _) if word.to_string() == "let" => return ("", ";"),
        (Some(TokenTree::Ident(word)), _) => ITEM_STARTS.contains(&word.to_string().as_str()),
        _ => false,
    };
    if is_bare { ("", "") } else { ("ǁgroup (", ")") }
}

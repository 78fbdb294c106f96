//! Expands `macro_rules!` macros, by rustc's matching rules.
//!
//! An expansion is text, to be lexed like any other source. Two things that text cannot carry are spelled with
//! [`MARK`], a letter that no program uses:
//!
//! - Hygiene. A name that the definition wrote gets the expansion's mark as a suffix: `x` becomes `xǁ3`.
//! - Fragments. `$e` prints as `ǁexpr ( 1 + 2 )`, which [`restore_groups`] turns into one invisible group.

mod fragment;
mod marker;
mod matcher;
mod pattern;
mod template;
#[cfg(test)]
mod tests;
mod token;
mod transcriber;

use proc_macro2::{Span, TokenStream};

pub use marker::{MARK, restore_groups, without_marks};
pub use token::is_keyword;

use crate::api::Edition;
use pattern::Pattern;
use template::Template;
use token::{Token, TokenKind};

/// A macro's definition.
#[derive(Clone, Debug)]
pub struct MacroRules {
    rules: Vec<Rule>,
    edition: Edition,
}

#[derive(Clone, Debug)]
struct Rule {
    pattern: Pattern,
    template: Template,
}

/// What a macro call stands for.
#[derive(Clone, Debug, Default)]
pub struct Expansion {
    /// The tokens, separated by spaces.
    pub text: String,
    /// For each token in order: its byte offset in `text`, its span where it was written, and who wrote it.
    pub tokens: Vec<(usize, Span, Origin)>,
}

/// Who wrote a token of an [`Expansion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The macro's definition.
    FromDefinition,
    /// The macro's caller.
    FromInput,
}

impl MacroRules {
    /// Reads the rules between the braces of `macro_rules! name { .. }`, in the newest edition.
    pub fn parse(body: TokenStream) -> syn::Result<Self> {
        let tokens = token::flatten(body);
        let mut rest = tokens.as_slice();
        let mut rules = Vec::new();
        while !rest.is_empty() {
            let pattern = Pattern::parse(take_group(&mut rest, &tokens)?)?;
            if !take_punctuation(&mut rest, "=>") {
                return Err(malformed(rest, &tokens));
            }
            let template = Template::parse(take_group(&mut rest, &tokens)?, &pattern)?;
            rules.push(Rule { pattern, template });
            if !take_punctuation(&mut rest, ";") && !rest.is_empty() {
                return Err(malformed(rest, &tokens));
            }
        }
        Ok(Self { rules, edition: Edition::E2024 })
    }

    /// Sets the edition of the defining crate, which decides what `pat` and `expr` match.
    #[must_use]
    pub fn in_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Expands one call. `mark` must be new for each call; `$crate` prints as `crate_root`.
    pub fn expand(
        &self,
        input: TokenStream,
        mark: u32,
        crate_root: &str,
    ) -> syn::Result<Expansion> {
        let input = token::flatten(input);
        for rule in &self.rules {
            if let Some(matched) = matcher::run(&rule.pattern, &input, self.edition)? {
                return transcriber::transcribe(&rule.template, &matched, mark, crate_root);
            }
        }
        let span = input.first().map_or_else(Span::call_site, |token| token.span);
        Err(syn::Error::new(span, "no rule of this macro matches these arguments"))
    }
}

/// Takes a delimited group off the front of `rest`, and returns what is inside it.
fn take_group<'a>(rest: &mut &'a [Token], all: &[Token]) -> syn::Result<&'a [Token]> {
    if !matches!(rest.first(), Some(Token { kind: TokenKind::Open(_), .. })) {
        return Err(malformed(rest, all));
    }
    let (group, after) = rest.split_at(token::tree_length(rest));
    *rest = after;
    Ok(&group[1..group.len() - 1])
}

fn take_punctuation(rest: &mut &[Token], text: &str) -> bool {
    let found = rest.first().is_some_and(|token| token.is(text));
    *rest = &rest[usize::from(found)..];
    found
}

fn malformed(rest: &[Token], all: &[Token]) -> syn::Error {
    let span = rest.first().or(all.last()).map_or_else(Span::call_site, |token| token.span);
    syn::Error::new(span, "a macro's rules have the form `(pattern) => { expansion };`")
}

//! The right side of a rule.

use proc_macro2::Span;

use super::fragment::FragmentKind;
use super::pattern::{Pattern, Repetition};
use super::token::Token;

#[derive(Clone, Debug)]
pub(super) struct Template(pub Vec<Part>);

#[derive(Clone, Debug)]
pub(super) enum Part {
    Token(Token),
    /// `$crate`.
    Crate(Span),
    Variable {
        index: usize,
        kind: FragmentKind,
        span: Span,
    },
    Repetition {
        body: Template,
        separator: Option<Token>,
        /// The variables anywhere in `body`, which decide how often it repeats.
        variables: Vec<usize>,
        span: Span,
    },
}

impl Template {
    pub fn parse(mut tokens: &[Token], pattern: &Pattern) -> syn::Result<Self> {
        let mut parts = Vec::new();
        while let [first, rest @ ..] = tokens {
            let span = first.span;
            let after_dollar = rest.first().filter(|_| first.is("$"));
            let index = after_dollar
                .and_then(|name| pattern.variables.iter().position(|known| name.is(&known.name)));
            let (part, after) = match (after_dollar, index) {
                (Some(next), _) if next.is("crate") => (Part::Crate(span), &rest[1..]),
                (Some(next), _) if next.is("(") => {
                    let repetition = Repetition::parse(rest)?;
                    let body = Self::parse(repetition.body, pattern)?;
                    let (separator, variables) = (repetition.separator.cloned(), body.variables());
                    (Part::Repetition { body, separator, variables, span }, repetition.rest)
                }
                (_, Some(index)) => (
                    Part::Variable { index, kind: pattern.variables[index].kind, span },
                    &rest[1..],
                ),
                // An unknown `$name` belongs to a macro that this one defines.
                _ => (Part::Token(first.clone()), rest),
            };
            parts.push(part);
            tokens = after;
        }
        Ok(Self(parts))
    }

    fn variables(&self) -> Vec<usize> {
        let mut all = Vec::new();
        for part in &self.0 {
            match part {
                Part::Variable { index, .. } => all.push(*index),
                Part::Repetition { variables, .. } => all.extend(variables),
                Part::Token(_) | Part::Crate(_) => {}
            }
        }
        all
    }
}

//! The left side of a rule, as a list of steps that the matcher walks.

use std::ops::Range;

use super::fragment::FragmentKind;
use super::marker::without_marks;
use super::token::{Token, TokenKind, tree_length};

#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    pub steps: Vec<Step>,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub kind: FragmentKind,
    /// How many repetitions are around it.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Token(Token),
    Variable(usize),
    /// Starts a repetition of `variables`, which is inside `depth` others. `skip_to` is set if it may be empty.
    Enter {
        variables: Range<usize>,
        depth: usize,
        skip_to: Option<usize>,
    },
    /// Goes on both with the next step and with this one.
    Fork(usize),
    Jump(usize),
}

/// The operator of a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Any,
    AtLeastOne,
    AtMostOne,
}

/// `$( body ) separator operator`.
pub(super) struct Repetition<'a> {
    pub body: &'a [Token],
    pub separator: Option<&'a Token>,
    pub count: Count,
    /// The tokens after it.
    pub rest: &'a [Token],
}

impl<'a> Repetition<'a> {
    /// Reads a repetition from the parenthesis after its `$`.
    pub fn parse(tokens: &'a [Token]) -> syn::Result<Self> {
        let (group, after) = tokens.split_at(tree_length(tokens));
        let body = &group[1..group.len() - 1];
        let count_at = |index: usize| match after.get(index)?.text.as_str() {
            "*" => Some(Count::Any),
            "+" => Some(Count::AtLeastOne),
            "?" => Some(Count::AtMostOne),
            _ => None,
        };
        match (count_at(0), count_at(1)) {
            (Some(count), _) => Ok(Self { body, separator: None, count, rest: &after[1..] }),
            (None, Some(count))
                if !matches!(after[0].kind, TokenKind::Open(_) | TokenKind::Close(_)) =>
            {
                Ok(Self { body, separator: after.first(), count, rest: &after[2..] })
            }
            _ => Err(syn::Error::new(tokens[0].span, "a repetition ends in `*`, `+` or `?`")),
        }
    }
}

impl Pattern {
    pub fn parse(tokens: &[Token]) -> syn::Result<Self> {
        let mut pattern = Self::default();
        pattern.append(tokens, 0)?;
        Ok(pattern)
    }

    fn append(&mut self, mut tokens: &[Token], depth: usize) -> syn::Result<()> {
        while let [first, rest @ ..] = tokens {
            tokens = match rest {
                [next, ..] if first.is("$") && next.is("(") => {
                    self.append_repetition(rest, depth)?
                }
                [name, colon, specifier, after @ ..] if first.is("$") && colon.is(":") => {
                    let Some(kind) = FragmentKind::from_specifier(without_marks(&specifier.text))
                    else {
                        return Err(syn::Error::new(
                            specifier.span,
                            "this is not a kind of fragment",
                        ));
                    };
                    self.steps.push(Step::Variable(self.variables.len()));
                    self.variables.push(Variable { name: name.text.clone(), kind, depth });
                    after
                }
                [next, ..] if next.is("[") && is_documentation_comment(first) => {
                    &rest[tree_length(rest)..]
                }
                _ => {
                    self.steps.push(Step::Token(first.clone()));
                    rest
                }
            };
        }
        Ok(())
    }

    fn append_repetition<'a>(
        &mut self,
        tokens: &'a [Token],
        depth: usize,
    ) -> syn::Result<&'a [Token]> {
        let Repetition { body, separator, count, rest } = Repetition::parse(tokens)?;
        let (enter, first_variable) = (self.steps.len(), self.variables.len());
        self.steps.push(Step::Jump(enter + 1));
        self.append(body, depth + 1)?;
        if count != Count::AtMostOne {
            self.steps.push(Step::Fork(self.steps.len() + 2 + usize::from(separator.is_some())));
            self.steps.extend(separator.cloned().map(Step::Token));
            self.steps.push(Step::Jump(enter + 1));
        }
        let skip_to = (count != Count::AtLeastOne).then_some(self.steps.len());
        self.steps[enter] =
            Step::Enter { variables: first_variable..self.variables.len(), depth, skip_to };
        Ok(rest)
    }
}

/// The lexer turns a comment into an attribute, and gives its `#` the whole comment's span. rustc ignores it here.
fn is_documentation_comment(token: &Token) -> bool {
    token.is("#") && token.span.byte_range().len() > 1
}

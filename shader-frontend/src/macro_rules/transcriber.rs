//! Prints a template with the fragments that its pattern matched.

use proc_macro2::Span;

use super::fragment::FragmentKind;
use super::marker::{MARK, marker_of, without_marks};
use super::matcher::{Binding, Matched};
use super::template::{Part, Template};
use super::token::{Bracket, Token, TokenKind, is_keyword, tree_length};
use super::{Expansion, Origin};
use crate::limits;

struct Transcriber<'a> {
    matched: &'a Matched<'a>,
    crate_root: &'a str,
    suffix: String,
    /// The current round of each repetition around the part being printed, outermost first.
    rounds: Vec<usize>,
    /// How many delimiters are open inside the current attribute, with its own bracket.
    attribute_depth: usize,
    /// A statement fragment was printed last, and may need its semicolon.
    open_statement: Option<Statement>,
    expansion: Expansion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Statement {
    Let,
    Other,
}

pub(super) fn transcribe(
    template: &Template,
    matched: &Matched,
    mark: u32,
    root: &str,
) -> syn::Result<Expansion> {
    let mut transcriber = Transcriber {
        matched,
        crate_root: root,
        suffix: format!("{MARK}{mark}"),
        rounds: Vec::new(),
        attribute_depth: 0,
        open_statement: None,
        expansion: Expansion::default(),
    };
    transcriber.print_template(template)?;
    transcriber.close_statement("}");
    Ok(transcriber.expansion)
}

impl<'a> Transcriber<'a> {
    fn print_template(&mut self, template: &Template) -> syn::Result<()> {
        for part in &template.0 {
            match part {
                Part::Token(token) => self.print_token(token, Origin::FromDefinition),
                Part::Crate(span) => self.print(self.crate_root, *span, Origin::FromDefinition),
                Part::Variable { index, kind, span } => {
                    self.print_variable(*index, *kind, *span)?
                }
                Part::Repetition { body, separator, variables, span } => {
                    for round in 0..self.round_count(variables, *span)? {
                        if let Some(separator) = separator.as_ref().filter(|_| round > 0) {
                            self.print_token(separator, Origin::FromDefinition);
                        }
                        self.rounds.push(round);
                        self.print_template(body)?;
                        self.rounds.pop();
                    }
                }
            }
        }
        Ok(())
    }

    /// What a variable stands for in the current rounds.
    fn binding(&self, variable: usize) -> &'a Binding {
        self.rounds.iter().fold(&self.matched.bindings[variable], |binding, &round| match binding {
            Binding::Repeated(rounds) => &rounds[round],
            Binding::Tokens(_) => binding,
        })
    }

    fn round_count(&self, variables: &[usize], span: Span) -> syn::Result<usize> {
        let mut counts = variables.iter().filter_map(|&variable| match self.binding(variable) {
            Binding::Repeated(rounds) => Some(rounds.len()),
            Binding::Tokens(_) => None,
        });
        let count = counts
            .next()
            .ok_or_else(|| syn::Error::new(span, "nothing in this repetition repeats"))?;
        match counts.find(|other| *other != count) {
            Some(other) => Err(syn::Error::new(
                span,
                format!("one variable here repeats {count} times, and another {other}"),
            )),
            None => Ok(count),
        }
    }

    fn print_variable(
        &mut self,
        variable: usize,
        kind: FragmentKind,
        span: Span,
    ) -> syn::Result<()> {
        let Binding::Tokens(range) = self.binding(variable) else {
            return Err(syn::Error::new(
                span,
                "this variable is still repeating here; put it in `$( .. )*`",
            ));
        };
        let mut tokens = &self.matched.input[range.clone()];
        if self.expansion.tokens.len() + tokens.len() > limits::MACRO_TOKENS.value {
            return Err(syn::Error::new(span, &limits::MACRO_TOKENS));
        }
        let Some(first) = tokens.first() else { return Ok(()) };
        let group_kind = kind.group_kind();
        if group_kind.is_some() {
            // A fragment that is passed on takes the new kind, instead of gaining a group at each step.
            if matches!(first.kind, TokenKind::Open(Bracket::Fragment(_)))
                && tree_length(tokens) == tokens.len()
            {
                tokens = &tokens[1..tokens.len() - 1];
            }
            self.print(marker_of(group_kind), first.span, Origin::FromInput);
            self.print("(", first.span, Origin::FromInput);
        }
        tokens.iter().for_each(|token| self.print_token(token, Origin::FromInput));
        if group_kind.is_some() {
            self.print(")", tokens.last().unwrap_or(first).span, Origin::FromInput);
        }
        if kind == FragmentKind::Statement {
            self.open_statement =
                Some(if first.is("let") { Statement::Let } else { Statement::Other });
        }
        Ok(())
    }

    fn print_token(&mut self, token: &Token, origin: Origin) {
        let text = token.text.as_str();
        match token.kind {
            TokenKind::Open(Bracket::Fragment(kind)) => {
                self.print(marker_of(kind), token.span, origin);
                self.print("(", token.span, origin);
            }
            TokenKind::Close(Bracket::Fragment(_)) => self.print(")", token.span, origin),
            // After `$` the word names a variable of an inner macro, which must be spelled as it is declared.
            TokenKind::Word if self.attribute_depth > 0 && !self.expansion.text.ends_with("$ ") => {
                self.print(without_marks(text), token.span, origin);
            }
            TokenKind::Word | TokenKind::Lifetime
                if origin == Origin::FromDefinition && takes_mark(text) =>
            {
                self.print(&[text, &self.suffix].concat(), token.span, origin);
            }
            _ => self.print(text, token.span, origin),
        }
    }

    fn print(&mut self, text: &str, span: Span, origin: Origin) {
        self.close_statement(text);
        let printed = &mut self.expansion.text;
        match text {
            "(" | "[" | "{" if self.attribute_depth > 0 => self.attribute_depth += 1,
            "[" if printed.ends_with("# ") || printed.ends_with("# ! ") => self.attribute_depth = 1,
            ")" | "]" | "}" => self.attribute_depth = self.attribute_depth.saturating_sub(1),
            _ => {}
        }
        self.expansion.tokens.push((printed.len(), span, origin));
        printed.push_str(text);
        printed.push(' ');
    }

    /// rustc lets statement fragments follow each other without semicolons, which their text cannot.
    fn close_statement(&mut self, next: &str) {
        let needs_semicolon = match (self.open_statement.take(), next) {
            (None, _) | (_, ";" | "," | "=>" | ")" | "]") => false,
            (Some(statement), "}") => statement == Statement::Let,
            (Some(_), _) => true,
        };
        if let Some(&(_, span, origin)) = self.expansion.tokens.last().filter(|_| needs_semicolon) {
            self.print(";", span, origin);
        }
    }
}

fn takes_mark(name: &str) -> bool {
    !name.starts_with(MARK) && name != "macro_rules" && !is_keyword(name.trim_start_matches('\''))
}

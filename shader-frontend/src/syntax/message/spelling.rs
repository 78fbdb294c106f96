//! Prints an expression's tokens as `assert!` and `dbg!` show them. The source's own spacing is gone by now, so this
//! is the spacing that rustfmt gives.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::macro_rules::{is_keyword, without_marks};

/// The operators of more than one character, each before those that it starts with.
const LONG_OPERATORS: [&str; 23] = [
    "..=", "<<=", ">>=", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

/// The text of some tokens.
pub(super) fn spell(tokens: TokenStream) -> String {
    let mut speller = Speller::default();
    speller.tokens(tokens);
    speller.text
}

#[derive(Default)]
struct Speller {
    text: String,
    wants_space: bool,
    /// Whether an operand has just ended, so that `-`, `&`, `*` and `|` are binary and `(` is a call.
    follows_operand: bool,
    /// How many `<` of generic arguments are open.
    open_generics: usize,
    is_in_closure_parameters: bool,
}

impl Speller {
    fn push(&mut self, word: &str, [space_before, space_after]: [bool; 2], ends_operand: bool) {
        if self.wants_space && space_before {
            self.text.push(' ');
        }
        self.text.push_str(word);
        (self.wants_space, self.follows_operand) = (space_after, ends_operand);
    }

    fn tokens(&mut self, tokens: TokenStream) {
        let mut operators = String::new();
        for tree in tokens {
            if let TokenTree::Punct(punct) = &tree {
                operators.push(punct.as_char());
                if punct.spacing() == Spacing::Joint {
                    continue;
                }
            }
            self.operators(&std::mem::take(&mut operators));
            match tree {
                TokenTree::Punct(_) => {}
                TokenTree::Literal(literal) => self.push(&literal.to_string(), [true; 2], true),
                TokenTree::Ident(name) => {
                    let name = name.to_string();
                    let name = without_marks(&name);
                    let is_value = matches!(name, "self" | "Self" | "true" | "false" | "_");
                    self.push(name, [true; 2], is_value || !is_keyword(name));
                }
                TokenTree::Group(group) => self.group(group.delimiter(), spell(group.stream())),
            }
        }
        self.operators(&operators);
    }

    fn group(&mut self, delimiter: Delimiter, inside: String) {
        let (text, space_before) = match delimiter {
            Delimiter::Parenthesis => (format!("({inside})"), !self.follows_operand),
            Delimiter::Bracket => (format!("[{inside}]"), !self.follows_operand),
            Delimiter::Brace if inside.is_empty() => ("{}".to_owned(), true),
            Delimiter::Brace => (format!("{{ {inside} }}"), true),
            Delimiter::None => (inside, true),
        };
        self.push(&text, [space_before, true], true);
    }

    fn operators(&mut self, mut run: &str) {
        while !run.is_empty() {
            let closes_generics = self.open_generics > 0 && run.starts_with('>');
            let long =
                LONG_OPERATORS.iter().find(|long| !closes_generics && run.starts_with(*long));
            let (operator, rest) = run.split_at(long.map_or(1, |long| long.len()));
            self.operator(operator);
            run = rest;
        }
    }

    fn operator(&mut self, operator: &str) {
        let is_prefix = !self.follows_operand;
        let (spaces, ends_operand) = match operator {
            "." | "::" | ".." | "..=" => ([is_prefix, false], false),
            "," | ";" | ":" => ([false, true], false),
            "?" => ([false, true], true),
            // The `!` of a macro call.
            "!" if !is_prefix => ([false, true], true),
            "<" if is_prefix || self.open_generics > 0 => {
                self.open_generics += 1;
                ([is_prefix, false], false)
            }
            ">" if self.open_generics > 0 => {
                self.open_generics -= 1;
                ([false, true], true)
            }
            "|" if is_prefix || self.is_in_closure_parameters => {
                self.is_in_closure_parameters = is_prefix;
                ([is_prefix, !is_prefix], false)
            }
            "!" | "-" | "*" | "&" | "&&" | "'" if is_prefix => ([true, false], false),
            _ => ([true; 2], false),
        };
        self.push(operator, spaces, ends_operand);
    }
}

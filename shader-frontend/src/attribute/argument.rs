//! One comma-separated part of an attribute, and the errors about it.

use std::fmt::Display;

use proc_macro2::{Group, Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned as _;
use syn::{Attribute, Error, Expr, Ident, Meta, Result, Token, token};

use super::Spanned;
use crate::macro_rules::without_marks;

/// Whether this is `#[shader]` or `#[spirv]`, with or without arguments and a leading path.
pub fn is_shader_attribute(attribute: &Attribute) -> bool {
    attribute
        .path()
        .segments
        .last()
        .is_some_and(|last| last.ident == "shader" || last.ident == "spirv")
}

/// Whether a function with these attributes was written for rust-gpu: its first shader attribute is `#[spirv]`.
pub fn is_ported(attributes: &[Attribute]) -> bool {
    let first = attributes.iter().find(|attribute| is_shader_attribute(attribute));
    first.and_then(|first| first.path().segments.last()).is_some_and(|last| last.ident == "spirv")
}

/// `name`, `name = value` or `name(..)`.
pub(super) struct Argument {
    pub name: String,
    /// The name's span.
    pub span: Span,
    form: Form,
}

/// What follows the name of an [`Argument`].
enum Form {
    Bare,
    Value(Box<Expr>),
    List(TokenStream),
}

impl Parse for Argument {
    /// Unlike [`Meta`], this takes a keyword for a name, so that GLSL's `in` gets a message of its own.
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !input.peek(Ident::peek_any) {
            let fix = "write `name` or `name = value`, unquoted";
            return Err(refusal(input.span(), "expected a name", fix));
        }
        let name = Ident::parse_any(input)?;
        let form = if input.is_empty() {
            Form::Bare
        } else if input.parse::<Option<Token![=]>>()?.is_some() {
            Form::Value(parse_value(input)?.into())
        } else if input.peek(token::Paren) || input.peek(token::Bracket) || input.peek(token::Brace)
        {
            Form::List(input.parse::<Group>()?.stream())
        } else {
            Form::Bare
        };
        Ok(Self { name: without_marks(&name.to_string()).to_owned(), span: name.span(), form })
    }
}

/// Most values are a literal alone, which costs far less to parse than an expression.
fn parse_value(input: ParseStream<'_>) -> Result<Expr> {
    let ahead = input.fork();
    if ahead.parse::<syn::Lit>().is_ok() && (ahead.is_empty() || ahead.peek(Token![,])) {
        return input.parse().map(Expr::Lit);
    }
    input.parse()
}

impl Argument {
    /// The arguments of all shader attributes among `attributes`, as one list.
    pub fn of_attributes(attributes: &[Attribute]) -> Result<Vec<Self>> {
        let mut arguments = Vec::new();
        for attribute in attributes.iter().filter(|attribute| is_shader_attribute(attribute)) {
            match &attribute.meta {
                Meta::Path(_) => {}
                Meta::List(list) => arguments.extend(Self::parse_list(list.tokens.clone())?),
                Meta::NameValue(pair) => {
                    return Err(refusal(
                        pair.eq_token.span,
                        "expected parentheses",
                        "write `#[shader(..)]`",
                    ));
                }
            }
        }
        Ok(arguments)
    }

    fn parse_list(tokens: TokenStream) -> Result<Vec<Self>> {
        Ok(Punctuated::<Self, Token![,]>::parse_terminated.parse2(tokens)?.into_iter().collect())
    }

    pub fn with<T>(&self, value: T) -> Spanned<T> {
        Spanned::new(value, self.span)
    }

    pub fn refuse(&self, cause: impl Display, fix: impl Display) -> Error {
        refusal(self.span, cause, fix)
    }

    /// `value`, if this is a bare name.
    pub fn flag<T>(&self, value: T) -> Result<Spanned<T>> {
        match self.form {
            Form::Bare => Ok(self.with(value)),
            _ => Err(self.refuse(
                format!("`{}` takes no value", self.name),
                format!("write `{}` alone", self.name),
            )),
        }
    }

    /// What follows `=`. `example` is a value to show if there is none.
    pub fn value(&self, example: &str) -> Result<Spanned<Expr>> {
        match &self.form {
            Form::Value(value) => Ok(self.with(Expr::clone(value))),
            _ => Err(self.refuse(
                format!("`{}` needs a value", self.name),
                format!("write `{} = {example}`", self.name),
            )),
        }
    }

    /// The string or the single name that follows `=`.
    pub fn text(&self, example: &str) -> Result<Spanned<String>> {
        let value = self.value(example)?;
        let text = match without_groups(&value) {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
            Expr::Path(path) => {
                path.path.get_ident().map(|name| without_marks(&name.to_string()).to_owned())
            }
            _ => None,
        };
        let span = Expr::span(&value);
        let fix = || format!("write `{} = {example}`", self.name);
        text.map(|text| Spanned::new(text, span))
            .ok_or_else(|| refusal(span, "expected a name or a string", fix()))
    }

    pub fn has_value(&self) -> bool {
        matches!(self.form, Form::Value(_))
    }

    /// The arguments in its parentheses; none for a bare name.
    pub fn arguments(&self) -> Result<Vec<Self>> {
        match &self.form {
            Form::Bare => Ok(Vec::new()),
            Form::List(tokens) => Self::parse_list(tokens.clone()),
            Form::Value(_) => Err(self.refuse(
                format!("`{}` takes a list", self.name),
                format!("write `{}(..)`", self.name),
            )),
        }
    }

    /// The expressions in its parentheses; none if it has no parentheses.
    pub fn expressions(&self) -> Result<Vec<Expr>> {
        let Form::List(tokens) = &self.form else { return Ok(Vec::new()) };
        let expressions = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone())?;
        Ok(expressions.into_iter().collect())
    }

    /// Fills a setting that may be given once.
    pub fn set<T>(&self, setting: &mut Option<T>, value: T) -> Result<()> {
        match setting.replace(value) {
            None => Ok(()),
            Some(_) => Err(self.refuse(
                format!("`{}` repeats or contradicts an earlier argument", self.name),
                "keep one",
            )),
        }
    }

    /// The error for a name that is none of the `known` ones.
    pub fn unknown<'a>(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
    ) -> Error {
        unknown_name(&self.name, self.span, what, known, otherwise)
    }
}

pub(super) fn without_groups(mut expression: &Expr) -> &Expr {
    while let Expr::Group(group) = expression {
        expression = &group.expr;
    }
    expression
}

pub(super) fn refusal(span: Span, cause: impl Display, fix: impl Display) -> Error {
    Error::new(span, format!("{cause}\nhelp: {fix}"))
}

/// What `attempt` makes of each item, or else all of its errors.
pub(super) fn try_all<T, U>(
    items: &[T],
    mut attempt: impl FnMut(&T) -> Result<U>,
) -> Result<Vec<U>> {
    let mut outcome = Ok(Vec::new());
    for item in items {
        match (attempt(item), &mut outcome) {
            (Ok(value), Ok(values)) => values.push(value),
            (Ok(_), Err(_)) => {}
            (Err(error), Ok(_)) => outcome = Err(error),
            (Err(error), Err(errors)) => Error::combine(errors, error),
        }
    }
    outcome
}

/// Suggests the nearest of the `known` names, or else says `otherwise`.
pub(super) fn unknown_name<'a>(
    name: &str,
    span: Span,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> Error {
    // GLSL writes `gl_FragCoord` for `frag_coord`.
    let simplify = |name: &str| name.trim_start_matches("gl_").replace('_', "").to_lowercase();
    let wanted = simplify(name);
    let similarity =
        |known: &'a str| (strsim::normalized_damerau_levenshtein(&wanted, &simplify(known)), known);
    let nearest =
        known.into_iter().map(similarity).max_by(|left, right| left.0.total_cmp(&right.0));
    let fix = match nearest {
        Some((similarity, nearest)) if similarity >= 0.6 => format!("did you mean `{nearest}`?"),
        _ => otherwise.to_owned(),
    };
    refusal(span, format!("`{name}` is not {what}"), fix)
}

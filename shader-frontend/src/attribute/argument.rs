//! One comma-separated part of an attribute, and the errors about it.

use std::fmt::Display;

use darling::ast::NestedMeta;
use darling::{Error, Result};
use proc_macro2::{Span, TokenStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned as _;
use syn::{Attribute, Expr, Meta, Token};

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
    meta: Meta,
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
        NestedMeta::parse_meta_list(tokens)?.into_iter().map(Self::new).collect()
    }

    fn new(nested: NestedMeta) -> Result<Self> {
        let meta = match nested {
            NestedMeta::Meta(meta) => meta,
            NestedMeta::NameValueInvalidExpr(invalid) => return Err(invalid.error),
            NestedMeta::Lit(literal) => {
                return Err(refusal(
                    literal.span(),
                    "expected a name",
                    "write `name` or `name = value`, unquoted",
                ));
            }
        };
        let name = meta.path().require_ident()?;
        Ok(Self { name: without_marks(&name.to_string()).to_owned(), span: name.span(), meta })
    }

    pub fn with<T>(&self, value: T) -> Spanned<T> {
        Spanned::new(value, self.span)
    }

    pub fn refuse(&self, cause: impl Display, fix: impl Display) -> Error {
        refusal(self.span, cause, fix)
    }

    /// `value`, if this is a bare name.
    pub fn flag<T>(&self, value: T) -> Result<Spanned<T>> {
        match self.meta {
            Meta::Path(_) => Ok(self.with(value)),
            _ => Err(self.refuse(
                format!("`{}` takes no value", self.name),
                format!("write `{}` alone", self.name),
            )),
        }
    }

    /// What follows `=`. `example` is a value to show if there is none.
    pub fn value(&self, example: &str) -> Result<Spanned<Expr>> {
        match &self.meta {
            Meta::NameValue(pair) => Ok(self.with(pair.value.clone())),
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
        matches!(self.meta, Meta::NameValue(_))
    }

    /// The arguments in its parentheses; none for a bare name.
    pub fn arguments(&self) -> Result<Vec<Self>> {
        match &self.meta {
            Meta::Path(_) => Ok(Vec::new()),
            Meta::List(list) => Self::parse_list(list.tokens.clone()),
            Meta::NameValue(_) => Err(self.refuse(
                format!("`{}` takes a list", self.name),
                format!("write `{}(..)`", self.name),
            )),
        }
    }

    /// The expressions in its parentheses; none if it has no parentheses.
    pub fn expressions(&self) -> Result<Vec<Expr>> {
        let Meta::List(list) = &self.meta else { return Ok(Vec::new()) };
        Ok(list
            .parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?
            .into_iter()
            .collect())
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
    Error::custom(format!("{cause}\nhelp: {fix}")).with_span(&span)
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

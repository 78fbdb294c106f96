//! Takes the shader attributes off parameters and fields, where rustc would refuse them.

use quote::ToTokens;
use shader_frontend::api::Cfg;
use shader_frontend::attribute::is_shader_attribute;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use crate::environment::HOST;

/// Applies the `cfg` and `cfg_attr` among `attributes`, and says whether their owner stays.
///
/// rustc does that for an item before it calls a macro, but not for the item's parts.
pub fn configure(attributes: &mut Vec<Attribute>) -> syn::Result<bool> {
    let mut stays = true;
    for attribute in std::mem::take(attributes) {
        if attribute.path().is_ident("cfg") {
            stays &= attribute.parse_args_with(parse_predicates)?.iter().all(|holds| *holds);
        } else if attribute.path().is_ident("cfg_attr") {
            let applied = attribute.parse_args_with(parse_conditional)?;
            let mut applied =
                applied.into_iter().map(|meta| Attribute { meta, ..attribute.clone() }).collect();
            stays &= configure(&mut applied)?;
            attributes.extend(applied);
        } else {
            attributes.push(attribute);
        }
    }
    // An editor does not say which options are set. Showing too much is the smaller harm.
    Ok(stays || HOST.is_editor)
}

/// Removes the shader attributes.
pub fn strip(attributes: &mut Vec<Attribute>) {
    attributes.retain(|attribute| !is_shader_attribute(attribute));
}

/// Whether this stands on a parameter as if it were a shader attribute, like `#[location(0)]`. Rust allows none such.
pub fn is_stray(attribute: &Attribute) -> bool {
    const OF_RUST: [&str; 6] = ["allow", "expect", "warn", "deny", "forbid", "doc"];
    let is_unknown = |name: &syn::Ident| !OF_RUST.iter().any(|known| name == known);
    attribute.path().get_ident().is_some_and(is_unknown) && !is_shader_attribute(attribute)
}

/// The attributes that `cfg_attr(predicate, attributes..)` applies.
fn parse_conditional(input: ParseStream) -> syn::Result<Vec<Meta>> {
    let holds = parse_predicate(input)?;
    input.parse::<Token![,]>()?;
    let attributes = Punctuated::<Meta, Token![,]>::parse_terminated(input)?;
    Ok(attributes.into_iter().filter(|_| holds).collect())
}

fn parse_predicates(input: ParseStream) -> syn::Result<Punctuated<bool, Token![,]>> {
    Punctuated::parse_terminated_with(input, parse_predicate)
}

fn parse_predicate(input: ParseStream) -> syn::Result<bool> {
    if let Some(literal) = input.parse::<Option<syn::LitBool>>()? {
        return Ok(literal.value);
    }
    let meta: Meta = input.parse()?;
    let name = meta.path().require_ident()?.to_string();
    match meta {
        Meta::Path(_) => Ok(HOST.is_set(&Cfg::new(&name, None))),
        Meta::NameValue(pair) => {
            let value: syn::LitStr = syn::parse2(pair.value.to_token_stream())?;
            Ok(HOST.is_set(&Cfg::new(&name, Some(&value.value()))))
        }
        Meta::List(list) => {
            let mut parts = list.parse_args_with(parse_predicates)?.into_iter();
            match name.as_str() {
                "all" => Ok(parts.all(|holds| holds)),
                "any" => Ok(parts.any(|holds| holds)),
                "not" => Ok(!parts.any(|holds| holds)),
                _ => Err(syn::Error::new_spanned(list.path, "expected `all`, `any` or `not`")),
            }
        }
    }
}

//! The arguments of `debug_printf!(..)`, turned into a call that holds each value to its specifier's type.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, Expr, LitStr, Result, Token};

/// SPIR-V allows a string 65,535 characters, and a line break may be added.
const LONGEST_FORMAT: usize = 65_534;

/// What a specifier prints.
struct Specifier {
    scalar: &'static str,
    /// How many lanes it has, if it is a vector.
    lanes: Option<usize>,
}

/// The call that `debug_printf!(tokens)` stands for. `module` is the path of `spirv_std::debug_printf`, and `ending`
/// is printed after the message.
pub fn call(tokens: TokenStream, module: &TokenStream, ending: &str) -> Result<TokenStream> {
    let parser = |input: ParseStream<'_>| {
        let format: LitStr = input.parse()?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        Ok((format, Punctuated::<Expr, Token![,]>::parse_terminated(input)?))
    };
    let (format, values) = parser.parse2(tokens)?;
    let (text, span) = (format.value(), format.span());
    let specifiers = specifiers(&text).map_err(|message| Error::new(span, message))?;
    if specifiers.len() != values.len() {
        let message = format!(
            "this format takes {} values, and is given {}\nhelp: give each value one specifier, such as `%f`",
            specifiers.len(),
            values.len()
        );
        return Err(Error::new(span, message));
    }
    let checked = specifiers.iter().zip(&values).map(|(Specifier { scalar, lanes }, value)| {
        let (span, scalar) = (value.span(), Ident::new(scalar, value.span()));
        match lanes.map(Literal::usize_unsuffixed) {
            Some(lanes) => {
                quote_spanned!(span=> #module::assert_is_vector::<#scalar, _, #lanes>(#value))
            }
            None => quote_spanned!(span=> #module::assert_is_type::<#scalar>(#value)),
        }
    });
    let (format, name) = (LitStr::new(&(text + ending), span), Ident::new("print_message", span));
    Ok(quote!(#module::#name(#format, (#(#checked,)*))))
}

fn specifiers(format: &str) -> std::result::Result<Vec<Specifier>, String> {
    if format.contains('\0') {
        return Err("a format cannot hold a NUL\nhelp: remove it".to_owned());
    }
    if format.len() > LONGEST_FORMAT {
        return Err(format!(
            "a format cannot have more than {LONGEST_FORMAT} bytes\nhelp: print it in parts"
        ));
    }
    let (mut found, mut rest) = (Vec::new(), format);
    while let Some((_, after)) = rest.split_once('%') {
        rest = match after.strip_prefix('%') {
            Some(rest) => rest,
            None => {
                let (specifier, rest) = specifier(after).ok_or_else(|| {
                    let written = after.split_whitespace().next().unwrap_or_default();
                    format!(
                        "`%{written}` is not a specifier\n\
                         help: write `%d`, `%u`, `%x`, `%f`, `%lu`, one for a vector such as `%v3f`, or `%%`"
                    )
                })?;
                found.push(specifier);
                rest
            }
        };
    }
    Ok(found)
}

/// Reads what follows a `%`, and gives the text after it too.
fn specifier(text: &str) -> Option<(Specifier, &str)> {
    let text = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let (lanes, text) = match text.as_bytes() {
        [b'v', lanes @ b'2'..=b'4', ..] => (Some(usize::from(lanes - b'0')), &text[2..]),
        _ => (None, text),
    };
    let (scalar, length) = match text.as_bytes() {
        [b'l', b'u' | b'x', ..] | [b'u', b'l', ..] => ("u64", 2),
        [b'd' | b'i', ..] => ("i32", 1),
        [b'u' | b'o' | b'x' | b'X', ..] => ("u32", 1),
        [b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', ..] => ("f32", 1),
        _ => return None,
    };
    Some((Specifier { scalar, lanes }, &text[length..]))
}

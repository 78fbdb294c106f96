//! The expansion of `Image!`.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{Error, Result};

/// Stands for the path of the `shader` crate while the type is text, which `$crate` cannot be.
const ROOT: &str = "__root";

/// The image type for `input`, which is `$crate` and then the arguments of `Image!`.
pub(crate) fn expand(input: TokenStream) -> Result<TokenStream> {
    let mut tokens = input.into_iter();
    let root =
        tokens.next().ok_or_else(|| Error::new(Span::call_site(), "call this through `Image!`"))?;
    let image: TokenStream =
        shader_frontend::image_macro::image_type(tokens.collect(), ROOT)?.parse()?;
    let is_root = |token: &TokenTree| matches!(token, TokenTree::Ident(name) if name == ROOT);
    Ok(image.into_iter().map(|token| if is_root(&token) { root.clone() } else { token }).collect())
}

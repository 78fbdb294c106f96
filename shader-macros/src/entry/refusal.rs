//! Fails the build for a shader that did not compile, with one error for each mistake.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use shader_frontend::api::{Certainty, Diagnostic};

use super::combine;
use crate::bindings::Generated;
use crate::environment::HOST;
use crate::recipe;

/// The first and the last token that a message points at. Stable Rust cannot join spans.
pub type Extent = (Span, Span);

/// The errors to show at once, or else a value for `ENTRY` that holds the others back until rustc has had its say.
pub fn refuse(
    diagnostics: &[Diagnostic],
    extent_of: impl Fn(&Diagnostic) -> Extent,
) -> syn::Result<TokenStream> {
    let certain =
        diagnostics.iter().filter(|diagnostic| diagnostic.certainty == Certainty::Certain);
    if let Some(errors) = combine(certain.map(|error| immediate(extent_of(error), &error.message)))
    {
        return Err(errors);
    }
    let shader = HOST.shader_path();
    let errors = diagnostics.iter().map(|error| deferred(extent_of(error), &error.message));
    let placeholder = recipe::attach(quote!(#shader::__private::PLACEHOLDER), None);
    Ok(quote!({
        #(#errors)*
        static _NEVER_BUILT: fn() = #shader::__private::never_built::<false>;
        #placeholder
    }))
}

fn immediate((first, last): Extent, message: &str) -> syn::Error {
    let ends = [quote_spanned!(first=> _), quote_spanned!(last=> _)];
    syn::Error::new_spanned(TokenStream::from_iter(ends), message)
}

/// A statement that is an error only if rustc finds no other in the whole crate.
///
/// Nothing evaluates the length of an array in an unused alias but the lint on the types of `extern "C"` functions,
/// and rustc runs such lints last, on a crate whose names, types and borrows are right. A constant that panics is a
/// hard error at any lint level. Should a rustc skip the lint, `never_built` still keeps it from making code.
fn deferred((first, last): Extent, message: &str) -> TokenStream {
    let shader = HOST.shader_path().into_iter().map(|mut tree| {
        tree.set_span(first);
        tree
    });
    let mut arguments = Group::new(Delimiter::Parenthesis, quote!(#message));
    arguments.set_span(last);
    let call = quote_spanned!(first=> #(#shader)*::__private::refuse #arguments);
    quote!({
        #[deny(improper_ctypes_definitions)]
        type _Shader = extern "C" fn(&[u8; #call]);
    })
}

/// An expression of any type that fails the build.
pub fn failure(errors: syn::Error) -> TokenStream {
    let errors = errors.into_iter().map(syn::Error::into_compile_error);
    quote!({ #(#errors);* })
}

/// The host's types for a refused shader, and its value for `ENTRY`.
///
/// What the types should have been is not known. A type that is worked out from an erroneous expression is one that
/// rustc accepts everywhere and never mentions, so each is that.
pub fn stand_ins(module: &syn::Ident, errors: syn::Error) -> (Generated, TokenStream) {
    let mut errors = errors.into_iter().map(syn::Error::into_compile_error);
    let (shader, first) = (HOST.shader_path(), errors.next());
    let inside = quote! {
        pub type Shader = <[u8; #first] as #shader::__private::Wrapper>::Inner;
        #(#errors)*
        pub type Bindings = Shader;
        pub type Specialization = Shader;
        #[allow(non_upper_case_globals)]
        pub const Shader: Shader = Shader::VALUE;
    };
    (Generated { inside, beside: TokenStream::new() }, quote!(#module::Shader::ENTRY))
}

/// The name after `module =`, read from attributes that have other mistakes.
pub fn module_name(attributes: &[syn::Attribute]) -> Option<syn::Ident> {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    let trees: Vec<_> = lists.flat_map(|list| list.tokens.clone()).collect();
    trees.windows(3).find_map(|argument| match argument {
        [TokenTree::Ident(key), TokenTree::Punct(sign), name]
            if key == "module" && sign.as_char() == '=' =>
        {
            syn::parse2(name.clone().into()).ok()
        }
        _ => None,
    })
}

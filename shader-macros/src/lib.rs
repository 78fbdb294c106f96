//! The procedural macros of the shader crate.

mod bindings;
mod image;

/// The image type that `Image!` spells, after the path of the `shader` crate.
#[doc(hidden)]
#[proc_macro]
pub fn __image_type(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    image::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

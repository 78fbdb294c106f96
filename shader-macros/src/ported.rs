//! The macros of `shader-spirv-std`, other than `#[spirv]`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use shader_frontend::attribute::is_shader_attribute;
use syn::{Data, DeriveInput, Error, Ident, Result};

use crate::environment::HOST;

/// Expands `debug_printf!`, with `ending` after the message.
pub fn printf(input: TokenStream, ending: &str) -> Result<TokenStream> {
    let spirv_std = HOST.spirv_std_path();
    shader_frontend::printf_macro::call(input, &quote!(#spirv_std::debug_printf), ending)
}

/// Gives a function a body that panics. A shader still reads the written one from the file.
pub fn gpu_only(item: TokenStream) -> Result<TokenStream> {
    let syn::ItemFn { attrs, vis, sig, .. } = syn::parse2(item.clone())?;
    // An entry point is compiled from the tokens that its attribute gets.
    if attrs.iter().any(is_shader_attribute) {
        return Ok(item);
    }
    let message = format!("`{}` runs only on a GPU", sig.ident);
    Ok(
        quote!(#(#attrs)* #[allow(unused_variables, unused_mut)] #vis #sig { ::core::panic!(#message) }),
    )
}

/// Derives `ScalarComposite`: field by field for a struct, and through its `repr` for an enum.
pub fn scalar_composite(item: TokenStream) -> Result<TokenStream> {
    let mut input: DeriveInput = syn::parse2(item)?;
    let spirv_std = HOST.spirv_std_path();
    let composite = quote!(#spirv_std::ScalarComposite);
    let body = match &input.data {
        Data::Struct(data) => {
            let members = data.fields.members();
            quote!(Self { #(#members: #composite::transform(self.#members, transform)),* })
        }
        Data::Enum(_) => {
            let integer = integer_of(&input)?;
            let number = quote!(<#integer as ::core::convert::From<Self>>::from(self));
            quote!(<Self as ::core::convert::From<#integer>>::from(#composite::transform(#number, transform)))
        }
        Data::Union(data) => {
            return Err(Error::new(
                data.union_token.span,
                "a union has no `ScalarComposite`\nhelp: use a struct",
            ));
        }
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(syn::parse2(composite.clone())?);
    }
    let (name, (parameters, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    Ok(quote! {
        impl #parameters #composite for #name #arguments #bounds {
            fn transform<__F: #spirv_std::ScalarOrVectorTransform>(self, transform: &mut __F) -> Self {
                #body
            }
        }
    })
}

fn integer_of(input: &DeriveInput) -> Result<TokenStream> {
    let mut hints = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let message = "an enum is exchanged as an integer\nhelp: add `#[repr(u32)]`, and `From` to and from `u32`";
    let integer = hints.find_map(|hint| hint.parse_args::<Ident>().ok());
    integer.map(ToTokens::into_token_stream).ok_or_else(|| Error::new(Span::call_site(), message))
}

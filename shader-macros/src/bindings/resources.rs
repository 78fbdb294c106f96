//! `Bindings`: a struct that is generic over one field for each resource parameter.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use shader_frontend::attribute::{Role, Storage};
use syn::{Type, TypeReference};

use super::{Generated, Names, Parameter};

/// What the host gives for a parameter.
pub(super) enum Given {
    /// A descriptor of this class of the runtime's.
    Descriptor(&'static str),
    PushConstants,
}

pub(super) fn declare(parameters: &[Parameter<'_>]) -> TokenStream {
    let (mut generics, mut fields) = (Vec::new(), Vec::new());
    for parameter in parameters {
        let attributes = parameter.field_attributes(match given_for(parameter) {
            Some(Given::Descriptor(_)) => "What is bound to",
            Some(Given::PushConstants) => "The value of the push constants",
            None => continue,
        });
        let (field, generic) = (parameter.field(), parameter.generic());
        fields.push(quote!(#attributes pub #field: #generic));
        generics.push(generic);
    }
    quote! {
        /// What the host gives the entry point. It is accepted where each field fits its parameter.
        pub struct Bindings<#(#generics),*> { #(#fields),* }
    }
}

/// Lets the runtime take the struct.
pub(super) fn generate(
    Names { runtime, module }: &Names<'_>,
    parameters: &[Parameter<'_>],
) -> Generated {
    let binding = quote!(#runtime::binding);
    let (mut generics, mut bounds, mut arms) = (Vec::new(), Vec::new(), Vec::new());
    let mut push_constants = None;
    for parameter in parameters {
        let Some(given) = given_for(parameter) else { continue };
        let (position, field, ty) =
            (parameter.position, parameter.field(), parameter.type_tokens());
        let generic = parameter.generic();
        let bound = match given {
            Given::Descriptor(class) => {
                let class = format_ident!("{class}");
                arms.push(quote! {
                    #position => #generic::argument::<#module::Shader, #position>(&self.#field, __element),
                });
                quote!(#binding::Argument<#binding::class::#class, fn(#ty), __Resource>)
            }
            Given::PushConstants => {
                push_constants = Some(quote! {
                    #[inline]
                    fn push_constants(&self, _: usize) -> ::core::option::Option<#binding::PushBytes<'_>> {
                        ::core::option::Option::Some(#generic::bytes(&self.#field))
                    }
                });
                quote!(#binding::PushArgument<fn(#ty)>)
            }
        };
        bounds.push(quote!(#generic: #bound));
        generics.push(generic);
    }
    let beside: TokenStream = quote! {
        impl<__Resource, #(#bounds),*> #binding::Bindings<#module::Shader, __Resource>
            for #module::Bindings<#(#generics),*>
        {
            #[inline]
            fn resource(&self, _: usize, __position: u32, __element: usize) -> ::core::option::Option<__Resource> {
                match __position {
                    #(#arms)*
                    _ => ::core::option::Option::None,
                }
            }

            #push_constants
        }
    };
    Generated { beside, inside: TokenStream::new() }
}

pub(super) fn given_for(Parameter { typed, attributes, .. }: &Parameter<'_>) -> Option<Given> {
    match attributes.role.as_deref() {
        Some(Role::Storage(Storage::Uniform)) => Some(Given::Descriptor("Uniform")),
        Some(Role::Storage(Storage::StorageBuffer)) => Some(Given::Descriptor("Storage")),
        Some(Role::Storage(Storage::PushConstant)) => Some(Given::PushConstants),
        Some(_) => None,
        // A shared reference with no class can only be an image or a sampler. Behind an alias, only
        // its place in a set gives it away.
        None => {
            let places = [
                &attributes.descriptor_set,
                &attributes.binding,
                &attributes.input_attachment_index,
            ];
            (is_shared_reference(&typed.ty) || places.iter().any(|place| place.is_some()))
                .then_some(Given::Descriptor("Handle"))
        }
    }
}

/// Whether a type is written as `&T`.
pub fn is_shared_reference(ty: &Type) -> bool {
    as_reference(ty).is_some_and(|reference| reference.mutability.is_none())
}

/// The reference that a type is written as.
pub(super) fn as_reference(ty: &Type) -> Option<&TypeReference> {
    match ty {
        Type::Reference(reference) => Some(reference),
        Type::Group(group) => as_reference(&group.elem),
        Type::Paren(parenthesized) => as_reference(&parenthesized.elem),
        _ => None,
    }
}

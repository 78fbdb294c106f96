//! `Specialization`: a struct with one field for each specialization constant.

use quote::quote;
use shader_frontend::attribute::Role;

use super::{Generated, Names, Parameter};

pub(super) fn generate(
    Names { runtime, module }: &Names<'_>,
    parameters: &[Parameter<'_>],
) -> Generated {
    let is_constant = |parameter: &&Parameter<'_>| {
        parameter
            .attributes
            .role
            .as_ref()
            .is_some_and(|role| matches!(**role, Role::SpecConstant(_)))
    };
    let constants: Vec<_> = parameters.iter().filter(is_constant).collect();
    if constants.is_empty() {
        return Generated::default();
    }
    let positions: Vec<_> = constants.iter().map(|constant| constant.position).collect();
    let fields: Vec<_> = constants.iter().map(|constant| constant.field()).collect();
    let types = constants.iter().map(|constant| &constant.typed.ty);
    let attributes = constants.iter().map(|constant| constant.field_attributes("The value of"));
    // With `for<'a>`, a bound that fails is no error here. The compiler has already refused that type.
    let bounds = quote!(#(for<'a> <Shader as #runtime::SpecParameter<#positions>>::Type: #runtime::SpecValue,)*);
    let inside = quote! {
        /// The entry point with values for its specialization constants. `Default` has the shader's own.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(clippy::derive_partial_eq_without_eq)]
        pub struct Specialization {
            #(#attributes pub #fields: <Shader as #runtime::SpecParameter<#positions>>::Type,)*
        }

        impl ::core::default::Default for Specialization where #bounds {
            fn default() -> Self {
                let constants = &mut { ENTRY.interface.spec_constants };
                Self { #(#fields: #runtime::SpecValue::take_default(constants),)* }
            }
        }

        impl #runtime::Specialized for Specialization where #bounds {
            type Shader = Shader;

            fn append_constants(&self, bits: &mut #runtime::SpecBits) {
                #(#runtime::SpecValue::append(self.#fields, bits);)*
            }
        }
    };
    let beside = quote! {
        #(impl #runtime::SpecParameter<#positions> for #module::Shader { type Type = #types; })*
    };
    Generated { beside, inside }
}

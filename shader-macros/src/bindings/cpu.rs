//! Tells `shader::cpu` where each argument of a compute or a fragment shader comes from.

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::attribute::{ParameterAttributes, Role};
use shader_interface::Stage;
use syn::{ItemStruct, ReturnType, Signature};

use super::Parameter;
use super::resources::{Given, as_reference, given_for};

/// The builtins that vary across a primitive, so that a test gives them like any input.
const INTERPOLATED: [&str; 5] =
    ["point_coord", "bary_coord", "bary_coord_no_persp", "clip_distance", "cull_distance"];

pub(super) fn generate(
    shader: &TokenStream,
    signature: &Signature,
    stage: Stage,
    parameters: &[Parameter<'_>],
) -> TokenStream {
    let marker = match stage {
        Stage::Compute => quote!(Compute),
        Stage::Fragment => quote!(Fragment),
        _ => return TokenStream::new(),
    };
    let end = match signature.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(..) => quote!(__source::Returned),
    };
    let (mut types, mut values, mut generics) = (end.clone(), end, TokenStream::new());
    for parameter in parameters.iter().rev() {
        let (kind, argument) = source(parameter, stage);
        let generic = given_for(parameter).map(|_| parameter.generic()).into_iter();
        let again = generic.clone();
        types = quote!((__source::#kind #(<#generic>)*, #types));
        values = quote!((__source::#kind #argument, #values));
        generics = quote!(#(#again,)* #generics);
    }
    quote! {
        use #shader::cpu::source as __source;

        impl<#generics> __source::Bindings<__source::#marker> for Bindings<#generics> {
            type Sources = #types;

            #[inline]
            fn into_sources(self) -> (#shader::interface::Entry, Self::Sources) {
                (ENTRY, #values)
            }
        }
    }
}

/// The name of a parameter's source, and the parentheses that its value takes.
fn source(parameter: &Parameter<'_>, stage: Stage) -> (TokenStream, Option<TokenStream>) {
    if let Some(given) = given_for(parameter) {
        let field = parameter.field();
        let kind = match given {
            Given::Descriptor(_) => quote!(Bound),
            Given::PushConstants => quote!(Pushed),
        };
        return (kind, Some(quote!((self.#field))));
    }
    match parameter.attributes.role.as_deref() {
        Some(Role::Storage(_)) => (quote!(Workgroup), None),
        Some(Role::SpecConstant(_)) => (quote!(Constant), None),
        _ if as_reference(&parameter.typed.ty).is_some() => (quote!(Output), None),
        Some(Role::Builtin(builtin)) if !INTERPOLATED.contains(&builtin.name) => {
            let name = builtin.name;
            (quote!(Builtin), Some(quote!((#name))))
        }
        _ if stage == Stage::Compute => (quote!(Builtin), Some(quote!(("")))),
        _ => (quote!(Input), None),
    }
}

/// Lets the CPU make a struct that may be a compute shader's input. `fields` has the attributes of each field.
pub fn struct_of_builtins(
    shader: &TokenStream,
    definition: &ItemStruct,
    fields: &[ParameterAttributes],
) -> TokenStream {
    let is_foreign = |field: &ParameterAttributes| {
        field.builtin().is_some_and(|builtin| !builtin.input_of.contains(&Stage::Compute))
    };
    if fields.iter().any(is_foreign) {
        return TokenStream::new();
    }
    let (name, members) = (&definition.ident, definition.fields.members());
    let builtins = fields.iter().map(|field| field.builtin().map_or("", |builtin| builtin.name));
    let (source, types) =
        (quote!(#shader::cpu::source), definition.fields.iter().map(|field| &field.ty));
    // With `for<'a>`, a bound that fails is no error here: the struct may be for another stage.
    quote! {
        impl #source::FromBuiltins for #name where #(for<'__a> #types: #source::FromBuiltins,)* {
            #[inline]
            fn from_builtins(_: &str, __values: #source::BuiltinValues<'_>) -> Self {
                Self { #(#members: #source::FromBuiltins::from_builtins(#builtins, __values),)* }
            }
        }
    }
}

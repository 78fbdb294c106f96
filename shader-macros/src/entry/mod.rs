//! Expands an entry point: the function itself, and the module of constants beside it.
//!
//! The module's shape comes from the signature's tokens alone. Only the value of `ENTRY` needs the compiler, so an
//! editor can skip it, and a shader that is refused causes no further errors where its module is used.

mod assertions;
mod compile;
mod function;
mod mentions;
#[cfg(any(feature = "validate", feature = "optimize"))]
mod tools;

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::attribute::{
    EntryAttributes, ParameterAttributes, Passing, Role, STAGES, is_shader_attribute,
};
use shader_interface::Stage;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub use compile::resume;

use crate::bindings;
use crate::environment::HOST;
use crate::item::Item;
use function::Function;

/// Expands a function whose attributes name a stage, or are wrong.
pub fn expand(item: Item, attributes: syn::Result<EntryAttributes>) -> syn::Result<TokenStream> {
    let function = Function::parse(item)?;
    let plain = function.without_shader_attributes();
    if let Some(receiver) = function.signature.receiver() {
        let message = "an entry point cannot be a method\nhelp: write a free function, which may call the method";
        let error = attributes
            .err()
            .unwrap_or_else(|| syn::Error::new_spanned(receiver, message))
            .into_compile_error();
        return Ok(quote!(#error #plain));
    }
    let (name, visibility) = (&function.signature.ident, &function.visibility);
    let shader = HOST.shader_path();
    let module = attributes
        .as_ref()
        .ok()
        .and_then(|attributes| attributes.module.clone())
        .unwrap_or(name.clone());
    let parameters = parse_parameters(&function);
    let bindings = match (&parameters, stage_of(&function, attributes.as_ref().ok())) {
        (Ok(parameters), Some(stage)) => {
            bindings::generate(&shader, &function.signature, &module, stage, parameters)
        }
        _ => bindings::Generated::default(),
    };
    let value = match (attributes, parameters) {
        (Ok(attributes), Ok(parameters)) => {
            let mentions = mentions::generate(&function, &attributes, &parameters);
            let value = compile::value(&function, &attributes).unwrap_or_else(failure);
            quote!({ #mentions #value })
        }
        (attributes, parameters) => {
            failure(attributes.err().into_iter().chain(parameters.err()).flatten())
        }
    };
    let bindings::Generated { beside, inside } = bindings;
    let documentation = format!("The shader `{}`, compiled.", name.unraw());
    // The value is written beside the function, where the names in its signature resolve even inside a block.
    Ok(quote! {
        #[allow(clippy::too_many_arguments)]
        #plain

        #[doc = #documentation]
        #visibility mod #module {
            pub(super) enum __Compiled {}

            /// The words, the name, the interface and the requirements together.
            pub const ENTRY: #shader::interface::Entry = __Compiled::ENTRY;
            /// The SPIR-V module.
            pub const SPIRV: &[u32] = ENTRY.spirv;
            /// The entry point's name in the module.
            pub const ENTRY_POINT: &::core::ffi::CStr = ENTRY.name;
            /// What the shader exchanges with the host and with the other stages.
            pub const INTERFACE: #shader::interface::Interface = ENTRY.interface;
            /// What a device needs in order to run the shader.
            pub const REQUIREMENTS: #shader::interface::Requirements = ENTRY.requirements;

            #inside
        }

        impl #module::__Compiled {
            const ENTRY: #shader::interface::Entry = #value;
        }

        #beside
    })
}

/// An expression of any type that fails the build.
fn failure(errors: impl IntoIterator<Item = syn::Error>) -> TokenStream {
    let errors = errors.into_iter().map(syn::Error::into_compile_error);
    quote!({ #(#errors);* })
}

/// The stage, even if other arguments are wrong: without its bindings, each use of the shader would be an error too.
fn stage_of(function: &Function, attributes: Option<&EntryAttributes>) -> Option<Stage> {
    attributes.map(|attributes| *attributes.stage).or_else(|| {
        let lists = function
            .item
            .attributes
            .iter()
            .filter_map(|attribute| attribute.meta.require_list().ok());
        let words: Vec<_> =
            lists.flat_map(|list| list.tokens.clone()).map(|tree| tree.to_string()).collect();
        STAGES.into_iter().find(|stage| words.iter().any(|word| word == stage.name()))
    })
}

fn combine(errors: impl IntoIterator<Item = syn::Error>) -> Option<syn::Error> {
    errors.into_iter().reduce(|mut all, next| {
        all.combine(next);
        all
    })
}

/// Expands a function whose attributes name no stage.
pub fn expand_helper(item: Item) -> syn::Result<TokenStream> {
    let function = Function::parse(item)?;
    let mut attributes = function.parameters().flat_map(|parameter| &parameter.attrs);
    let message = "only an entry point's parameters take attributes, and this function has no stage\n\
                   help: add `vertex`, `fragment` or `compute(threads(..))` to the function's `#[shader]`";
    let misplaced = attributes.find(|attribute| is_shader_attribute(attribute));
    let error =
        misplaced.map(|attribute| syn::Error::new_spanned(attribute, message).into_compile_error());
    let plain = function.without_shader_attributes();
    Ok(quote!(#error #plain))
}

/// Reads the parameters' attributes, or finds all that is wrong with them and with the form of the signature.
fn parse_parameters(function: &Function) -> syn::Result<Vec<ParameterAttributes>> {
    let mut errors = Vec::new();
    let parsed = function.parameters().map(parse_parameter);
    let parameters =
        parsed.filter_map(|parsed| parsed.map_err(|error| errors.push(error)).ok()).collect();
    let generics = &function.signature.generics.params;
    if let Some(generic) =
        generics.iter().find(|generic| !matches!(generic, syn::GenericParam::Lifetime(_)))
    {
        let message = "an entry point cannot be generic\n\
                       help: make it call a generic function, and write one entry point for each type, or a macro";
        errors.push(syn::Error::new(generic.span(), message));
    }
    if let Some(keyword) = function.signature.asyncness {
        errors.push(syn::Error::new(
            keyword.span,
            "an entry point cannot be `async`\nhelp: remove it",
        ));
    }
    combine(errors).map_or(Ok(parameters), Err)
}

fn parse_parameter(parameter: &syn::PatType) -> syn::Result<ParameterAttributes> {
    let attributes = ParameterAttributes::parse(&parameter.attrs)?;
    // The type of a specialization constant becomes a field's, where rustc would add its own error about a reference.
    if let (Some(Role::SpecConstant(_)), syn::Type::Reference(_)) =
        (attributes.role.as_deref(), &*parameter.ty)
    {
        attributes.check_parameter(Stage::Compute, Passing::Shared, parameter.pat.span())?;
    }
    Ok(attributes)
}

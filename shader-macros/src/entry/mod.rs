//! Expands an entry point: the function itself, and the module of constants beside it.
//!
//! The module's shape comes from the signature's tokens alone. Only the value of `ENTRY` needs the compiler, so an
//! editor can skip it, and a shader that is refused causes no further errors where its module is used.

mod assertions;
mod compile;
mod function;
mod mentions;
mod refusal;
mod report;
#[cfg(any(feature = "validate", feature = "optimize"))]
mod tools;

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::api::Diagnostic;
use shader_frontend::attribute::{EntryAttributes, ParameterAttributes, is_shader_attribute};

use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub use compile::{DEBUGS_EVERYTHING, resume};

use crate::environment::HOST;
use crate::item::Item;
use crate::{attributes, bindings, recipe};
use function::Function;

/// Expands a function whose attributes name a stage, or are wrong.
pub fn expand(item: Item, attributes: syn::Result<EntryAttributes>) -> syn::Result<TokenStream> {
    let function = Function::parse(item)?;
    let plain = function.without_shader_attributes();
    if let Some(receiver) = function.signature.receiver() {
        let error = attributes
            .err()
            .unwrap_or_else(|| syn::Error::new_spanned(receiver, Diagnostic::MEMBER))
            .into_compile_error();
        return Ok(quote!(#error #plain));
    }
    let (name, visibility) = (&function.signature.ident, &function.visibility);
    let shader = HOST.shader_path();
    let module = match &attributes {
        Ok(attributes) => attributes.module.clone(),
        Err(_) => refusal::module_name(&function.item.attributes),
    };
    let module = module.unwrap_or_else(|| compile::module_name(&function));
    let (bindings, value) = match contents(&function, &module, attributes) {
        Ok(contents) => contents,
        // No module can stand beside a member.
        Err(error) if error.to_string() == Diagnostic::MEMBER => {
            return Ok([error.into_compile_error(), plain].into_iter().collect());
        }
        Err(errors) => refusal::stand_ins(&module, errors),
    };
    let bindings::Generated { beside, inside } = bindings;
    let allowed = function.allowed_lints();
    let documentation = format!("The shader `{}`, compiled.", name.unraw());
    let constants = recipe::constants(&shader, value);
    // The value is written beside the function, where the names in its signature resolve even inside a block.
    Ok(quote! {
        #allowed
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
            #constants
        }

        #beside
    })
}

/// The types for the host, and the value of `ENTRY`.
fn contents(
    function: &Function,
    module: &syn::Ident,
    attributes: syn::Result<EntryAttributes>,
) -> syn::Result<(bindings::Generated, TokenStream)> {
    let (attributes, parameters) = match (attributes, parse_parameters(function)) {
        (Ok(attributes), Ok(parameters)) => (attributes, parameters),
        (Err(mut errors), parameters) => {
            errors.extend(parameters.err());
            return Err(errors);
        }
        (_, Err(errors)) => return Err(errors),
    };
    let mentions = mentions::generate(function, &attributes, &parameters);
    let value = compile::value(function, &attributes)?;
    let bindings = bindings::generate(
        &HOST.shader_path(),
        &function.signature,
        module,
        *attributes.stage,
        &parameters,
    );
    Ok((bindings, quote!({ #mentions #value })))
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

    let message = "only an entry point's parameters take attributes, and this function has no stage\n\
                   help: add `vertex`, `fragment` or `compute(threads(..))` to the function's `#[shader]`";
    let misplaced = function
        .parameters()
        .flat_map(|parameter| &parameter.attrs)
        .find(|attribute| is_shader_attribute(attribute) || attributes::is_stray(attribute));
    match misplaced.map(|attribute| syn::Error::new_spanned(attribute, message)) {
        Some(error) => expand(function.item, Err(error)),
        None => Ok(function.without_shader_attributes()),
    }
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
    let Some(stray) = parameter.attrs.iter().find(|attribute| attributes::is_stray(attribute))
    else {
        return ParameterAttributes::parse(&parameter.attrs);
    };
    let message = "a parameter says what it is inside `#[shader(..)]`\n\
                   help: write it like `#[shader(location = 0)]`, `#[shader(frag_coord)]` or `#[shader(uniform)]`";
    Err(syn::Error::new_spanned(&stray.meta, message))
}

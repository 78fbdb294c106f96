//! Names what only the shader uses, so that rustc checks it and does not report it as dead code.

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::attribute::{EntryAttributes, ParameterAttributes, Role};
use syn::Expr;

use super::function::Function;

/// Statements that mention the function, and each expression in its attributes.
pub fn generate(
    function: &Function,
    attributes: &EntryAttributes,
    parameters: &[ParameterAttributes],
) -> TokenStream {
    let name = &function.signature.ident;
    let mut statements = quote!(let _ = #name;);
    let mut numbers: Vec<&Expr> =
        attributes.modes.threads.iter().flat_map(|threads| threads.iter()).collect();
    numbers.extend(attributes.modes.counts.iter().map(|(_, count)| &**count));
    numbers.extend(attributes.semantics.controls.iter().filter_map(|(_, width)| width.as_ref()));
    for (parameter, attributes) in function.parameters().zip(parameters) {
        let ParameterAttributes {
            descriptor_set,
            binding,
            input_attachment_index,
            offset,
            location,
            index,
            ..
        } = attributes;
        let given = [descriptor_set, binding, input_attachment_index, offset, location, index];
        numbers.extend(given.into_iter().filter_map(|number| number.as_deref()));
        if let Some(Role::SpecConstant(constant)) = attributes.role.as_deref() {
            numbers.push(&constant.id);
            let (ty, default) =
                (&parameter.ty, constant.default.as_deref().filter(|default| !is_literal(default)));
            statements.extend(default.map(|default| quote!(let _: #ty = #default;)));
        }
    }
    numbers.retain(|number| !is_literal(number));
    quote!(#statements #(let _ = #numbers;)*)
}

fn is_literal(expression: &Expr) -> bool {
    matches!(expression, Expr::Lit(_))
}

//! Entry points for the code that the tests compile through macros of their own.

use std::collections::HashMap;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Token;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;

/// The entry points that a macro call stands for.
pub fn entries_of(call: &syn::Macro) -> Vec<TokenStream> {
    let name = call.path.get_ident().map(ToString::to_string).unwrap_or_default();
    let parser = match name.as_str() {
        "check" | "assert_same" | "assert_close" => kernel,
        "compare" => table,
        _ => return Vec::new(),
    };
    parser.parse2(call.tokens.clone()).unwrap_or_default()
}

/// Reads `function, Input => Output`, where either type may be left out.
fn kernel(arguments: ParseStream<'_>) -> syn::Result<Vec<TokenStream>> {
    let function: syn::Path = arguments.parse()?;
    let type_if = |is_given: bool| if is_given { arguments.parse() } else { syn::parse_str("u32") };
    let input: syn::Type = type_if(arguments.parse::<Option<Token![,]>>()?.is_some())?;
    let output: syn::Type = type_if(arguments.parse::<Option<Token![=>]>>()?.is_some())?;
    arguments.parse::<TokenStream>()?;
    Ok(vec![quote! {
        #[shader(compute(threads(1)), capabilities(auto))]
        fn entry(#[shader(storage_buffer)] i: &#input, #[shader(storage_buffer)] o: &mut #output) {
            *o = #function(*i);
        }
    }])
}

/// Reads a table of the library's tests, and gives an entry point for each expression, with the first row of types.
fn table(arguments: ParseStream<'_>) -> syn::Result<Vec<TokenStream>> {
    let tokens: TokenStream = arguments.parse()?;
    let is_generic = tokens.clone().into_iter().any(|tree| tree.to_string() == "for");
    let parts = groups(tokens);
    let [header @ .., parameters, cases] = parts.as_slice() else { return Ok(Vec::new()) };
    let mut aliases = HashMap::new();
    if let ([.., names, rows], true) = (header, is_generic) {
        let pairs = list::<syn::Ident>(names)?.zip(list::<syn::Type>(&groups(rows.clone())[0])?);
        aliases.extend(pairs.map(|(name, ty)| (name.to_string(), ty.into_token_stream())));
    }
    let (names, types): (Vec<_>, Vec<_>) =
        list::<syn::PatType>(parameters)?.map(|parameter| (parameter.pat, parameter.ty)).unzip();
    let entry = |case: syn::Stmt| {
        let entry = quote! {
            #[shader(compute(threads(1)), capabilities(auto))]
            fn entry(#[shader(workgroup)] memory: &mut (#(#types,)*)) {
                let (#(#names,)*) = *memory;
                #case
            }
        };
        substitute(entry, &aliases)
    };
    Ok(syn::Block::parse_within.parse2(cases.clone())?.into_iter().map(entry).collect())
}

fn substitute(tokens: TokenStream, aliases: &HashMap<String, TokenStream>) -> TokenStream {
    let replace = |tree: TokenTree| match &tree {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), substitute(group.stream(), aliases)).into_token_stream()
        }
        _ => aliases.get(&tree.to_string()).cloned().unwrap_or_else(|| tree.into()),
    };
    tokens.into_iter().map(replace).collect()
}

/// What is inside each group among `tokens`.
fn groups(tokens: TokenStream) -> Vec<TokenStream> {
    let contents = tokens.into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    contents.collect()
}

fn list<T: Parse>(tokens: &TokenStream) -> syn::Result<impl Iterator<Item = T> + use<T>> {
    Ok(Punctuated::<T, Token![,]>::parse_terminated.parse2(tokens.clone())?.into_iter())
}

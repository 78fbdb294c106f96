//! Writes an entry point from text, so that its tokens stand in no file.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// An entry point `generated`, whose body is the input and which has one parameter, `result`.
#[proc_macro]
pub fn entry_with_body(body: TokenStream) -> TokenStream {
    let signature = "#[shader::shader(compute(threads(1)))] fn generated(#[shader(storage_buffer)] result: &mut u32)";
    let mut tokens: TokenStream = signature.parse().expect("the signature is made of tokens");
    tokens.extend([TokenTree::Group(Group::new(Delimiter::Brace, body))]);
    tokens
}

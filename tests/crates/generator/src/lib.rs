//! Procedural macros, whose output stands in no file.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// An entry point `generated`, whose body is the input and which has one parameter, `result`.
#[proc_macro]
pub fn entry_with_body(body: TokenStream) -> TokenStream {
    let signature = "#[shader::shader(compute(threads(1)))] fn generated(#[shader(storage_buffer)] result: &mut u32)";
    after(signature, in_braces(body))
}

/// Leaves an item as it is, which its source cannot show.
#[proc_macro_attribute]
pub fn unchanged(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Aligns a struct to 32 bytes.
#[proc_macro_attribute]
pub fn aligned(_: TokenStream, item: TokenStream) -> TokenStream {
    after("#[repr(align(32))]", item)
}

/// Moves an item into a module `outer`.
#[proc_macro_attribute]
pub fn nested(_: TokenStream, item: TokenStream) -> TokenStream {
    after("mod outer", in_braces(item))
}

/// Its input, which a reader of the source cannot know.
#[proc_macro]
pub fn verbatim(items: TokenStream) -> TokenStream {
    items
}

fn after(text: &str, rest: TokenStream) -> TokenStream {
    let mut tokens: TokenStream = text.parse().expect("the text is made of tokens");
    tokens.extend(rest);
    tokens
}

fn in_braces(tokens: TokenStream) -> TokenStream {
    TokenTree::Group(Group::new(Delimiter::Brace, tokens)).into()
}

//! Decides what `#[shader]` stands on, and handles the items that are no entry points.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use shader_frontend::api::EnclosingModule;
use shader_frontend::attribute::{FunctionAttributes, ParameterAttributes, is_shader_attribute};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Token};

use crate::environment::HOST;
use crate::text::Printed;
use crate::{attributes, bindings, entry};

/// The attribute by which a `#[shader] mod` hands its text to the items inside it.
const MODULE_MARKER: &str = "__shader_module";

/// An item, split without parsing its body.
pub struct Item {
    /// Its attributes, starting with the `#[shader]` that is being expanded.
    pub attributes: Vec<Attribute>,
    pub enclosing_module: Option<EnclosingModule>,
    /// Everything after the attributes.
    pub rest: Vec<TokenTree>,
}

/// Expands the attribute `name`, which is `shader` or `spirv`.
pub fn expand(name: TokenStream, arguments: TokenStream, item: TokenStream) -> TokenStream {
    let expanded = Item::split(quote!(#[#name(#arguments)] #item)).and_then(|item| {
        let keyword = item.rest.iter().find_map(|tree| {
            let TokenTree::Ident(word) = tree else { return None };
            ["fn", "struct", "mod", "enum", "impl", "trait", "type", "use"]
                .into_iter()
                .find(|known| word == known)
        });
        match keyword {
            Some("fn") => expand_function(item),
            Some("struct") => expand_struct(item),
            Some("mod") => expand_module(item),
            _ => Err(misplaced()),
        }
    });
    expanded.unwrap_or_else(|error| [error.into_compile_error(), item].into_iter().collect())
}

impl Item {
    pub fn split(tokens: TokenStream) -> syn::Result<Self> {
        let mut trees: Vec<_> = tokens.into_iter().collect();
        // Handing syn the body would make it copy every token in there.
        let is_attribute = |pair: &&[TokenTree]| matches!(&pair[0], TokenTree::Punct(punct) if punct.as_char() == '#');
        let rest = trees.split_off(2 * trees.chunks_exact(2).take_while(is_attribute).count());
        let attributes = Attribute::parse_outer.parse2(trees.into_iter().collect())?;
        let (markers, attributes): (Vec<_>, _) =
            attributes.into_iter().partition(|attribute| attribute.path().is_ident(MODULE_MARKER));
        let enclosing_module =
            markers.first().map(|marker| marker.parse_args_with(parse_marker)).transpose()?;
        Ok(Self { attributes, enclosing_module, rest })
    }

    /// The attributes that rustc should see.
    pub fn foreign_attributes(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(|attribute| !is_shader_attribute(attribute))
    }

    /// The error for arguments on a struct's or a module's `#[shader]`.
    fn check_bare(&self, what: &str) -> TokenStream {
        let lists = self.attributes.iter().filter(|attribute| is_shader_attribute(attribute));
        let argument = lists
            .filter_map(|list| list.meta.require_list().ok()?.tokens.clone().into_iter().next())
            .next();
        let message =
            format!("`#[shader]` takes no arguments on a {what}\nhelp: write `#[shader]` alone");
        argument
            .map(|argument| syn::Error::new(argument.span(), message).into_compile_error())
            .unwrap_or_default()
    }
}

fn misplaced() -> syn::Error {
    let message = "`#[shader]` goes on a function, a struct of inputs or outputs, or an inline module\n\
                   help: remove it; shaders can use any item of their crate as it is";
    syn::Error::new(Span::call_site(), message)
}

fn expand_function(item: Item) -> syn::Result<TokenStream> {
    let attributes = match FunctionAttributes::parse(&item.attributes) {
        Ok(FunctionAttributes::Entry(attributes)) => Ok(*attributes),
        Ok(FunctionAttributes::Helper(_)) => return entry::expand_helper(item),
        Err(error) => Err(error),
    };
    entry::expand(item, attributes)
}

fn expand_struct(item: Item) -> syn::Result<TokenStream> {
    let mut errors = item.check_bare("struct");
    let mut definition: syn::ItemStruct = syn::parse2(item.rest.iter().cloned().collect())?;
    let mut fields = Vec::new();
    for field in &mut definition.fields {
        let parsed = attributes::configure(&mut field.attrs).and_then(|stays| {
            field.attrs.extend((!stays).then(|| syn::parse_quote!(#[cfg(any())])));
            ParameterAttributes::parse(&field.attrs)
        });
        fields.push(parsed.unwrap_or_else(|error| {
            errors.extend(error.into_compile_error());
            ParameterAttributes::default()
        }));
        attributes::strip(&mut field.attrs);
    }
    let attributes = item.foreign_attributes();
    let additions = is_plain(&definition).then(|| {
        let for_cpu = bindings::struct_of_builtins(&HOST.shader_path(), &definition, &fields);
        let uses = read_each_field(&definition);
        quote!(#uses #for_cpu)
    });
    Ok(quote!(#errors #(#attributes)* #definition #additions))
}

/// Whether generated code can name the struct and each of its fields as they are.
fn is_plain(definition: &syn::ItemStruct) -> bool {
    let is_conditional =
        |field: &syn::Field| field.attrs.iter().any(|attribute| attribute.path().is_ident("cfg"));
    definition.generics.params.is_empty() && !definition.fields.iter().any(is_conditional)
}

/// The pipeline reads the fields of an output, so rustc should not call them dead.
fn read_each_field(definition: &syn::ItemStruct) -> TokenStream {
    let (name, fields) = (&definition.ident, definition.fields.members());
    quote!(const _: fn(&#name) = |_value| { #(let _ = _value.#fields;)* };)
}

fn expand_module(mut item: Item) -> syn::Result<TokenStream> {
    let errors = item.check_bare("module");
    // The items of a module within a `#[shader] mod` are marked already.
    if item.enclosing_module.is_none() {
        let tokens: TokenStream = item.rest.iter().cloned().collect();
        let text = Printed::new(tokens.into(), None).text;
        let Some(TokenTree::Group(body)) = item.rest.last_mut() else { return Err(misplaced()) };
        *body = mark_items(body, &quote!(#text));
    }
    let (attributes, rest) = (item.foreign_attributes(), &item.rest);
    Ok(quote!(#errors #(#attributes)* #(#rest)*))
}

/// Puts a marker after each shader attribute in a module's body. `arguments` is the text, then the path so far.
fn mark_items(body: &Group, arguments: &TokenStream) -> Group {
    let marker = syn::Ident::new(MODULE_MARKER, Span::call_site());
    let mut trees: Vec<TokenTree> = Vec::new();
    for tree in body.stream() {
        match (&trees[..], &tree) {
            ([.., TokenTree::Ident(keyword), TokenTree::Ident(name)], TokenTree::Group(inner))
                if keyword == "mod" =>
            {
                let name = syn::ext::IdentExt::unraw(name).to_string();
                trees.push(mark_items(inner, &quote!(#arguments, #name)).into());
            }
            ([.., hash @ TokenTree::Punct(_)], TokenTree::Group(group))
                if group.delimiter() == Delimiter::Bracket =>
            {
                let parsed = Attribute::parse_outer.parse2(quote!(#hash #group));
                trees.push(tree);
                if parsed.is_ok_and(|attributes| attributes.iter().any(is_shader_attribute)) {
                    trees.extend(quote!(#[#marker(#arguments)]));
                }
            }
            _ => trees.push(tree),
        }
    }
    let mut marked = Group::new(body.delimiter(), trees.into_iter().collect());
    marked.set_span(body.span());
    marked
}

fn parse_marker(input: ParseStream) -> syn::Result<EnclosingModule> {
    let strings = Punctuated::<LitStr, Token![,]>::parse_terminated(input)?;
    let mut strings = strings.iter().map(LitStr::value);
    Ok(EnclosingModule {
        text: strings.next().unwrap_or_default(),
        path_to_entry: strings.collect(),
    })
}

impl ToTokens for Item {
    /// The item as [`Item::split`] reads it.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.attributes.iter().for_each(|attribute| attribute.to_tokens(tokens));
        if let Some(EnclosingModule { text, path_to_entry }) = &self.enclosing_module {
            let marker = syn::Ident::new(MODULE_MARKER, Span::call_site());
            tokens.extend(quote!(#[#marker(#text #(, #path_to_entry)*)]));
        }
        tokens.extend(self.rest.iter().cloned());
    }
}

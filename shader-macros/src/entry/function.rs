//! A function's signature, parsed, and its body, left alone.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{FnArg, PatType, Signature, Visibility};

use crate::attributes;
use crate::bindings::is_shared_reference;
use crate::item::Item;

pub struct Function {
    pub item: Item,
    pub visibility: Visibility,
    /// Without the parameters that `cfg` removes.
    pub signature: Signature,
    /// The block, or the semicolon of a trait's method.
    pub body: TokenTree,
}

impl Function {
    pub fn parse(item: Item) -> syn::Result<Self> {
        let Some((body, head)) = item.rest.split_last() else {
            return Err(syn::Error::new(proc_macro2::Span::call_site(), "expected a function"));
        };
        let parser = |input: ParseStream| Ok((input.parse()?, input.parse()?));
        let (visibility, mut signature): (_, Signature) =
            parser.parse2(head.iter().cloned().collect())?;
        for mut pair in std::mem::take(&mut signature.inputs).into_pairs() {
            let stays = match pair.value_mut() {
                FnArg::Typed(parameter) => attributes::configure(&mut parameter.attrs)?,
                FnArg::Receiver(_) => true,
            };
            signature.inputs.extend(stays.then_some(pair));
        }
        Ok(Self { body: body.clone(), item, visibility, signature })
    }

    /// The parameters other than `self`.
    pub fn parameters(&self) -> impl Iterator<Item = &PatType> {
        self.signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(parameter) => Some(parameter),
            FnArg::Receiver(_) => None,
        })
    }

    /// Attributes against advice that an entry point cannot follow. Each is there only if its lint may fire, since
    /// an `allow` is itself a mistake under `forbid`.
    pub fn allowed_lints(&self) -> TokenStream {
        const CLIPPY_ARGUMENT_LIMIT: usize = 7;
        let too_many = (self.parameters().count() > CLIPPY_ARGUMENT_LIMIT)
            .then(|| quote!(#[allow(clippy::too_many_arguments)]));
        let by_reference = (self.parameters().any(|parameter| is_shared_reference(&parameter.ty)))
            .then(|| quote!(#[allow(clippy::trivially_copy_pass_by_ref)]));
        quote!(#too_many #by_reference)
    }

    /// The function as the front end should see it.
    pub fn with_shader_attributes(&self) -> TokenStream {
        let Self { item: Item { attributes, .. }, visibility, signature, body } = self;
        quote!(#(#attributes)* #visibility #signature #body)
    }

    /// The function as rustc should see it.
    pub fn without_shader_attributes(&self) -> TokenStream {
        let mut signature = self.signature.clone();
        for input in &mut signature.inputs {
            if let FnArg::Typed(parameter) = input {
                attributes::strip(&mut parameter.attrs);
                parameter.attrs.retain(|attribute| !attributes::is_stray(attribute));
            }
        }
        let mut tokens = TokenStream::new();
        self.item.foreign_attributes().for_each(|attribute| attribute.to_tokens(&mut tokens));
        let Self { visibility, body, .. } = self;
        quote!(#tokens #visibility #signature #body)
    }
}

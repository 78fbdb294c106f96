//! Builds syn's tree straight from text, for the syntax that shaders are mostly written in.
//!
//! Unoptimized, as macros are built, proc_macro2 and syn spend some 18,000 instructions on a token. The rules here
//! spend a fraction of that, because they never try one reading after another. A rule gives the very tree that syn
//! would, spans included, or else gives up. syn then parses the whole text, so every error and all rarer syntax is syn's.
//!
//! The one difference is that documentation comments are left out.

mod control;
mod expression;
mod item;
mod lexer;
mod operator;
mod pattern;
mod reader;
mod stream;
#[cfg(test)]
mod tests;
mod types;

use syn::parse::{Parse, ParseStream};

use reader::Reader;
pub use reader::forget_texts;

/// Something to parse, and the two ways to do so.
pub(crate) struct Form<Tree> {
    /// What stands in for the body or the semicolon that the text leaves out.
    pub ending: &'static str,
    shortcut: fn(&mut Reader<'_>) -> Option<Tree>,
    /// syn's parser.
    pub general: fn(ParseStream<'_>) -> syn::Result<Tree>,
}

impl<Tree> Form<Tree> {
    /// The tree for all of `text`, if it has only common syntax.
    pub fn shortcut(&self, text: &str) -> Option<Tree> {
        let mut reader = Reader::new(text)?;
        let tree = (self.shortcut)(&mut reader)?;
        reader.is_at_end().then_some(tree)
    }
}

/// The header of a function.
pub(crate) const SIGNATURE: Form<syn::Signature> =
    Form { ending: "", shortcut: |reader| reader.signature(), general: Parse::parse };

/// The body of a function, which may start with attributes such as `#![allow(..)]`.
pub(crate) const BODY: Form<syn::Block> = Form {
    ending: "",
    shortcut: |reader| reader.block(),
    general: |input| input.parse::<syn::ExprBlock>().map(|written| written.block),
};

/// A whole struct, enum or union.
pub(crate) const DATA: Form<syn::DeriveInput> =
    Form { ending: "", shortcut: |reader| reader.data(), general: Parse::parse };

/// The header of a trait.
pub(crate) const TRAIT: Form<syn::ItemTrait> =
    Form { ending: "{}", shortcut: |reader| reader.trait_header(), general: Parse::parse };

/// The header of an `impl`.
pub(crate) const IMPL: Form<syn::ItemImpl> =
    Form { ending: "{}", shortcut: |reader| reader.impl_header(), general: Parse::parse };

/// A type alias or an associated type.
pub(crate) const ALIAS: Form<syn::TraitItemType> =
    Form { ending: ";", shortcut: |reader| reader.alias(), general: Parse::parse };

/// A constant, with or without a value.
pub(crate) const CONSTANT: Form<syn::TraitItemConst> =
    Form { ending: ";", shortcut: |reader| reader.constant(), general: Parse::parse };

/// A static.
pub(crate) const STATIC: Form<syn::ItemStatic> =
    Form { ending: ";", shortcut: |_| None, general: Parse::parse };

//! The desugared tree, and its construction from syn's.
//!
//! Macros are expanded, `cfg` is applied, locals and labels are resolved, and `for`, `while`, ranges and
//! destructuring assignments are rewritten. Paths stay names, each with the scope that it is looked up in.

mod body;
mod control;
mod declaration;
mod expression;
mod locals;
mod macros;
mod message;
mod operator;
mod pattern;
mod statement;
mod types;

pub(crate) use body::*;
pub(crate) use declaration::*;
pub(crate) use message::{Message, MessageArgument, Purpose};
pub(crate) use operator::*;
pub(crate) use types::*;

use crate::error::Error;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;

/// Turns the syn tree of one item into ours.
pub(crate) struct Converter<'session> {
    session: &'session Session,
    /// The innermost item or block around what is being converted.
    scope: DefinitionId,
    /// Places the tokens of the snippet that is being converted.
    origin: Span,
    implementers: Implementers,
    expansion_depth: usize,
    body: Body,
    names: locals::Names,
}

impl<'session> Converter<'session> {
    /// Converts tokens placed by `origin` that stand in `scope`.
    pub fn new(session: &'session Session, scope: DefinitionId, origin: Span) -> Self {
        Self {
            session,
            scope,
            origin,
            implementers: Implementers::Refused,
            expansion_depth: 0,
            body: Body::default(),
            names: locals::Names::default(),
        }
    }

    fn span(&self, token: proc_macro2::Span) -> Span {
        self.origin.token(token)
    }

    /// Refuses a construct by name.
    fn unsupported(&self, node: &impl syn::spanned::Spanned, what: &str, instead: &str) -> Error {
        Error::new(&self.span(node.span()), format!("{what} cannot be used in a shader"))
            .help(instead)
    }

    /// Whether `cfg` keeps the node that has these attributes.
    fn enabled(&self, attributes: &[syn::Attribute]) -> bool {
        attributes.is_empty() || self.session.is_enabled(self.scope, attributes)
    }

    /// A path to a library item, which no name of the user's can capture.
    fn library_path(&self, names: &[&str], span: &Span) -> Path {
        let segments =
            names.iter().map(|name| Segment::plain(Symbol::new(name), span.clone())).collect();
        Path { scope: self.session.library_root(), root: PathRoot::Relative, segments }
    }
}

/// The name of a field; a tuple's fields are named by their numbers.
fn member_name(member: &syn::Member) -> Symbol {
    match member {
        syn::Member::Named(name) => Symbol::plain(name),
        syn::Member::Unnamed(index) => Symbol::new(&index.index.to_string()),
    }
}

fn member_span(member: &syn::Member) -> proc_macro2::Span {
    match member {
        syn::Member::Named(name) => name.span(),
        syn::Member::Unnamed(index) => index.span,
    }
}

//! Items, and what is cached about each.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use quote::ToTokens;

use super::collect::Scope;
use super::imports::Import;
use super::{CrateId, Visibility};
use crate::api::Purpose;
use crate::error::{Error, Result};
use crate::known::Known;
use crate::macro_rules::MacroRules;
use crate::memo::Memo;
use crate::outline::attributes::Attributes;
use crate::outline::directory::PORTED_MODULE;
use crate::outline::{Item, ItemKind, digest};
use crate::session::Session;
use crate::source::{Snippet, Source, SourceKind, Span};
use crate::symbol::Symbol;
use crate::syntax::{Body, Declaration};
use crate::types::ItemTypes;
use crate::validity;

/// An item of any crate.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct DefinitionId(pub(super) usize);

/// An item, a crate's root, or a block that holds items.
pub(crate) struct Definition {
    /// Its own handle.
    pub id: DefinitionId,
    /// The module, block, `impl` or trait around it; for a block, the item whose body it is part of.
    pub parent: Option<DefinitionId>,
    /// Its crate.
    pub owner: CrateId,
    /// The text that holds it.
    pub source: Rc<Source>,
    /// Where its parts are in that text.
    pub item: Item,
    /// Its offset in its parent's text, or that of the macro call that made it. This orders it against macros.
    pub position: usize,
    /// Whether it is, or is inside, the library's module for the crates that rust-gpu shaders use.
    pub(super) is_in_ported_library: bool,
    /// Made on first use, since few items are ever used.
    caches: OnceCell<Box<Caches>>,
}

/// What has been worked out about a [`Definition`].
#[derive(Default)]
pub(crate) struct Caches {
    name: OnceCell<Symbol>,
    known: OnceCell<Option<Known>>,
    attributes: OnceCell<Rc<Attributes>>,
    pub(super) visibility: OnceCell<Visibility>,
    pub(super) scope: OnceCell<Result<Rc<Scope>>>,
    pub(super) members: OnceCell<Rc<Vec<DefinitionId>>>,
    pub(super) imports: OnceCell<Rc<Vec<Import>>>,
    /// What a macro call among items stands for.
    pub(super) expansion: OnceCell<Snippet>,
    pub(super) rules: Memo<MacroRules>,
    /// Its parsed header.
    pub declaration: Memo<Declaration>,
    /// Its desugared code.
    pub body: Memo<Body>,
    /// Its types.
    pub types: ItemTypes,
}

impl Definition {
    /// What has been worked out about it.
    pub fn caches(&self) -> &Caches {
        self.caches.get_or_init(Box::default)
    }

    /// Its name.
    pub fn name(&self) -> Symbol {
        *self.caches().name.get_or_init(|| Symbol::new(&self.source.text[self.item.name.clone()]))
    }

    /// Which of the library items that the compiler refers to it is.
    pub fn known(&self) -> Option<Known> {
        let is_candidate =
            matches!(self.item.kind, ItemKind::Trait | ItemKind::Struct | ItemKind::Enum)
                && !self.is_in_ported_library;
        *self.caches().known.get_or_init(|| {
            Known::named(self.name().as_str()).filter(|_| is_candidate && self.is_library())
        })
    }

    /// Whether it belongs to the built-in library.
    pub fn is_library(&self) -> bool {
        self.owner.is_library()
    }

    /// A part of its source.
    pub fn snippet(&self, range: Range<usize>) -> Snippet {
        Snippet { source: self.source.clone(), range }
    }

    /// Its body, with the delimiters.
    pub fn block(&self) -> Option<Snippet> {
        self.item.body.as_ref().map(|body| self.snippet(body.start - 1..self.item.end))
    }

    /// The position of its name, or of its start.
    pub fn span(&self) -> Span {
        self.snippet(if self.item.name.is_empty() {
            self.item.header.clone()
        } else {
            self.item.name.clone()
        })
        .span()
    }
}

/// The attributes that rustc itself knows, and that therefore leave an item as it is written.
const INERT_ATTRIBUTES: &[&str] = &[
    "allow",
    "automatically_derived",
    "cfg",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "diagnostic",
    "doc",
    "expect",
    "export_name",
    "forbid",
    "gpu_only",
    "inline",
    "link_section",
    "macro_use",
    "must_use",
    "no_implicit_prelude",
    "no_mangle",
    "non_exhaustive",
    "path",
    "repr",
    "rustfmt",
    "shader",
    "spirv",
    "target_feature",
    "track_caller",
    "unsafe",
    "used",
    "warn",
];

impl Session {
    /// The item behind a handle.
    pub fn definition(&self, id: DefinitionId) -> Rc<Definition> {
        self.definitions.borrow().as_slice()[id.0].clone()
    }

    /// What kind of item it is.
    pub fn kind(&self, id: DefinitionId) -> ItemKind {
        self.definitions.borrow().as_slice()[id.0].item.kind
    }

    /// Whether it belongs to the built-in library.
    pub fn is_library(&self, id: DefinitionId) -> bool {
        self.definitions.borrow().as_slice()[id.0].is_library()
    }

    /// Records an item inside `parent`, without making its name known there.
    pub fn define(
        &self,
        parent: &Definition,
        source: &Rc<Source>,
        item: Item,
        position: usize,
    ) -> DefinitionId {
        self.define_in(parent.owner, Some(parent.id), source, item, position)
    }

    pub(super) fn define_in(
        &self,
        owner: CrateId,
        parent: Option<DefinitionId>,
        source: &Rc<Source>,
        item: Item,
        position: usize,
    ) -> DefinitionId {
        let mut definitions = self.definitions.borrow_mut();
        let (id, source) = (DefinitionId(definitions.len()), source.clone());
        let is_in_ported_library = owner.is_library()
            && (item.digest == const { digest(PORTED_MODULE.as_bytes()) }
                || parent.is_some_and(|parent| definitions[parent.0].is_in_ported_library));
        definitions.push(Rc::new(Definition {
            id,
            parent,
            owner,
            source,
            item,
            position,
            is_in_ported_library,
            caches: OnceCell::new(),
        }));
        id
    }

    /// Records a constant without a name. The caller supplies its body.
    pub fn define_anonymous_constant(&self, scope: DefinitionId, span: &Span) -> DefinitionId {
        let text = span.snippet();
        let item = Item::anonymous(ItemKind::Constant, text.range.clone());
        let id = self.define(&self.definition(scope), &text.source, item, usize::MAX);
        self.definition(id)
            .caches()
            .declaration
            .set(Ok(Declaration::anonymous_constant(span.clone())));
        id
    }

    /// The `impl` or the trait that an item is a member of.
    pub fn container(&self, id: DefinitionId) -> Option<DefinitionId> {
        self.definition(id)
            .parent
            .filter(|parent| matches!(self.kind(*parent), ItemKind::Impl | ItemKind::Trait))
    }

    /// An item's outer attributes.
    pub fn attributes(&self, id: DefinitionId) -> Rc<Attributes> {
        let definition = self.definition(id);
        let read = || {
            let options =
                |name: &str, value: Option<&str>| self.option_is_set(definition.owner, name, value);
            Rc::new(Attributes::outer(
                &definition.source.text,
                definition.item.attributes.clone(),
                &options,
            ))
        };
        definition.caches().attributes.get_or_init(read).clone()
    }

    /// Whether `cfg` keeps a node inside `scope` that has these attributes.
    pub fn is_enabled(&self, scope: DefinitionId, written: &[syn::Attribute]) -> bool {
        let owner = self.definition(scope).owner;
        let options = |name: &str, value: Option<&str>| self.option_is_set(owner, name, value);
        let mut attributes = Attributes::default();
        for attribute in written.iter().filter(|attribute| !attribute.path().is_ident("doc")) {
            attributes.add(&attribute.meta.to_token_stream().to_string(), &options);
        }
        attributes.enabled(&options)
    }

    /// Refuses an item that the library marks as unsupported, or that an attribute macro may have rewritten.
    pub fn check_usable(&self, id: DefinitionId) -> Result<()> {
        let definition = self.definition(id);
        if self.purpose.get() == Purpose::Reload && !definition.is_library() {
            validity::check_unique(self, id)?;
        }
        if !definition.item.attributes.is_empty() {
            let attributes = self.attributes(id);
            if definition.is_library() {
                return attributes.string("unsupported").map_or(Ok(()), |reason| {
                    Err(Error::unplaced(format!(
                        "`{}` cannot be used in a shader",
                        definition.name()
                    ))
                    .help(reason))
                });
            }
            // What follows a `derive` is taken to be one of its helper attributes.
            let before_derive =
                attributes.all().iter().take_while(|attribute| attribute.path != "derive");
            let mut paths = before_derive.map(|attribute| attribute.path.as_str());
            if let Some(path) =
                paths.find(|path| !path.split("::").any(|name| INERT_ATTRIBUTES.contains(&name)))
            {
                return Err(Error::new(
                    &definition.span(),
                    format!("`#[{path}]` may rewrite this item, so what it does is not known"),
                )
                .help("take the attribute off the code that shaders use"));
            }
        }
        // A macro sees all of an `impl`, a trait or an inline module. An entry point's tokens are what it left.
        let is_entry =
            matches!(definition.source.kind, SourceKind::Entry) && self.container(id).is_none();
        let holder = definition.parent.filter(|parent| {
            !definition.is_library()
                && !is_entry
                && matches!(self.kind(*parent), ItemKind::Impl | ItemKind::Trait | ItemKind::Module)
        });
        holder.map_or(Ok(()), |holder| self.check_usable(holder))
    }
}

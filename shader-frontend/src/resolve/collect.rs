//! Lists the items of a module, a block, an `impl` or a trait, and expands the macro calls among them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::files::Folders;
use super::lookup::{Binding, Namespace};
use super::table::NameTable;
use super::{Definition, DefinitionId};
use crate::error::Result;
use crate::limits;
use crate::outline::attributes::Attributes;
use crate::outline::{Item, ItemKind};
use crate::session::Session;
use crate::source::{Snippet, SourceKind};
use crate::symbol::Symbol;

/// What each name was found to mean.
type Answers = FxHashMap<(Symbol, Namespace), Result<Option<Binding>>>;

/// The items of a module or a block.
pub(crate) struct Scope {
    pub(super) folders: Folders,
    pub(super) contents: RefCell<Contents>,
    /// The answers to earlier lookups.
    pub(super) answers: RefCell<Answers>,
}

/// What has been found in a [`Scope`]. It grows while macro calls are expanded.
#[derive(Default)]
pub(super) struct Contents {
    /// Every item, in the order found.
    pub all: Vec<DefinitionId>,
    pub named: NameTable,
    /// The `use` and `extern crate` items.
    pub imports: Vec<DefinitionId>,
    /// Those of `imports` that have been read, by each name that they bind. A glob has the empty name.
    pub imported: NameTable,
    /// How many of `imports` have been read.
    pub read_imports: usize,
    /// The `macro_rules!` items, and the modules under `#[macro_use]`.
    pub macros: Vec<DefinitionId>,
    /// The macro calls that could not be expanded, and that may have defined anything.
    pub unexpanded: Vec<DefinitionId>,
}

impl Session {
    /// The items of a module or a block.
    pub(super) fn scope(&self, id: DefinitionId) -> Result<Rc<Scope>> {
        let module = self.definition(id);
        if let Some(scope) = module.caches().scope.get() {
            return scope.clone();
        }
        let loaded = match self.ancestors(id).nth(limits::MODULES.value) {
            None => self.module_text(&module),
            Some(_) => Err(limits::MODULES.error().via(&module.span())),
        };
        // The scope is stored before it is filled, because finding a macro looks into it.
        let scope = loaded.clone().map(|(_, folders)| Scope::new(folders));
        let scope = module.caches().scope.get_or_init(|| scope).clone()?;
        let (text, _) = loaded?;
        if module.is_library() || self.inner_attributes_allow(&module, &text) {
            self.note_file(&module, &text);
            self.add_items(&module, &scope, &text, None, 0);
        }
        Ok(scope)
    }

    /// `id`, its parent, and so on up to the crate root.
    pub fn ancestors(&self, id: DefinitionId) -> impl Iterator<Item = DefinitionId> + '_ {
        std::iter::successors(Some(id), |id| self.definitions.borrow()[id.0].parent)
    }

    /// Makes the scope for the items of a block at `text`, still empty.
    pub fn define_block(&self, parent: DefinitionId, text: &Snippet) -> DefinitionId {
        let item = Item::anonymous(ItemKind::Block, text.range.clone());
        let block = self.define(&self.definition(parent), &text.source, item, text.range.start);
        let folders = self
            .scope(self.module_of(parent))
            .map(|scope| scope.folders.of_block())
            .unwrap_or_default();
        self.definition(block).caches().scope.get_or_init(|| Ok(Scope::new(folders)));
        block
    }

    /// Adds the items in `text` to a block of a shader, and gives its `macro_rules!` items. The macro calls are
    /// left to the caller, since they are statements.
    pub fn add_block_items(&self, block: DefinitionId, text: &Snippet) -> Vec<DefinitionId> {
        let (block, Ok(scope)) = (self.definition(block), self.scope(block)) else {
            return Vec::new();
        };
        let mut added = self.define_items(&block, text, None);
        added.retain(|id| self.kind(*id) != ItemKind::MacroCall);
        added.iter().for_each(|id| self.register(&scope, &self.definition(*id)));
        scope.answers.borrow_mut().clear();
        added.retain(|id| self.kind(*id) == ItemKind::Macro);
        added
    }

    /// Makes the scope for a block of host code, with all of its items.
    pub(super) fn host_block(&self, parent: DefinitionId, text: &Snippet) -> DefinitionId {
        let block = self.define_block(parent, text);
        if let Ok(scope) = self.scope(block) {
            self.add_items(&self.definition(block), &scope, text, None, 0);
        }
        block
    }

    /// The members of an `impl` or a trait, among them the macro calls that cannot be expanded.
    pub fn members(&self, id: DefinitionId) -> Rc<Vec<DefinitionId>> {
        let container = self.definition(id);
        let collect = || {
            let mut members = Vec::new();
            if let Some(body) = container.item.body.clone() {
                self.add_members(&container, &container.snippet(body), 0, &mut members);
            }
            Rc::new(members)
        };
        match container.caches().members.get() {
            Some(members) => members.clone(),
            None => {
                let members = collect();
                container.caches().members.get_or_init(|| members).clone()
            }
        }
    }

    fn add_members(
        &self,
        container: &Definition,
        text: &Snippet,
        depth: usize,
        members: &mut Vec<DefinitionId>,
    ) {
        for member in self.define_items(container, text, None) {
            let is_call = !container.is_library() && self.kind(member) == ItemKind::MacroCall;
            match if is_call && depth < limits::MACRO_DEPTH.value {
                self.expand_item_macro(member)
            } else {
                None
            } {
                Some(expansion) => self.add_members(container, &expansion, depth + 1, members),
                None => members.push(member),
            }
        }
    }

    fn add_items(
        &self,
        parent: &Definition,
        scope: &Scope,
        text: &Snippet,
        position: Option<usize>,
        depth: usize,
    ) {
        let mut calls = Vec::new();
        for id in self.define_items(parent, text, position) {
            let definition = self.definition(id);
            self.register(scope, &definition);
            if matches!(definition.item.kind, ItemKind::MacroCall) {
                calls.push(definition);
            }
        }
        for call in calls {
            match self.expand_item_macro(call.id).filter(|_| depth < limits::MACRO_DEPTH.value) {
                Some(expansion) => {
                    self.note_file(parent, &expansion);
                    call.caches().expansion.get_or_init(|| expansion.clone());
                    self.add_items(parent, scope, &expansion, Some(call.position), depth + 1);
                }
                None => {
                    scope.contents.borrow_mut().unexpanded.push(call.id);
                    self.crate_of(call.owner).index.borrow_mut().unexpanded.push(call.id);
                }
            }
        }
    }

    /// Defines the items in `text` that `cfg` keeps.
    fn define_items(
        &self,
        parent: &Definition,
        text: &Snippet,
        position: Option<usize>,
    ) -> Vec<DefinitionId> {
        let options =
            |name: &str, value: Option<&str>| self.option_is_set(parent.owner, name, value);
        let (items, is_library) = (text.items(), parent.is_library());
        let mut defined = Vec::with_capacity(items.len());
        for item in &*items {
            let is_plain = is_library || item.attributes.start == item.attributes.end;
            if is_plain
                || Attributes::outer(&text.source.text, item.attributes.clone(), &options)
                    .enabled(&options)
            {
                let position = position.unwrap_or(item.attributes.start);
                defined.push(self.define(parent, &text.source, item.clone(), position));
            }
        }
        defined
    }

    fn register(&self, scope: &Scope, definition: &Definition) {
        let (id, has_attributes) = (definition.id, !definition.item.attributes.is_empty());
        let mut contents = scope.contents.borrow_mut();
        contents.all.push(id);
        match definition.item.kind {
            ItemKind::Use | ItemKind::ExternCrate => contents.imports.push(id),
            ItemKind::Macro => contents.macros.push(id),
            ItemKind::Impl | ItemKind::MacroCall => {}
            kind => {
                contents.named.insert(definition.item.digest, id);
                if matches!(kind, ItemKind::Module)
                    && has_attributes
                    && self.attributes(id).get("macro_use").is_some()
                {
                    contents.macros.push(id);
                }
            }
        }
        self.add_to_index(definition);
    }

    fn inner_attributes_allow(&self, module: &Definition, text: &Snippet) -> bool {
        let options =
            |name: &str, value: Option<&str>| self.option_is_set(module.owner, name, value);
        let mut attributes = Attributes::default();
        attributes.add_inner(&text.source.text, text.range.clone(), &options);
        attributes.enabled(&options)
    }

    /// Remembers which scope a whole file fills, so that an entry point can be found by its file.
    fn note_file(&self, scope: &Definition, text: &Snippet) {
        if matches!(text.source.kind, SourceKind::File(_)) && text.range.start == 0 {
            self.note_if_unseen(scope, &text.source);
            self.crate_of(scope.owner)
                .index
                .borrow_mut()
                .files
                .push((text.source.clone(), scope.id));
        }
    }
}

impl Scope {
    fn new(folders: Folders) -> Rc<Self> {
        Rc::new(Self { folders, contents: RefCell::default(), answers: RefCell::default() })
    }
}

//! Places an entry point in its crate's module tree.

use std::path::Path;
use std::rc::Rc;

use super::{CrateId, Definition, DefinitionId, Namespace, Target};
use crate::api::{Diagnostic, EntrySource, Facts};
use crate::error::{Error, Result};
use crate::outline::scanner::{Scanner, TokenKind};
use crate::outline::{Item, ItemKind};
use crate::session::Session;
use crate::source::{Snippet, Source, SourceKind};
use crate::symbol::Symbol;

/// Where an entry point stands: its scope, and its position there.
pub(super) type Place = (DefinitionId, usize);

impl Session {
    /// Defines the entry point from its own tokens, inside the scope that holds it on disk. Gives `None` if it is not
    /// where rustc says, as in some doctests.
    pub fn locate_entry(
        &self,
        entry: &EntrySource,
        text: &Snippet,
    ) -> Result<Option<DefinitionId>> {
        let item = function_in(text)?;
        let Some(location) = entry.stamped_out.as_ref().or(entry.location.as_ref()) else {
            return Ok(None);
        };
        let Some((source, scope)) = self.mounted_file(&location.file)? else { return Ok(None) };
        let Some(offset) = source.offset_of(location.line, location.column) else {
            return Ok(None);
        };
        let Some(holder) = self.innermost_item(scope, &source, offset) else { return Ok(None) };
        let places = match holder.item.kind {
            ItemKind::Function if holder.item.digest == item.digest => {
                place_of(&holder).into_iter().collect()
            }
            ItemKind::MacroCall => self.places_in_call(&holder, &item, text)?,
            ItemKind::Macro => self.places_in_any_call(&item, text)?,
            _ => Vec::new(),
        };
        let Some(&(scope, position)) = places.get(entry.candidate) else { return Ok(None) };
        if matches!(self.kind(scope), ItemKind::Impl | ItemKind::Trait) {
            return Err(Error::worded(Diagnostic::MEMBER));
        }
        let module_path = Some(self.module_path(scope));
        let entry = self.define(&self.definition(scope), &text.source, item, position);
        self.facts.replace_with(|facts| Facts {
            module_path,
            item_path: self.item_path(entry),
            candidate_modules: places.len(),
            ..std::mem::take(facts)
        });
        Ok(Some(entry))
    }

    /// The names of the items from the crate root to `item`, which an edit inside them leaves as they are.
    pub(super) fn item_path(&self, item: DefinitionId) -> Vec<String> {
        let items = self.ancestors(item).map(|id| self.definition(id));
        let named = items
            .filter(|item| !item.item.name.is_empty() && item.item.kind != ItemKind::MacroCall);
        let mut path: Vec<_> = named.map(|item| item.name().unmarked().to_string()).collect();
        path.reverse();
        path
    }

    /// The names of the modules from the crate root to `scope`.
    fn module_path(&self, scope: DefinitionId) -> Vec<String> {
        let modules = self.ancestors(scope).map(|id| self.definition(id));
        let modules = modules
            .filter(|module| module.item.kind == ItemKind::Module && module.parent.is_some());
        let mut path: Vec<String> = modules.map(|module| module.name().to_string()).collect();
        path.reverse();
        path
    }

    /// Defines an entry point that is known by its tokens alone, with its `#[shader] mod` if it has one.
    pub fn place_detached_entry(
        &self,
        entry: &EntrySource,
        text: &Snippet,
    ) -> Result<DefinitionId> {
        let mut scope = self.crate_of(CrateId::LOCAL).root;
        if let Some(module) = &entry.enclosing_module {
            let text =
                Snippet::whole(module.text.clone(), SourceKind::File("the `#[shader] mod`".into()));
            let item =
                text.items().last().cloned().ok_or_else(|| Error::internal("an empty module"))?;
            scope = self.define(&self.definition(scope), &text.source, item, 0);
            for name in &module.path_to_entry {
                let inner = self
                    .own_item(scope, Symbol::new(name), Namespace::Type)
                    .and_then(Target::definition);
                scope =
                    inner.ok_or_else(|| Error::internal("an entry point outside its module"))?;
            }
        }
        Ok(self.define(&self.definition(scope), &text.source, function_in(text)?, usize::MAX - 1))
    }

    fn mounted_file(&self, file: &Path) -> Result<Option<(Rc<Source>, DefinitionId)>> {
        self.visit_crate(CrateId::LOCAL);
        let mut mounts = self.crate_of(CrateId::LOCAL).index.borrow().files.clone();
        let is_at = |source: &Source, is_wanted: &dyn Fn(&Path) -> bool| {
            source.file().is_some_and(|path| is_wanted(path))
        };
        mounts.retain(|(source, _)| is_at(source, &|path| path.file_name() == file.file_name()));
        // rustc spells a path as the crate does, which tells apart two links to one file.
        if mounts.iter().any(|(source, _)| is_at(source, &|path| path == file)) {
            mounts.retain(|(source, _)| is_at(source, &|path| path == file));
        } else {
            let canonical = file.canonicalize().ok();
            mounts
                .retain(|(source, _)| is_at(source, &|path| path.canonicalize().ok() == canonical));
        }
        if mounts.len() > 1 {
            return Err(Error::unplaced(format!(
                "`{}` is part of this crate twice, so its names are ambiguous",
                file.display()
            ))
            .help("declare it as one module, and import from that"));
        }
        Ok(mounts.pop())
    }

    /// The innermost item of `scope` that covers `offset` of `source`, looking into modules and bodies.
    pub(super) fn innermost_item(
        &self,
        scope: DefinitionId,
        source: &Rc<Source>,
        offset: usize,
    ) -> Option<Rc<Definition>> {
        let items = match self.kind(scope) {
            ItemKind::Impl | ItemKind::Trait => self.members(scope).to_vec(),
            _ => self.scope(scope).ok()?.contents.borrow().all.clone(),
        };
        let covers = |item: &Rc<Definition>| {
            Rc::ptr_eq(&item.source, source)
                && (item.item.attributes.start..item.item.end).contains(&offset)
        };
        let Some(holder) = items.into_iter().map(|id| self.definition(id)).find(covers) else {
            let block =
                Some(self.definition(scope)).filter(|block| block.item.kind == ItemKind::Block)?;
            return self.in_inner_block(scope, &block.snippet(block.item.body.clone()?), offset);
        };
        match holder.item.kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                self.innermost_item(holder.id, source, offset)
            }
            ItemKind::Function if offset <= holder.item.name.end => Some(holder),
            ItemKind::MacroCall | ItemKind::Macro => Some(holder),
            _ => self.in_inner_block(
                holder.id,
                &holder.snippet(holder.item.header.start..holder.item.end),
                offset,
            ),
        }
    }

    fn in_inner_block(
        &self,
        parent: DefinitionId,
        text: &Snippet,
        offset: usize,
    ) -> Option<Rc<Definition>> {
        let mut scanner = Scanner::new(&text.source.text, text.range.clone());
        let group = std::iter::repeat_with(|| scanner.take())
            .find(|token| token.kind == TokenKind::End || token.end > offset)?;
        match group.kind {
            TokenKind::Group(b'{') => self.innermost_item(
                self.cached_block(parent, &text.at(group.inside())),
                &text.source,
                offset,
            ),
            TokenKind::Group(_) => self.in_inner_block(parent, &text.at(group.inside()), offset),
            _ => None,
        }
    }

    /// Two entry points in one block must see the same items, or its `impl` blocks would exist twice.
    pub(super) fn cached_block(&self, parent: DefinitionId, text: &Snippet) -> DefinitionId {
        let is_same = |block: &&Rc<Definition>| {
            block.parent == Some(parent)
                && block.item.kind == ItemKind::Block
                && block.position == text.range.start
                && Rc::ptr_eq(&block.source, &text.source)
        };
        let known = self.definitions.borrow().iter().rev().find(is_same).map(|block| block.id);
        known.unwrap_or_else(|| self.host_block(parent, text))
    }
}

pub(super) fn place_of(definition: &Definition) -> Option<Place> {
    Some((definition.parent?, definition.position))
}

fn function_in(text: &Snippet) -> Result<Item> {
    let item = text.items().last().cloned();
    item.filter(|item| item.kind == ItemKind::Function)
        .ok_or_else(|| Error::unplaced("an entry point must be a function"))
}

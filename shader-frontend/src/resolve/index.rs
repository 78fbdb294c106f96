//! The crate-wide tables: `impl` blocks, members by name, and the library's flat namespace.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::table::NameTable;
use super::{Crate, CrateId, Definition, DefinitionId, Namespace, Target};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::outline::directory::Relation;
use crate::outline::scanner::{Scanner, TokenKind};
use crate::outline::{ItemKind, attributes, digest};
use crate::session::Session;
use crate::source::{Snippet, Source, SourceKind};
use crate::symbol::Symbol;

/// What has been found anywhere in one crate. For the library, that is what its [directory](super::library) lacks.
#[derive(Default)]
pub(super) struct Index {
    /// Each file, with the scope that it fills.
    pub files: Vec<(Rc<Source>, DefinitionId)>,
    /// The `macro_rules!` items.
    pub macros: NameTable,
    /// The modules, and the items that may hold `impl` blocks, whose contents are not listed yet.
    unvisited: Vec<DefinitionId>,
    /// The `impl` blocks and traits whose members are not in `members` yet.
    unlisted: Vec<DefinitionId>,
    /// The `impl` blocks of traits, by the trait's name as written.
    implementations: NameTable,
    /// The members of traits and of inherent `impl` blocks.
    members: NameTable,
    /// The `impl` blocks and traits of the library that list `unsupported_members`.
    incomplete: Vec<DefinitionId>,
    /// The names after `as` in imports, under which any trait may be implemented. The empty name is a macro's path.
    renames: BTreeSet<u64>,
    /// The exporting crates that imports name, and that have not been reached for their traits yet.
    imported_crates: Vec<Symbol>,
    /// The macro calls among items that could not be expanded.
    pub unexpanded: Vec<DefinitionId>,
    /// The public items of the library, which its own code finds without imports.
    flat: NameTable,
}

impl Session {
    pub(super) fn add_to_index(&self, definition: &Definition) {
        let is_in_module = || definition.parent.is_some_and(|id| self.kind(id) == ItemKind::Module);
        if definition.is_library() && !definition.is_in_ported_library && is_in_module() {
            return;
        }
        let owner = self.crate_of(definition.owner);
        let mut index = owner.index.borrow_mut();
        let (id, item, text) = (definition.id, &definition.item, &*definition.source.text);
        match (item.kind, &item.trait_name) {
            (ItemKind::Impl, Some(name)) => {
                index.implementations.insert(digest(text[name.clone()].as_bytes()), id)
            }
            (ItemKind::Impl | ItemKind::Trait, _) => index.unlisted.push(id),
            // That module waits until a crate needs it.
            (ItemKind::Module, _)
                if definition.is_in_ported_library
                    && definition.parent == Some(self.library_root()) => {}
            (ItemKind::Module, _) => index.unvisited.push(id),
            (ItemKind::Macro, _) => index.macros.insert(item.digest, id),
            (ItemKind::Use | ItemKind::ExternCrate, _) => {
                index.renames.extend(renames(definition));
                let exporting = self.exporting_crates(&owner).iter();
                let named =
                    exporting.filter(|name| text[item.header.clone()].contains(name.as_str()));
                index.imported_crates.extend(named.map(|name| Symbol::new(name)));
            }
            _ => {}
        }
        if super::bodies::may_hold_impls(definition) {
            index.unvisited.push(id);
        }
        if definition.is_library() && item.visibility.start < item.visibility.end {
            index.flat.insert(item.digest, id);
        }
    }

    /// Lists the items of every module of a crate.
    pub(super) fn visit_crate(&self, id: CrateId) {
        let owner = self.crate_of(id);
        if self.scope(owner.root).is_err() {
            return;
        }
        loop {
            let Some(next) = owner.index.borrow_mut().unvisited.pop() else { return };
            let definition = self.definition(next);
            if definition.item.kind == ItemKind::Module {
                // A module that cannot be read reports that when a path leads into it.
                let _ = self.scope(next);
            } else {
                self.visit_bodies(&definition);
            }
        }
    }

    /// The library, and with `users` also every other crate that has been reached.
    fn searched_crates(&self, users: bool) -> impl Iterator<Item = CrateId> + use<> {
        (0..if users { self.crates.borrow().len() } else { 1 }).map(CrateId)
    }

    /// The members called `name` of all traits and inherent `impl` blocks, with `users` also outside the library.
    pub fn members_named(&self, name: Symbol, users: bool) -> Vec<DefinitionId> {
        if users {
            self.reach_imported_crates();
        }
        let mut found = self.listed(Relation::Member, name.digest());
        for id in self.searched_crates(users) {
            self.list_members(id);
            found.extend(self.crate_of(id).index.borrow().members.get(name.digest()));
        }
        found
    }

    /// A method call reaches a trait without naming it, so each exporting crate that an import names has to be known.
    fn reach_imported_crates(&self) {
        let mut id = CrateId::LOCAL;
        while id.0 < self.crates.borrow().len() {
            self.visit_crate(id);
            let imported =
                std::mem::take(&mut self.crate_of(id).index.borrow_mut().imported_crates);
            for name in imported {
                // A crate that has not answered yet is noted as wanted, which restarts the compilation.
                let _ = self.extern_crate(id, name);
            }
            id.0 += 1;
        }
    }

    fn list_members(&self, id: CrateId) {
        self.visit_crate(id);
        let owner = self.crate_of(id);
        let containers = std::mem::take(&mut owner.index.borrow_mut().unlisted);
        for container in containers {
            let members = self.members(container);
            let (mut index, definitions) = (owner.index.borrow_mut(), self.definitions.borrow());
            for member in members.iter() {
                let item = &definitions[member.0].item;
                match item.kind {
                    ItemKind::MacroCall => index.unexpanded.push(*member),
                    _ => index.members.insert(item.digest, *member),
                }
            }
            if id.is_library() && !definitions[container.0].item.attributes.is_empty() {
                index.incomplete.push(container);
            }
        }
    }

    /// Refuses to look past a user's type for `name` if a macro that cannot be expanded may give the type such a
    /// member, which rustc would prefer.
    pub fn check_no_hidden_member(&self, data: DefinitionId, name: Symbol) -> Result<()> {
        let data = self.definition(data);
        let calls = self.crate_of(data.owner).index.borrow().unexpanded.clone();
        for call in calls.into_iter().map(|call| self.definition(call)) {
            let holder = self.container(call.id).map(|holder| self.definition(holder).name());
            let arguments = &call.source.text[call.item.body.clone().unwrap_or_default()];
            let words: Vec<_> = arguments
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .filter(|word| !word.is_empty())
                .collect();
            if (words.contains(&data.name().as_str()) || holder == Some(data.name()))
                && words
                    .windows(2)
                    .any(|pair| matches!(pair[0], "fn" | "const") && pair[1] == name.as_str())
            {
                let message = format!(
                    "`{}::{name}` may be defined by `{}!`, which cannot be expanded for a shader",
                    data.name(),
                    call.name()
                );
                return Err(
                    Error::new(&call.span(), message).help("write the `impl` outside the macro")
                );
            }
        }
        Ok(())
    }

    /// The library's `impl` blocks and traits whose real counterpart has a member `name` that they lack.
    pub fn containers_lacking(&self, name: Symbol) -> Vec<DefinitionId> {
        let mut containers = self.listed(Relation::Lacks, name.digest());
        containers.extend(&self.crate_of(CrateId::LIBRARY).index.borrow().incomplete);
        containers.retain(|container| {
            let attributes = self.attributes(*container);
            let mut lists =
                attributes.all().iter().filter(|attribute| attribute.path == "unsupported_members");
            lists.any(|list| {
                list.arguments.contains(name.as_str())
                    && attributes::list(&list.arguments).contains(&name.as_str())
            })
        });
        containers
    }

    /// The `impl` blocks that may be of this trait, the library's first; with `users` also those outside it.
    pub fn implementations_of(&self, implemented: DefinitionId, users: bool) -> Vec<DefinitionId> {
        let name = self.definition(implemented).item.digest;
        let mut found = self.listed(Relation::Implements, name);
        for id in self.searched_crates(users) {
            self.visit_crate(id);
            let owner = self.crate_of(id);
            let index = owner.index.borrow();
            found.extend(index.implementations.get(name));
            if !id.is_library() {
                for other in
                    index.renames.iter().chain([&digest(b"")]).filter(|other| **other != name)
                {
                    let renamed = index.implementations.get(*other).into_iter();
                    found.extend(
                        renamed.filter(|candidate| !found.contains(candidate)).collect::<Vec<_>>(),
                    );
                }
            }
        }
        found
    }

    /// Whether some import gives an item this name with `as`.
    pub(super) fn is_a_rename(&self, name: Symbol) -> bool {
        let has_it = |known: &Rc<Crate>| known.index.borrow().renames.contains(&name.digest());
        !self.listed(Relation::Renames, name.digest()).is_empty()
            || self.crates.borrow().iter().any(has_it)
    }

    /// The member of an `impl` or a trait that is called `name` and is a type, or is not one.
    pub fn member_of(
        &self,
        container: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<DefinitionId> {
        let members = self.members(container);
        let definitions = self.definitions.borrow();
        members.iter().copied().find(|member| {
            let item = &definitions[member.0].item;
            item.digest == name.digest()
                && matches!(item.kind, ItemKind::Alias) == (namespace == Namespace::Type)
        })
    }

    /// Adds a member to one of the library's traits.
    pub fn add_library_member(
        &self,
        container: DefinitionId,
        text: String,
    ) -> Option<DefinitionId> {
        let text = Snippet::whole(text, SourceKind::Library);
        let item = text.items().last()?.clone();
        let name = item.digest;
        let id = self.define(&self.definition(container), &text.source, item, 0);
        self.crate_of(CrateId::LIBRARY).index.borrow_mut().members.insert(name, id);
        Some(id)
    }

    /// The public item of the library that is called `name`, in whichever module.
    pub fn library_item(&self, name: Symbol, namespace: Namespace) -> Option<DefinitionId> {
        let first = |items: Vec<DefinitionId>| {
            items.into_iter().find(|id| Target::fits(&self.definition(*id), namespace))
        };
        first(self.listed(Relation::Public, name.digest())).or_else(|| {
            self.visit_crate(CrateId::LIBRARY);
            first(self.crate_of(CrateId::LIBRARY).index.borrow().flat.get(name.digest()))
        })
    }

    /// The library's function called `name`.
    pub fn library_function(&self, name: &str) -> Result<DefinitionId> {
        self.library_item(Symbol::new(name), Namespace::Value).ok_or_else(|| missing(name))
    }

    /// A library item that the compiler refers to.
    pub fn known(&self, known: Known) -> Result<DefinitionId> {
        if let Some(id) = self.known[known as usize].get() {
            return Ok(*id);
        }
        let id = self
            .library_item(Symbol::new(known.name()), Namespace::Type)
            .ok_or_else(|| missing(known.name()))?;
        Ok(*self.known[known as usize].get_or_init(|| id))
    }

    /// A member of a library trait that the compiler refers to.
    pub fn known_member(
        &self,
        known: Known,
        name: &str,
        namespace: Namespace,
    ) -> Result<DefinitionId> {
        self.member_of(self.known(known)?, Symbol::new(name), namespace)
            .ok_or_else(|| missing(name))
    }
}

fn missing(name: &str) -> Error {
    Error::internal(&format!("a library without `{name}`"))
}

/// The digests of the names that follow `as` in an import.
fn renames(import: &Definition) -> Vec<u64> {
    let text = &*import.source.text;
    let (mut found, mut scanner) = (Vec::new(), Scanner::flat(text, import.item.header.clone()));
    loop {
        let token = scanner.take();
        match (token.kind, scanner.bytes(token)) {
            (TokenKind::End, _) => return found,
            (_, b"as") => {
                found.push(Symbol::new(&text[scanner.take().range()]).unmarked().digest())
            }
            _ => {}
        }
    }
}

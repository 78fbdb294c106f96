//! What a name or a path means at a place in the code, and which traits are in scope there.

use super::lookup::Binding;
use super::unavailable::unavailable;
use super::{DefinitionId, Namespace, Target};
use crate::api::{Certainty, Edition};
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::syntax::{Path, PathRoot};
use crate::types::Head;

impl Session {
    /// Follows a path without a `<Type>` root as far as modules and enums lead. Gives what it reached, and the number
    /// of the segment that named it; the segments after that one are members of a type or a trait.
    pub fn resolve_path(&self, path: &Path, namespace: Namespace) -> Result<(Target, usize)> {
        let namespace_at = |index: usize| {
            if index + 1 == path.segments.len() { namespace } else { Namespace::Type }
        };
        let first = &path.segments[0];
        let start = match path.root {
            PathRoot::Global if self.edition(path.scope) == Edition::E2015 => {
                self.lexical(self.root_of(path.scope), first.name, namespace_at(0))
            }
            PathRoot::Global => self.crate_named(path.scope, first.name),
            _ => self.lexical(path.scope, first.name, namespace_at(0)),
        };
        let start = start.and_then(|target| {
            target.ok_or_else(|| self.not_found(path.scope, first.name, namespace_at(0)))
        });
        let mut target = start.map_err(|error| error.via(&first.span))?;
        for (index, segment) in path.segments.iter().enumerate().skip(1) {
            let Target::Definition(container) = target else { return Ok((target, index - 1)) };
            let found = match segment.name.as_str() {
                "super" => self.parent_module(container).map(Target::Definition),
                _ => {
                    let binding = self.member(container, segment.name, namespace_at(index));
                    binding.map_err(|error| error.via(&segment.span))?.map(|binding| binding.target)
                }
            };
            target = match (found, self.kind(container), Head::primitive(first.name.as_str())) {
                (Some(found), ..) => found,
                // After `use std::f32`, the name is still the type wherever the module does not help.
                (None, ItemKind::Module, Some(primitive)) if index == 1 => {
                    return Ok((Target::Primitive(primitive), 0));
                }
                (None, ItemKind::Module, _) => {
                    let names: Vec<_> = path.segments[..=index]
                        .iter()
                        .map(|segment| segment.name.as_str())
                        .collect();
                    let generated = self.check_not_generated(container, segment.name).err();
                    return Err(generated
                        .unwrap_or_else(|| unavailable(&names.join("::")))
                        .via(&segment.span));
                }
                (None, ..) => return Ok((target, index - 1)),
            };
        }
        if let (Target::Definition(id), [only]) = (target, path.segments.as_slice())
            && matches!(self.kind(id), ItemKind::Module)
            && let Some(primitive) = Head::primitive(only.name.as_str())
        {
            target = Target::Primitive(primitive);
        }
        Ok((target, path.segments.len() - 1))
    }

    /// What a name means on its own in `scope`.
    pub(super) fn lexical(
        &self,
        scope: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Target>> {
        match (name.as_str(), namespace) {
            ("crate", Namespace::Type) => return Ok(Some(Target::Definition(self.root_of(scope)))),
            ("self", Namespace::Type) => {
                return Ok(Some(Target::Definition(self.module_of(scope))));
            }
            ("super", Namespace::Type) => {
                return Ok(self.parent_module(scope).map(Target::Definition));
            }
            _ => {}
        }
        let mut current = self.definition(scope);
        loop {
            let found = match current.item.kind {
                ItemKind::Module if current.is_library() => {
                    return self.in_library(current.id, name, namespace);
                }
                ItemKind::Module | ItemKind::Block => {
                    match self.member(current.id, name, namespace) {
                        // `use shader::shader` imports a macro, and leaves the crate's name alone.
                        Err(_)
                            if namespace == Namespace::Type
                                && self.is_extern_crate(current.owner, name) =>
                        {
                            None
                        }
                        answer => answer?.map(|binding| binding.target),
                    }
                }
                _ if namespace == Namespace::Macro => None,
                _ => self.generic_name(current.id, name, namespace),
            };
            match (found, current.parent) {
                (Some(target), _) => {
                    return self
                        .check_not_shadowed(scope, current.id, name, target)
                        .map(|()| found);
                }
                (None, Some(parent)) if !matches!(current.item.kind, ItemKind::Module) => {
                    current = self.definition(parent)
                }
                (None, _) => return self.in_preludes(current.id, name, namespace),
            }
        }
    }

    fn generic_name(
        &self,
        item: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<Target> {
        if name.as_str() == "Self"
            && matches!(self.kind(item), ItemKind::Impl | ItemKind::Struct | ItemKind::Enum)
        {
            return Some(Target::SelfType(item));
        }
        let declaration = self.declaration(item).ok()?;
        let index = declaration.parameters.iter().position(|parameter| parameter.name == name)?;
        let is_constant = declaration.parameters[index].constant_type.is_some();
        (is_constant == (namespace == Namespace::Value)).then_some(Target::Parameter(item, index))
    }

    fn in_library(
        &self,
        module: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Target>> {
        let is_type = namespace == Namespace::Type;
        if let Some(primitive) = Head::primitive(name.as_str()).filter(|_| is_type) {
            return Ok(Some(Target::Primitive(primitive)));
        }
        let found =
            self.ancestors(module).find_map(|module| self.own_item(module, name, namespace));
        match found.or_else(|| self.library_item(name, namespace).map(Target::Definition)) {
            None => self.in_preludes(module, name, namespace),
            found => Ok(found),
        }
    }

    fn in_preludes(
        &self,
        module: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Target>> {
        if namespace == Namespace::Type {
            if let Some(primitive) = Head::primitive(name.as_str()) {
                return Ok(Some(Target::Primitive(primitive)));
            }
            if let Some(root) = self.crate_named(module, name)? {
                return Ok(Some(root));
            }
        }
        let found = self.member(self.standard_prelude()?, name, namespace)?;
        if found.is_some() {
            self.check_not_generated(module, name)?;
        }
        Ok(found.map(|binding| binding.target))
    }

    fn standard_prelude(&self) -> Result<DefinitionId> {
        let inner =
            |module, name| self.own_item(module, Symbol::new(name), Namespace::Type)?.definition();
        let prelude = inner(self.library_root(), "core").and_then(|core| inner(core, "prelude"));
        prelude.ok_or_else(|| Error::internal("a library without a prelude"))
    }

    /// The crate that `name` means everywhere: a dependency, or what an `extern crate` in the root calls so.
    pub(super) fn crate_named(&self, scope: DefinitionId, name: Symbol) -> Result<Option<Target>> {
        let (owner, root) = (self.definition(scope).owner, self.root_of(scope));
        if let Some(found) = self.extern_crate(owner, name)? {
            return Ok(Some(Target::Definition(found)));
        }
        let items = self.items_importing(&*self.scope(root)?, Some(name));
        if !items.iter().any(|item| self.kind(*item) == ItemKind::ExternCrate) {
            return Ok(None);
        }
        Ok(self.member(root, name, Namespace::Type)?.map(|binding| binding.target))
    }

    /// Why `name` was not found. A glob or a macro that cannot be read is the likeliest cause.
    fn not_found(&self, scope: DefinitionId, name: Symbol, namespace: Namespace) -> Error {
        let error = unavailable(name.as_str());
        if error.details().certainty == Certainty::Certain {
            return error;
        }
        for scope in self.enclosing_scopes(scope) {
            if let Err(generated) = self.check_not_generated(scope, name) {
                return generated;
            }
            for item in self.import_items(scope) {
                let imports = self.imports(item);
                let mut globs = imports.iter().filter(|import| import.name.is_none());
                if let Some(help) =
                    globs.find_map(|glob| self.glob_source(glob)?.err()?.details().help.clone())
                {
                    return error
                        .help(format!("if it comes from a `*` import of another crate, {help}"))
                        .if_rustc_accepts();
                }
            }
        }
        if self.root_file(self.definition(scope).owner).is_none() {
            return error
                .help(
                    "this entry point is not in a file of its crate: \
                 put it and its helpers in a `#[shader] mod`",
                )
                .if_rustc_accepts();
        }
        self.not_imported("prelude", name, namespace).unwrap_or(error)
    }

    /// The blocks around `scope`, and then its module.
    fn enclosing_scopes(&self, scope: DefinitionId) -> Vec<DefinitionId> {
        let module = self.module_of(scope);
        let inner = self.ancestors(scope).take_while(|id| *id != module);
        inner.filter(|id| self.kind(*id) == ItemKind::Block).chain([module]).collect()
    }

    fn import_items(&self, scope: DefinitionId) -> Vec<DefinitionId> {
        self.scope(scope).map(|scope| scope.contents.borrow().imports.clone()).unwrap_or_default()
    }

    /// Whether a bare name in a pattern is a constant, a unit struct or a unit variant. `None` if it is nothing at all.
    pub fn is_constant_name(&self, scope: DefinitionId, name: Symbol) -> Result<Option<bool>> {
        Ok(self.lexical(scope, name, Namespace::Value)?.map(|target| match target {
            Target::Definition(id) => {
                matches!(self.kind(id), ItemKind::Constant | ItemKind::Struct)
            }
            _ => true,
        }))
    }

    /// Whether code in `scope` can call the methods of a trait.
    pub fn is_trait_in_scope(&self, wanted: DefinitionId, scope: DefinitionId) -> bool {
        if self.is_library(scope) {
            return self.is_library(wanted) && !self.definition(wanted).is_in_ported_library;
        }
        if self
            .borrower_of_methods(wanted)
            .is_some_and(|borrower| self.is_trait_in_scope(borrower, scope))
        {
            return true;
        }
        let name = self.definition(wanted).name();
        let gives_trait = |scope| is_binding_of(self.member(scope, name, Namespace::Type), wanted);
        let is_implemented_here = |id| id == wanted || self.implemented_trait(id) == Some(wanted);
        let scopes = self.enclosing_scopes(scope);
        let is_too_new = matches!(name.as_str(), "FromIterator" | "TryFrom" | "TryInto")
            && self.edition(scope) < Edition::E2021;
        (self.is_library(wanted) && !is_too_new && self.standard_prelude().is_ok_and(gives_trait))
            || scopes.iter().any(|scope| gives_trait(*scope))
            || self.container(self.generic_owner(scope)).is_some_and(is_implemented_here)
            || scopes
                .iter()
                .any(|scope| self.imports_trait(*scope, wanted, *scope, &mut Vec::new()))
    }

    /// Whether `scope` imports a trait under another name or as `_`, where `viewer` can see that.
    fn imports_trait(
        &self,
        scope: DefinitionId,
        wanted: DefinitionId,
        viewer: DefinitionId,
        seen: &mut Vec<DefinitionId>,
    ) -> bool {
        if seen.contains(&scope) || !matches!(self.kind(scope), ItemKind::Module | ItemKind::Block)
        {
            return false;
        }
        seen.push(scope);
        let visible = self
            .import_items(scope)
            .into_iter()
            .filter(|item| self.is_visible(self.visibility(*item), viewer));
        visible.collect::<Vec<_>>().into_iter().any(|item| {
            self.imports(item).iter().any(|import| match import.name {
                None => self
                    .glob_source(import)
                    .and_then(Result::ok)
                    .is_some_and(|source| self.imports_trait(source, wanted, scope, seen)),
                Some(name) if import.is_renamed() || self.is_a_rename(name) => {
                    is_binding_of(self.follow_import(import, Namespace::Type), wanted)
                }
                Some(_) => false,
            })
        })
    }
}

fn is_binding_of(found: Result<Option<Binding>>, item: DefinitionId) -> bool {
    matches!(found, Ok(Some(binding)) if binding.target == Target::Definition(item))
}

//! Who may name an item. It decides what a glob imports, and which method or field a name finds.

use quote::ToTokens;

use super::{DefinitionId, Namespace, Target};
use crate::outline::ItemKind;
use crate::session::Session;
use crate::symbol::Symbol;

/// The part of a program in which something may be named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    /// Anywhere.
    Public,
    /// In this module and those inside it.
    Within(DefinitionId),
}

impl Session {
    /// `scope` if it is a module, or else the module around it.
    pub fn module_of(&self, scope: DefinitionId) -> DefinitionId {
        self.ancestors(scope).find(|id| matches!(self.kind(*id), ItemKind::Module)).unwrap_or(scope)
    }

    /// The module that `super` means in `scope`.
    pub(super) fn parent_module(&self, scope: DefinitionId) -> Option<DefinitionId> {
        self.definition(self.module_of(scope)).parent.map(|parent| self.module_of(parent))
    }

    /// The root of the crate that holds `scope`.
    pub(super) fn root_of(&self, scope: DefinitionId) -> DefinitionId {
        self.crate_of(self.definition(scope).owner).root
    }

    /// An item's visibility.
    pub fn visibility(&self, id: DefinitionId) -> Visibility {
        let definition = self.definition(id);
        if let Some(visibility) = definition.caches().visibility.get() {
            return *visibility;
        }
        let written = &definition.source.text[definition.item.visibility.clone()];
        let visibility = self.read_visibility(definition.parent.unwrap_or(id), written);
        *definition.caches().visibility.get_or_init(|| visibility)
    }

    /// The visibility of a field of the struct `owner`.
    pub fn field_visibility(&self, owner: DefinitionId, written: &syn::Visibility) -> Visibility {
        match written {
            _ if self.kind(owner) == ItemKind::Enum => Visibility::Public,
            syn::Visibility::Public(_) => Visibility::Public,
            written => self.read_visibility(owner, &written.to_token_stream().to_string()),
        }
    }

    fn read_visibility(&self, scope: DefinitionId, written: &str) -> Visibility {
        if written == "pub" {
            return Visibility::Public;
        }
        let mut module = self.module_of(scope);
        for word in written.split([' ', '\n', '\t', '\r', '(', ')', ':']) {
            module = match word {
                "" | "pub" | "in" | "self" => module,
                "crate" => self.root_of(scope),
                "super" => self.parent_module(module).unwrap_or(module),
                name => {
                    let inner =
                        self.own_item(module, Symbol::new(name).unmarked(), Namespace::Type);
                    inner.and_then(Target::definition).unwrap_or(module)
                }
            };
        }
        Visibility::Within(module)
    }

    /// Whether code in `scope` may name something that has this visibility. All of the library sees all of itself.
    pub fn is_visible(&self, visibility: Visibility, scope: DefinitionId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(module) => {
                self.ancestors(scope).any(|ancestor| ancestor == module)
                    || (self.is_library(scope) && self.is_library(module))
            }
        }
    }

    /// The narrower of two visibilities.
    pub(super) fn narrower(&self, first: Visibility, second: Visibility) -> Visibility {
        match first {
            Visibility::Within(module) if self.is_visible(second, module) => first,
            _ => second,
        }
    }
}

//! Parses `use` and `extern crate` items, and follows their paths.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use syn::parse::Parse;

use super::lookup::Binding;
use super::{DefinitionId, Namespace, Target, Visibility};
use crate::api::Edition;
use crate::error::{Error, Result};
use crate::outline::ItemKind;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;

/// One name, or one glob, that an item imports.
pub(crate) struct Import {
    /// The item that it is part of.
    pub(super) item: DefinitionId,
    /// The name that it binds. A glob has none.
    pub(super) name: Option<Symbol>,
    pub(super) span: Span,
    path: Vec<Symbol>,
    /// Whether the path starts with the name of a crate.
    external: bool,
    /// Whether it names only a module, as `a::{self}` does.
    types_only: bool,
    /// For a glob, what its path leads to.
    source: OnceCell<Result<DefinitionId>>,
    resolving: Cell<bool>,
}

impl Import {
    /// Whether it binds another name than the one that its path ends in.
    pub(super) fn is_renamed(&self) -> bool {
        self.name.as_ref() != self.path.last()
    }
}

impl Session {
    /// What an import item imports. One that does not parse imports nothing, and rustc reports it.
    pub(super) fn imports(&self, item: DefinitionId) -> Rc<Vec<Import>> {
        let definition = self.definition(item);
        let parse = || {
            let (header, mut imports) =
                (definition.snippet(definition.item.header.clone()), Vec::new());
            if definition.item.kind == ItemKind::ExternCrate {
                let (written, origin) = header.parse_completed(";", syn::ItemExternCrate::parse)?;
                let name = written.rename.as_ref().map_or(&written.ident, |(_, rename)| rename);
                let mut flattener = Flattener {
                    item,
                    origin,
                    external: written.ident != "self",
                    imports: &mut imports,
                };
                let root = if written.ident == "self" {
                    Symbol::new("crate")
                } else {
                    Symbol::plain(&written.ident)
                };
                flattener.add(vec![root], Some(Symbol::plain(name)), name.span(), true);
            } else {
                let (written, origin) = header.parse_completed(";", syn::ItemUse::parse)?;
                let external =
                    written.leading_colon.is_some() && self.edition(item) != Edition::E2015;
                Flattener { item, origin, external, imports: &mut imports }
                    .tree(&written.tree, Vec::new());
            }
            Ok(imports)
        };
        definition.caches().imports.get(parse).unwrap_or_default()
    }

    /// What a named import binds in a namespace. It is an error if it binds nothing in any.
    pub(super) fn follow_import(
        &self,
        import: &Import,
        namespace: Namespace,
    ) -> Result<Option<Binding>> {
        if import.types_only && namespace != Namespace::Type {
            return Ok(None);
        }
        let follow = |namespace| {
            self.follow_path(import, namespace).map_err(|error| error.or_at(&import.span))
        };
        if let Some(binding) = follow(namespace)? {
            let visibility = self.narrower(self.visibility(import.item), binding.visibility);
            return Ok(Some(Binding { visibility, ..binding }));
        }
        let mut others = [Namespace::Type, Namespace::Value, Namespace::Macro]
            .into_iter()
            .filter(|other| *other != namespace);
        if self.lookup.is_doubtful() || others.any(|other| matches!(follow(other), Ok(Some(_)))) {
            return Ok(None);
        }
        let path = import.path.iter().map(Symbol::to_string).collect::<Vec<_>>().join("::");
        Err(unavailable(&path).via(&import.span))
    }

    /// The module or the enum that a glob imports from. There is none while that is itself being worked out.
    pub(super) fn glob_source(&self, import: &Import) -> Option<Result<DefinitionId>> {
        if let Some(source) = import.source.get() {
            return Some(source.clone());
        }
        if import.resolving.replace(true) {
            self.lookup.doubt();
            return None;
        }
        let found = self.follow_path(import, Namespace::Type);
        import.resolving.set(false);
        let source =
            match found.map(|binding| binding.and_then(|binding| binding.target.definition())) {
                Ok(Some(source)) => {
                    self.forget_doubtful_answers();
                    Ok(source)
                }
                _ if self.lookup.is_doubtful() => return None,
                Ok(None) => Err(Error::new(
                    &import.span,
                    "the module that this imports from is not available to shaders",
                )),
                Err(error) => Err(error.or_at(&import.span)),
            };
        Some(import.source.get_or_init(|| source).clone())
    }

    fn follow_path(&self, import: &Import, namespace: Namespace) -> Result<Option<Binding>> {
        let Some((first, rest)) = import.path.split_first() else { return Ok(None) };
        let public = |target| Binding { target, visibility: Visibility::Public };
        let mut current = self
            .import_root(import, *first, if rest.is_empty() { namespace } else { Namespace::Type })?
            .map(public);
        for (index, name) in rest.iter().enumerate() {
            let Some(Target::Definition(module)) = current.map(|binding| binding.target) else {
                return Ok(None);
            };
            current = match name.as_str() {
                "super" => self.parent_module(module).map(Target::Definition).map(public),
                _ => self.member(
                    module,
                    *name,
                    if index + 1 == rest.len() { namespace } else { Namespace::Type },
                )?,
            };
        }
        Ok(current)
    }

    fn import_root(
        &self,
        import: &Import,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Target>> {
        let item = self.definition(import.item);
        let scope = item.parent.unwrap_or(item.id);
        // rustc refuses an import that starts with both a crate's name and a glob's, so the globs need no look.
        let is_crate = namespace == Namespace::Type
            && self.is_extern_crate(item.owner, name)
            && self.own_item(scope, name, namespace).is_none();
        if import.external || is_crate {
            return self.crate_named(scope, name);
        }
        if namespace == Namespace::Macro
            && let Some(rules) = self.textual_macro(scope, name, item.position)
        {
            return Ok(Some(Target::Definition(rules)));
        }
        let start = if self.edition(scope) == Edition::E2015
            && !matches!(name.as_str(), "self" | "super")
        {
            self.root_of(scope)
        } else {
            scope
        };
        self.lexical(start, name, namespace)
    }
}

/// The error for a name that rustc knows and the shader compiler does not.
pub(super) fn unavailable(path: &str) -> Error {
    let help = match path.rsplit("::").next() {
        Some("Vec" | "Box" | "Rc" | "Arc" | "HashMap" | "BTreeMap" | "VecDeque") => {
            "a GPU has no heap: use an array or a buffer"
        }
        Some("String" | "str" | "char") => "a shader has no text: use numbers",
        Some("u128" | "i128") => "use a type of at most 64 bits",
        Some("Cell" | "RefCell" | "Mutex") => "pass `&mut` instead, or use an atomic",
        _ => {
            "check the name; shaders can use this crate's own items, glam, and the parts of `core` that suit a GPU"
        }
    };
    Error::unplaced(format!("`{path}` is not available in a shader")).help(help)
}

struct Flattener<'a> {
    item: DefinitionId,
    origin: Span,
    external: bool,
    imports: &'a mut Vec<Import>,
}

impl Flattener<'_> {
    fn tree(&mut self, tree: &syn::UseTree, mut path: Vec<Symbol>) {
        let (last, rename) = match tree {
            syn::UseTree::Path(step) => {
                path.push(Symbol::plain(&step.ident));
                return self.tree(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|inner| self.tree(inner, path.clone()));
            }
            syn::UseTree::Glob(glob) => {
                return self.add(path, None, glob.star_token.spans[0], true);
            }
            syn::UseTree::Name(name) => (&name.ident, None),
            syn::UseTree::Rename(rename) => (&rename.ident, Some(Symbol::plain(&rename.rename))),
        };
        let is_self = last == "self" && !path.is_empty();
        if !is_self {
            path.push(Symbol::plain(last));
        }
        let name = rename.or(path.last().copied());
        self.add(path, name, last.span(), is_self);
    }

    fn add(
        &mut self,
        path: Vec<Symbol>,
        name: Option<Symbol>,
        token: proc_macro2::Span,
        types_only: bool,
    ) {
        self.imports.push(Import {
            item: self.item,
            name,
            span: self.origin.token(token),
            path,
            external: self.external,
            types_only,
            source: OnceCell::new(),
            resolving: Cell::new(false),
        });
    }
}

//! Reads `use` and `extern crate` items, and follows their paths.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::collect::Scope;
use super::lookup::Binding;
use super::unavailable::unavailable;
use super::{Definition, DefinitionId, Namespace, Target, Visibility};
use crate::api::Edition;
use crate::error::{Error, Result};
use crate::limits;
use crate::outline::scanner::{Scanner, Token, TokenKind};
use crate::outline::{ItemKind, MARK, digest, plain_name};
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
    /// What an import item imports.
    pub(super) fn imports(&self, item: DefinitionId) -> Rc<Vec<Import>> {
        let definition = self.definition(item);
        let read = || {
            let (text, header) = (&*definition.source.text, definition.item.header.clone());
            let is_2015 = self.edition(item) == Edition::E2015;
            let mut reader = TreeReader { item: &definition, is_2015, imports: Vec::new() };
            let (mut scanner, mut start) = (Scanner::new(text, header), Branch::default());
            if let Err((limit, _)) = limits::check_text(text, definition.item.header.clone()) {
                limit.pass();
                return Rc::default();
            }
            scanner.take();
            if definition.item.kind == ItemKind::ExternCrate {
                scanner.take();
                start.external = scanner.bytes(scanner.peek()) != b"self";
                if !start.external {
                    start.path.push(Symbol::new("crate"));
                }
            }
            reader.read_list(scanner, &start);
            Rc::new(reader.imports)
        };
        definition.caches().imports.get_or_init(read).clone()
    }

    /// The import items of a scope that bind `name`, or for `None` those that have a glob.
    pub(super) fn items_importing(&self, scope: &Scope, name: Option<Symbol>) -> Vec<DefinitionId> {
        let key = |name: Option<Symbol>| name.map_or(digest(b""), Symbol::digest);
        let mut contents = scope.contents.borrow_mut();
        while let Some(&item) = contents.imports.get(contents.read_imports) {
            contents.read_imports += 1;
            for import in self.imports(item).iter() {
                contents.imported.insert(key(import.name), item);
            }
        }
        let mut items = contents.imported.get(key(name));
        items.dedup();
        items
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

/// Flattens a `use` tree. Every lookup reads all imports of its module, and that is too slow through syn.
struct TreeReader<'a> {
    item: &'a Definition,
    is_2015: bool,
    imports: Vec<Import>,
}

/// What has been read of one branch of a `use` tree.
#[derive(Clone, Default)]
struct Branch {
    path: Vec<Symbol>,
    external: bool,
    /// Its last name, until the branch is complete.
    last: Option<Token>,
    rename: Option<Symbol>,
}

impl TreeReader<'_> {
    fn read_list(&mut self, mut scanner: Scanner<'_>, start: &Branch) {
        let mut branch = start.clone();
        while self.read_branch(&mut scanner, &mut branch) {
            self.finish(std::mem::replace(&mut branch, start.clone()));
        }
        self.finish(branch);
    }

    /// Reads up to a comma or the end. Gives whether it was a comma.
    fn read_branch(&mut self, scanner: &mut Scanner<'_>, branch: &mut Branch) -> bool {
        let text = &*self.item.source.text;
        let name = |token: Token| Symbol::new(&text[plain_name(text, token.range())]);
        loop {
            let token = scanner.take();
            match (token.kind, scanner.bytes(token)) {
                (TokenKind::End | TokenKind::Punctuation(b','), _) => return token.is(b','),
                (TokenKind::Word, b"as") => branch.rename = Some(name(scanner.take())),
                // A macro's fragment is a marker, and then its tokens in parentheses.
                (TokenKind::Word, _) if text[token.range()].starts_with(MARK) => {}
                (TokenKind::Group(b'('), _) => {
                    _ = self.read_branch(&mut Scanner::new(text, token.inside()), branch)
                }
                (TokenKind::Word, _) => {
                    branch.path.push(name(token));
                    branch.last = Some(token);
                }
                (TokenKind::Punctuation(b':'), _) => {
                    branch.external |= branch.path.is_empty() && !self.is_2015
                }
                (TokenKind::Punctuation(b'*'), _) => {
                    self.add(std::mem::take(branch), None, token, true)
                }
                (TokenKind::Group(_), _) => {
                    let prefix = Branch { last: None, ..std::mem::take(branch) };
                    self.read_list(Scanner::new(text, token.inside()), &prefix);
                }
                _ => {}
            }
        }
    }

    fn finish(&mut self, mut branch: Branch) {
        let Some(token) = branch.last else { return };
        let is_self = matches!(branch.path.as_slice(), [_, .., last] if last.as_str() == "self");
        branch.path.truncate(branch.path.len() - usize::from(is_self));
        let name = branch.rename.or(branch.path.last().copied());
        self.add(branch, name, token, is_self || self.item.item.kind == ItemKind::ExternCrate);
    }

    fn add(&mut self, branch: Branch, name: Option<Symbol>, token: Token, types_only: bool) {
        self.imports.push(Import {
            item: self.item.id,
            name,
            span: self.item.snippet(token.range()).span(),
            path: branch.path,
            external: branch.external,
            types_only,
            source: OnceCell::new(),
            resolving: Cell::new(false),
        });
    }
}

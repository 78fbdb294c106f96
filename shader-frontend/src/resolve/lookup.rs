//! What a name means inside one module or block: an item of its own, a named import, or a glob's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::collect::Scope;
use super::imports::Import;
use super::{Definition, DefinitionId, Visibility};
use crate::error::{Error, Result};
use crate::limits;
use crate::outline::ItemKind;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::types::Head;

/// Rust keeps types and modules, values, and macros apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    Type,
    Value,
    Macro,
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Definition(DefinitionId),
    /// An enum, and the number of a variant.
    Variant(DefinitionId, usize),
    Primitive(Head),
    /// An item, and the number of one of its own generic parameters.
    Parameter(DefinitionId, usize),
    /// `Self` in this `impl`, struct or enum.
    SelfType(DefinitionId),
}

impl Target {
    /// The item, if it is one.
    pub fn definition(self) -> Option<DefinitionId> {
        if let Self::Definition(id) = self { Some(id) } else { None }
    }

    /// Whether an item's name is in a namespace. A struct without braces is a value as well as a type.
    pub(super) fn fits(definition: &Definition, namespace: Namespace) -> bool {
        match definition.item.kind {
            ItemKind::Function | ItemKind::Constant | ItemKind::Static => {
                namespace == Namespace::Value
            }
            ItemKind::Struct if namespace == Namespace::Value => definition.item.body.is_none(),
            _ => namespace == Namespace::Type,
        }
    }
}

/// A name's meaning in a scope, and who else may use it.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    /// What it stands for.
    pub target: Target,
    /// Who may import it from there.
    pub visibility: Visibility,
}

/// Modules may import each other, so a lookup can come back to itself. It then finds nothing, and every failure
/// from there on is in doubt: such answers are kept only until the outermost lookup ends.
#[derive(Default)]
pub(crate) struct LookupState {
    active: RefCell<Vec<(DefinitionId, Symbol, Namespace)>>,
    doubtful: Cell<bool>,
    doubtful_answers: RefCell<Vec<(Rc<Scope>, Symbol, Namespace)>>,
}

impl LookupState {
    pub(super) fn doubt(&self) {
        self.doubtful.set(true);
    }

    pub(super) fn is_doubtful(&self) -> bool {
        self.doubtful.get()
    }
}

impl Session {
    /// An item that `scope` itself defines.
    pub(super) fn own_item(
        &self,
        scope: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<Target> {
        let candidates = self.scope(scope).ok()?.contents.borrow().named.get(name.digest());
        candidates
            .into_iter()
            .find(|id| Target::fits(&self.definition(*id), namespace))
            .map(Target::Definition)
    }

    /// What `name` means directly inside a module, a block or an enum.
    pub fn member(
        &self,
        id: DefinitionId,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Binding>> {
        match self.kind(id) {
            ItemKind::Module | ItemKind::Block
                if namespace != Namespace::Macro || !self.is_library(id) => {}
            ItemKind::Enum if namespace != Namespace::Macro => {
                let index = self
                    .declaration(id)?
                    .variants()
                    .iter()
                    .position(|variant| variant.name == name);
                return Ok(index.map(|index| Binding {
                    target: Target::Variant(id, index),
                    visibility: Visibility::Public,
                }));
            }
            _ => return Ok(None),
        }
        let scope = self.scope(id)?;
        if let Some(answer) = scope.answers.borrow().get(&(name, namespace)) {
            return answer.clone();
        }
        let state = &self.lookup;
        if state.active.borrow().contains(&(id, name, namespace)) {
            state.doubt();
            return Ok(None);
        }
        let _level = limits::descend()?;
        state.active.borrow_mut().push((id, name, namespace));
        let answer = self.search(id, &scope, name, namespace);
        state.active.borrow_mut().pop();
        if state.active.borrow().is_empty() {
            self.forget_doubtful_answers();
            state.doubtful.set(false);
        } else if state.is_doubtful() && !matches!(answer, Ok(Some(_))) {
            state.doubtful_answers.borrow_mut().push((scope.clone(), name, namespace));
        }
        scope.answers.borrow_mut().insert((name, namespace), answer.clone());
        answer
    }

    pub(super) fn forget_doubtful_answers(&self) {
        for (scope, name, namespace) in self.lookup.doubtful_answers.take() {
            scope.answers.borrow_mut().remove(&(name, namespace));
        }
    }

    fn search(
        &self,
        id: DefinitionId,
        scope: &Scope,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Binding>> {
        if let Some(Target::Definition(item)) = self.own_item(id, name, namespace) {
            return Ok(Some(Binding {
                target: Target::Definition(item),
                visibility: self.visibility(item),
            }));
        }
        let importing = |name| -> Vec<_> {
            self.items_importing(scope, name).into_iter().map(|item| self.imports(item)).collect()
        };
        let named = importing(Some(name));
        let mut failure = None;
        for import in named
            .iter()
            .flat_map(|imports| imports.iter())
            .filter(|import| import.name == Some(name))
        {
            match self.follow_import(import, namespace) {
                Ok(None) => {}
                Err(error) => failure = Some(error),
                found => return found,
            }
        }
        if let Some(error) = failure {
            return Err(error);
        }
        if namespace == Namespace::Macro
            && let Some(rules) = self.exported_macro(id, name)
        {
            return Ok(Some(Binding {
                target: Target::Definition(rules),
                visibility: Visibility::Public,
            }));
        }
        let globs = importing(None);
        let found = self.search_globs(
            id,
            globs.iter().flat_map(|imports| imports.iter()).filter(|import| import.name.is_none()),
            name,
            namespace,
        )?;
        if found.is_some() {
            self.check_not_generated(id, name)?;
        }
        Ok(found)
    }

    /// rustc refuses a name that two globs give different meanings, so the first meaning is the only one.
    fn search_globs<'a>(
        &self,
        id: DefinitionId,
        globs: impl Iterator<Item = &'a Import>,
        name: Symbol,
        namespace: Namespace,
    ) -> Result<Option<Binding>> {
        let (mut found, mut failure) = (None::<Binding>, None);
        for glob in globs {
            let Some(Ok(source)) = self.glob_source(glob) else { continue };
            match self.member(source, name, namespace) {
                Ok(Some(binding)) if self.is_visible(binding.visibility, id) => {
                    let visibility = self.narrower(self.visibility(glob.item), binding.visibility);
                    // Another glob may give the same item to more modules.
                    if found.is_none_or(|earlier| {
                        self.narrower(earlier.visibility, visibility) != visibility
                    }) {
                        found = Some(Binding { visibility, ..binding });
                    }
                }
                Err(error) if self.failure_is_visible(source, name, id) => failure = Some(error),
                _ => {}
            }
        }
        failure.filter(|_| found.is_none()).map_or(Ok(found), Err)
    }

    /// A private import that leads nowhere concerns only the modules that can see it.
    fn failure_is_visible(&self, source: DefinitionId, name: Symbol, viewer: DefinitionId) -> bool {
        let Ok(scope) = self.scope(source) else { return false };
        self.items_importing(&scope, Some(name))
            .into_iter()
            .next()
            .is_none_or(|item| self.is_visible(self.visibility(item), viewer))
    }

    /// Refuses a user's item that `scope` finds in `holder`, if a glob in a body between them cannot be read.
    pub(super) fn check_not_shadowed(
        &self,
        scope: DefinitionId,
        holder: DefinitionId,
        name: Symbol,
        found: Target,
    ) -> Result<()> {
        let is_users = |item| !self.is_library(item) && self.kind(item) != ItemKind::Module;
        if scope == holder
            || self.kind(scope) != ItemKind::Block
            || !found.definition().is_some_and(is_users)
        {
            return Ok(());
        }
        let is_between = |id: &DefinitionId| *id != holder && self.kind(*id) == ItemKind::Block;
        for block in self.ancestors(scope).take_while(is_between) {
            let items = self.scope(block)?.contents.borrow().imports.clone();
            for imports in items.into_iter().map(|item| self.imports(item)) {
                let mut globs = imports.iter().filter(|import| import.name.is_none());
                if let Some(glob) =
                    globs.find(|glob| matches!(self.glob_source(glob), Some(Err(_))))
                {
                    let message =
                        format!("`{name}` may come from this `*`, which a shader cannot look into");
                    return Err(
                        Error::new(&glob.span, message).help("import what you need by name")
                    );
                }
            }
        }
        Ok(())
    }

    /// Refuses a name that an unexpanded macro call in `scope` mentions, since that call may define it.
    pub(super) fn check_not_generated(&self, scope: DefinitionId, name: Symbol) -> Result<()> {
        for call in self
            .scope(scope)?
            .contents
            .borrow()
            .unexpanded
            .iter()
            .map(|call| self.definition(*call))
        {
            let arguments = &call.source.text[call.item.body.clone().unwrap_or_default()];
            // The runtime's macros define nothing but the struct of a set, which comes before the braces.
            let arguments = match call.name().as_str() {
                "vertex_fields" => "",
                "descriptor_set" => {
                    arguments.rfind('{').map_or(arguments, |brace| &arguments[..brace])
                }
                _ => arguments,
            };
            // A file that was not read may hold anything.
            if call.name().as_str() == "include" || may_define(arguments, name.as_str()) {
                let message = format!(
                    "`{name}` may be defined by `{}!`, which cannot be expanded for a shader",
                    call.name()
                );
                return Err(Error::new(&call.span(), message)
                    .help("define it outside the macro, or import it by name"));
            }
        }
        Ok(())
    }
}

/// Whether `arguments` mention `name` anywhere but where Rust's syntax can only use a name, never define one.
fn may_define(arguments: &str, name: &str) -> bool {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    arguments.match_indices(name).any(|(start, _)| {
        let (before, after) = (&arguments[..start], &arguments[start + name.len()..]);
        let is_whole = !before.ends_with(is_word) && !after.starts_with(is_word);
        let before = before.trim_end();
        let is_type = before.ends_with(':') && !before.ends_with("::");
        is_whole
            && !is_type
            && !before.ends_with(['<', '&', '.', '='])
            && !before.ends_with("->")
            && !after.starts_with("::")
    })
}

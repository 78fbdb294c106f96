//! Finds `macro_rules!` definitions and expands calls of them.

use proc_macro2::TokenStream;
use syn::parse::Parse;

use super::{DefinitionId, Inclusion, Namespace, Target};
use crate::error::{Error, Result, Via};
use crate::limits;
use crate::macro_rules::{MacroRules, Origin};
use crate::outline::ItemKind;
use crate::session::Session;
use crate::source::{Snippet, SourceKind, Span};
use crate::symbol::Symbol;
use crate::syntax::{Converter, Path};

impl Session {
    /// The `macro_rules!` that a call names. `position` is that of a call among items.
    pub fn find_macro(&self, path: &Path, position: Option<usize>) -> Result<Option<DefinitionId>> {
        let Some(name) = path.single_name() else {
            return match self.resolve_path(path, Namespace::Macro) {
                Ok((target, _)) => {
                    Ok(target.definition().filter(|id| self.kind(*id) == ItemKind::Macro))
                }
                Err(_) if self.starts_in_library(path) => Ok(None),
                Err(error) => Err(error),
            };
        };
        if let Some(rules) = self.textual_macro(path.scope, name, position.unwrap_or(usize::MAX)) {
            return Ok(Some(rules));
        }
        // The standard macros are known by name, so an import of one leads nowhere.
        let imported = self
            .lexical(path.scope, name, Namespace::Macro)
            .ok()
            .flatten()
            .and_then(Target::definition);
        Ok(imported.or_else(|| self.macro_from_crates(path.scope, name)))
    }

    fn starts_in_library(&self, path: &Path) -> bool {
        let module =
            Path { segments: path.segments[..path.segments.len() - 1].to_vec(), ..path.clone() };
        let is_library =
            |(target, _): (Target, _)| target.definition().is_some_and(|id| self.is_library(id));
        !module.segments.is_empty()
            && self.resolve_path(&module, Namespace::Type).is_ok_and(is_library)
    }

    /// The last macro called `name` that is defined before `position` in `scope`, or before `scope` further out.
    pub(super) fn textual_macro(
        &self,
        scope: DefinitionId,
        name: Symbol,
        mut position: usize,
    ) -> Option<DefinitionId> {
        for id in self.ancestors(scope) {
            let definition = self.definition(id);
            match definition.item.kind {
                // The blocks of the body that is being converted keep their own macros in order.
                ItemKind::Block if position == usize::MAX => continue,
                ItemKind::Block | ItemKind::Module => {
                    if let Some(rules) = self.last_macro(id, name, position) {
                        return Some(rules);
                    }
                }
                _ => {}
            }
            position = definition.position;
        }
        None
    }

    fn last_macro(
        &self,
        scope: DefinitionId,
        name: Symbol,
        position: usize,
    ) -> Option<DefinitionId> {
        let listed = self.scope(scope).ok()?.contents.borrow().macros.clone();
        let mut earlier: Vec<_> = listed
            .iter()
            .map(|id| self.definition(*id))
            .filter(|item| item.position <= position)
            .collect();
        earlier.sort_by_key(|item| item.position);
        earlier.iter().rev().find_map(|item| match item.item.kind {
            ItemKind::Module => self.last_macro(item.id, name, usize::MAX),
            _ => (item.item.digest == name.digest()).then_some(item.id),
        })
    }

    /// The `#[macro_export]` macro called `name`, if `module` is the root of its crate.
    pub(super) fn exported_macro(
        &self,
        module: DefinitionId,
        name: Symbol,
    ) -> Option<DefinitionId> {
        let owner = Some(self.definition(module)).filter(|module| module.parent.is_none())?.owner;
        self.visit_crate(owner);
        let candidates = self.crate_of(owner).index.borrow().macros.get(name.digest());
        candidates.into_iter().find(|id| self.attributes(*id).get("macro_export").is_some())
    }

    /// A macro that `#[macro_use] extern crate` brings in.
    fn macro_from_crates(&self, scope: DefinitionId, name: Symbol) -> Option<DefinitionId> {
        let items = self.scope(self.root_of(scope)).ok()?.contents.borrow().imports.clone();
        items.into_iter().filter(|item| self.attributes(*item).get("macro_use").is_some()).find_map(
            |item| {
                let root =
                    self.crate_named(scope, self.definition(item).name()).ok()??.definition()?;
                self.member(root, name, Namespace::Macro).ok()??.target.definition()
            },
        )
    }

    /// Expands a call. Gives the text, and the mark of the names that the definition wrote.
    pub fn expand_macro(
        &self,
        id: DefinitionId,
        input: TokenStream,
        call: &Span,
    ) -> Result<(Snippet, u32)> {
        let definition = self.definition(id);
        let rules = definition.caches().rules.get(|| {
            let (tokens, origin) = definition
                .snippet(definition.item.body.clone().unwrap_or_default())
                .parse(TokenStream::parse)?;
            MacroRules::parse(tokens)
                .map(|rules| rules.in_edition(self.edition(id)))
                .map_err(|error| origin.syntax_error(error))
        });
        let spent = call.macro_tokens();
        limits::MACRO_TOKENS.check(spent.get()).via(call)?;
        let mark = self.last_mark.get() + 1;
        self.last_mark.set(mark);
        let expansion = rules.map_err(|error| error.via(call))?.expand(
            input,
            mark,
            &self.root_spelling(definition.owner),
        );
        let expansion = expansion.map_err(|error| Error::worded(&error.to_string()).via(call))?;
        spent.set(spent.get() + expansion.tokens.len() + limits::TOKENS_PER_MACRO_CALL);
        limits::MACRO_TOKENS.check(spent.get()).via(call)?;
        let place = |(offset, token, origin)| {
            (offset, (origin == Origin::FromInput).then(|| call.token(token)))
        };
        let kind = SourceKind::Expansion {
            call: call.clone(),
            arguments: expansion.tokens.into_iter().map(place).collect(),
            spent,
            edition: self.edition(id),
            mark: Some(mark),
        };
        Ok((Snippet::whole(expansion.text, kind), mark))
    }

    /// The items that a macro call among items stands for, if that can be known.
    pub(super) fn expand_item_macro(&self, id: DefinitionId) -> Option<Snippet> {
        let call = self.definition(id);
        let (scope, arguments) = (call.parent?, call.snippet(call.item.body.clone()?));
        let path_text = call.snippet(call.item.header.start..call.item.name.end);
        let (written, origin) = path_text.parse(syn::Path::parse_mod_style).ok()?;
        let path = Converter::new(self, scope, origin).path(None, &written).ok()?;
        // Most such calls are host code, so the crate behind one is not asked for its source just for this.
        let wanted = self.wanted_crate.take();
        let rules = self.find_macro(&path, Some(call.position));
        if let Some(path) = self.wanted_crate.replace(wanted) {
            self.hoped_crate.borrow_mut().get_or_insert(path);
        }
        match rules {
            Ok(Some(rules)) => {
                let (input, origin) = arguments.parse(TokenStream::parse).ok()?;
                self.expand_macro(rules, input, &origin).ok().map(|(text, _)| text)
            }
            _ if call.name().as_str() == "include" => {
                let (arguments, span) = arguments.parse(TokenStream::parse).ok()?;
                let position = Some(call.position);
                self.included_text(&Inclusion { scope, position, span, arguments }).ok()
            }
            _ => None,
        }
    }
}

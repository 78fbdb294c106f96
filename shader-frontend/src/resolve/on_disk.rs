//! Finds an entry point by its name, and reads it as rustc would hand it to the macro.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use proc_macro2::TokenStream;

use super::{CrateId, Definition, DefinitionId};
use crate::api::{Diagnostic, EntrySource, Excerpt, SourceLocation};
use crate::error::{Error, Result};
use crate::outline::attributes::{Attribute, Attributes};
use crate::outline::scanner::{Scanner, Token, TokenKind};
use crate::outline::{ItemKind, digest};
use crate::session::Session;
use crate::source::{Snippet, SourceKind};
use crate::{disk, report};

impl Session {
    /// The entry point that has this [`item_path`](crate::api::Facts::item_path) now.
    pub fn entry_on_disk(&self, path: &[String]) -> Result<EntrySource> {
        let function = self.only_entry_at(path)?;
        self.check_usable(function.id)?;
        let mut source = Copier::new(self, &function).finish();
        let mut call = function.span().snippet();
        source.location = function.span().written().location();
        while let SourceKind::Expansion { call: outer, .. } = &call.source.kind {
            call = outer.snippet();
            source.stamped_out = call.location();
        }
        let text = Snippet::whole(source.text.clone(), SourceKind::Entry);
        while let Some(located) = self.locate_entry(&source, &text)? {
            if self.item_path(located) == path {
                return Ok(source);
            }
            source.candidate += 1;
        }
        Err(missing(path))
    }

    fn only_entry_at(&self, path: &[String]) -> Result<Rc<Definition>> {
        let name = path.last().map_or("", String::as_str);
        self.scope(self.crate_of(CrateId::LOCAL).root)?;
        self.visit_crate(CrateId::LOCAL);
        let mut found = self.entries_at(name, path);
        if found.is_empty() {
            self.visit_blocks_with(name);
            found = self.entries_at(name, path);
        }
        match found.as_slice() {
            [] => Err(self.unreadable_module(path).unwrap_or_else(|| missing(path))),
            [only] => Ok(only.clone()),
            [_, second, ..] => Err(Error::new(
                &second.span(),
                format!("two entry points here are called `{name}`"),
            )
            .help("give them different names")),
        }
    }

    fn entries_at(&self, name: &str, path: &[String]) -> Vec<Rc<Definition>> {
        let wanted = (digest(name.as_bytes()), ItemKind::Function, CrateId::LOCAL);
        let is_namesake =
            |item: &&Rc<Definition>| (item.item.digest, item.item.kind, item.owner) == wanted;
        let mut found: Vec<_> =
            self.definitions.borrow().iter().filter(is_namesake).cloned().collect();
        found.retain(|function| {
            !matches!(function.source.kind, SourceKind::Entry)
                && self.item_path(function.id) == path
                && self.attributes(function.id).all().iter().any(is_for_shaders)
        });
        found
    }

    /// Another item with the name and the kind of `item`, beside it or in another inherent `impl` of its type.
    pub fn duplicate_of(&self, item: DefinitionId) -> Option<DefinitionId> {
        let item = self.definition(item);
        let parent = self.definition(item.parent?);
        // An entry point stands beside the function on disk that it was copied from.
        let is_entry = matches!(item.source.kind, SourceKind::Entry)
            && !Rc::ptr_eq(&item.source, &parent.source);
        if item.item.name.is_empty()
            || matches!(item.item.kind, ItemKind::Impl | ItemKind::Macro)
            || is_entry
        {
            return None;
        }
        let mut namesakes = match parent.item.kind {
            ItemKind::Impl if parent.item.trait_name.is_none() => {
                self.members_named(item.name(), true)
            }
            ItemKind::Impl | ItemKind::Trait => self.members(parent.id).to_vec(),
            _ => self.scope(parent.id).ok()?.contents.borrow().named.get(item.item.digest),
        };
        let header =
            |holder: &Definition| holder.snippet(holder.item.header.clone()).text().to_owned();
        let is_beside = |other: &Definition| {
            let holder = other.parent.map(|holder| self.definition(holder));
            holder.is_some_and(|holder| {
                (holder.parent, header(&holder)) == (parent.parent, header(&parent))
            })
        };
        namesakes.retain(|other| *other != item.id);
        namesakes.into_iter().find(|other| {
            let other = self.definition(*other);
            (other.item.kind, other.name()) == (item.item.kind, item.name()) && is_beside(&other)
        })
    }

    /// Lists the items of each block that mentions `name`.
    fn visit_blocks_with(&self, name: &str) {
        let files = self.crate_of(CrateId::LOCAL).index.borrow().files.clone();
        for (source, scope) in files {
            for (offset, _) in source.text.match_indices(name) {
                self.innermost_item(scope, &source, offset);
            }
        }
    }

    /// Why a module on the way to the entry point cannot be read.
    fn unreadable_module(&self, path: &[String]) -> Option<Error> {
        let definitions = self.definitions.borrow().clone();
        let mut modules = definitions.iter().filter(|module| {
            (module.item.kind, module.owner) == (ItemKind::Module, CrateId::LOCAL)
                && path.starts_with(&self.item_path(module.id))
        });
        modules.find_map(|module| self.scope(module.id).err())
    }
}

fn missing(path: &[String]) -> Error {
    Error::unplaced(format!("the source has no entry point `{}`", path.join("::"))).help(
        "one that has been moved or renamed, or that a procedural macro writes, needs a rebuild",
    )
}

fn is_for_shaders(attribute: &Attribute) -> bool {
    matches!(attribute.path.rsplit("::").next(), Some("shader" | "spirv"))
}

/// Copies a function with `cfg` and `cfg_attr` applied to it and to its parameters, and notes where each token was.
struct Copier<'a> {
    session: &'a Session,
    function: &'a Definition,
    copy: EntrySource,
}

impl<'a> Copier<'a> {
    fn new(session: &'a Session, function: &'a Definition) -> Self {
        Self { session, function, copy: EntrySource::new("") }
    }

    fn finish(mut self) -> EntrySource {
        let item = &self.function.item;
        self.add_attributes(item.attributes.clone());
        let is_list = |token: &Token| token.kind == TokenKind::Group(b'(');
        let Some(list) = self.tokens(item.name.end..item.end).find(is_list) else {
            self.add(item.attributes.end..item.end);
            return self.copy;
        };
        let Range { start, end } = list.inside();
        self.add(item.attributes.end..start);
        let (mut start, mut depth, mut previous) = (start, 0_usize, 0);
        for token in self.tokens(start..end) {
            let TokenKind::Punctuation(byte) = token.kind else {
                previous = 0;
                continue;
            };
            match (std::mem::replace(&mut previous, byte), byte) {
                (_, b'<') => depth += 1,
                (b'-', b'>') => {}
                (_, b'>') => depth = depth.saturating_sub(1),
                (_, b',') if depth == 0 => {
                    self.add_parameter(std::mem::replace(&mut start, token.end)..token.end)
                }
                _ => {}
            }
        }
        self.add_parameter(start..end);
        self.add(end..item.end);
        self.copy
    }

    fn tokens(&self, range: Range<usize>) -> impl Iterator<Item = Token> + use<'a> {
        until_end(Scanner::new(&self.function.source.text, range))
    }

    fn add_parameter(&mut self, range: Range<usize>) {
        let mut scanner = Scanner::new(&self.function.source.text, range.clone());
        let mut end = range.start;
        while scanner.take().is(b'#') {
            end = scanner.take().end;
        }
        let options = |name: &str, value: Option<&str>| {
            self.session.option_is_set(CrateId::LOCAL, name, value)
        };
        if Attributes::outer(&self.function.source.text, range.start..end, &options)
            .enabled(&options)
        {
            self.add_attributes(range.start..end);
            self.add(end..range.end);
        }
    }

    fn add_attributes(&mut self, range: Range<usize>) {
        let (session, text) = (self.session, &*self.function.source.text);
        let options =
            |name: &str, value: Option<&str>| session.option_is_set(CrateId::LOCAL, name, value);
        let mut tokens = self.tokens(range);
        while let (Some(hash), Some(group)) = (tokens.next(), tokens.next()) {
            let written = crate::outline::attributes::split(&text[group.inside()]);
            if !matches!(written.path.as_str(), "cfg" | "cfg_attr") {
                self.add(hash.start..group.end);
                continue;
            }
            let applied = Attributes::outer(text, hash.start..group.end, &options);
            for Attribute { path, arguments } in
                applied.all().iter().filter(|one| is_for_shaders(one))
            {
                self.note(self.copy.text.len(), hash);
                self.copy.text += &format!("#[{path}({arguments}\n)]");
            }
        }
    }

    fn add(&mut self, range: Range<usize>) {
        let (text, start) = (&*self.function.source.text, self.copy.text.len());
        for token in until_end(Scanner::flat(text, range.clone())) {
            self.note(start + token.start - range.start, token);
        }
        self.copy.text += &text[range];
    }

    fn note(&mut self, offset: usize, token: Token) {
        let location = self.function.snippet(token.range()).span().written().location();
        self.copy.token_locations.extend(location.map(|location| (offset, location)));
    }
}

fn until_end(mut scanner: Scanner<'_>) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || Some(scanner.take()).filter(|token| token.kind != TokenKind::End))
}

/// The error for a file whose delimiters, strings or comments do not end, after which its items cannot be told apart.
pub fn unbalanced_text(file: &Path) -> Option<Diagnostic> {
    let start = disk::read_source(file).ok()?.parse::<TokenStream>().err()?.span().start();
    let error = Error::unplaced("an unmatched delimiter, or a token that is not Rust")
        .help("close each bracket, string and comment that is opened, and no other");
    let start =
        SourceLocation { file: file.to_owned(), line: start.line, column: start.column + 1 };
    Some(Diagnostic { cause: Some(Excerpt { start, width: 1 }), ..report::diagnostic(&error) })
}

//! Finds the file that an `include!` or an `include_bytes!` names.

use proc_macro2::TokenStream;
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;

use super::files::unreadable;
use super::{CrateId, DefinitionId};
use crate::disk;
use crate::error::{Error, Result, Via};
use crate::file::FilePath;
use crate::limits;
use crate::session::Session;
use crate::source::{Snippet, SourceKind, Span};
use crate::syntax::Converter;

/// A call of `include!` or `include_bytes!`.
pub(crate) struct Inclusion {
    /// The scope that it stands in.
    pub scope: DefinitionId,
    /// Its position, if it stands among items.
    pub position: Option<usize>,
    /// A place in the call, which was lexed together with `arguments`.
    pub span: Span,
    /// What is between its delimiters.
    pub arguments: TokenStream,
}

impl Session {
    /// The text that an `include!` stands for.
    pub fn included_text(&self, call: &Inclusion) -> Result<Snippet> {
        let owner = self.definition(call.scope).owner;
        self.read_file(owner, &self.included_file(call)?).via(&call.span)
    }

    /// The byte string that an `include_bytes!` stands for.
    pub fn included_bytes(&self, call: &Inclusion) -> Result<Snippet> {
        if self.definition(call.scope).owner != CrateId::LOCAL {
            return Err(Error::new(&call.span, "`export!` does not hand on included bytes")
                .help("include the file in the shader's own crate, or put its data in a buffer"));
        }
        let file = self.included_file(call)?;
        let bytes = disk::read(&file).map_err(|cause| unreadable(&file, cause));
        let literal = format!("b\"{}\"", bytes.via(&call.span)?.escape_ascii());
        Ok(Snippet::whole(literal, SourceKind::written_by_compiler(&call.span)))
    }

    fn included_file(&self, call: &Inclusion) -> Result<FilePath> {
        let path = self.joined_text(call, &call.span, call.arguments.clone(), 0)?;
        let includer = self.calling_file(call).ok_or_else(|| {
            Error::new(&call.span, "this code is in no file of its crate, so it cannot include one")
                .help("move it to a function in a module's file")
        })?;
        Ok(includer.folder().resolve(&path))
    }

    /// The file of the outermost macro call that leads to `call`.
    fn calling_file(&self, call: &Inclusion) -> Option<FilePath> {
        self.root_file(self.definition(call.scope).owner)?;
        if let Some(file) = call.span.snippet().source.file() {
            return Some(file.clone());
        }
        // The entry point's own tokens have no file, but the function that was found on disk has.
        let around = self.ancestors(call.scope).map(|id| self.definition(id));
        let entry = around.filter(|item| matches!(item.source.kind, SourceKind::Entry)).last()?;
        let siblings = self.scope(entry.parent?).ok()?.contents.borrow().all.clone();
        let mut siblings = siblings.into_iter().map(|id| self.definition(id));
        let twin = siblings.find(|item| {
            (item.position, item.item.digest) == (entry.position, entry.item.digest)
        })?;
        twin.source.file().cloned()
    }

    /// The text that a list of expressions stands for, joined as by `concat!`.
    fn joined_text(
        &self,
        call: &Inclusion,
        origin: &Span,
        list: TokenStream,
        depth: usize,
    ) -> Result<FilePath> {
        let parts = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated.parse2(list);
        let mut text = FilePath::default();
        for part in &parts.map_err(|error| origin.syntax_error(error))? {
            text.append(&self.constant_text(call, origin, part, depth)?);
        }
        Ok(text)
    }

    fn constant_text(
        &self,
        call: &Inclusion,
        origin: &Span,
        written: &syn::Expr,
        depth: usize,
    ) -> Result<FilePath> {
        let text = match written {
            syn::Expr::Group(group) => return self.constant_text(call, origin, &group.expr, depth),
            syn::Expr::Macro(inner) => return self.macro_text(call, origin, &inner.mac, depth + 1),
            syn::Expr::Lit(literal) => match &literal.lit {
                syn::Lit::Str(text) => text.value(),
                syn::Lit::Char(letter) => letter.value().to_string(),
                syn::Lit::Int(number) => number.base10_digits().to_owned(),
                _ => return Err(unknown_path(call)),
            },
            _ => return Err(unknown_path(call)),
        };
        Ok(text.as_str().into())
    }

    fn macro_text(
        &self,
        call: &Inclusion,
        origin: &Span,
        written: &syn::Macro,
        depth: usize,
    ) -> Result<FilePath> {
        limits::MACRO_DEPTH.check(depth).via(&call.span)?;
        let path = Converter::new(self, call.scope, origin.clone()).path(None, &written.path)?;
        let input = written.tokens.clone();
        if let Some(rules) = self.find_macro(&path, call.position)? {
            let (expansion, _) = self.expand_macro(rules, input, origin)?;
            let (list, origin) = expansion.parse(TokenStream::parse)?;
            return self.joined_text(call, &origin, list, depth);
        }
        match path.last().name.as_str() {
            "concat" => self.joined_text(call, origin, input, depth),
            "env" => {
                let name =
                    self.joined_text(call, origin, input.into_iter().take(1).collect(), depth)?;
                self.facts.borrow_mut().variables.insert(name.exported().to_owned());
                Ok(FilePath::variable(name.exported()))
            }
            "stringify" => {
                let name: syn::Ident = syn::parse2(input).map_err(|_| unknown_path(call))?;
                Ok(crate::macro_rules::without_marks(&name.to_string()).into())
            }
            _ => Err(unknown_path(call)),
        }
    }
}

fn unknown_path(call: &Inclusion) -> Error {
    Error::new(&call.span, "the file that this includes cannot be worked out for a shader")
        .help("name it with strings, `concat!`, `env!`, `stringify!` and `macro_rules!` macros")
}

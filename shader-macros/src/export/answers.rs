//! Asks other crates for their source, and remembers the answers for the rest of the compiler process.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use shader_frontend::api::{CratePath, ExportAnswer, Exports};
use syn::parse::{ParseStream, Parser};

use super::message::{Message, parse_strings};
use super::{callback_name, dependencies_module, on_disk};
use crate::environment::{Dependency, HOST, crate_identifier};
use crate::worker::internal_error;

/// Each crate's answer, with the dependencies that can be asked through it.
type Known = BTreeMap<CratePath, (ExportAnswer, Vec<Dependency>)>;

fn known() -> MutexGuard<'static, Known> {
    static KNOWN: Mutex<Known> = Mutex::new(Known::new());
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the crates that were asked so far have said.
pub fn answers() -> Exports {
    known().iter().map(|(path, (answer, _))| (path.clone(), answer.clone())).collect()
}

/// The crate that was asked last, while its answer is still on the way.
///
/// Compiling the next entry point would most likely only lead to the same question, so it waits as well.
pub fn open_question() -> Option<CratePath> {
    last_question().clone().filter(|path| !known().contains_key(path))
}

fn last_question() -> MutexGuard<'static, Option<CratePath>> {
    static LAST_QUESTION: Mutex<Option<CratePath>> = Mutex::new(None);
    LAST_QUESTION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Answers for a ported crate's dependency that does not call `export!`, and says whether that settles it.
pub fn answer_from_disk(path: &CratePath) -> bool {
    let Some((name, parent)) = path.split_last().filter(|_| HOST.environment().is_ported()) else {
        return false;
    };
    let candidates = known().get(parent).map_or(&HOST.dependencies, |(_, theirs)| theirs).clone();
    let Some(dependency) = candidates.iter().find(|dependency| dependency.name == *name) else {
        return false;
    };
    // A crate that was itself read from disk has no macro through which its dependencies could be asked.
    let can_be_asked = !read_from_disk().contains(parent);
    let message =
        (!(can_be_asked && dependency.exports())).then(|| on_disk::read(dependency)).flatten();
    if message.is_none() && can_be_asked {
        return false;
    }
    read_from_disk().insert(path.clone());
    known().insert(path.clone(), answer_of(message)).is_none()
}

fn read_from_disk() -> MutexGuard<'static, BTreeSet<CratePath>> {
    static READ: Mutex<BTreeSet<CratePath>> = Mutex::new(BTreeSet::new());
    READ.lock().unwrap_or_else(PoisonError::into_inner)
}

fn answer_of(message: Option<Message>) -> (ExportAnswer, Vec<Dependency>) {
    match message {
        Some(Message { export, dependencies, recipe }) => {
            if let Some(fields) = recipe {
                crate::recipe::remember_library(&export.identity, fields);
            }
            (ExportAnswer::Exported(Arc::new(export)), dependencies)
        }
        None => (ExportAnswer::NotExported, Vec::new()),
    }
}

/// An expression that calls `__resume!` with `entry` and the answer of the crate at `path`.
pub fn ask(path: &CratePath, entry: TokenStream) -> TokenStream {
    let Some((route, crate_name)) = route_to(path) else {
        let message =
            internal_error(&format!("it cannot ask `{}` for its source", path.join("::")));
        return syn::Error::new(Span::call_site(), message).into_compile_error();
    };
    *last_question() = Some(path.clone());
    let (shader, callback) = (HOST.shader_path(), callback_name(&crate_name));
    // Questions nest, and a name from a macro may not shadow another. Each has a new answer before it.
    let round = known().len();
    let (probe, chosen) = (format_ident!("__probe_{round}"), format_ident!("__callback_{round}"));
    // The empty module makes the inner import succeed even if the crate has no such macro. The outer one then shows.
    quote!({
        mod #probe {
            pub use #route::*;
            pub mod #callback {}
        }
        use #shader::__not_exported as #chosen;
        {
            use #probe::#callback as #chosen;
            #chosen! { [#shader::__resume] [#(#path)*] { #entry } }
        }
    })
}

/// The Rust path to a crate that has not answered yet, and the name that it gives itself.
fn route_to(path: &CratePath) -> Option<(TokenStream, String)> {
    let known = known();
    let mut route = TokenStream::new();
    let mut dependencies = &HOST.dependencies;
    for (index, name) in path.iter().enumerate() {
        let crate_name =
            &dependencies.iter().find(|dependency| dependency.name == *name)?.crate_name;
        let (name, module) = (crate_identifier(name), dependencies_module(crate_name));
        route.extend(quote!(::#name));
        match known.get(&path[..=index]) {
            Some((_, its_dependencies)) => dependencies = its_dependencies,
            None => return (index + 1 == path.len()).then(|| (route, crate_name.clone())),
        }
        route.extend(quote!(::#module));
    }
    None
}

/// Reads the input of `__resume!`. Records the answer, and gives back the entry's tokens.
pub fn receive(input: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream| {
        let path = parse_strings(input)?;
        let entry: proc_macro2::Group = input.parse()?;
        // Several entry points may have asked before the first answer came.
        if let Entry::Vacant(unknown) = known().entry(path) {
            unknown.insert(answer_of((!input.is_empty()).then(|| input.parse()).transpose()?));
        }
        input.parse::<TokenStream>()?;
        Ok(entry.stream())
    };
    parser.parse2(input)
}

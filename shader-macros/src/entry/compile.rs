//! Runs the front end on an entry point, and turns the outcome into the value of `ENTRY`.

use std::sync::{LazyLock, Mutex, PoisonError};

use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use shader_frontend::api::{
    Certainty, Compiled, Diagnostic, EntrySource, Outcome, Request, SourceLocation,
};
use shader_frontend::attribute::{EntryAttributes, FunctionAttributes, is_ported};
use syn::ext::IdentExt;

use super::function::Function;
use super::refusal::{self, Extent};
use super::{assertions, report};
use crate::environment::{HOST, describes_target};
use crate::hygiene::{Hygiene, is_plain_source};
use crate::item::Item;
use crate::text::Printed;

use crate::{bindings, export, recipe, worker};

/// The environment variable that puts every entry point of a build in `debug` mode.
const DEBUG_SWITCH: &str = "SHADER_DEBUG";

pub static DEBUGS_EVERYTHING: LazyLock<bool> = LazyLock::new(|| {
    std::env::var_os(DEBUG_SWITCH).is_some_and(|value| !value.is_empty() && value != "0")
});

/// An expression of type `Entry`: the compiled shader, or a question to another crate.
pub fn value(function: &Function, attributes: &EntryAttributes) -> syn::Result<TokenStream> {
    let name = &function.signature.ident;
    if HOST.is_editor {
        return Ok(quote!(::core::unreachable!()));
    }
    if let Some(path) = export::open_question() {
        return Ok(export::ask(&path, function.item.to_token_stream()));
    }
    let is_stamped_out = is_stamped_out(function);
    let home = is_stamped_out.then(|| function.body.span().unwrap());
    let mut printed = Printed::new(function.with_shader_attributes().into(), home);
    if let Some((name, span)) = printed.hygiene.as_ref().and_then(Hygiene::doubtful_name) {
        let message = format!(
            "a procedural macro wrote a `{name}` into this entry point, which may or may not be this one\n\
             help: rename this one, or move this code to a function that the macro's entry point calls"
        );
        return Err(syn::Error::new(span.into(), message));
    }
    let call = is_stamped_out.then(|| printed.first_plain_token().unwrap_or(name.span().unwrap()));
    let source = EntrySource {
        text: std::mem::take(&mut printed.text),
        location: locate(name.span().unwrap()),
        enclosing_module: function.item.enclosing_module.clone(),
        stamped_out: call.and_then(locate),
        candidate: 0,
        token_locations: Vec::new(),
    };
    // Asking rustc for the place of every token is slow, so that waits until a message needs them.
    let is_debug = attributes.semantics.wants_debug || *DEBUGS_EVERYTHING;
    let mut outcomes = if is_debug { Vec::new() } else { compile_each_candidate(source.clone()) };
    if matches!(outcomes.last(), None | Some(Outcome::Failed(_))) {
        let located = printed.tokens().filter_map(|(offset, span)| Some((offset, locate(span)?)));
        outcomes =
            compile_each_candidate(EntrySource { token_locations: located.collect(), ..source });
    }
    let span_of = |diagnostic: &Diagnostic| {
        span_of(diagnostic, &printed).unwrap_or((name.span(), name.span()))
    };
    let mut choice = TokenStream::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let compiled = match outcome {
            Outcome::Compiled(compiled) => compiled,
            Outcome::NeedsCrate(path) => {
                return Ok(export::ask(path, function.item.to_token_stream()));
            }
            Outcome::Failed(errors) => return refusal::refuse(errors, span_of),
        };
        let warnings =
            compiled.warnings.iter().map(|warning| warn(span_of(warning).0, &warning.message));
        let crates = printed.macro_crates.iter().map(assertions::confirm_macro_crate);
        let value = success(function, attributes, compiled, warnings.chain(crates).collect())?;
        choice.extend(
            match compiled.facts.module_path.as_ref().filter(|_| index + 1 < outcomes.len()) {
                Some(path) => {
                    let is_here = assertions::is_module(path);
                    quote!(if #is_here #value else)
                }
                None => value,
            },
        );
    }
    Ok(choice)
}

/// The name of an entry point's module, if none is given: the function's.
///
/// Code for rust-gpu expects no such module, so under `#[spirv]` a name that is taken gets `_shader` added.
pub fn module_name(function: &Function) -> syn::Ident {
    let name = &function.signature.ident;
    if HOST.is_editor || !is_ported(&function.item.attributes) {
        return name.clone();
    }
    let text = name.unraw().to_string();
    let source = EntrySource {
        location: locate(name.span().unwrap()),
        ..EntrySource::new(format!("fn {name}() {{}}"))
    };
    let request =
        Request { exports: export::answers(), ..Request::new(HOST.environment(), source) };
    match worker::run(move |compiler| compiler.names_a_type(&request, &text)) {
        Ok(true) => quote::format_ident!("{name}_shader"),
        _ => name.clone(),
    }
}

/// Goes on with an entry point after another crate has answered [`export::ask`].
pub fn resume(input: TokenStream) -> TokenStream {
    let resumed = export::receive(input).and_then(Item::split).and_then(|item| {
        let FunctionAttributes::Entry(attributes) = FunctionAttributes::parse(&item.attributes)?
        else {
            return Err(syn::Error::new(Span::call_site(), "expected an entry point"));
        };
        value(&Function::parse(item)?, &attributes)
    });
    resumed.unwrap_or_else(refusal::failure)
}

/// The outcome in each module that the entry point may stand in. Nearly always there is one.
fn compile_each_candidate(source: EntrySource) -> Vec<Outcome> {
    /// Functions that cannot be told apart have the same outcomes, and come one after another.
    static LAST_TWINS: Mutex<Option<(EntrySource, Vec<Outcome>)>> = Mutex::new(None);
    let mut last_twins = LAST_TWINS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, outcomes)) = last_twins.as_ref().filter(|(twin, _)| *twin == source) {
        return outcomes.clone();
    }
    let mut outcomes = vec![compile(source.clone())];
    while let Some(Outcome::Compiled(last)) = outcomes.last() {
        if outcomes.len() >= last.facts.candidate_modules {
            *last_twins = (outcomes.len() > 1).then(|| (source, outcomes.clone()));
            break;
        }
        outcomes.push(compile(EntrySource { candidate: outcomes.len(), ..source.clone() }));
    }
    outcomes
}

fn compile(source: EntrySource) -> Outcome {
    loop {
        let request = Request {
            purpose: recipe::PURPOSE,
            exports: export::answers(),
            wants_ir_text: report::is_wanted(),
            wants_debug: *DEBUGS_EVERYTHING,
            ..Request::new(HOST.environment(), source.clone())
        };
        let outcome =
            worker::run(move |compiler| compiler.compile(&request)).unwrap_or_else(|message| {
                // Code that rustc refuses may break the front end's assumptions.
                let certainty = Certainty::IfRustcAccepts;
                Outcome::Failed(vec![Diagnostic {
                    message,
                    position: 0..0,
                    cause: None,
                    certainty,
                }])
            });
        let may_depend_on_target = match &outcome {
            Outcome::Compiled(compiled) => {
                compiled.facts.assumed_cfgs.iter().any(|(cfg, _)| describes_target(cfg))
            }
            Outcome::NeedsCrate(path) if export::answer_from_disk(path) => continue,
            Outcome::NeedsCrate(_) => false,
            Outcome::Failed(_) => true,
        };
        if !(may_depend_on_target && HOST.learn_target()) {
            return outcome;
        }
    }
}

fn is_stamped_out(function: &Function) -> bool {
    let signature = &function.signature;
    let parts =
        [signature.fn_token.span, signature.ident.span(), signature.paren_token.span.join()];
    let is_fragment =
        matches!(&function.body, TokenTree::Group(body) if body.delimiter() == Delimiter::None);
    is_fragment
        || !parts
            .into_iter()
            .chain([function.body.span()])
            .all(|span| is_plain_source(span.unwrap()))
}

fn locate(span: proc_macro::Span) -> Option<SourceLocation> {
    Some(SourceLocation { file: span.local_file()?, line: span.line(), column: span.column() })
}

/// The first and the last token that a diagnostic points at.
fn span_of(diagnostic: &Diagnostic, printed: &Printed) -> Option<Extent> {
    let last = diagnostic.position.clone().next_back()?;
    Some((printed.span_at(diagnostic.position.start)?.into(), printed.span_at(last)?.into()))
}

/// A statement that warns at `span`. Deprecation is the only warning that a macro can cause on stable Rust.
fn warn(span: Span, message: &str) -> TokenStream {
    let name = syn::Ident::new("SHADER_WARNING", span);
    quote!({
        #[deprecated(note = #message)]
        const #name: u8 = 0;
        let _ = #name;
    })
}

fn success(
    function: &Function,
    attributes: &EntryAttributes,
    compiled: &Compiled,
    statements: TokenStream,
) -> syn::Result<TokenStream> {
    let name = &function.signature.ident;
    #[cfg(any(feature = "validate", feature = "optimize"))]
    let words = &super::tools::process(compiled)
        .map_err(|message| syn::Error::new(name.span(), message))?;
    #[cfg(not(any(feature = "validate", feature = "optimize")))]
    let words = &compiled.words;
    let bytes = bindings::little_endian(words);
    let shader = HOST.shader_path();
    let assertions = assertions::generate(function, &compiled.facts);
    let entry_point =
        attributes.entry_point_name.clone().unwrap_or_else(|| name.unraw().to_string());
    let reported = report::add(name, &entry_point, compiled, &bytes)?;
    let (count, bytes) = (words.len(), Literal::byte_string(&bytes));
    let (interface, requirements) = (&compiled.interface, &compiled.requirements);
    let entry =
        bindings::entry_tokens(&shader, &entry_point, quote!(__WORDS), interface, requirements);
    let entry = recipe::attach(entry, Some(compiled));
    // Naming the switch makes Cargo build the crate again when it changes.
    Ok(quote!({
        let _ = ::core::option_env!(#DEBUG_SWITCH);
        const __WORDS: &[u32] = &#shader::__private::words::<#count>(#bytes);
        #statements
        #reported
        #assertions
        #entry
    }))
}

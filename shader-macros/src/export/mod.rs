//! Carries a library's source to the shaders of other crates.
//!
//! A macro cannot read another crate, but it can expand to a call of that crate's macro. So `export!` defines a
//! `macro_rules!` that holds the source, and an entry point that needs it expands to a call of that macro, which
//! calls `__resume!` with the entry's tokens and the source.

mod answers;
mod manifest;
mod message;
mod on_disk;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use shader_frontend::api::{CfgSet, CrateEnvironment, Export, ExportSources};

pub use answers::{answer_from_disk, answers, ask, open_question, receive};
pub use on_disk::holds_shader_code;

use crate::environment::{Dependency, EXPORT_TRACE, HOST, crate_identifier};
use crate::{recipe, worker};
use message::Message;

/// Expands `export!()`.
pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    if let Some(argument) = input.into_iter().next() {
        return Err(syn::Error::new(
            argument.span(),
            "`export!` takes no arguments\nhelp: write `shader::export!();`",
        ));
    }
    if HOST.is_editor {
        return Ok(TokenStream::new());
    }
    if recipe::IS_WANTED {
        // An edit may ask about any option.
        HOST.learn_target();
    }
    let environment = HOST.environment();
    let sources =
        collect(&environment).map_err(|message| syn::Error::new(Span::call_site(), message))?;
    let watched = watch(&sources.unseen_files);
    let message = gather(environment, sources);
    let (callback, module) =
        (callback_name(&message.export.name), dependencies_module(&message.export.name));
    let dependencies =
        message.dependencies.iter().map(|dependency| crate_identifier(&dependency.name));
    let shader = HOST.shader_path();
    Ok(quote! {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! #callback {
            ([$($resume:tt)*] $($state:tt)*) => { $($resume)*! { $($state)* #message } };
        }

        #[doc(hidden)]
        pub mod #module {
            #(pub use ::#dependencies;)*
            pub use #shader as __shader;
        }

        #watched
        const _: ::core::option::Option<&str> = ::core::option_env!(#EXPORT_TRACE);
        const _: () = #shader::__private::confirm(
            #shader::__private::is_module(::core::module_path!(), ""),
            "`export!()` covers the whole crate; move it to the crate's root file",
        );
    })
}

/// Named after the crate, so that `pub use other::*` cannot pass off the other's as its own.
fn callback_name(crate_name: &str) -> Ident {
    format_ident!("__shader_export_{crate_name}")
}

/// The module through which a crate's own dependencies can be asked.
pub fn dependencies_module(crate_name: &str) -> Ident {
    format_ident!("__shader_dependencies_{crate_name}")
}

/// Items that make Cargo build this crate again when one of `files` changes.
pub fn watch(files: &[PathBuf]) -> TokenStream {
    let files = files.iter().map(|file| file.to_string_lossy());
    quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*)
}

fn collect(environment: &CrateEnvironment) -> Result<ExportSources, String> {
    let environment = environment.clone();
    let sources = worker::run(move |_| shader_frontend::collect_export(&environment))?;
    if sources.files.is_empty() {
        return Err("`export!()` could not read this crate's root file\nhelp: call it in a library's `lib.rs`".into());
    }
    Ok(sources)
}

fn gather(environment: CrateEnvironment, sources: ExportSources) -> Message {
    let cfg = sources.mentioned_cfgs.iter().filter(|option| HOST.is_set(option)).cloned().collect();
    // Naming a dependency links it, so those that the source never mentions stay out.
    let is_mentioned = |name: &str| sources.files.iter().any(|file| file.text.contains(name));
    let dependencies =
        HOST.dependencies.iter().filter(|other| is_mentioned(&other.name)).cloned().collect();
    message_of(environment, cfg, sources, dependencies)
}

fn message_of(
    environment: CrateEnvironment,
    cfg: CfgSet,
    ExportSources { files, variables, .. }: ExportSources,
    dependencies: Vec<Dependency>,
) -> Message {
    let mut hasher = DefaultHasher::new();
    (&cfg, std::env::var("CARGO_PKG_VERSION").ok()).hash(&mut hasher);
    files.iter().for_each(|file| (&file.path, &file.text).hash(&mut hasher));
    let all_cfg = environment.cfg.union(&cfg).cloned().collect();
    let recipe =
        recipe::crate_fields(&CrateEnvironment { cfg: all_cfg, ..environment.clone() }, &variables);
    let export = Export {
        identity: format!("{}-{:016x}", environment.name, hasher.finish()),
        name: environment.name,
        edition: environment.edition,
        cfg,
        files,
        extern_crates: dependencies.iter().map(|dependency| dependency.name.clone()).collect(),
        shader_names: environment.shader_names,
        spirv_std_names: environment.spirv_std_names,
        exporting_crates: environment.exporting_crates,
    };
    Message { export, dependencies, recipe }
}

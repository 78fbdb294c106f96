//! Carries a library's source to the shaders of other crates.
//!
//! A macro cannot read another crate, but it can expand to a call of that crate's macro. So `export!` defines a
//! `macro_rules!` that holds the source, and an entry point that needs it expands to a call of that macro, which
//! calls `__resume!` with the entry's tokens and the source.

mod answers;
mod message;

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use shader_frontend::api::{CfgSet, Export};

pub use answers::{answers, ask, open_question, receive};

use crate::environment::{EXPORT_TRACE, HOST, crate_identifier};
use crate::worker;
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
    let message = gather().map_err(|message| syn::Error::new(Span::call_site(), message))?;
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

fn gather() -> Result<Message, String> {
    let environment = HOST.environment();
    let for_worker = environment.clone();
    let sources = worker::run(move |_| shader_frontend::collect_export(&for_worker))?;
    if sources.files.is_empty() {
        return Err("`export!()` could not read this crate's root file\nhelp: call it in a library's `lib.rs`".into());
    }
    let cfg: CfgSet =
        sources.mentioned_cfgs.into_iter().filter(|option| HOST.is_set(option)).collect();
    // Naming a dependency links it, so those that the source never mentions stay out.
    let is_mentioned = |name: &str| sources.files.iter().any(|file| file.text.contains(name));
    let dependencies: Vec<_> =
        HOST.dependencies.iter().filter(|other| is_mentioned(&other.name)).cloned().collect();
    let mut hasher = DefaultHasher::new();
    (&cfg, std::env::var("CARGO_PKG_VERSION").ok()).hash(&mut hasher);
    sources.files.iter().for_each(|file| (&file.path, &file.text).hash(&mut hasher));
    let export = Export {
        identity: format!("{}-{:016x}", environment.name, hasher.finish()),
        name: environment.name,
        edition: environment.edition,
        cfg,
        files: sources.files,
        extern_crates: dependencies.iter().map(|dependency| dependency.name.clone()).collect(),
        shader_names: environment.shader_names,
        exporting_crates: environment.exporting_crates,
    };
    Ok(Message { export, dependencies })
}

//! Writes down how an entry point was built, for the feature `hot-reload`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::api::{Compiled, CrateEnvironment, ExportAnswer, Purpose};

use crate::entry::DEBUGS_EVERYTHING;
use crate::environment::HOST;
use crate::export;

/// Whether anything here is written.
pub const IS_WANTED: bool = cfg!(feature = "hot-reload");

/// What the macro compiles for.
pub const PURPOSE: Purpose = if IS_WANTED { Purpose::ReloadableBuild } else { Purpose::Build };

/// The [`crate_fields`] of each library that has answered, by its identity.
static LIBRARIES: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// The constants of `__Compiled`. `value` is an expression that ends in a result of [`attach`].
pub fn constants(shader: &TokenStream, value: TokenStream) -> TokenStream {
    if !IS_WANTED {
        return quote!(const ENTRY: #shader::interface::Entry = #value;);
    }
    quote! {
        const BUILT: (#shader::interface::Entry, ::core::option::Option<&'static #shader::interface::Recipe>) = #value;
        const ENTRY: #shader::interface::Entry = Self::BUILT.0;
    }
}

/// What the implementation of `Shader` has besides its `ENTRY`.
pub fn shader_member(shader: &TokenStream) -> Option<TokenStream> {
    IS_WANTED.then(|| {
        quote!(const RECIPE: ::core::option::Option<&'static #shader::interface::Recipe> = __Compiled::BUILT.1;)
    })
}

/// Pairs an `Entry` with its recipe. One that was refused, or that stands in no file of its crate, has none.
pub fn attach(entry: TokenStream, compiled: Option<&Compiled>) -> TokenStream {
    if !IS_WANTED {
        return entry;
    }
    match compiled.filter(|compiled| compiled.facts.module_path.is_some()).map(recipe) {
        Some(recipe) => quote!((#entry, ::core::option::Option::Some(#recipe))),
        None => quote!((#entry, ::core::option::Option::None)),
    }
}

fn recipe(compiled: &Compiled) -> TokenStream {
    let (shader, facts, digest) = (HOST.shader_path(), &compiled.facts, compiled.digest());
    // An edit may ask about any option.
    HOST.learn_target();
    let home = crate_fields(&HOST.environment(), &facts.variables).unwrap_or_default();
    let known = LIBRARIES.lock().unwrap_or_else(PoisonError::into_inner);
    let libraries = export::answers().into_iter().filter_map(|(way, answer)| {
        let ExportAnswer::Exported(export) = answer else { return None };
        let (identity, fields) = (&export.identity, known.get(&export.identity)?);
        Some(format!(
            "__i::LibraryRecipe {{ way: &{way:?}, identity: {identity:?}, built: __i::CrateRecipe {{ {fields} }} }},"
        ))
    });
    let fields = format!(
        "path: &{:?}, is_debug_build: {}, digest: {digest}, \
         shared_types: &{:?}, home: __i::CrateRecipe {{ {home} }}, libraries: &[{}]",
        facts.item_path,
        *DEBUGS_EVERYTHING,
        facts.shared_types,
        libraries.collect::<String>(),
    );
    let fields = crate::bindings::lex(&fields);
    quote!({
        #[allow(unused_imports)]
        use ::core::option::Option::{None, Some};
        use #shader::interface as __i;
        &__i::Recipe { #fields }
    })
}

/// The fields of a `CrateRecipe`, as Rust.
pub fn crate_fields(
    environment: &CrateEnvironment,
    variables: &BTreeSet<String>,
) -> Option<String> {
    if !IS_WANTED {
        return None;
    }
    let CrateEnvironment {
        name,
        root_file,
        edition,
        cfg,
        extern_crates,
        shader_names,
        spirv_std_names,
        exporting_crates,
    } = environment;
    let (folder, root_file) =
        (std::env::current_dir().unwrap_or_default(), root_file.clone().unwrap_or_default());
    let cfg: Vec<_> = cfg.iter().map(|option| (&option.name, &option.value)).collect();
    let variables: Vec<_> =
        variables.iter().filter_map(|name| Some((name, std::env::var(name).ok()?))).collect();
    Some(format!(
        "name: {name:?}, folder: {:?}, root_file: {:?}, edition: {}, cfg: &{cfg:?}, variables: &{variables:?}, \
         extern_crates: &{extern_crates:?}, shader_names: &{shader_names:?}, spirv_std_names: &{spirv_std_names:?}, \
         exporting_crates: &{exporting_crates:?}",
        folder.to_string_lossy(),
        root_file.to_string_lossy(),
        edition.year(),
    ))
}

/// Keeps the [`crate_fields`] that a library has sent.
pub fn remember_library(identity: &str, fields: String) {
    LIBRARIES.lock().unwrap_or_else(PoisonError::into_inner).insert(identity.to_owned(), fields);
}

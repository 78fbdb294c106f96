//! The tokens in which an export travels: a version, then bracketed lists of strings.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use shader_frontend::api::{Edition, Export, SourceFile};
use syn::parse::{Parse, ParseStream};
use syn::{LitInt, LitStr};

use crate::environment::{Dependency, parse_cfg};

/// Changes whenever the lists do. A library may have been built with another version of `shader` than its user.
const FORMAT_VERSION: u32 = 1;

/// What one crate tells the others.
pub struct Message {
    pub export: Export,
    /// The dependencies that can be asked through it.
    pub dependencies: Vec<Dependency>,
    /// For hot reload, its [`crate_fields`](crate::recipe::crate_fields).
    pub recipe: Option<String>,
}

impl ToTokens for Message {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Export { name, identity, edition, cfg, files, shader_names, exporting_crates, .. } =
            &self.export;
        let year = edition.year().to_string();
        let cfg = cfg.iter().map(ToString::to_string);
        let files = files.iter().flat_map(|file| [&file.path, &file.text]);
        let dependencies = self
            .dependencies
            .iter()
            .flat_map(|dependency| [&dependency.name, &dependency.crate_name]);
        let recipe = &self.recipe;
        tokens.extend(quote! {
            #FORMAT_VERSION [#name #identity #year] [#(#cfg)*] [#(#shader_names)*] [#(#exporting_crates)*]
            [#(#dependencies)*] [#(#files)*] #recipe
        });
    }
}

impl Parse for Message {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.parse::<LitInt>()?.base10_parse::<u32>()? != FORMAT_VERSION {
            let message = "this shader uses a crate that was exported by another version of `shader`\n\
                           help: depend on one version of `shader` in both crates";
            return Err(syn::Error::new(Span::call_site(), message));
        }
        let Ok([name, identity, year]) = <[String; 3]>::try_from(parse_strings(input)?) else {
            return Err(input.error("expected a crate's name, identity and edition"));
        };
        let edition = Edition::from_year(year.parse().map_err(|cause| input.error(cause))?);
        let cfg = parse_strings(input)?.iter().map(|option| parse_cfg(option)).collect();
        let (shader_names, exporting_crates) = (parse_strings(input)?, parse_strings(input)?);
        let dependencies =
            parse_pairs(input, |name, crate_name| Dependency { name, crate_name, library: None })?;
        let files = parse_pairs(input, |path, text| SourceFile { path, text })?;
        let extern_crates = dependencies.iter().map(|dependency| dependency.name.clone()).collect();
        Ok(Self {
            export: Export {
                name,
                identity,
                edition,
                cfg,
                files,
                extern_crates,
                shader_names,
                spirv_std_names: Dependency::spirv_std_names(&dependencies),
                exporting_crates,
            },
            dependencies,
            recipe: input.parse::<Option<LitStr>>()?.map(|fields| fields.value()),
        })
    }
}

/// Reads `["a" "b" ..]`.
pub fn parse_strings(input: ParseStream) -> syn::Result<Vec<String>> {
    let list;
    syn::bracketed!(list in input);
    std::iter::from_fn(|| (!list.is_empty()).then(|| Ok(list.parse::<LitStr>()?.value()))).collect()
}

fn parse_pairs<T>(input: ParseStream, join: impl Fn(String, String) -> T) -> syn::Result<Vec<T>> {
    let mut strings = parse_strings(input)?.into_iter();
    Ok(std::iter::from_fn(|| Some(join(strings.next()?, strings.next()?))).collect())
}

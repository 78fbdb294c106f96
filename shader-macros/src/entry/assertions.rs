//! Has rustc confirm what the front end worked out, so that the two never compile different programs.

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use shader_frontend::api::{
    AbsentMember, Cfg, Facts, FieldOffset, LayoutFact, LayoutSubject, PointeeFact, Projection,
};
use syn::spanned::Spanned;
use syn::{Ident, PatType, Type};

use super::function::Function;
use crate::bindings::elide_lifetimes;
use crate::environment::{HOST, crate_identifier};
use crate::export::{dependencies_module, watch};
use crate::text::MacroCrate;

const ADVICE: &str = "but rustc lays it out differently; share only `#[repr(C)]` types of numbers, and glam \
                      without its `scalar-math` or `cuda` features";

/// Statements for a constant's initializer, which stands beside the function.
pub fn generate(function: &Function, facts: &Facts) -> TokenStream {
    let (shader, span) = (HOST.shader_path(), function.signature.ident.span());
    let mut statements = watch(&facts.unseen_files);
    if let Some(path) = &facts.module_path {
        let message = format!(
            "this entry point was compiled as part of `crate{}`, but rustc puts it in another module; \
             give its file one `mod` line, or call the macro that writes it with the function's name",
            spell(path),
        );
        statements.extend(confirm(span, is_module(path), &message));
    }
    for (option, is_set) in &facts.assumed_cfgs {
        statements.extend(confirm_cfg(span, option, *is_set));
    }
    for name in &facts.glam_names {
        let mut glam = crate_identifier(name);
        glam.set_span(Span::call_site().located_at(span));
        if HOST.environment().is_ported() {
            statements.extend(confirm_older_glam(span, &glam, facts));
            continue;
        }
        let vector = quote_spanned!(glam.span()=> ::#glam::Vec3);
        statements.extend(quote!(#shader::__private::confirm_glam::<#vector>();));
    }
    for absent in &facts.absent_members {
        statements.extend(confirm_absent(span, absent));
    }
    for fact in &facts.layouts {
        // rustc checks the statements for the other candidates too, whose types may have other fields.
        let fields = if facts.candidate_modules > 1 { &[] } else { fact.fields.as_slice() };
        let parameter = function.parameters().nth(fact.parameter);
        statements.extend(parameter.map(|parameter| confirm_layout(parameter, fact, fields)));
    }
    for fact in facts.pointees.iter().filter(|_| facts.candidate_modules <= 1) {
        let parameter = function.parameters().nth(fact.parameter);
        statements.extend(parameter.map(|parameter| confirm_pointee(parameter, fact)));
    }
    statements
}

/// An expression that says whether it stands in the module at `path`.
pub fn is_module(path: &[String]) -> TokenStream {
    let (shader, path) = (HOST.shader_path(), spell(path));
    quote!(#shader::__private::is_module(::core::module_path!(), #path))
}

fn spell(path: &[String]) -> String {
    path.iter().flat_map(|name| ["::", name]).collect()
}

/// An item that compiles only if a `$crate` is the crate that it was taken for.
pub fn confirm_macro_crate(MacroCrate { token, dependency }: &MacroCrate) -> TokenStream {
    let token = TokenStream::from(proc_macro::TokenStream::from(proc_macro::TokenTree::from(
        token.clone(),
    )));
    match dependency {
        Some(dependency) => {
            let module = dependencies_module(&dependency.crate_name);
            quote!(use #token::#module as _;)
        }
        None => quote!(pub(in #token) const _: () = ();),
    }
}

fn confirm(span: Span, holds: TokenStream, message: &str) -> TokenStream {
    let span = Span::call_site().located_at(span);
    call_private(span, quote_spanned!(span=> confirm(#holds, #message)))
}

/// A statement that makes `call` in `__private`. rustc shows a failure at `span`, which the call's tokens need too.
fn call_private(span: Span, call: TokenStream) -> TokenStream {
    let private = private_module(span);
    quote_spanned!(span=> #private::#call;)
}

fn private_module(span: Span) -> TokenStream {
    let shader = HOST.shader_path().into_iter().map(|mut tree| {
        tree.set_span(span);
        tree
    });
    quote_spanned!(span=> #(#shader)*::__private)
}

fn confirm_cfg(span: Span, option: &Cfg, is_set: bool) -> TokenStream {
    let name = Ident::new(&option.name, Span::call_site());
    let value = option.value.iter();
    let message = format!(
        "this shader was compiled as if `cfg({option})` were {is_set}, and rustc disagrees; \
         let a Cargo feature choose the shader's code instead"
    );
    confirm(span, quote!(::core::cfg!(#name #(= #value)*) == #is_set), &message)
}

/// A ported crate may have any glam that rust-gpu takes. Those lack some members, and agree on the others.
fn confirm_older_glam(span: Span, glam: &Ident, facts: &Facts) -> TokenStream {
    let confirm_member = |ty: &str, name: &str, problem: &str| {
        let (ty, name) = (member(ty), member(name));
        let is_inherent = quote!({
            // A module of its own keeps the user's traits out of scope.
            mod __present {
                pub(super) const IS_INHERENT: bool = {
                    #[allow(non_upper_case_globals)]
                    trait Probe {
                        const #name: [u8; 999] = [0; 999];
                    }
                    impl Probe for ::#glam::#ty {}
                    ::core::mem::size_of_val(&::#glam::#ty::#name) != 999
                };
            }
            __present::IS_INHERENT
        });
        confirm(
            span,
            is_inherent,
            &format!("{problem}; depend on `glam = \"0.34\"`, which is `spirv_std::glam`"),
        )
    };
    let mut statements = confirm_member(
        "Vec3",
        "min_position",
        "this shader uses a `glam` that is older than 0.30.1",
    );
    for (ty, name) in &facts.preferred_glam_members {
        let problem = format!(
            "this shader would call glam's `{ty}::{name}`, and the CPU a trait's, since this `glam` lacks it"
        );
        statements.extend(confirm_member(ty, name, &problem));
    }
    statements
}

/// Gives the type a trait's constant of that name, which an inherent member would hide.
fn confirm_absent(span: Span, absent: &AbsentMember) -> TokenStream {
    let (shader, span) = (HOST.shader_path(), Span::call_site().located_at(span));
    let (ty, name) =
        (absent.host_type.parse::<TokenStream>().unwrap_or_default(), member(&absent.name));
    let found = quote_spanned!(span=> &<#ty>::#name);
    quote!({
        // A module of its own keeps the user's traits out of scope.
        mod __absent {
            #[allow(unstable_name_collisions)]
            pub(super) const fn confirm() {
                trait Probe {
                    const #name: #shader::__private::Absent = #shader::__private::Absent;
                }
                impl Probe for #ty {}
                #shader::__private::confirm_absent(#found);
            }
        }
        __absent::confirm();
    })
}

fn confirm_layout(parameter: &PatType, fact: &LayoutFact, fields: &[FieldOffset]) -> TokenStream {
    let span = Span::call_site().located_at(parameter.pat.span());
    let ty = subject_type(&parameter.ty, fact.subject);
    let (size, alignment) = (fact.size as usize, fact.alignment as usize);
    let message =
        format!("the shader takes this data to be {size} bytes, aligned to {alignment}, {ADVICE}");
    let mut statements = call_private(
        span,
        quote_spanned!(span=> confirm_layout::<#ty>(#size, #alignment, #message)),
    );
    // Making a token costs far more than copying a finished stream.
    let private = private_module(span);
    let confirm_equal = quote_spanned!(span=> #private::confirm_equal);
    let offset_of = quote!(::core::mem::offset_of!);
    for field in fields {
        let (path, offset) = (field.path.iter().map(|name| member(name)), field.offset as usize);
        let message =
            format!("the shader takes `{}` to be at byte {offset}, {ADVICE}", field.path.join("."));
        let actual = quote!(#offset_of(#ty, #(#path).*));
        statements.extend(quote_spanned!(span=> #confirm_equal(#actual, #offset, #message);));
    }
    statements
}

/// Leads rustc to the type with a closure that is never called.
fn confirm_pointee(parameter: &PatType, fact: &PointeeFact) -> TokenStream {
    let (shader, start) = (HOST.shader_path(), subject_type(&parameter.ty, Default::default()));
    let way = fact.way.iter().fold(quote!(__start), |outer, step| match step {
        Projection::Inner => quote!(#shader::__private::inner(#outer)),
        Projection::Field(name) => {
            let field = member(name);
            quote!(&(#outer).#field)
        }
    });
    let (name, size, alignment) = (&fact.name, fact.size as usize, fact.alignment as usize);
    let holds =
        quote!(#shader::__private::has_layout::<#start, _>(|__start| #way, #size, #alignment));
    let message =
        format!("the shader takes `{name}` to be {size} bytes, aligned to {alignment}, {ADVICE}");
    confirm(parameter.pat.span(), holds, &message)
}

fn member(name: &str) -> TokenTree {
    match name.parse() {
        Ok(index) => Literal::usize_unsuffixed(index).into(),
        Err(_) => Ident::new_raw(name.trim_start_matches("r#"), Span::call_site()).into(),
    }
}

/// Names the type that a fact is about. Layers that are spelled out are peeled here, which spares rustc a projection.
fn subject_type(mut ty: &Type, subject: LayoutSubject) -> TokenStream {
    let layers = [subject.in_descriptor_array, subject.in_typed_buffer, subject.in_slice];
    let mut remaining = 1 + layers.into_iter().filter(|is_there| *is_there).count();
    while remaining > 0 {
        ty = match ty {
            Type::Reference(reference) => &reference.elem,
            Type::Slice(slice) => &slice.elem,
            _ => break,
        };
        remaining -= 1;
    }
    let shader = HOST.shader_path();
    let project = |outer, _| quote!(<#outer as #shader::__private::Wrapper>::Inner);
    (0..remaining).fold(elide_lifetimes(ty.to_token_stream()), project)
}

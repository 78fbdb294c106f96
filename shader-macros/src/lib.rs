//! The procedural macros of the `shader` crate, which re-exports them.

mod attributes;
mod bindings;
mod entry;
mod environment;
mod export;
mod hygiene;
mod image;
mod item;
mod ported;
mod recipe;
mod text;
mod worker;

use proc_macro::TokenStream;
use quote::quote;

/// Compiles a function to SPIR-V, and leaves it an ordinary Rust function as well.
///
/// With a stage (`vertex`, `fragment` or `compute(threads(..))`), the function is an entry point. Beside it appears a
/// module of the same name and visibility, which holds:
///
/// | Item | What it is |
/// |---|---|
/// | `SPIRV` | the module's words |
/// | `ENTRY_POINT` | the entry point's name, as a `&CStr` |
/// | `INTERFACE` | its descriptors, push constants, inputs, outputs and specialization constants |
/// | `REQUIREMENTS` | what a device needs in order to run it |
/// | `ENTRY` | those four together |
/// | `Shader` | the entry point as a type, from which pipelines are made, with the `ash` feature |
/// | `Specialization` | the specialization constants, if there are any, with the `ash` feature |
/// | `Bindings` | one typed field for each resource parameter, with the `ash` feature |
///
/// What the entry point calls needs no attribute. Without a stage, `#[shader]` has three other uses:
///
/// - On a function, `#[shader(needs_capability = "Name")]` states a need for all who call it.
/// - On a struct of inputs or outputs, it allows builtins and qualifiers on the fields.
/// - On an inline module, it hands the module over as tokens, for code that is in no file, such as a doctest's.
///
/// The manual's page `docs/entry-points.md` lists all arguments.
#[proc_macro_attribute]
pub fn shader(arguments: TokenStream, item: TokenStream) -> TokenStream {
    item::expand(quote!(shader), arguments.into(), item.into()).into()
}

/// rust-gpu's attribute. It is `#[shader]`, with the differences that the manual's page `docs/porting.md` lists.
#[proc_macro_attribute]
pub fn spirv(arguments: TokenStream, item: TokenStream) -> TokenStream {
    item::expand(quote!(spirv), arguments.into(), item.into()).into()
}

/// Prints through the validation layer, with C's specifiers: `unsafe { debug_printf!("uv %v2f", uv) }`.
#[proc_macro]
pub fn debug_printf(input: TokenStream) -> TokenStream {
    ported::printf(input.into(), "").unwrap_or_else(syn::Error::into_compile_error).into()
}

/// `debug_printf!` with a line break at the end.
#[proc_macro]
pub fn debug_printfln(input: TokenStream) -> TokenStream {
    ported::printf(input.into(), "\n").unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a function panic on the CPU, and leaves its body to shaders.
#[proc_macro_attribute]
pub fn gpu_only(_: TokenStream, item: TokenStream) -> TokenStream {
    ported::gpu_only(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets rust-gpu's subgroup functions take a struct or an enum.
#[proc_macro_derive(ScalarComposite)]
pub fn scalar_composite(item: TokenStream) -> TokenStream {
    ported::scalar_composite(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets the shaders of other crates call this crate's code. Write `shader::export!();` once, in the crate's root file.
///
/// The crate's source then travels in its metadata, where the compiler reads what a shader reaches.
#[proc_macro]
pub fn export(input: TokenStream) -> TokenStream {
    export::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Goes on compiling an entry point once another crate has handed over its source.
#[doc(hidden)]
#[proc_macro]
pub fn __resume(input: TokenStream) -> TokenStream {
    entry::resume(input.into()).into()
}

/// The image type that `Image!` spells, after the path of the `shader` crate.
#[doc(hidden)]
#[proc_macro]
pub fn __image_type(input: TokenStream) -> TokenStream {
    image::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

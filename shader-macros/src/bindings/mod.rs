//! What an entry point gives the host: its description, and the types for `shader::runtime`.
//!
//! The types follow from the signature's tokens alone. They are declared in the entry point's
//! module and name none of the parameters' types. Their impls stand beside the function, where
//! those names resolve even if they are private or local to a block. What fits what is decided by
//! the runtime's traits.

mod cpu;
mod description;
mod messages;
mod resources;
mod specialization;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use shader_frontend::attribute::ParameterAttributes;
use shader_interface::Stage;
use syn::ext::IdentExt;
use syn::{FnArg, Pat, PatType, Signature};

pub use cpu::struct_of_builtins;
pub use description::{entry_tokens, lex, little_endian};
pub use resources::is_shared_reference;

/// The items for one entry point.
#[derive(Default)]
pub struct Generated {
    /// The items that stand next to the function.
    pub beside: TokenStream,
    /// The items of its module, where `ENTRY` is defined.
    pub inside: TokenStream,
}

/// Generates `Shader`, `Bindings` and, if there are such constants, `Specialization`.
/// All but `Bindings` and what the CPU needs of it vanish without the `ash` feature.
/// `attributes` has those of each parameter of `signature`.
pub fn generate(
    shader: &TokenStream,
    signature: &Signature,
    module: &Ident,
    stage: Stage,
    attributes: &[ParameterAttributes],
) -> Generated {
    let typed = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    let parameters = (0..).zip(typed.zip(attributes));
    let parameters: Vec<_> = parameters
        .map(|(position, (typed, attributes))| Parameter { position, typed, attributes })
        .collect();
    let names = Names { runtime: quote!(#shader::runtime), module };
    let parts = [
        shader_type(shader, &names, stage),
        resources::generate(&names, &parameters),
        specialization::generate(&names, &parameters),
    ];
    let (beside, inside): (TokenStream, TokenStream) =
        parts.into_iter().map(|part| (part.beside, part.inside)).unzip();
    let (declaration, for_cpu) =
        (resources::declare(&parameters), cpu::generate(shader, signature, stage, &parameters));
    Generated {
        beside: quote!(#shader::__with_ash! { #beside }),
        inside: quote!(#declaration #for_cpu #shader::__with_ash! { #inside }),
    }
}

struct Names<'a> {
    runtime: TokenStream,
    module: &'a Ident,
}

fn shader_type(shader: &TokenStream, Names { runtime, .. }: &Names<'_>, stage: Stage) -> Generated {
    let marker = match stage {
        Stage::Vertex => Some(quote!(VertexShader)),
        Stage::Fragment => Some(quote!(FragmentShader)),
        Stage::Task | Stage::Mesh => Some(quote!(MeshShader)),
        Stage::Compute => Some(quote!(ComputeShader)),
        _ => None,
    };
    let marker = marker.map(|marker| quote!(impl #runtime::#marker for Shader {}));
    let recipe = crate::recipe::shader_member(shader);
    let inside = quote! {
        /// The entry point as a type and a value, from which pipelines and layouts are made.
        pub struct Shader;

        unsafe impl #runtime::Shader for Shader {
            const ENTRY: #shader::interface::Entry = ENTRY;
            #recipe
        }

        #marker
    };
    Generated { beside: TokenStream::new(), inside }
}

struct Parameter<'a> {
    position: u32,
    typed: &'a PatType,
    attributes: &'a ParameterAttributes,
}

impl Parameter<'_> {
    /// The name of its field. With the parameter's own span, rustc points at the field that is wrong.
    fn field(&self) -> Ident {
        match &*self.typed.pat {
            Pat::Ident(pattern) => pattern.ident.clone(),
            _ => format_ident!("parameter_{}", self.position),
        }
    }

    /// The type parameter of `Bindings` for its field.
    fn generic(&self) -> Ident {
        format_ident!("__T{}", self.position)
    }

    /// The attributes of its field, whose documentation starts with `what`.
    fn field_attributes(&self, what: &str) -> TokenStream {
        let name = self.field().unraw().to_string();
        let documentation = format!("{what} `{name}`.");
        let allowed =
            name.starts_with('_').then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
        quote!(#[doc = #documentation] #allowed)
    }

    /// Its type, for use in a function pointer, where the entry point's own lifetimes are not in scope.
    fn type_tokens(&self) -> TokenStream {
        elide_lifetimes(self.typed.ty.to_token_stream())
    }
}

/// Replaces each named lifetime with `'_`.
pub fn elide_lifetimes(tokens: TokenStream) -> TokenStream {
    let mut in_lifetime = false;
    let elide = |token| {
        let starts_lifetime = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (std::mem::replace(&mut in_lifetime, starts_lifetime), token) {
            (true, TokenTree::Ident(name)) => TokenTree::Ident(Ident::new("_", name.span())),
            (_, TokenTree::Group(group)) if group.delimiter() != Delimiter::Brace => {
                let mut elided = Group::new(group.delimiter(), elide_lifetimes(group.stream()));
                elided.set_span(group.span());
                TokenTree::Group(elided)
            }
            (_, other) => other,
        }
    };
    tokens.into_iter().map(elide).collect()
}

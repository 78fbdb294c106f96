//! Prints a compiled entry point's description as a constant expression.
//!
//! rustc lexes the text in one go, which costs far less than building it a token at a time. It then checks and
//! evaluates every expression, for each entry point, so the text has as few as it can.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use shader_interface::{
    Descriptor, DescriptorKind, ImageType, Interface, Limit, MatrixNeed, MatrixProduct, MatrixType,
    Primitive, Primitives, PushConstants, RayData, Requirements, SpecConstant, Varying,
};

use super::messages::print_messages;

/// An expression of the type `Entry`. `spirv` is one of the type `&'static [u32]`.
pub fn entry_tokens(
    shader: &TokenStream,
    name: &str,
    spirv: TokenStream,
    interface: &Interface,
    requirements: &Requirements,
) -> TokenStream {
    // Vulkan reads a name up to its first NUL.
    let name = Literal::c_string(
        &CString::new(name.split('\0').next().unwrap_or_default()).unwrap_or_default(),
    );
    let (fields, requirements) =
        (lex(&print_interface(interface)), requirements_tokens(shader, requirements));
    quote!({
        use ::core::option::Option as __Option;
        use #shader::interface as __i;
        __i::Entry {
            name: #name,
            spirv: #spirv,
            interface: __i::Interface { #fields ..#shader::__private::EMPTY_INTERFACE },
            requirements: #requirements,
        }
    })
}

/// The bytes that `__private::words` turns back into these words.
pub fn little_endian(words: &[u32]) -> Vec<u8> {
    words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

/// proc_macro2 would first run its own lexer, unoptimized.
pub fn lex(text: &str) -> TokenStream {
    text.parse::<proc_macro::TokenStream>().expect("a description is printed as Rust").into()
}

/// The fields, each with its comma, less the empty ones that `EMPTY_INTERFACE` supplies.
fn print_interface(interface: &Interface) -> String {
    let Interface {
        stage,
        workgroup_size,
        primitives,
        descriptors,
        push_constants,
        inputs,
        outputs,
        ray_data,
        spec_constants,
        matrices,
        messages,
    } = *interface;
    let fields = [
        ("stage", Some(format!("__i::Stage::{stage:?}"))),
        ("workgroup_size", Some(format!("__Option::{workgroup_size:?}"))),
        ("primitives", (primitives != Primitives::NONE).then(|| print_primitives(primitives))),
        ("descriptors", list(descriptors, print_descriptor)),
        ("push_constants", push_constants.map(print_push_constants)),
        ("inputs", list(inputs, print_varying)),
        ("outputs", list(outputs, print_varying)),
        ("ray_data", list(ray_data, print_ray_data)),
        ("spec_constants", list(spec_constants, print_spec_constant)),
        ("matrices", list(matrices, print_matrix)),
        ("messages", print_messages(messages)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}, ", value?))).collect()
}

fn print_primitives(primitives: Primitives) -> String {
    let Primitives { taken, made, input_vertices, output_vertices, payload } = primitives;
    let print = |primitive: Option<Primitive>| match primitive {
        Some(primitive) => format!("__Option::Some(__i::Primitive::{primitive:?})"),
        None => "__Option::None".to_owned(),
    };
    format!(
        "__i::Primitives {{ taken: {}, made: {}, input_vertices: {input_vertices}, \
         output_vertices: {output_vertices}, payload: __Option::{payload:?} }}",
        print(taken),
        print(made),
    )
}

fn list<T: Copy>(items: &[T], print: fn(T) -> String) -> Option<String> {
    let printed: Vec<_> = items.iter().copied().map(print).collect();
    (!printed.is_empty()).then(|| format!("&[{}]", printed.join(", ")))
}

fn print_descriptor(descriptor: Descriptor) -> String {
    let Descriptor {
        name,
        parameter,
        sampler_parameter,
        set,
        binding,
        kind,
        count,
        writable,
        minimum_size,
        element_stride,
        minimum_count,
    } = descriptor;
    let kind = match kind {
        DescriptorKind::Image(image) => format!("Image({})", print_image(image)),
        DescriptorKind::CombinedImageSampler(image) => {
            format!("CombinedImageSampler({})", print_image(image))
        }
        DescriptorKind::InputAttachment(image, index) => {
            format!("InputAttachment({}, {index})", print_image(image))
        }
        without_fields => format!("{without_fields:?}"),
    };
    format!(
        "__i::Descriptor {{ name: {name:?}, parameter: {parameter}, \
         sampler_parameter: __Option::{sampler_parameter:?}, \
         set: {set}, binding: {binding}, kind: __i::DescriptorKind::{kind}, count: __i::DescriptorCount::{count:?}, \
         writable: {writable}, minimum_size: {minimum_size}, element_stride: {element_stride}, \
         minimum_count: {minimum_count} }}"
    )
}

fn print_image(image: ImageType) -> String {
    let ImageType { dimension, arrayed, multisampled, depth, sampled, texel, format, access } =
        image;
    format!(
        "__i::ImageType {{ dimension: __i::Dimension::{dimension:?}, arrayed: {arrayed}, multisampled: {multisampled}, \
         depth: {depth}, sampled: {sampled}, texel: __i::Scalar::{texel:?}, format: __i::Format::{format:?}, \
         access: __i::Access::{access:?} }}"
    )
}

fn print_push_constants(PushConstants { name, offset, size }: PushConstants) -> String {
    format!(
        "__Option::Some(__i::PushConstants {{ name: {name:?}, offset: {offset}, size: {size} }})"
    )
}

fn print_varying(Varying { name, location, scalar, components, index, rate }: Varying) -> String {
    format!(
        "__i::Varying {{ name: {name:?}, location: {location}, scalar: __i::Scalar::{scalar:?}, \
         components: {components}, index: {index}, rate: __i::Rate::{rate:?} }}"
    )
}

fn print_ray_data(RayData { class, type_name, layout, size, receiver }: RayData) -> String {
    format!(
        "__i::RayData {{ class: __i::RayClass::{class:?}, type_name: {type_name:?}, layout: {layout:?}, \
         size: {size}, receiver: __Option::{receiver:?} }}"
    )
}

fn print_spec_constant(SpecConstant { name, id, scalar, default_bits }: SpecConstant) -> String {
    format!(
        "__i::SpecConstant {{ name: {name:?}, id: {id}, scalar: __i::Scalar::{scalar:?}, \
         default_bits: {default_bits} }}"
    )
}

fn print_matrix(need: MatrixNeed) -> String {
    match need {
        MatrixNeed::Product(MatrixProduct { m, n, k, a, b, c }) => format!(
            "__i::MatrixNeed::Product(__i::MatrixProduct {{ m: {m}, n: {n}, k: {k}, a: __i::Scalar::{a:?}, \
             b: __i::Scalar::{b:?}, c: __i::Scalar::{c:?} }})"
        ),
        MatrixNeed::Type(MatrixType { component, role, rows, columns }) => format!(
            "__i::MatrixNeed::Type(__i::MatrixType {{ component: __i::Scalar::{component:?}, \
             role: __i::MatrixUse::{role:?}, rows: {rows}, columns: {columns} }})"
        ),
    }
}

fn requirements_tokens(shader: &TokenStream, requirements: &Requirements) -> TokenStream {
    let start =
        lex(&format!("__i::Target::{:?}, {:?}", requirements.target(), requirements.bits()));
    let limits: Vec<_> = Limit::ALL.iter().map(|limit| requirements.limit(*limit)).collect();
    let limits = Literal::byte_string(&little_endian(&limits));
    quote!(__i::Requirements::from_bits(#start, #shader::__private::words(#limits)))
}

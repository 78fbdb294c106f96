//! Prints a compiled entry point's description as a constant expression.
//!
//! The text is lexed in one go, which costs far less than building it a token at a time.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use shader_interface::{
    Descriptor, DescriptorKind, ImageType, Interface, Primitive, Primitives, PushConstants,
    RayData, Requirements, SpecConstant, Varying,
};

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
    let text = format!(
        "interface: {}, requirements: {}",
        print_interface(interface),
        print_requirements(requirements)
    );
    let fields: TokenStream = text.parse().expect("a description is printed as Rust");
    quote!({
        use ::core::option::Option as __Option;
        use #shader::interface as __i;
        __i::Entry { name: #name, spirv: #spirv, #fields }
    })
}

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
    } = *interface;
    format!(
        "__i::Interface {{ stage: __i::Stage::{stage:?}, workgroup_size: __Option::{workgroup_size:?}, \
         primitives: {}, descriptors: {}, push_constants: {}, inputs: {}, outputs: {}, ray_data: {}, \
         spec_constants: {} }}",
        print_primitives(primitives),
        list(descriptors, print_descriptor),
        push_constants.map_or("__Option::None".to_owned(), print_push_constants),
        list(inputs, print_varying),
        list(outputs, print_varying),
        list(ray_data, print_ray_data),
        list(spec_constants, print_spec_constant),
    )
}

fn print_primitives(primitives: Primitives) -> String {
    if primitives == Primitives::NONE {
        return "__i::Primitives::NONE".to_owned();
    }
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

fn list<T: Copy>(items: &[T], print: fn(T) -> String) -> String {
    format!("&[{}]", items.iter().copied().map(print).collect::<Vec<_>>().join(", "))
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

fn print_requirements(requirements: &Requirements) -> String {
    let mut text = format!("__i::Requirements::new(__i::Target::{:?})", requirements.target());
    text.extend(
        requirements.features().map(|feature| format!(".with_feature(__i::Feature::{feature:?})")),
    );
    text.extend(
        requirements
            .extensions()
            .map(|extension| format!(".with_extension(__i::Extension::{extension:?})")),
    );
    text.extend(
        requirements
            .properties()
            .map(|property| format!(".with_property(__i::Property::{property:?})")),
    );
    text.extend(
        requirements
            .limits()
            .map(|(limit, least)| format!(".with_limit(__i::Limit::{limit:?}, {least})")),
    );
    text
}

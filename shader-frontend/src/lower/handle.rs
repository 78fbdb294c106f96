//! The IR types of the library's descriptor types.

use shader_interface::{Access, Dimension, Format, ImageType};
use shader_ir as ir;

use crate::error::{Error, Result};
use crate::session::Session;
use crate::types::{Head, Type};

/// The IR type of a type that is marked `#[handle]`.
pub(crate) fn handle_type(session: &Session, ty: &Type) -> Result<ir::Type> {
    let handle = match name(session, ty) {
        "Sampler" => Some(ir::Type::Sampler),
        "AccelerationStructure" => Some(ir::Type::AccelerationStructure),
        "SampledImage" => {
            image_type(session, ty.inner()).filter(can_be_combined).map(ir::Type::SampledImage)
        }
        _ => image_type(session, ty).map(ir::Type::Image),
    };
    handle.ok_or_else(|| {
        let error =
            Error::unplaced(format!("Vulkan has no descriptor for `{}`", session.display(ty)));
        match name(session, ty) {
            "SampledImage" => error.help(
                "a `SampledImage` holds an `Image!(.., sampled)` other than a `buffer`; \
                 take any other image without it",
            ),
            "RayQuery" => error.help("declare it in the body, with `ray_query!(let mut query)`"),
            _ => error.help("write the type with `Image!(..)`"),
        }
    })
}

/// The name of a struct of the library, or nothing for any other type.
pub(crate) fn name(session: &Session, ty: &Type) -> &'static str {
    match ty.head() {
        Head::Data(id) if session.is_library(id) => session.definition(id).name().as_str(),
        _ => "",
    }
}

fn can_be_combined(image: &ImageType) -> bool {
    image.sampled && image.dimension != Dimension::Buffer
}

fn image_type(session: &Session, ty: &Type) -> Option<ImageType> {
    let ("Image", [shape, format, usage]) = (name(session, ty), ty.arguments()) else {
        return None;
    };
    let (dimension, arrayed, multisampled) = match name(session, shape) {
        "D1" => (Dimension::OneD, false, false),
        "D1Array" => (Dimension::OneD, true, false),
        "D2" => (Dimension::TwoD, false, false),
        "D2Array" => (Dimension::TwoD, true, false),
        "D2Multisampled" => (Dimension::TwoD, false, true),
        "D2MultisampledArray" => (Dimension::TwoD, true, true),
        "D3" => (Dimension::ThreeD, false, false),
        "Cube" => (Dimension::Cube, false, false),
        "CubeArray" => (Dimension::Cube, true, false),
        "Buffer" => (Dimension::Buffer, false, false),
        "Subpass" => (Dimension::Subpass, false, false),
        "SubpassMultisampled" => (Dimension::Subpass, false, true),
        _ => return None,
    };
    let (sampled, depth, access) = match name(session, usage) {
        "Sampled" => (true, false, Access::ReadOnly),
        "SampledDepth" => (true, true, Access::ReadOnly),
        "ReadWrite" => (false, false, Access::ReadWrite),
        "ReadOnly" => (false, false, Access::ReadOnly),
        "WriteOnly" => (false, false, Access::WriteOnly),
        _ => return None,
    };
    let (format, texel) = match name(session, format) {
        "Unknown" => (Format::Unknown, format.inner().lane()?.on_gpu()),
        name => {
            let format = *Format::ALL.iter().find(|format| format!("{format:?}") == name)?;
            (format, format.texel()?)
        }
    };
    let is_attachment = !sampled && access == Access::ReadOnly && format == Format::Unknown;
    let image =
        ImageType { dimension, arrayed, multisampled, depth, sampled, texel, format, access };
    (dimension != Dimension::Subpass || is_attachment).then_some(image)
}

//! Which operations and operands suit which kind of image.

use shader_interface::{Dimension, ImageType};

use super::{Checked, Verifier, require};
use crate::{ImageAccess, ImageOp, Scalar, TypeId, Value};

/// How many coordinates a point in one layer has.
fn axes(image: &ImageType) -> u32 {
    match image.dimension {
        Dimension::OneD | Dimension::Buffer => 1,
        Dimension::TwoD | Dimension::Subpass => 2,
        Dimension::ThreeD | Dimension::Cube => 3,
    }
}

fn suits(access: &ImageAccess, image: &ImageType) -> bool {
    let ImageType { dimension, arrayed, multisampled, sampled, .. } = *image;
    let has_levels = sampled && !multisampled && dimension != Dimension::Buffer;
    let is_cube = dimension == Dimension::Cube;
    let suits_operation = match access.op {
        ImageOp::Sample | ImageOp::QueryLod | ImageOp::QueryLevels => has_levels,
        ImageOp::SampleProjective => has_levels && !arrayed && !is_cube,
        ImageOp::Gather => has_levels && (is_cube || dimension == Dimension::TwoD),
        ImageOp::Fetch => sampled && !is_cube && (has_levels || access.lod.is_none()),
        ImageOp::Read => !sampled,
        ImageOp::Write => !sampled && dimension != Dimension::Subpass,
        ImageOp::QuerySize => dimension != Dimension::Subpass,
        ImageOp::QuerySamples => multisampled && dimension != Dimension::Subpass,
    };
    suits_operation
        && !(is_cube && access.offset.is_some())
        && !(dimension == Dimension::ThreeD && access.depth_reference.is_some())
}

impl Verifier<'_> {
    pub(super) fn image_operands(&self, access: &ImageAccess, image: &ImageType) -> Checked {
        require(suits(access, image), "this kind of image does not allow it")?;
        let (axes, layers) = (axes(image), u32::from(image.arrayed));
        let is_cube = image.dimension == Dimension::Cube;
        let least_lanes = match access.op {
            ImageOp::QueryLod => axes,
            ImageOp::SampleProjective => axes + 1,
            ImageOp::Read | ImageOp::Write if is_cube => axes,
            _ => axes + layers,
        };
        let is_float = access.op.uses_sampler();
        let coordinate_lanes = access.coordinate.map_or(0, |at| self.type_of(at).lanes());
        let size = access.result.filter(|_| access.op == ImageOp::QuerySize).map(Value::from);
        let [across, down] = access.gradient.map_or([None; 2], |both| both.map(Some));
        let operands = [
            (access.coordinate, is_float, coordinate_lanes.max(least_lanes)),
            (access.depth_reference, true, 1),
            (access.bias, true, 1),
            (access.lod, is_float, 1),
            (across, true, axes),
            (down, true, axes),
            (access.offset, false, axes),
            (access.sample, false, 1),
            (access.component, false, 1),
            (size, false, axes - u32::from(is_cube) + layers),
        ];
        let fits = |(operand, is_float, lanes): (Option<Value>, bool, u32)| {
            let scalars: &[Scalar] =
                if is_float { &[Scalar::F32] } else { &[Scalar::I32, Scalar::U32] };
            operand.is_none_or(|value| {
                scalars.iter().any(|&scalar| self.type_of(value) == TypeId::vector(scalar, lanes))
            })
        };
        require(operands.into_iter().all(fits), "an operand does not suit the image")
    }
}

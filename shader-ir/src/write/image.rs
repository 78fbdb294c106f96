//! Image instructions. Handles are loaded where they are used, as SPIR-V demands.

use shader_interface::{Dimension, ImageType};

use super::encode::Operand::{self, IdRef};
use super::function::Body;
use super::ids;
use crate::spirv::{ImageOperands, Op as Code, Word};
use crate::{ImageAccess, ImageOp, Type};

impl Body<'_, '_> {
    pub(super) fn image(&mut self, access: &ImageAccess) {
        let (Type::Image(image) | Type::SampledImage(image)) =
            self.writer.module.ty(self.address_type(&access.image))
        else {
            unreachable!("the verifier has checked that the address is an image's");
        };
        let has_levels =
            image.sampled && !image.multisampled && image.dimension != Dimension::Buffer;
        let mut operands = ids(&[self.handle(access, image)]);
        for operand in [access.coordinate, access.texel, access.depth_reference] {
            operands.append(&mut self.values(operand.as_slice()));
        }
        if access.op == ImageOp::Gather && access.depth_reference.is_none() {
            let component = access.component.map(|component| self.value(component));
            operands.push(IdRef(component.unwrap_or_else(|| self.writer.u32(0))));
        }
        let lod = match access.lod {
            Some(lod) => Some(self.value(lod)),
            None => (has_levels && matches!(access.op, ImageOp::Fetch | ImageOp::QuerySize))
                .then(|| self.writer.u32(0)),
        };
        if access.op == ImageOp::QuerySize {
            operands.extend(lod.filter(|_| has_levels).map(IdRef));
        } else {
            self.optional_operands(access, lod, &mut operands);
        }
        self.assign(access.result, code(access, has_levels), operands);
    }

    /// The sampled image or the plain image that the instruction takes.
    fn handle(&mut self, access: &ImageAccess, image: &ImageType) -> Word {
        let ty = self.address_type(&access.image);
        let handle = self.read(&access.image, ty);
        let is_combined = matches!(self.writer.module.ty(ty), Type::SampledImage(_));
        match (is_combined, access.op.uses_sampler(), &access.sampler) {
            (true, false, _) => {
                let ty = self.writer.image_type(image);
                let id = self.emit_as(Code::Image, ty, ids(&[handle.id]));
                self.derive(id, handle.is_divergent).id
            }
            (false, true, Some(sampler)) => {
                let sampler = self.read(sampler, self.address_type(sampler));
                let ty = self.writer.sampled_image_type(image);
                let id = self.emit_as(Code::SampledImage, ty, ids(&[handle.id, sampler.id]));
                self.derive(id, handle.is_divergent || sampler.is_divergent).id
            }
            _ => handle.id,
        }
    }

    fn optional_operands(
        &mut self,
        access: &ImageAccess,
        lod: Option<Word>,
        operands: &mut Vec<Operand>,
    ) {
        let is_constant = access.offset.is_some_and(|offset| offset.is_constant());
        let offset = if is_constant { ImageOperands::CONST_OFFSET } else { ImageOperands::OFFSET };
        let in_order = [
            (ImageOperands::BIAS, self.values(access.bias.as_slice())),
            (ImageOperands::LOD, ids(lod.as_slice())),
            (ImageOperands::GRAD, self.values(access.gradient.as_slice().as_flattened())),
            (offset, self.values(access.offset.as_slice())),
            (ImageOperands::SAMPLE, self.values(access.sample.as_slice())),
            self.texel_audience(access),
        ];
        let mask: ImageOperands =
            in_order.iter().filter(|(_, values)| !values.is_empty()).map(|&(bit, _)| bit).collect();
        if !mask.is_empty() {
            operands.push(mask.into());
            operands.extend(in_order.into_iter().flat_map(|(_, values)| values));
        }
    }
}

fn code(access: &ImageAccess, has_levels: bool) -> Code {
    match (access.op, access.depth_reference.is_some(), access.needs_derivatives()) {
        (ImageOp::Sample, false, true) => Code::ImageSampleImplicitLod,
        (ImageOp::Sample, false, false) => Code::ImageSampleExplicitLod,
        (ImageOp::Sample, true, true) => Code::ImageSampleDrefImplicitLod,
        (ImageOp::Sample, true, false) => Code::ImageSampleDrefExplicitLod,
        (ImageOp::SampleProjective, false, true) => Code::ImageSampleProjImplicitLod,
        (ImageOp::SampleProjective, false, false) => Code::ImageSampleProjExplicitLod,
        (ImageOp::SampleProjective, true, true) => Code::ImageSampleProjDrefImplicitLod,
        (ImageOp::SampleProjective, true, false) => Code::ImageSampleProjDrefExplicitLod,
        (ImageOp::Gather, false, _) => Code::ImageGather,
        (ImageOp::Gather, true, _) => Code::ImageDrefGather,
        (ImageOp::Fetch, ..) => Code::ImageFetch,
        (ImageOp::Read, ..) => Code::ImageRead,
        (ImageOp::Write, ..) => Code::ImageWrite,
        (ImageOp::QuerySize, ..) if has_levels => Code::ImageQuerySizeLod,
        (ImageOp::QuerySize, ..) => Code::ImageQuerySize,
        (ImageOp::QueryLevels, ..) => Code::ImageQueryLevels,
        (ImageOp::QuerySamples, ..) => Code::ImageQuerySamples,
        (ImageOp::QueryLod, ..) => Code::ImageQueryLod,
    }
}

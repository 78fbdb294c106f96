//! What globals and execution modes need: builtins, decorations, image types and block layouts.

use shader_interface::{Dimension, Feature, Format, ImageType, Property, Rate, Stage, Target};

use super::{Survey, layout};
use crate::spirv::{BuiltIn, Capability, ExecutionMode};
use crate::{Global, Sampling, Type};

impl Survey<'_> {
    pub(super) fn globals(&mut self) {
        if self.entry.stage == Stage::Task {
            self.feature(Feature::TaskShader);
        }
        for mode in &self.entry.modes {
            match mode {
                ExecutionMode::PostDepthCoverage => {
                    self.need(Capability::SampleMaskPostDepthCoverage, "`post_depth_coverage`");
                }
                ExecutionMode::StencilRefReplacingEXT => {
                    self.need(Capability::StencilExportEXT, "`stencil_ref_replacing_ext`");
                }
                _ => {}
            }
        }
        for id in self.lowered.usage.kept() {
            let global = self.module.global(id);
            self.place = (self.entry.function, global.origin);
            self.storage_widths(global);
            self.decorations(global);
            if let Some(feature) = layout::feature(self.module, global) {
                self.feature(feature);
            }
            if global.is_descriptor() {
                self.descriptor(global, self.lowered.usage.of(id).is_written);
            }
        }
    }

    fn decorations(&mut self, global: &Global) {
        if let Some(builtin) = global.decorations.builtin {
            self.builtin(builtin, &global.name);
        }
        if global.decorations.sampling == Sampling::Sample {
            self.need(Capability::SampleRateShading, format_args!("`sample` on `{}`", global.name));
        }
        if global.decorations.rate == Rate::Primitive {
            self.need(
                Capability::MeshShadingEXT,
                format_args!("`per_primitive_ext` on `{}`", global.name),
            );
        }
        if global.decorations.index.is_some_and(|index| index > 0) {
            self.feature(Feature::DualSrcBlend);
        }
    }

    fn builtin(&mut self, builtin: BuiltIn, name: &str) {
        use Capability::*;
        let is_old = self.requirements.target() == Target::Vulkan1_1;
        let choices: &[Capability] = match (builtin, self.entry.stage) {
            (BuiltIn::ClipDistance, _) => &[ClipDistance],
            (BuiltIn::CullDistance, _) => &[CullDistance],
            (BuiltIn::SampleId | BuiltIn::SamplePosition, _) => &[SampleRateShading],
            (BuiltIn::BaseVertex | BuiltIn::BaseInstance | BuiltIn::DrawIndex, _) => {
                &[DrawParameters]
            }
            (BuiltIn::PointSize, Stage::Geometry) => &[GeometryPointSize],
            (BuiltIn::PointSize, Stage::TessellationControl | Stage::TessellationEvaluation) => {
                &[TessellationPointSize]
            }
            (BuiltIn::ViewIndex, stage) => {
                self.feature(stage.multiview_feature());
                &[MultiView]
            }
            (BuiltIn::DeviceIndex, _) => &[DeviceGroup],
            (BuiltIn::HitTriangleVertexPositionsKHR, _) => &[RayTracingPositionFetchKHR],
            (BuiltIn::PrimitiveId, stage) if stage.traces() => return,
            (BuiltIn::PrimitiveId, _) => &[Geometry, Tessellation, MeshShadingEXT],
            (BuiltIn::Layer | BuiltIn::ViewportIndex, Stage::Mesh)
            | (BuiltIn::Layer, Stage::Geometry) => return,
            (BuiltIn::ViewportIndex, Stage::Geometry) => &[MultiViewport],
            (BuiltIn::Layer, Stage::Fragment) => &[Geometry, ShaderLayer],
            (BuiltIn::ViewportIndex, Stage::Fragment) => &[MultiViewport, ShaderViewportIndex],
            (BuiltIn::Layer | BuiltIn::ViewportIndex, _) if is_old => {
                &[ShaderViewportIndexLayerEXT]
            }
            (BuiltIn::Layer, _) => &[ShaderLayer, ShaderViewportIndexLayerEXT],
            (BuiltIn::ViewportIndex, _) => &[ShaderViewportIndex, ShaderViewportIndexLayerEXT],
            (BuiltIn::FragStencilRefEXT, _) => &[StencilExportEXT],
            (BuiltIn::FullyCoveredEXT, _) => &[FragmentFullyCoveredEXT],
            (BuiltIn::FragSizeEXT | BuiltIn::FragInvocationCountEXT, _) => &[FragmentDensityEXT],
            (BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR, _) => &[FragmentBarycentricKHR],
            (BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId, _) => &[GroupNonUniform],
            (BuiltIn::SubgroupId | BuiltIn::NumSubgroups, _) => &[GroupNonUniform],
            (BuiltIn::SubgroupEqMask | BuiltIn::SubgroupGeMask | BuiltIn::SubgroupGtMask, _)
            | (BuiltIn::SubgroupLeMask | BuiltIn::SubgroupLtMask, _) => &[GroupNonUniformBallot],
            _ => return,
        };
        self.need_any(choices, format_args!("the builtin `{builtin:?}` in `{name}`"));
        if matches!(choices, [GroupNonUniform | GroupNonUniformBallot]) {
            self.subgroups_in_stage();
        }
    }

    pub(super) fn subgroups_in_stage(&mut self) {
        self.requirements = self.requirements.with_property(match self.entry.stage {
            Stage::Vertex => Property::SubgroupsInVertex,
            Stage::TessellationControl => Property::SubgroupsInTessellationControl,
            Stage::TessellationEvaluation => Property::SubgroupsInTessellationEvaluation,
            Stage::Geometry => Property::SubgroupsInGeometry,
            Stage::Task => Property::SubgroupsInTask,
            Stage::Mesh => Property::SubgroupsInMesh,
            Stage::Fragment => Property::SubgroupsInFragment,
            stage if stage.traces() => Property::SubgroupsInRayStages,
            _ => Property::SubgroupsInCompute,
        });
    }

    fn descriptor(&mut self, global: &Global, is_written: bool) {
        if let Type::RuntimeArray { .. } = self.module.ty(global.ty) {
            self.need(
                Capability::RuntimeDescriptorArray,
                format_args!("the `RuntimeArray` `{}`", global.name),
            );
        }
        if let Type::Image(image) | Type::SampledImage(image) = self.module.descriptor_type(global)
        {
            self.image_type(image, &global.name);
        }
        if is_written {
            self.stores_in_stage();
        }
    }

    pub(super) fn stores_in_stage(&mut self) {
        match self.entry.stage {
            Stage::Vertex
            | Stage::TessellationControl
            | Stage::TessellationEvaluation
            | Stage::Geometry => self.feature(Feature::VertexPipelineStoresAndAtomics),
            Stage::Fragment => self.feature(Feature::FragmentStoresAndAtomics),
            _ => {}
        }
    }

    fn image_type(&mut self, image: &ImageType, name: &str) {
        use Capability::*;
        let shape: &[Capability] = match (image.dimension, image.sampled) {
            (Dimension::Subpass, _) => &[InputAttachment],
            (Dimension::OneD, true) => &[Sampled1D],
            (Dimension::OneD, false) => &[Image1D],
            (Dimension::Buffer, true) => &[SampledBuffer],
            (Dimension::Buffer, false) => &[ImageBuffer],
            (Dimension::Cube, true) if image.arrayed => &[SampledCubeArray],
            (Dimension::Cube, false) if image.arrayed => &[ImageCubeArray],
            (_, false) if image.multisampled && image.arrayed => {
                &[StorageImageMultisample, ImageMSArray]
            }
            (_, false) if image.multisampled => &[StorageImageMultisample],
            _ => &[],
        };
        for &capability in shape {
            self.need(capability, format_args!("the shape of the image `{name}`"));
        }
        if image.texel.bits() == 64 {
            self.need(Int64ImageEXT, format_args!("the 64-bit texels of `{name}`"));
        } else if is_extended(image.format) {
            self.need(
                StorageImageExtendedFormats,
                format_args!("the format `{}` of `{name}`", image.format.name()),
            );
        }
    }
}

fn is_extended(format: Format) -> bool {
    use Format::*;
    !matches!(format, Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm)
        && !matches!(
            format,
            Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui
        )
}

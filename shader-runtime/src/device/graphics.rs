//! Graphics pipelines, and the fixed-function state that they are built with.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::vk;
use shader_interface::{Entry, Feature};

use super::context::Context;
use super::pipeline::{Built, Pipeline, Variant, stage_of};
use super::render_pass::PassLayout;
use super::{Compare, Device};
use crate::error::require;
use crate::raw::{SetLayout, VertexInputState};
use crate::vertex::Stream;
use crate::{Error, FragmentShader, Result, Shader, Specialized, VertexShader, check};

/// The vertex shader `V` and the fragment shader `F`, ready to draw on a device.
pub struct GraphicsPipeline<V, F> {
    pub(super) stages: DrawingStages,
    shaders: PhantomData<fn(V, F)>,
}

pub(super) struct DrawingStages {
    pub pipeline: Pipeline<(PassLayout, &'static [Stream])>,
    state: DrawState,
}

/// What the vertices form. The discriminant is Vulkan's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// A point each. The vertex shader writes `point_size`.
    Points,
    /// A line for every two.
    Lines,
    /// A line from each to the next.
    LineStrip,
    /// A triangle for every three.
    #[default]
    Triangles,
    /// A triangle from each and the two before it.
    TriangleStrip,
}

/// Which triangles are left out. One faces the front if its corners go counter-clockwise in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cull {
    /// None.
    #[default]
    Nothing,
    /// Those that face the front.
    Front,
    /// Those that face the back.
    Back,
}

/// How a fragment's color is combined with the one that is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It takes its place.
    #[default]
    Replace,
    /// It covers it as far as its alpha says.
    Alpha,
    /// The two are added.
    Add,
    /// It is added to the old color times the output with `index = 1`.
    DualSource,
}

/// The fixed-function state of a [`GraphicsPipeline`]. By default it draws every triangle without
/// blending, and where there is a depth target the nearer fragment wins and writes its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct DrawState {
    topology: Topology,
    cull: Cull,
    blend: Blend,
    depth_test: Compare,
    depth_write: bool,
}

impl Default for DrawState {
    fn default() -> Self {
        let (topology, cull, blend) = Default::default();
        Self { topology, cull, blend, depth_test: Compare::Less, depth_write: true }
    }
}

impl DrawState {
    /// Chooses what the vertices form.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Chooses which triangles are left out.
    pub fn cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Chooses how colors are blended, in every target.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Chooses which fragments pass the depth test.
    pub fn depth_test(self, depth_test: Compare) -> Self {
        Self { depth_test, ..self }
    }

    /// Chooses whether fragments that pass write their depth.
    pub fn depth_write(self, depth_write: bool) -> Self {
        Self { depth_write, ..self }
    }

    fn check(&self, context: &Context, vertex: &Entry, fragment: &Entry) -> Result<()> {
        context.require_graphics()?;
        let sized = self.topology != Topology::Points || writes_point_size(vertex.spirv);
        require!(
            sized,
            "{:?} draws points: give it an output marked `#[shader(point_size)]`",
            vertex.name
        );
        let has_second_source = fragment.interface.outputs.iter().any(|output| output.index == 1);
        require!(
            has_second_source == (self.blend == Blend::DualSource),
            "`Blend::DualSource` and an output with `index = 1` go together, and {:?} is used with only one of them",
            fragment.name
        );
        if has_second_source {
            context.require_feature(Feature::DualSrcBlend, "dual-source blending")
        } else {
            Ok(())
        }
    }

    fn blending(&self) -> vk::PipelineColorBlendAttachmentState {
        use vk::BlendFactor as Factor;
        let (source, destination, destination_alpha) = match self.blend {
            Blend::Replace => (Factor::ONE, Factor::ZERO, Factor::ZERO),
            Blend::Alpha => {
                (Factor::SRC_ALPHA, Factor::ONE_MINUS_SRC_ALPHA, Factor::ONE_MINUS_SRC_ALPHA)
            }
            Blend::Add => (Factor::ONE, Factor::ONE, Factor::ONE),
            Blend::DualSource => (Factor::ONE, Factor::SRC1_COLOR, Factor::SRC1_ALPHA),
        };
        vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(self.blend != Blend::Replace)
            .src_color_blend_factor(source)
            .dst_color_blend_factor(destination)
            .src_alpha_blend_factor(Factor::ONE)
            .dst_alpha_blend_factor(destination_alpha)
            .color_write_mask(vk::ColorComponentFlags::RGBA)
    }
}

/// Whether a module decorates anything as the builtin `PointSize`.
fn writes_point_size(spirv: &[u32]) -> bool {
    const HEADER_WORDS: usize = 5;
    const DECORATE: u32 = 71;
    const MEMBER_DECORATE: u32 = 72;
    const BUILTIN_POINT_SIZE: [u32; 2] = [11, 1];
    let mut words = spirv.get(HEADER_WORDS..).unwrap_or_default();
    let mut instructions =
        std::iter::from_fn(|| words.split_off(..(*words.first()? as usize >> 16).max(1)));
    instructions.any(|words| {
        matches!(words[0] & 0xffff, DECORATE | MEMBER_DECORATE)
            && words.ends_with(&BUILTIN_POINT_SIZE)
    })
}

impl Device {
    /// The pipeline of a vertex and a fragment shader, each a `name::Shader` or a
    /// `name::Specialization`. It does not compile if the two do not fit together.
    pub fn graphics_pipeline<V, F>(
        &self,
        vertex: V,
        fragment: F,
    ) -> Result<GraphicsPipeline<V::Shader, F::Shader>>
    where
        V: Specialized<Shader: VertexShader>,
        F: Specialized<Shader: FragmentShader>,
    {
        self.graphics_pipeline_with(vertex, fragment, DrawState::default())
    }

    /// A graphics pipeline with another topology, culling, blending or depth test.
    pub fn graphics_pipeline_with<V, F>(
        &self,
        vertex: V,
        fragment: F,
        state: DrawState,
    ) -> Result<GraphicsPipeline<V::Shader, F::Shader>>
    where
        V: Specialized<Shader: VertexShader>,
        F: Specialized<Shader: FragmentShader>,
    {
        const { check::stages(&[V::Shader::ENTRY, F::Shader::ENTRY]) };
        // SAFETY: the contract of `Shader`.
        let pipeline =
            unsafe { Pipeline::new(&self.context, vec![stage_of(&vertex), stage_of(&fragment)]) }?;
        state.check(&self.context, &pipeline.entries[0], &pipeline.entries[1])?;
        Ok(GraphicsPipeline { stages: DrawingStages { pipeline, state }, shaders: PhantomData })
    }
}

impl DrawingStages {
    pub(super) fn variant(
        &self,
        sets: &[SetLayout],
        pass: PassLayout,
        streams: &'static [Stream],
    ) -> Result<Arc<Variant>> {
        let key = (pass, streams);
        self.pipeline.variant(sets, &key, |stages, layout| {
            let input = VertexInputState::matching(&self.pipeline.entries[0], streams);
            self.check_formats(&key.0, &input)?;
            self.build(
                vk::GraphicsPipelineCreateInfo::default().stages(stages).layout(layout),
                &key.0,
                &input,
            )
        })
    }

    fn check_formats(&self, pass: &PassLayout, input: &VertexInputState) -> Result<()> {
        let context = &self.pipeline.context;
        let (limits, unsupported) = (context.limits(), |format, purpose: &str| {
            Err(Error::UnsupportedFormat { format, purpose: purpose.to_owned() })
        });
        for binding in input.bindings() {
            Error::check_limit(
                "the bytes of one vertex",
                binding.stride,
                limits.max_vertex_input_binding_stride,
            )?;
        }
        for attribute in input.attributes() {
            Error::check_limit(
                "the offset of a vertex field",
                attribute.offset,
                limits.max_vertex_input_attribute_offset,
            )?;
            if !context
                .format_properties(attribute.format)
                .buffer_features
                .contains(vk::FormatFeatureFlags::VERTEX_BUFFER)
            {
                return unsupported(attribute.format, "in a vertex buffer");
            }
        }
        for &format in pass.colors.iter().filter(|_| self.state.blend != Blend::Replace) {
            let features = context.format_properties(format).optimal_tiling_features;
            if !features.contains(vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND) {
                return unsupported(format, "with blending");
            }
        }
        Ok(())
    }

    fn build(
        &self,
        info: vk::GraphicsPipelineCreateInfo<'_>,
        pass: &PassLayout,
        input: &VertexInputState,
    ) -> Result<Built> {
        let (context, state) = (&self.pipeline.context, &self.state);
        let render_pass = pass.create(context)?;
        let input = input.create_info();
        let topology = vk::PrimitiveTopology::from_raw(state.topology as i32);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let cull = vk::CullModeFlags::from_raw(state.cull as u32);
        let rasterization =
            vk::PipelineRasterizationStateCreateInfo::default().cull_mode(cull).line_width(1.0);
        let multisample =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(pass.samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(state.depth_write)
            .depth_compare_op(state.depth_test.vk());
        let blending = vec![state.blending(); pass.colors.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blending);
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let info = info
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .render_pass(render_pass.handle);
        // SAFETY: the stages, the vertex input and the targets have been checked against each other.
        let created = unsafe {
            context.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        };
        Built::new(context, created, Some(render_pass))
    }
}

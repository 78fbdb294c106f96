//! Graphics pipelines.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::vk;
use shader_interface::Entry;

use super::pipeline::{Built, Pipeline, Variant};
use super::render_pass::PassLayout;
use super::{Blend, Device, DrawState, Topology};
use crate::error::require;
use crate::raw::{SetLayout, SpecializationData, VertexInputState};
use crate::vertex::Stream;
use crate::{
    Error, FragmentShader, Result, Specialized, SpecializedStages, Stages, VertexShader, check,
};

/// The tuple of stages `P`, ready to draw on a device.
pub struct GraphicsPipeline<P> {
    pub(super) stages: DrawingStages,
    shaders: PhantomData<fn(P)>,
}

pub(super) struct DrawingStages {
    pub pipeline: Pipeline<(PassLayout, &'static [Stream])>,
    pub state: DrawState,
}

impl Device {
    /// The pipeline of a vertex and a fragment shader, each a `name::Shader` or a
    /// `name::Specialization`. It does not compile if the two do not fit together.
    pub fn graphics_pipeline<V, F>(
        &self,
        vertex: V,
        fragment: F,
    ) -> Result<GraphicsPipeline<(V::Shader, F::Shader)>>
    where
        V: Specialized<Shader: VertexShader>,
        F: Specialized<Shader: FragmentShader>,
    {
        const { check::draw(<(V::Shader, F::Shader)>::ENTRIES) };
        self.specialized_pipeline((vertex, fragment), DrawState::default())
    }

    /// The pipeline of any stages that draw, as a tuple in the order in which they run, with this state.
    pub fn graphics_pipeline_with<S: SpecializedStages>(
        &self,
        stages: S,
        state: DrawState,
    ) -> Result<GraphicsPipeline<S::Stages>> {
        const { check::draw(S::Stages::ENTRIES) };
        self.specialized_pipeline(stages, state)
    }

    /// Each caller checks the stages itself, since rustc shows the line that calls the function whose constant fails.
    fn specialized_pipeline<S: SpecializedStages>(
        &self,
        stages: S,
        state: DrawState,
    ) -> Result<GraphicsPipeline<S::Stages>> {
        let stages = S::Stages::ENTRIES.iter().copied().zip(stages.constants()).collect();
        // SAFETY: the contract of `Shader`.
        unsafe { self.drawing_stages(stages, state) }
    }

    /// The pipeline of the stages `P` with other modules in their place, such as ones compiled at run time.
    ///
    /// # Safety
    ///
    /// Each entry holds valid SPIR-V that stays within its resources, and describes it truly.
    pub unsafe fn graphics_pipeline_from_entries<P: Stages>(
        &self,
        entries: &[Entry],
        state: DrawState,
    ) -> Result<GraphicsPipeline<P>> {
        const { check::draw(P::ENTRIES) };
        let interface = |entry: &Entry| entry.interface;
        require!(
            entries.iter().map(interface).eq(P::ENTRIES.iter().map(interface)),
            "the entries do not have the interfaces of the pipeline's stages: pass one for each, in order"
        );
        let stages = entries.iter().map(|&entry| (entry, SpecializationData::default())).collect();
        // SAFETY: the caller's contract.
        unsafe { self.drawing_stages(stages, state) }
    }

    /// # Safety
    ///
    /// The entries are true, and have the interfaces of `P`.
    unsafe fn drawing_stages<P>(
        &self,
        stages: Vec<(Entry, SpecializationData)>,
        state: DrawState,
    ) -> Result<GraphicsPipeline<P>> {
        // SAFETY: the caller's contract.
        let pipeline = unsafe { Pipeline::new(&self.context, stages) }?;
        state.check(&self.context, &pipeline.entries)?;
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
        // A pipeline that draws meshes ignores its vertex input and its topology.
        let (topology, points) =
            state.topology_of(&self.pipeline.entries).unwrap_or(Topology::Triangles).vk();
        let tessellation =
            vk::PipelineTessellationStateCreateInfo::default().patch_control_points(points);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewport_count(pass.viewports)
            .scissor_count(pass.viewports);
        let cull = vk::CullModeFlags::from_raw(state.cull as u32);
        let rasterization =
            vk::PipelineRasterizationStateCreateInfo::default().cull_mode(cull).line_width(1.0);
        let multisample =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(pass.samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(state.depth_write)
            .depth_compare_op(super::sampler::compare_op(state.depth_test));
        let blending = vec![state.blending(); pass.colors.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blending);
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let info = info
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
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

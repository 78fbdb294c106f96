//! The fixed-function state that a graphics pipeline is built with.

use ash::vk;
use shader_interface::{Entry, Feature, Primitive, Stage};

use super::Compare;
use super::context::Context;
use crate::error::require;
use crate::{Error, Result};

/// What the vertices form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// A point each. The vertex shader writes `point_size`.
    Points,
    /// A line for every two.
    Lines,
    /// A line from each to the next.
    LineStrip,
    /// A triangle for every three.
    Triangles,
    /// A triangle from each and the two before it.
    TriangleStrip,
    /// A line with the vertices before and after it, for every four.
    LinesWithAdjacency,
    /// A triangle with the far corners of its neighbours, for every six.
    TrianglesWithAdjacency,
    /// A patch for every so many.
    Patches(u32),
}

impl Topology {
    /// What the stage after the vertex shader takes.
    fn taken_by(second: &Entry) -> Self {
        let primitives = second.interface.primitives;
        match (second.interface.stage, primitives.taken) {
            (Stage::TessellationControl, _) if primitives.input_vertices == 0 => {
                Self::Patches(primitives.output_vertices)
            }
            (Stage::TessellationControl, _) => Self::Patches(primitives.input_vertices),
            (_, Some(Primitive::Point)) => Self::Points,
            (_, Some(Primitive::Line)) => Self::Lines,
            (_, Some(Primitive::LineWithAdjacency)) => Self::LinesWithAdjacency,
            (_, Some(Primitive::TriangleWithAdjacency)) => Self::TrianglesWithAdjacency,
            _ => Self::Triangles,
        }
    }

    fn primitive(self) -> Option<Primitive> {
        Some(match self {
            Self::Points => Primitive::Point,
            Self::Lines | Self::LineStrip => Primitive::Line,
            Self::Triangles | Self::TriangleStrip => Primitive::Triangle,
            Self::LinesWithAdjacency => Primitive::LineWithAdjacency,
            Self::TrianglesWithAdjacency => Primitive::TriangleWithAdjacency,
            Self::Patches(_) => return None,
        })
    }

    /// Vulkan's name for it, and the number of a patch's control points.
    pub(super) fn vk(self) -> (vk::PrimitiveTopology, u32) {
        use vk::PrimitiveTopology as Vulkan;
        match self {
            Self::Points => (Vulkan::POINT_LIST, 0),
            Self::Lines => (Vulkan::LINE_LIST, 0),
            Self::LineStrip => (Vulkan::LINE_STRIP, 0),
            Self::Triangles => (Vulkan::TRIANGLE_LIST, 0),
            Self::TriangleStrip => (Vulkan::TRIANGLE_STRIP, 0),
            Self::LinesWithAdjacency => (Vulkan::LINE_LIST_WITH_ADJACENCY, 0),
            Self::TrianglesWithAdjacency => (Vulkan::TRIANGLE_LIST_WITH_ADJACENCY, 0),
            Self::Patches(points) => (Vulkan::PATCH_LIST, points),
        }
    }

    /// Checks it against the stage after the vertex shader.
    fn check(self, context: &Context, second: &Entry) -> Result<()> {
        let due = Self::taken_by(second);
        let fits = match (self, due) {
            (Self::Patches(points), Self::Patches(_)) => {
                let largest = context.limits().max_tessellation_patch_size;
                Error::check_limit("the control points of a patch", points, largest)?;
                points >= second.interface.primitives.input_vertices.max(1)
            }
            (Self::Patches(_), _) => false,
            (Self::LinesWithAdjacency | Self::TrianglesWithAdjacency, _) => self == due,
            _ => second.interface.stage == Stage::Fragment || self.primitive() == due.primitive(),
        };
        require!(
            fits,
            "{:?} cannot take the topology `{self:?}`: leave it out, and it is `{due:?}`",
            second.name
        );
        Ok(())
    }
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

/// The fixed-function state of a [`GraphicsPipeline`](super::GraphicsPipeline). By default it draws every primitive without
/// blending, and where there is a depth target the nearer fragment wins and writes its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct DrawState {
    topology: Option<Topology>,
    pub(super) cull: Cull,
    pub(super) blend: Blend,
    pub(super) depth_test: Compare,
    pub(super) depth_write: bool,
    pub(super) multiview: bool,
}

impl Default for DrawState {
    fn default() -> Self {
        let (topology, cull, blend, multiview) = Default::default();
        Self { topology, cull, blend, depth_test: Compare::Less, depth_write: true, multiview }
    }
}

impl DrawState {
    /// Chooses what the vertices form. Otherwise that is what the stage after the vertex shader takes, or triangles.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology: Some(topology), ..self }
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

    /// Chooses whether each layer of the targets is a view. All is then drawn once for each, with its `view_index`.
    pub fn multiview(self, multiview: bool) -> Self {
        Self { multiview, ..self }
    }

    /// The topology of a pipeline of these stages, unless it draws meshes.
    pub(super) fn topology_of(&self, entries: &[Entry]) -> Option<Topology> {
        let has_vertices = entries[0].interface.stage == Stage::Vertex;
        has_vertices.then(|| self.topology.unwrap_or_else(|| Topology::taken_by(&entries[1])))
    }

    pub(super) fn check(&self, context: &Context, entries: &[Entry]) -> Result<()> {
        let [.., last, fragment] = entries else { unreachable!("a draw has two stages or more") };
        context.require_graphics()?;
        let topology = self.topology_of(entries);
        require!(
            topology.is_some() || self.topology.is_none(),
            "{:?} says by itself what its vertices form: leave the topology out",
            last.name
        );
        topology.map(|topology| topology.check(context, &entries[1])).transpose()?;
        let drawn = last.interface.primitives.made.or(topology.and_then(Topology::primitive));
        require!(
            drawn != Some(Primitive::Point) || has_builtin(last, POINT_SIZE),
            "{:?} draws points: give it an output marked `#[shader(point_size)]`",
            last.name
        );
        if self.multiview {
            require!(
                !has_builtin(last, LAYER),
                "{:?} writes `layer`, which multiview chooses: remove one",
                last.name
            );
            for entry in entries {
                context.require_feature(entry.interface.stage.multiview_feature(), "multiview")?;
            }
        }
        self.check_blend(context, fragment)
    }

    fn check_blend(&self, context: &Context, fragment: &Entry) -> Result<()> {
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

    pub(super) fn blending(&self) -> vk::PipelineColorBlendAttachmentState {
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

const POINT_SIZE: u32 = 1;
const LAYER: u32 = 9;

/// Whether a module decorates anything as the builtin of this number.
fn has_builtin(entry: &Entry, builtin: u32) -> bool {
    const HEADER_WORDS: usize = 5;
    const DECORATE: u32 = 71;
    const MEMBER_DECORATE: u32 = 72;
    const BUILTIN: u32 = 11;
    let mut words = entry.spirv.get(HEADER_WORDS..).unwrap_or_default();
    let mut instructions =
        std::iter::from_fn(|| words.split_off(..(*words.first()? as usize >> 16).max(1)));
    instructions.any(|words| {
        matches!(words[0] & 0xffff, DECORATE | MEMBER_DECORATE)
            && words.ends_with(&[BUILTIN, builtin])
    })
}

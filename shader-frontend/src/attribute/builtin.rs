//! The builtin inputs and outputs. A new one is one row of [`BUILTINS`].

use std::fmt;

use shader_interface::Stage::{self, Compute, Fragment, Vertex};
use shader_ir::spirv::BuiltIn;

use BuiltinType::{Bool, Float, FloatArray, FloatVector, Integer, IntegerArray, IntegerVector};
use Direction::{Input, Output};

/// A value that the pipeline supplies or consumes.
#[derive(Debug, PartialEq, Eq)]
pub struct Builtin {
    /// Its name in an attribute.
    pub name: &'static str,
    /// Its name in SPIR-V. `WorkgroupSize` is no variable there: it stands for the numbers in `threads(..)`.
    pub spirv: BuiltIn,
    /// The types that it may have.
    pub ty: BuiltinType,
    /// Where it exists.
    pub uses: &'static [(Stage, Direction)],
}

/// Whether a value enters a stage or leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The stage reads it.
    Input,
    /// The stage writes it.
    Output,
}

/// The type of a builtin. Floats and integers have 32 bits, and integers either sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinType {
    /// `bool`.
    Bool,
    /// `f32`.
    Float,
    /// `u32` or `i32`.
    Integer,
    /// A vector of this many floats.
    FloatVector(u32),
    /// A vector of this many integers.
    IntegerVector(u32),
    /// An array of floats, of any length.
    FloatArray,
    /// An array of integers, of any length.
    IntegerArray,
}

impl fmt::Display for BuiltinType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bool => formatter.write_str("`bool`"),
            Float => formatter.write_str("`f32`"),
            Integer => formatter.write_str("`u32` or `i32`"),
            FloatVector(lanes) => write!(formatter, "`Vec{lanes}`"),
            IntegerVector(lanes) => write!(formatter, "`UVec{lanes}` or `IVec{lanes}`"),
            FloatArray => formatter.write_str("`[f32; N]`"),
            IntegerArray => formatter.write_str("`[u32; N]` or `[i32; N]`"),
        }
    }
}

impl Builtin {
    /// The builtin that attributes call `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| builtin.name == name)
    }
}

type Uses = &'static [(Stage, Direction)];

const VERTEX_INPUT: Uses = &[(Vertex, Input)];
const VERTEX_OUTPUT: Uses = &[(Vertex, Output)];
const VERTEX_TO_FRAGMENT: Uses = &[(Vertex, Output), (Fragment, Input)];
const FRAGMENT_INPUT: Uses = &[(Fragment, Input)];
const FRAGMENT_OUTPUT: Uses = &[(Fragment, Output)];
const GRAPHICS_INPUT: Uses = &[(Vertex, Input), (Fragment, Input)];
const COMPUTE_INPUT: Uses = &[(Compute, Input)];
const ANY_INPUT: Uses = &[(Vertex, Input), (Fragment, Input), (Compute, Input)];

const fn row(name: &'static str, spirv: BuiltIn, ty: BuiltinType, uses: Uses) -> Builtin {
    Builtin { name, spirv, ty, uses }
}

/// Every builtin.
pub static BUILTINS: &[Builtin] = &[
    row("vertex_index", BuiltIn::VertexIndex, Integer, VERTEX_INPUT),
    row("instance_index", BuiltIn::InstanceIndex, Integer, VERTEX_INPUT),
    row("base_vertex", BuiltIn::BaseVertex, Integer, VERTEX_INPUT),
    row("base_instance", BuiltIn::BaseInstance, Integer, VERTEX_INPUT),
    row("draw_index", BuiltIn::DrawIndex, Integer, VERTEX_INPUT),
    row("position", BuiltIn::Position, FloatVector(4), VERTEX_OUTPUT),
    row("point_size", BuiltIn::PointSize, Float, VERTEX_OUTPUT),
    row("clip_distance", BuiltIn::ClipDistance, FloatArray, VERTEX_TO_FRAGMENT),
    row("cull_distance", BuiltIn::CullDistance, FloatArray, VERTEX_TO_FRAGMENT),
    row("layer", BuiltIn::Layer, Integer, VERTEX_TO_FRAGMENT),
    row("viewport_index", BuiltIn::ViewportIndex, Integer, VERTEX_TO_FRAGMENT),
    row("view_index", BuiltIn::ViewIndex, Integer, GRAPHICS_INPUT),
    row("frag_coord", BuiltIn::FragCoord, FloatVector(4), FRAGMENT_INPUT),
    row("point_coord", BuiltIn::PointCoord, FloatVector(2), FRAGMENT_INPUT),
    row("front_facing", BuiltIn::FrontFacing, Bool, FRAGMENT_INPUT),
    row("helper_invocation", BuiltIn::HelperInvocation, Bool, FRAGMENT_INPUT),
    row("primitive_id", BuiltIn::PrimitiveId, Integer, FRAGMENT_INPUT),
    row("sample_id", BuiltIn::SampleId, Integer, FRAGMENT_INPUT),
    row("sample_position", BuiltIn::SamplePosition, FloatVector(2), FRAGMENT_INPUT),
    row("sample_mask", BuiltIn::SampleMask, IntegerArray, &[(Fragment, Input), (Fragment, Output)]),
    row("bary_coord", BuiltIn::BaryCoordKHR, FloatVector(3), FRAGMENT_INPUT),
    row("bary_coord_no_persp", BuiltIn::BaryCoordNoPerspKHR, FloatVector(3), FRAGMENT_INPUT),
    row("fully_covered_ext", BuiltIn::FullyCoveredEXT, Bool, FRAGMENT_INPUT),
    row("frag_size_ext", BuiltIn::FragSizeEXT, IntegerVector(2), FRAGMENT_INPUT),
    row("frag_invocation_count_ext", BuiltIn::FragInvocationCountEXT, Integer, FRAGMENT_INPUT),
    row("frag_depth", BuiltIn::FragDepth, Float, FRAGMENT_OUTPUT),
    row("frag_stencil_ref_ext", BuiltIn::FragStencilRefEXT, Integer, FRAGMENT_OUTPUT),
    row("global_invocation_id", BuiltIn::GlobalInvocationId, IntegerVector(3), COMPUTE_INPUT),
    row("local_invocation_id", BuiltIn::LocalInvocationId, IntegerVector(3), COMPUTE_INPUT),
    row("local_invocation_index", BuiltIn::LocalInvocationIndex, Integer, COMPUTE_INPUT),
    row("workgroup_id", BuiltIn::WorkgroupId, IntegerVector(3), COMPUTE_INPUT),
    row("workgroup_size", BuiltIn::WorkgroupSize, IntegerVector(3), COMPUTE_INPUT),
    row("num_workgroups", BuiltIn::NumWorkgroups, IntegerVector(3), COMPUTE_INPUT),
    row("subgroup_id", BuiltIn::SubgroupId, Integer, COMPUTE_INPUT),
    row("num_subgroups", BuiltIn::NumSubgroups, Integer, COMPUTE_INPUT),
    row("subgroup_size", BuiltIn::SubgroupSize, Integer, ANY_INPUT),
    row("subgroup_local_invocation_id", BuiltIn::SubgroupLocalInvocationId, Integer, ANY_INPUT),
    row("subgroup_eq_mask", BuiltIn::SubgroupEqMask, IntegerVector(4), ANY_INPUT),
    row("subgroup_ge_mask", BuiltIn::SubgroupGeMask, IntegerVector(4), ANY_INPUT),
    row("subgroup_gt_mask", BuiltIn::SubgroupGtMask, IntegerVector(4), ANY_INPUT),
    row("subgroup_le_mask", BuiltIn::SubgroupLeMask, IntegerVector(4), ANY_INPUT),
    row("subgroup_lt_mask", BuiltIn::SubgroupLtMask, IntegerVector(4), ANY_INPUT),
    row("device_index", BuiltIn::DeviceIndex, Integer, ANY_INPUT),
];

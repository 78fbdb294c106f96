//! The builtin inputs and outputs. A new one is one row of [`BUILTINS`].

use std::fmt;

use shader_interface::Rate;
use shader_interface::Stage::{
    self, AnyHit, Callable, ClosestHit, Compute, Fragment, Geometry, Intersection, Mesh, Miss,
    RayGeneration, Task, TessellationControl, TessellationEvaluation, Vertex,
};
use shader_ir::spirv::BuiltIn;

use BuiltinType::{
    Bool, Corners, Float, FloatArray, FloatVector, Floats, Integer, IntegerArray, IntegerVector,
    Transform,
};
use Direction::Input;

/// A value that the pipeline supplies or consumes.
#[derive(Debug, PartialEq, Eq)]
pub struct Builtin {
    /// Its name in an attribute.
    pub name: &'static str,
    /// Its name in SPIR-V. `WorkgroupSize` is no variable there: it stands for the numbers in `threads(..)`.
    pub spirv: BuiltIn,
    /// The types that it may have.
    pub ty: BuiltinType,
    /// The stages that can read it.
    pub input_of: &'static [Stage],
    /// The stages that can write it.
    pub output_of: &'static [Stage],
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
    /// An array of this many floats.
    Floats(u32),
    /// An array of integers, of any length.
    IntegerArray,
    /// The three corners of a triangle.
    Corners,
    /// Four columns of three floats.
    Transform,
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
            Floats(length) => write!(formatter, "`[f32; {length}]`"),
            Corners => formatter.write_str("`[Vec3; 3]`"),
            Transform => formatter.write_str("`Matrix4x3` or `Affine3A`"),
            IntegerArray => formatter.write_str("`[u32; N]` or `[i32; N]`"),
        }
    }
}

impl Builtin {
    /// The builtin that attributes call `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| builtin.name == name)
    }

    /// The stages that have it in this direction.
    pub fn stages(&self, direction: Direction) -> &'static [Stage] {
        if direction == Input { self.input_of } else { self.output_of }
    }

    /// What it has one value for in a stage, unless that is just the invocation.
    pub fn rate(&self, stage: Stage) -> Option<Rate> {
        use BuiltIn::*;
        match self.spirv {
            Position | PointSize | ClipDistance | CullDistance => Some(Rate::Vertex),
            TessLevelOuter | TessLevelInner => Some(Rate::Patch),
            _ => (stage == Mesh && self.output_of.contains(&Mesh)).then_some(Rate::Primitive),
        }
    }
}

/// The stages that read a builtin, and those that write it.
type Uses = (&'static [Stage], &'static [Stage]);

const BEFORE_RASTERIZER: &[Stage] =
    &[Vertex, TessellationControl, TessellationEvaluation, Geometry, Mesh];
const AFTER_VERTEX: &[Stage] = &[TessellationControl, TessellationEvaluation, Geometry, Fragment];
const TESSELLATION: &[Stage] = &[TessellationControl, TessellationEvaluation];

const VERTEX_INPUT: Uses = (&[Vertex], &[]);
const VERTEX_OUTPUT: Uses =
    (&[TessellationControl, TessellationEvaluation, Geometry], BEFORE_RASTERIZER);
const DISTANCE: Uses = (AFTER_VERTEX, BEFORE_RASTERIZER);
const DESTINATION: Uses = (&[Fragment], &[Vertex, TessellationEvaluation, Geometry, Mesh]);
const LEVELS: Uses = (&[TessellationEvaluation], &[TessellationControl]);
const MESH_OUTPUT: Uses = (&[], &[Mesh]);
const FRAGMENT_INPUT: Uses = (&[Fragment], &[]);
const FRAGMENT_OUTPUT: Uses = (&[], &[Fragment]);
const VIEW: Uses =
    (&[Vertex, TessellationControl, TessellationEvaluation, Geometry, Mesh, Fragment], &[]);
const COMPUTE_INPUT: Uses = (&[Compute, Task, Mesh], &[]);
const LAUNCH_INPUT: Uses =
    (&[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable], &[]);
const RAY_INPUT: Uses = (&[Intersection, AnyHit, ClosestHit, Miss], &[]);
const OBJECT_INPUT: Uses = (&[Intersection, AnyHit, ClosestHit], &[]);
const HIT_INPUT: Uses = (&[AnyHit, ClosestHit], &[]);
const PRIMITIVE: Uses = (
    &[
        TessellationControl,
        TessellationEvaluation,
        Geometry,
        Fragment,
        Intersection,
        AnyHit,
        ClosestHit,
    ],
    &[Geometry, Mesh],
);
const ANY_INPUT: Uses = (Stage::ALL, &[]);

const fn row(name: &'static str, spirv: BuiltIn, ty: BuiltinType, uses: Uses) -> Builtin {
    Builtin { name, spirv, ty, input_of: uses.0, output_of: uses.1 }
}

/// Every builtin.
pub static BUILTINS: &[Builtin] = &[
    row("vertex_index", BuiltIn::VertexIndex, Integer, VERTEX_INPUT),
    row("instance_index", BuiltIn::InstanceIndex, Integer, VERTEX_INPUT),
    row("base_vertex", BuiltIn::BaseVertex, Integer, VERTEX_INPUT),
    row("base_instance", BuiltIn::BaseInstance, Integer, VERTEX_INPUT),
    row("draw_index", BuiltIn::DrawIndex, Integer, (&[Vertex, Task, Mesh], &[])),
    row("position", BuiltIn::Position, FloatVector(4), VERTEX_OUTPUT),
    row("point_size", BuiltIn::PointSize, Float, VERTEX_OUTPUT),
    row("clip_distance", BuiltIn::ClipDistance, FloatArray, DISTANCE),
    row("cull_distance", BuiltIn::CullDistance, FloatArray, DISTANCE),
    row("layer", BuiltIn::Layer, Integer, DESTINATION),
    row("viewport_index", BuiltIn::ViewportIndex, Integer, DESTINATION),
    row("view_index", BuiltIn::ViewIndex, Integer, VIEW),
    row("primitive_id", BuiltIn::PrimitiveId, Integer, PRIMITIVE),
    row("invocation_id", BuiltIn::InvocationId, Integer, (&[TessellationControl, Geometry], &[])),
    row("patch_vertices", BuiltIn::PatchVertices, Integer, (TESSELLATION, &[])),
    row("tess_level_outer", BuiltIn::TessLevelOuter, Floats(4), LEVELS),
    row("tess_level_inner", BuiltIn::TessLevelInner, Floats(2), LEVELS),
    row("tess_coord", BuiltIn::TessCoord, FloatVector(3), (&[TessellationEvaluation], &[])),
    row("primitive_point_indices_ext", BuiltIn::PrimitivePointIndicesEXT, Integer, MESH_OUTPUT),
    row(
        "primitive_line_indices_ext",
        BuiltIn::PrimitiveLineIndicesEXT,
        IntegerVector(2),
        MESH_OUTPUT,
    ),
    row(
        "primitive_triangle_indices_ext",
        BuiltIn::PrimitiveTriangleIndicesEXT,
        IntegerVector(3),
        MESH_OUTPUT,
    ),
    row("cull_primitive_ext", BuiltIn::CullPrimitiveEXT, Bool, MESH_OUTPUT),
    row("frag_coord", BuiltIn::FragCoord, FloatVector(4), FRAGMENT_INPUT),
    row("point_coord", BuiltIn::PointCoord, FloatVector(2), FRAGMENT_INPUT),
    row("front_facing", BuiltIn::FrontFacing, Bool, FRAGMENT_INPUT),
    row("helper_invocation", BuiltIn::HelperInvocation, Bool, FRAGMENT_INPUT),
    row("sample_id", BuiltIn::SampleId, Integer, FRAGMENT_INPUT),
    row("sample_position", BuiltIn::SamplePosition, FloatVector(2), FRAGMENT_INPUT),
    row("sample_mask", BuiltIn::SampleMask, IntegerArray, (&[Fragment], &[Fragment])),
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
    row("launch_id", BuiltIn::LaunchIdKHR, IntegerVector(3), LAUNCH_INPUT),
    row("launch_size", BuiltIn::LaunchSizeKHR, IntegerVector(3), LAUNCH_INPUT),
    row("world_ray_origin", BuiltIn::WorldRayOriginKHR, FloatVector(3), RAY_INPUT),
    row("world_ray_direction", BuiltIn::WorldRayDirectionKHR, FloatVector(3), RAY_INPUT),
    row("ray_tmin", BuiltIn::RayTminKHR, Float, RAY_INPUT),
    row("ray_tmax", BuiltIn::RayTmaxKHR, Float, RAY_INPUT),
    row("incoming_ray_flags", BuiltIn::IncomingRayFlagsKHR, Integer, RAY_INPUT),
    row("object_ray_origin", BuiltIn::ObjectRayOriginKHR, FloatVector(3), OBJECT_INPUT),
    row("object_ray_direction", BuiltIn::ObjectRayDirectionKHR, FloatVector(3), OBJECT_INPUT),
    row("object_to_world", BuiltIn::ObjectToWorldKHR, Transform, OBJECT_INPUT),
    row("world_to_object", BuiltIn::WorldToObjectKHR, Transform, OBJECT_INPUT),
    row("instance_id", BuiltIn::InstanceId, Integer, OBJECT_INPUT),
    row("instance_custom_index", BuiltIn::InstanceCustomIndexKHR, Integer, OBJECT_INPUT),
    row("ray_geometry_index", BuiltIn::RayGeometryIndexKHR, Integer, OBJECT_INPUT),
    row("hit_kind", BuiltIn::HitKindKHR, Integer, HIT_INPUT),
    row(
        "hit_triangle_vertex_positions",
        BuiltIn::HitTriangleVertexPositionsKHR,
        Corners,
        HIT_INPUT,
    ),
    row("device_index", BuiltIn::DeviceIndex, Integer, ANY_INPUT),
];

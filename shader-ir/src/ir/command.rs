//! The instructions that only some stages have, and that hand work to the subgroup or the rest of the pipeline.

use shader_interface::Stage;

use super::{Address, MatrixOp, Register, Value};
use crate::spirv::Op as Code;

/// One instruction of this kind. It is never removed, moved or repeated.
#[derive(Clone, Debug)]
pub struct Command {
    /// What it does.
    pub op: CommandOp,
    /// Its operands, in the order of SPIR-V.
    pub operands: Vec<Value>,
    /// A global that follows the operands as a pointer, and that may be read and written.
    pub memory: Option<Address>,
    /// What it gives.
    pub result: Option<Register>,
}

/// What a [`Command`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandOp {
    /// Hands its operands to the validation layer, to be printed in this format.
    Print(&'static str),
    /// Gives the clock of the scope that is its operand, as two words.
    ReadClock,
    /// Makes a vertex of what the outputs hold, and leaves them undefined.
    EmitVertex,
    /// Ends a strip of vertices.
    EndPrimitive,
    /// Says how many vertices and primitives the workgroup makes.
    SetMeshOutputs,
    /// Starts a grid of mesh workgroups with a payload, and ends the invocation.
    EmitMeshTasks,
    /// Gives the acceleration structure at an address.
    StructureAt,
    /// Traces a ray with a payload.
    TraceRay,
    /// Runs a callable shader on some data.
    ExecuteCallable,
    /// Offers a hit inside a box, and gives whether it was accepted.
    ReportIntersection,
    /// Rejects a hit, and ends the invocation.
    IgnoreIntersection,
    /// Accepts a hit as the last one, and ends the invocation.
    TerminateRay,
    /// This instruction on the ray query in `memory`, which comes before the operands here.
    Query(Code),
    /// Computes with cooperative matrices.
    Matrix(MatrixOp),
}

impl Command {
    /// A command without memory or a result.
    pub fn new(op: CommandOp, operands: Vec<Value>) -> Self {
        Self { op, operands, memory: None, result: None }
    }
}

impl CommandOp {
    /// The function that stands for it in a shader.
    pub fn name(self) -> &'static str {
        match self {
            Self::Print(_) => "`debug_printf!`",
            Self::ReadClock => "`read_clock_khr`",
            Self::EmitVertex => "`emit_vertex`",
            Self::EndPrimitive => "`end_primitive`",
            Self::SetMeshOutputs => "`set_mesh_outputs_ext`",
            Self::EmitMeshTasks => "`emit_mesh_tasks_ext`",
            Self::StructureAt => "an acceleration structure's address",
            Self::TraceRay => "`trace_ray`",
            Self::ExecuteCallable => "`execute_callable`",
            Self::ReportIntersection => "`report_intersection`",
            Self::IgnoreIntersection => "`ignore_intersection`",
            Self::TerminateRay => "`terminate_ray`",
            Self::Query(_) => "a ray query",
            Self::Matrix(_) => "a cooperative matrix",
        }
    }

    pub(crate) fn code(self) -> Code {
        match self {
            Self::Print(_) => Code::ExtInst,
            Self::ReadClock => Code::ReadClockKHR,
            Self::EmitVertex => Code::EmitVertex,
            Self::EndPrimitive => Code::EndPrimitive,
            Self::SetMeshOutputs => Code::SetMeshOutputsEXT,
            Self::EmitMeshTasks => Code::EmitMeshTasksEXT,
            Self::StructureAt => Code::ConvertUToAccelerationStructureKHR,
            Self::TraceRay => Code::TraceRayKHR,
            Self::ExecuteCallable => Code::ExecuteCallableKHR,
            Self::ReportIntersection => Code::ReportIntersectionKHR,
            Self::IgnoreIntersection => Code::IgnoreIntersectionKHR,
            Self::TerminateRay => Code::TerminateRayKHR,
            Self::Query(code) => code,
            Self::Matrix(_) => unreachable!("the instruction depends on the types"),
        }
    }

    /// The stages that have it.
    pub(crate) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Print(_) | Self::ReadClock => Stage::ALL,
            Self::EmitVertex | Self::EndPrimitive => &[Stage::Geometry],
            Self::SetMeshOutputs => &[Stage::Mesh],
            Self::EmitMeshTasks => &[Stage::Task],
            Self::TraceRay => &[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss],
            Self::ExecuteCallable => {
                &[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss, Stage::Callable]
            }
            Self::ReportIntersection => &[Stage::Intersection],
            Self::IgnoreIntersection | Self::TerminateRay => &[Stage::AnyHit],
            Self::StructureAt | Self::Query(_) => Stage::ALL,
            Self::Matrix(_) => &[Stage::Compute],
        }
    }

    /// Whether nothing runs after it.
    pub fn ends_invocation(self) -> bool {
        matches!(self, Self::EmitMeshTasks | Self::IgnoreIntersection | Self::TerminateRay)
    }

    /// Whether the whole workgroup must reach it together, as it must a barrier.
    pub fn is_collective(self) -> bool {
        matches!(self, Self::SetMeshOutputs | Self::EmitMeshTasks)
    }

    /// Whether other invocations count on this one to take part, even after it has panicked.
    pub fn is_awaited(self) -> bool {
        self.is_collective() || matches!(self, Self::Matrix(_))
    }
}

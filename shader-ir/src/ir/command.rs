//! The instructions that only some stages have, and that hand work to the rest of the pipeline.

use shader_interface::Stage;

use super::{Address, Register, Value};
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
        }
    }

    /// The stages that have it.
    pub(crate) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Print(_) | Self::ReadClock => Stage::ALL,
            Self::EmitVertex | Self::EndPrimitive => &[Stage::Geometry],
            Self::SetMeshOutputs => &[Stage::Mesh],
            Self::EmitMeshTasks => &[Stage::Task],
        }
    }

    /// Whether nothing runs after it.
    pub fn ends_invocation(self) -> bool {
        matches!(self, Self::EmitMeshTasks)
    }

    /// Whether the whole workgroup must reach it together, as it must a barrier.
    pub fn is_collective(self) -> bool {
        matches!(self, Self::SetMeshOutputs | Self::EmitMeshTasks)
    }
}

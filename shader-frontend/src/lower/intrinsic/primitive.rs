//! Emitting vertices, primitives and mesh workgroups.

use shader_ir::{self as ir, Command, CommandOp, Kind, Op};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Flow, Lowerer, Place, Stop, Value};

/// What the entry point hands to the next stage by a call, and not by returning.
#[derive(Clone, Default)]
pub(crate) enum Emission {
    /// Nothing.
    #[default]
    Nothing,
    /// A point of a patch, which the other invocations can read after a barrier.
    ControlPoint,
    /// Up to `limit` vertices. Each output is copied to from the variable that comes before it.
    Vertices { outputs: Vec<(Place, Place)>, count: Place, limit: u32 },
    /// Up to so many vertices and primitives.
    Mesh([u32; 2]),
    /// This memory, to the mesh workgroups.
    Payload(ir::GlobalId),
}

impl Lowerer<'_> {
    /// In the wrong stage these give the bare command, which the IR refuses if it can be reached.
    pub(super) fn primitive_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let numbers = call.arguments.iter().take(3).map(Value::plain).collect::<Result<_>>()?;
        match call.name {
            "primitive_emit_vertex" => self.emit_vertex()?,
            "primitive_end" => self.command(Command::new(CommandOp::EndPrimitive, numbers)),
            "primitive_set_counts" => self.set_mesh_outputs(numbers),
            "primitive_emit_tasks" => {
                call.arguments.get(3).map(|payload| self.check_payload(payload)).transpose()?;
                self.emit_mesh_tasks(numbers);
                return Err(Stop::Diverged);
            }
            _ => return Err(call.unknown().into()),
        }
        Ok(Value::unit())
    }

    pub(super) fn command(&mut self, command: Command) {
        self.has_barrier |= command.op.is_awaited();
        self.builder.push(Kind::Command(Box::new(command)));
    }

    /// A vertex past the limit would be undefined behaviour, so it is dropped.
    fn emit_vertex(&mut self) -> Flow<()> {
        let emit = || Command::new(CommandOp::EmitVertex, Vec::new());
        let Emission::Vertices { outputs, count, limit } = self.emission.clone() else {
            self.command(emit());
            return Ok(());
        };
        let (emitted, limit) = (self.load(&count)?.plain()?, self.module.u32(limit));
        let has_room = self.compare(Op::Less, emitted, limit);
        self.when(has_room, |this| {
            for (variable, output) in &outputs {
                let value = this.load(variable)?;
                this.store(output, &value)?;
            }
            this.command(emit());
            let one = this.module.u32(1);
            let more = this.combine(Op::Add, emitted, one);
            this.store(&count, &Value::Plain(more))
        })
    }

    fn set_mesh_outputs(&mut self, mut counts: Vec<ir::Value>) {
        if let Emission::Mesh(limits) = self.emission {
            for (count, limit) in counts.iter_mut().zip(limits) {
                let limit = self.module.u32(limit);
                *count = self.combine(Op::Min, *count, limit);
            }
        }
        self.command(Command::new(CommandOp::SetMeshOutputs, counts));
    }

    /// Starts this many mesh workgroups along each axis, with the payload if there is one.
    pub fn emit_mesh_tasks(&mut self, groups: Vec<ir::Value>) {
        let memory =
            if let Emission::Payload(global) = self.emission { Some(global.into()) } else { None };
        self.command(Command { memory, ..Command::new(CommandOp::EmitMeshTasks, groups) });
    }

    fn check_payload(&self, payload: &Value) -> Result<()> {
        match (payload.referent()?, &self.emission) {
            (Place::Memory(memory), Emission::Payload(global))
                if memory.address == (*global).into() =>
            {
                Ok(())
            }
            _ => Err(Error::unplaced("this is not the entry point's task payload").help(
                "pass the whole parameter that is marked `#[shader(task_payload_workgroup_ext)]`",
            )),
        }
    }
}

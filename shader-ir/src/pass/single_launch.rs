//! Makes a task shader start its meshes once, as the last thing that it does.
//!
//! NVIDIA's driver 580 runs on past an `EmitMeshTasks` in a branch, so that a later one overrules it. And a workgroup
//! that panics as a whole still has to say that it starts none.

use std::mem::take;

use crate::analysis::Calls;
use crate::spirv::StorageClass;
use crate::{
    Address, Block, Command, CommandOp, FunctionId, Global, GlobalId, Instruction, Kind, Label,
    Module, Origin, Scalar, TypeId,
};

/// Where the numbers of workgroups wait, and the payload that goes with them.
pub(super) struct Launch {
    groups: GlobalId,
    payload: Option<Address>,
}

/// Turns each launch into a note of its numbers and a panic, which ends the invocation from any depth.
pub(super) fn defer(module: &mut Module, calls: &Calls) -> Launch {
    let ty = TypeId::vector(Scalar::U32, 3);
    let groups = Global::new("mesh_workgroups", StorageClass::Private, ty, Origin::default());
    let initializer = Some(module.zero(ty));
    let groups = module.add_global(Global { initializer, ..groups });
    let is_payload =
        |&global: &GlobalId| module.global(global).class == StorageClass::TaskPayloadWorkgroupEXT;
    let payload = (0..module.globals.len() as u32).map(GlobalId).find(is_payload);
    let launch = Launch { groups, payload: payload.map(Address::from) };
    let axes = launch.axes(module);
    for &id in &calls.functions {
        note_launches(&mut module.functions[id.index()].body, &axes);
    }
    launch
}

fn note_launches(block: &mut Block, axes: &[Address; 3]) {
    for Instruction { mut kind, origin } in take(block) {
        if let Kind::Command(command) = &kind
            && command.op == CommandOp::EmitMeshTasks
        {
            for (address, &value) in axes.iter().cloned().zip(&command.operands) {
                block.push(Instruction { kind: Kind::Store { address, value }, origin });
            }
            kind = Kind::Panic;
        }
        kind.each_block_mut(&mut |nested| note_launches(nested, axes));
        block.push(Instruction { kind, origin });
    }
}

impl Launch {
    fn axes(&self, module: &mut Module) -> [Address; 3] {
        [0, 1, 2].map(|axis| Address::from(self.groups).index(module.u32(axis)))
    }

    /// Leads every way out of the entry point to one launch. Panics have become returns by now.
    pub(super) fn finish(self, module: &mut Module, entry: FunctionId) {
        let (axes, origin) = (self.axes(module), Origin::default());
        let function = &mut module.functions[entry.index()];
        let (label, mut body) = (function.add_label(), take(&mut function.body));
        leave_instead_of_returning(&mut body, label);
        let mut block = vec![Instruction { kind: Kind::Scope { label, body }, origin }];
        let groups = axes.map(|axis| function.push_load(&mut block, axis, TypeId::U32, origin));
        let launch = Command {
            memory: self.payload,
            ..Command::new(CommandOp::EmitMeshTasks, groups.into())
        };
        block.push(Instruction { kind: Kind::Command(Box::new(launch)), origin });
        function.body = block;
    }
}

fn leave_instead_of_returning(block: &mut Block, label: Label) {
    for Instruction { kind, .. } in block {
        match kind {
            Kind::Return(_) => *kind = Kind::Exit(label),
            _ => kind.each_block_mut(&mut |nested| leave_instead_of_returning(nested, label)),
        }
    }
}

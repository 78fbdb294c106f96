//! Makes a panic set a flag and run on, in a module with barriers, where the other invocations wait for this one.
//!
//! Once the flag is set, writes to shared memory are dropped and loops without a barrier are left. Variables start as
//! zero, since code after a panic reads those that the panicking path did not assign.

use std::mem::take;

use super::rewrite;
use crate::analysis::{Calls, Effects};
use crate::spirv::StorageClass;
use crate::{
    Address, AtomicOp, Block, Function, Global, GlobalId, ImageOp, Instruction, Kind, Module,
    Origin, Root, TypeId, Value, Variable,
};

pub(super) fn add_flag(module: &mut Module) -> GlobalId {
    let flag = Global::new("panicked", StorageClass::Private, TypeId::BOOL, Origin::default());
    module.add_global(Global { initializer: Some(Value::FALSE), ..flag })
}

pub(super) fn run(module: &mut Module, calls: &Calls, effects: &Effects) {
    let flag = add_flag(module);
    for &id in &calls.functions {
        rewrite(module, id, |module, function| {
            let origin = function.body.first().map_or(Origin::default(), |first| first.origin);
            let locals = (0..).zip(&function.variables).filter(|(_, data)| !data.is_parameter);
            let clear = locals.map(|(variable, data)| Instruction {
                kind: Kind::Store {
                    address: Variable(variable).into(),
                    value: module.zero(data.ty),
                },
                origin,
            });
            let mut body: Block = clear.collect();
            body.append(&mut function.body);
            RunOn { module, function, effects, flag }.block(&mut body);
            function.body = body;
        });
    }
}

struct RunOn<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    effects: &'a Effects,
    flag: GlobalId,
}

impl RunOn<'_> {
    /// Tells whether the block has a barrier.
    fn block(&mut self, block: &mut Block) -> bool {
        let mut has_barrier = false;
        for Instruction { mut kind, origin } in take(block) {
            match &mut kind {
                Kind::Panic => {
                    let kind = Kind::Store { address: self.flag.into(), value: Value::TRUE };
                    block.push(Instruction { kind, origin });
                    continue;
                }
                Kind::Barrier(barrier) => has_barrier |= barrier.execution.is_some(),
                Kind::Call { function, .. } => {
                    has_barrier |= self.effects.of(*function).has_control_barrier
                }
                Kind::Loop { label, body } => {
                    if self.block(body) {
                        has_barrier = true;
                    } else {
                        // The test comes last so that an iterator's inner loop still advances an outer one.
                        let panicked = self.panicked(body, origin);
                        body.push(Instruction::when(panicked, Kind::Exit(*label), origin));
                    }
                }
                other => other.each_block_mut(&mut |nested| has_barrier |= self.block(nested)),
            }
            if self.writes_shared_memory(&kind) {
                self.guard(block, kind, origin);
            } else {
                block.push(Instruction { kind, origin });
            }
        }
        has_barrier
    }

    fn writes_shared_memory(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Store { address: Address { root: Root::Global(global), .. }, .. } => {
                self.module.global(*global).class != StorageClass::Private
            }
            Kind::Atomic(atomic) => atomic.op != AtomicOp::Load,
            Kind::Image(access) => access.op == ImageOp::Write,
            _ => false,
        }
    }

    fn panicked(&mut self, block: &mut Block, origin: Origin) -> Value {
        self.function.push_load(block, self.flag.into(), TypeId::BOOL, origin)
    }

    fn guard(&mut self, block: &mut Block, mut kind: Kind, origin: Origin) {
        let at = |kind| Instruction { kind, origin };
        let condition = self.panicked(block, origin);
        let Kind::Atomic(atomic) = &mut kind else {
            return block.push(at(Kind::If {
                condition,
                then: Block::new(),
                otherwise: vec![at(kind)],
            }));
        };
        let (mut then, mut after_access, mut after_branch) = (Block::new(), None, None);
        if let Some(result) = atomic.result {
            let ty = self.function.registers[result.index()].ty;
            let (variable, found) =
                (self.function.add_variable(ty, None), self.function.add_register(ty, None));
            atomic.result = Some(found);
            then.push(at(Kind::Store { address: variable.into(), value: self.module.zero(ty) }));
            after_access = Some(at(Kind::Store { address: variable.into(), value: found.into() }));
            after_branch = Some(at(Kind::Load { result, address: variable.into() }));
        }
        let otherwise = [at(kind)].into_iter().chain(after_access).collect();
        block.push(at(Kind::If { condition, then, otherwise }));
        block.extend(after_branch);
    }
}

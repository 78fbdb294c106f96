//! Makes a panic end the invocation by returning through every caller. It serves where nobody waits at a barrier.

use std::mem::take;

use super::{panic_flag::add_flag, rewrite};
use crate::analysis::{Calls, Effects};
use crate::{Block, Function, FunctionId, GlobalId, Instruction, Kind, Module, TypeId, Value};

pub(super) fn run(module: &mut Module, entry: FunctionId, calls: &Calls, effects: &Effects) {
    let flag = add_flag(module);
    for &id in calls.functions.iter().filter(|&&id| effects.of(id).panics) {
        rewrite(module, id, |module, function| {
            let zeros = function.results.iter().map(|&ty| module.zero(ty)).collect();
            let mut body = take(&mut function.body);
            Unwind { function, effects, flag, zeros, has_caller: id != entry }.block(&mut body);
            function.body = body;
        });
    }
}

struct Unwind<'a> {
    function: &'a mut Function,
    effects: &'a Effects,
    flag: GlobalId,
    zeros: Vec<Value>,
    has_caller: bool,
}

impl Unwind<'_> {
    fn block(&mut self, block: &mut Block) {
        for Instruction { mut kind, origin } in take(block) {
            match kind {
                Kind::Panic => {
                    if self.has_caller {
                        let kind = Kind::Store { address: self.flag.into(), value: Value::TRUE };
                        block.push(Instruction { kind, origin });
                    }
                    block.push(Instruction { kind: Kind::Return(self.zeros.clone()), origin });
                }
                Kind::Call { function, .. } if self.effects.of(function).panics => {
                    block.push(Instruction { kind, origin });
                    let panicked =
                        self.function.push_load(block, self.flag.into(), TypeId::BOOL, origin);
                    block.push(Instruction::when(
                        panicked,
                        Kind::Return(self.zeros.clone()),
                        origin,
                    ));
                }
                _ => {
                    kind.each_block_mut(&mut |nested| self.block(nested));
                    block.push(Instruction { kind, origin });
                }
            }
        }
    }
}

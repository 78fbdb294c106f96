//! Gives the driver a second copy of a tiled kernel, for when no buffer is empty.
//!
//! A read chooses between what it loaded and zero. That makes it wait for the load, so a kernel that fetches its next
//! tile ahead gains nothing: on an H100, a matrix product takes 1.3 times as long. The module does not grow, because it
//! calls one body from both sides of a branch, with a flag that the driver folds when it inlines them.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::rewrite;
use crate::analysis::{Calls, Effects};
use crate::spirv::StorageClass;
use crate::{
    Address, Block, Entry, Function, FunctionId, Global, GlobalId, Instruction, Kind, Module, Op,
    Operation, Origin, Register, TypeId, Value,
};

/// The function that now calls the entry point's, if the kernel reads buffers in a loop with a barrier.
pub(super) fn run(
    module: &mut Module,
    entry: &Entry,
    calls: &Calls,
    effects: &Effects,
) -> Option<FunctionId> {
    let buffers = read_between_barriers(module, calls, effects);
    if buffers.is_empty() {
        return None;
    }
    let flag = Global::new("buffers_are_filled", StorageClass::Private, TypeId::BOOL, entry.origin);
    let flag = module.add_global(flag);
    for &id in &calls.functions {
        rewrite(module, id, |module, function| {
            let mut tests = tests_of_filling(module, function);
            tests.retain(|_, buffer| buffers.contains(buffer));
            let mut body = take(&mut function.body);
            pass_if_flagged(function, &mut body, &tests, flag);
            function.body = body;
        });
    }
    let caller = caller(module, entry, buffers, flag);
    Some(module.add_function(caller))
}

/// The registers that tell whether a buffer's slice has elements, with the slice.
type Tests = FxHashMap<Register, Address>;

fn tests_of_filling(module: &Module, function: &Function) -> Tests {
    let (mut lengths, mut tests) = (FxHashMap::default(), Tests::default());
    Instruction::walk(&function.body, &mut |instruction| match &instruction.kind {
        // One of an array of descriptors may be unbound, or differ between invocations.
        Kind::ArrayLength { result, address } if address.path.len() == 1 => {
            lengths.insert(Value::from(*result), address);
        }
        Kind::Operation(result) => {
            if let Operation { op: Op::NotEqual, operands, .. } = function.operation(*result)
                && module.bits(operands[1]) == Some(0)
                && let Some(&buffer) = lengths.get(&operands[0])
            {
                tests.insert(*result, buffer.clone());
            }
        }
        _ => {}
    });
    tests
}

fn read_between_barriers(module: &Module, calls: &Calls, effects: &Effects) -> Vec<Address> {
    let (mut buffers, mut is_repeated) = (Vec::new(), vec![false; module.functions.len()]);
    for &id in calls.functions.iter().rev() {
        let function = module.function(id);
        let repeated = match is_repeated[id.index()] {
            true => vec![&function.body],
            false if effects.of(id).has_control_barrier => loops_with_barriers(function, effects),
            false => continue,
        };
        let tests = tests_of_filling(module, function);
        for block in repeated {
            Instruction::walk(block, &mut |instruction| match instruction.kind {
                Kind::Call { function, .. } => is_repeated[function.index()] = true,
                Kind::Operation(result) => {
                    if let Operation { op: Op::Select, operands, .. } = function.operation(result)
                        && let Value::Register(condition) = operands[0]
                        && let Some(buffer) = tests.get(&condition)
                        && !buffers.contains(buffer)
                    {
                        buffers.push(buffer.clone());
                    }
                }
                _ => {}
            });
        }
    }
    buffers
}

fn loops_with_barriers<'a>(function: &'a Function, effects: &Effects) -> Vec<&'a Block> {
    let mut bodies = Vec::new();
    Instruction::walk(&function.body, &mut |instruction| {
        let Kind::Loop { body, .. } = &instruction.kind else { return };
        let mut has_barrier = false;
        Instruction::walk(body, &mut |inner| {
            has_barrier |= match &inner.kind {
                Kind::Barrier(barrier) => barrier.execution.is_some(),
                Kind::Call { function, .. } => effects.of(*function).has_control_barrier,
                _ => false,
            };
        });
        bodies.extend(has_barrier.then_some(body));
    });
    bodies
}

fn pass_if_flagged(function: &mut Function, block: &mut Block, tests: &Tests, flag: GlobalId) {
    for Instruction { mut kind, origin } in take(block) {
        kind.each_block_mut(&mut |nested| pass_if_flagged(function, nested, tests, flag));
        if let Kind::Operation(result) = kind
            && tests.contains_key(&result)
        {
            let Operation { op, operands, .. } = function.operation(result).clone();
            let test = function.push_operation(block, op, &operands, TypeId::BOOL, origin);
            let flag = function.push_load(block, flag.into(), TypeId::BOOL, origin);
            function.registers[result.index()].operation =
                Some(Operation::new(Op::Or, &[flag, test]));
        }
        block.push(Instruction { kind, origin });
    }
}

fn caller(module: &mut Module, entry: &Entry, buffers: Vec<Address>, flag: GlobalId) -> Function {
    let name = module.function(entry.function).name.clone();
    let (mut function, mut body) = (Function { name, ..Function::default() }, Block::new());
    let origin: Origin = entry.origin;
    let mut shortest = None;
    for address in buffers {
        let result = function.add_register(TypeId::U32, None);
        body.push(Instruction { kind: Kind::ArrayLength { result, address }, origin });
        shortest = Some(shortest.map_or(result.into(), |earlier| {
            function.push_operation(
                &mut body,
                Op::Min,
                &[earlier, result.into()],
                TypeId::U32,
                origin,
            )
        }));
    }
    let zero = module.u32(0);
    let operands = [shortest.unwrap_or(zero), zero];
    let condition =
        function.push_operation(&mut body, Op::NotEqual, &operands, TypeId::BOOL, origin);
    let [then, otherwise] = [Value::TRUE, Value::FALSE].map(|value| {
        let call =
            Kind::Call { results: Vec::new(), function: entry.function, arguments: Vec::new() };
        let kinds = [Kind::Store { address: flag.into(), value }, call];
        kinds.map(|kind| Instruction { kind, origin }).into()
    });
    body.push(Instruction { kind: Kind::If { condition, then, otherwise }, origin });
    Function { body, ..function }
}

//! Moves tests out of innermost counted loops, which drivers unroll and strength-reduce only when they are plain.
//!
//! On an H100, a second exit makes a convolution take 1.9 times as long, and clamped indices make a matrix
//! product take 1.3 times as long.

mod bounds;
mod copy;
mod merge;
mod survey;

use std::mem::take;

use crate::analysis::initial;
use crate::builder::fold::{Folded, fold};
use crate::{
    Argument, Block, Function, Instruction, Kind, Module, Op, Operation, Origin, Root, TypeId,
    Value,
};
use survey::Survey;

/// Tells whether it changed a loop, which leaves dead code. It keeps every register that it does not copy.
pub(super) fn run(module: &mut Module, function: &mut Function) -> bool {
    if function.label_count == 0 {
        return false;
    }
    let mut body = take(&mut function.body);
    let reads = count_reads(function, &body);
    let mut loops = Loops { module, function, reads, has_changed: false };
    loops.block(&mut body);
    loops.function.body = body;
    loops.has_changed
}

/// How many instructions of a block read each variable.
fn count_reads(function: &Function, block: &[Instruction]) -> Vec<u32> {
    let mut reads = vec![0; function.variables.len()];
    Instruction::walk(block, &mut |instruction| match &instruction.kind {
        Kind::Load { address, .. } => {
            if let Root::Variable(variable) = address.root {
                reads[variable.index()] += 1;
            }
        }
        Kind::Call { arguments, .. } => {
            for argument in arguments {
                if let Argument::Pointer(variable) = argument {
                    reads[variable.index()] += 1;
                }
            }
        }
        _ => {}
    });
    reads
}

struct Loops<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    reads: Vec<u32>,
    has_changed: bool,
}

impl Loops<'_> {
    fn block(&mut self, block: &mut Block) {
        if !block.iter().any(|instruction| instruction.kind.is_control()) {
            return;
        }
        for Instruction { mut kind, origin } in take(block) {
            if let Kind::Loop { label, body } = &mut kind
                && let Some(mut survey) = Survey::new(self.module, self.function, *label, body)
            {
                let mut before =
                    Preheader { module: self.module, function: self.function, block, origin };
                while merge::first_two_tests(&mut before, &survey, body, &self.reads) {
                    self.has_changed = true;
                    let Some(merged) = Survey::new(before.module, before.function, *label, body)
                    else {
                        break;
                    };
                    survey = merged;
                }
                if let Some((condition, unchecked)) =
                    bounds::unchecked_copy(&mut before, &survey, *label, body)
                {
                    self.has_changed = true;
                    let [then, otherwise] =
                        [unchecked, kind].map(|kind| vec![Instruction { kind, origin }]);
                    kind = Kind::If { condition, then, otherwise };
                }
            } else {
                kind.each_block_mut(&mut |nested| self.block(nested));
            }
            block.push(Instruction { kind, origin });
        }
    }
}

/// The code that runs just before a loop.
struct Preheader<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    block: &'a mut Block,
    origin: Origin,
}

impl Preheader<'_> {
    fn type_of(&self, value: Value) -> TypeId {
        self.function.type_of(self.module, value)
    }

    fn compute(&mut self, op: Op, operands: &[Value], ty: TypeId) -> Value {
        match fold(self.module, self.function, Operation::new(op, operands), ty) {
            Folded::Value(value) => value,
            Folded::Operation(Operation { op, operands, .. }) => {
                self.function.push_operation(self.block, op, &operands, ty, self.origin)
            }
        }
    }

    fn unsigned(&mut self, op: Op, operands: &[Value]) -> Value {
        self.compute(op, operands, TypeId::U32)
    }

    /// The first value of a counter, and as a `u32` how many values it takes before it fails its test.
    fn range(&mut self, survey: &Survey, counter: &survey::Counter) -> [Value; 2] {
        let ty = self.type_of(counter.value.into());
        let start = initial(self.block, counter.variable);
        let start = start.unwrap_or_else(|| {
            self.function.push_load(self.block, counter.variable.into(), ty, self.origin)
        });
        let end = self.evaluate(survey, counter.end, start);
        let [low, high] = if counter.is_rising { [start, end] } else { [end, start] };
        let high = self.compute(Op::Max, &[high, low], ty);
        let count = self.compute(Op::Subtract, &[high, low], ty);
        [start, self.unsigned(Op::Convert, &[count])]
    }

    /// Computes an invariant or affine value of the loop, for one value of its first counter.
    fn evaluate(&mut self, survey: &Survey, value: Value, counter: Value) -> Value {
        let (Value::Register(register), true) = (value, survey.is_inside(value)) else {
            return value;
        };
        let ty = self.type_of(value);
        if register == survey.counters[0].value {
            return counter;
        }
        if let Some(Operation { op, mut operands, .. }) = self.function.definition(value).cloned() {
            operands
                .iter_mut()
                .for_each(|operand| *operand = self.evaluate(survey, *operand, counter));
            return self.compute(op, &operands, ty);
        }
        let (mut kind, copy) =
            (survey.invariant_read(register).clone(), self.function.add_register(ty, None));
        copy::set_result(&mut kind, copy);
        self.block.push(Instruction { kind, origin: self.origin });
        copy.into()
    }
}

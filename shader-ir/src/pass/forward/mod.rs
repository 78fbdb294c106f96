//! Carries what is known forward through a function: the contents of variables, the operations that were already
//! computed, the conditions of the branches taken, and the bounds of integers. It folds with that, and leaves the dead
//! code to the next pass.

mod bounds;
mod facts;
mod memory;
mod neighbours;
mod ranges;
mod select;

use std::mem::take;
use std::ops::Range;

use crate::analysis::{Effects, Interval};
use crate::builder::fold::{Folded, fold};
use crate::{
    Argument, Block, Function, FunctionId, Instruction, Kind, Module, Op, Operation, Origin,
    Register, TypeId, Value,
};
pub(super) use bounds::Bounds;
use bounds::{Seen, Source};
use facts::Facts;
use memory::Memory;

/// How far back a search for an equal operation, a store or a fact goes. It keeps the pass linear.
const SEARCH_LIMIT: usize = 24;

/// How long a call with constant arguments may run before it is left to the device.
const CALL_STEP_LIMIT: u64 = 400;

/// What makes another round worth its time.
pub(super) struct Progress {
    /// A decided branch may leave scopes to remove.
    pub folded_a_branch: bool,
    /// The bounds of a variable are known only once all its stores have been seen.
    pub bounded_a_variable: bool,
}

pub(super) fn run(
    module: &mut Module,
    function: &mut Function,
    effects: &Effects,
    bounds: &mut Bounds,
) -> Progress {
    let sole_constants = memory::sole_constants(function, effects);
    let body = take(&mut function.body);
    let mut forward = Forward {
        memory: Memory::new(module, function),
        registers: vec![Known::default(); function.registers.len()],
        seen: Seen::new(function),
        module,
        function,
        effects,
        bounds,
        sole_constants,
        facts: Facts::default(),
        computed: Vec::new(),
        folded_a_branch: false,
    };
    let Nested { block, falls_through, .. } = forward.nested(body, None);
    let Forward { mut seen, folded_a_branch, .. } = forward;
    if falls_through {
        seen.fall_through();
    }
    function.body = block;
    Progress { folded_a_branch, bounded_a_variable: bounds.learn(function, seen) }
}

struct Forward<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    effects: &'a Effects,
    bounds: &'a Bounds,
    seen: Seen,
    registers: Vec<Known>,
    memory: Memory,
    /// For each variable, the constant that it holds whenever it holds anything.
    sole_constants: Vec<Option<Value>>,
    facts: Facts,
    /// The visible operations, each as the operand whose `last_user` it is.
    computed: Vec<Register>,
    folded_a_branch: bool,
}

/// What is known of one register.
#[derive(Clone, Copy, Default)]
struct Known {
    /// An equal value, which took its place.
    replacement: Option<Value>,
    /// Its truth on the current path.
    truth: Option<bool>,
    /// Its bounds on the current path, if they are narrower than its type's.
    interval: Option<Interval>,
    source: Option<Source>,
    /// The head of a list of the visible operations that have this as their newest operand.
    last_user: Option<Register>,
    /// The next operation in the list that this one is in.
    previous_user: Option<Register>,
}

/// A nested block after the pass.
struct Nested {
    block: Block,
    falls_through: bool,
    /// Its stores, for [`Memory::forget_stores`].
    stores: Range<usize>,
}

impl Forward<'_> {
    /// Visits a block that may be entered only when a condition has a given truth, and then forgets what it learned.
    fn nested(&mut self, block: Block, assumption: Option<(Value, bool)>) -> Nested {
        let (memory, facts, computed) =
            (self.memory.mark(), self.facts.mark(), self.computed.len());
        if let (Some((condition, truth)), false) = (assumption, block.is_empty()) {
            self.assume(condition, truth);
        }
        let mut out = Block::with_capacity(block.len());
        let falls_through = self.extend(&mut out, block);
        while self.computed.len() > computed {
            let operand = self.computed.pop().map_or(0, Register::index);
            let user = self.registers[operand].last_user;
            self.registers[operand].last_user =
                user.and_then(|user| self.registers[user.index()].previous_user);
        }
        self.retract(facts);
        Nested { block: out, falls_through, stores: self.memory.rewind(memory) }
    }

    /// Tells whether the end of the block can be reached.
    fn extend(&mut self, out: &mut Block, block: Block) -> bool {
        for instruction in block {
            if !self.instruction(out, instruction) {
                return false;
            }
        }
        true
    }

    fn instruction(
        &mut self,
        out: &mut Block,
        Instruction { mut kind, origin }: Instruction,
    ) -> bool {
        if let Kind::Operation(register) = kind {
            self.operation(out, register, origin);
            return true;
        }
        kind.each_operand_mut(&mut |value| *value = self.resolve(*value));
        self.note_bounds(&kind);
        let is_needed = match &mut kind {
            Kind::If { condition, then, otherwise } => {
                return self.branch(out, *condition, [take(then), take(otherwise)], origin);
            }
            Kind::Scope { body, .. } => self.construct(body),
            Kind::Loop { body, .. } => {
                Instruction::walk(body, &mut |instruction| {
                    self.effects.each_stored_variable(&instruction.kind, &mut |variable| {
                        self.memory.forget(variable)
                    });
                });
                self.construct(body)
            }
            Kind::Call { results, function, arguments } => {
                !self.fold_call(results, *function, arguments)
            }
            _ => self.access(out, &kind, origin),
        };
        if let Kind::Call { .. } = kind {
            self.effects.each_stored_variable(&kind, &mut |variable| {
                self.memory.clobber(variable);
                self.seen.clobber(variable);
            });
        }
        let falls_through = !kind.is_jump();
        if is_needed {
            out.push(Instruction { kind, origin });
        }
        falls_through
    }

    fn construct(&mut self, body: &mut Block) -> bool {
        let nested = self.nested(take(body), None);
        self.memory.forget_stores(nested.stores);
        *body = nested.block;
        true
    }

    fn branch(
        &mut self,
        out: &mut Block,
        condition: Value,
        [then, otherwise]: [Block; 2],
        origin: Origin,
    ) -> bool {
        if let Some(truth) = condition.as_bool() {
            self.folded_a_branch = true;
            return self.extend(out, if truth { then } else { otherwise });
        }
        let then = self.nested(then, Some((condition, true)));
        let otherwise = self.nested(otherwise, Some((condition, false)));
        if self.suits_select([&then.block, &otherwise.block]) {
            self.select(out, condition, [then.block, otherwise.block], origin);
            return true;
        }
        for (branch, other, truth) in [(&then, &otherwise, true), (&otherwise, &then, false)] {
            if branch.falls_through {
                self.memory.forget_stores(branch.stores.clone());
                if !other.falls_through {
                    self.assume(condition, truth);
                }
            }
        }
        out.push(Instruction {
            kind: Kind::If { condition, then: then.block, otherwise: otherwise.block },
            origin,
        });
        then.falls_through || otherwise.falls_through
    }

    /// The simplest value that equals this one on the current path.
    fn resolve(&self, mut value: Value) -> Value {
        while let Value::Register(register) = value {
            value = match (
                &self.registers[register.index()],
                &self.function.registers[register.index()].operation,
            ) {
                (Known { replacement: Some(replacement), .. }, _) => *replacement,
                (Known { truth: Some(truth), .. }, _) => Value::bool(*truth),
                (_, Some(Operation { op: Op::Select, operands, .. })) => {
                    match self.truth(operands[0]) {
                        Some(truth) => operands[2 - truth as usize],
                        None => break,
                    }
                }
                // The index of a store is clamped before its guard, and used within it.
                (_, Some(clamp @ Operation { op: Op::ClampIndex, .. })) => match self.decide(clamp)
                {
                    Some(index) => index,
                    None => break,
                },
                _ => break,
            };
        }
        value
    }

    fn operation(&mut self, out: &mut Block, register: Register, origin: Origin) {
        let data = &mut self.function.registers[register.index()];
        let (Some(mut operation), ty) = (data.operation.take(), data.ty) else { return };
        for operand in &mut operation.operands {
            *operand = self.resolve(*operand);
        }
        let operation = self.widen_before_choosing(out, operation, ty, origin);
        let operation = match fold(self.module, self.function, operation, ty) {
            Folded::Value(value) => return self.replace(register, value),
            Folded::Operation(operation) => operation,
        };
        if let Some(value) = self.settle(&operation, ty).or_else(|| self.decide(&operation)) {
            return self.replace(register, value);
        }
        let interval = self.result_interval(&operation, ty);
        if let Some(earlier) = self.find_or_remember(register, &operation, ty) {
            // More may be known of the operands here than where it was first computed.
            interval.inspect(|&interval| self.narrow(earlier, interval));
            return self.replace(register, earlier);
        }
        self.bound(register, interval);
        self.function.registers[register.index()].operation = Some(operation);
        out.push(Instruction { kind: Kind::Operation(register), origin });
    }

    fn replace(&mut self, register: Register, value: Value) {
        self.registers[register.index()].replacement = Some(value);
    }

    /// Finds an equal operation, among those that share the newest operand. That needs no hashing, which is slow in
    /// an unoptimized build.
    fn find_or_remember(
        &mut self,
        register: Register,
        operation: &Operation,
        ty: TypeId,
    ) -> Option<Value> {
        let mut newest = None;
        for operand in &operation.operands {
            if let Value::Register(Register(number)) = *operand {
                newest = Some(match newest {
                    Some(newer) if newer > number => newer,
                    _ => number,
                });
            }
        }
        let newest = Register(newest?);
        let mut user = self.registers[newest.index()].last_user;
        let mut searched = 0;
        while let (Some(candidate), true) = (user, searched < SEARCH_LIMIT) {
            let data = &self.function.registers[candidate.index()];
            if data.ty == ty && matches!(&data.operation, Some(earlier) if earlier == operation) {
                return Some(candidate.into());
            }
            user = self.registers[candidate.index()].previous_user;
            searched += 1;
        }
        self.registers[register.index()].previous_user =
            self.registers[newest.index()].last_user.replace(register);
        self.computed.push(newest);
        None
    }

    fn add_register(&mut self, ty: TypeId, operation: Option<Operation>) -> Register {
        self.registers.push(Known::default());
        self.function.add_register(ty, operation)
    }

    fn compute(
        &mut self,
        out: &mut Block,
        op: Op,
        operands: &[Value],
        ty: TypeId,
        origin: Origin,
    ) -> Value {
        let register = self.add_register(ty, Some(Operation::new(op, operands)));
        self.operation(out, register, origin);
        self.resolve(register.into())
    }

    /// Runs a short call of a pure function with constant arguments, and tells whether that replaced it.
    fn fold_call(
        &mut self,
        results: &[Register],
        function: FunctionId,
        arguments: &[Argument],
    ) -> bool {
        let effects = self.effects.of(function);
        let is_constant =
            |argument: &Argument| matches!(argument, Argument::Value(Value::Constant(_)));
        if effects.is_observable || effects.reads_private || !arguments.iter().all(is_constant) {
            return false;
        }
        let Ok(values) = self.module.interpret(function, arguments, CALL_STEP_LIMIT, &mut [])
        else {
            return false;
        };
        results.iter().zip(values).for_each(|(&result, value)| self.replace(result, value));
        true
    }
}

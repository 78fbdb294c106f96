//! The variables that count the iterations of a loop, and how often that makes it run.

use super::Interval;
use crate::op::number::to_integer;
use crate::{
    Address, Argument, Function, Instruction, Kind, Label, Module, Op, Operation, Register, Root,
    Value, Variable,
};

/// An integer variable to which every iteration adds the same constant, and which nothing else in the loop changes.
pub(crate) struct Counter {
    pub variable: Variable,
    /// Its value at the start of an iteration.
    pub value: Register,
    /// The position in the body of the load that gives `value`.
    pub load: usize,
    pub step: i128,
}

/// A counter, what it starts at if that is known, and the constant that it is compared with.
struct Course {
    counter: Counter,
    start: Option<i128>,
    end: i128,
}

/// How often a loop gets past its only way out.
#[derive(Clone, Copy)]
pub(crate) struct Iterations {
    pub count: u32,
    /// Whether it is always `count`, and not at most that.
    pub is_exact: bool,
    /// The position in the body of the `If` that leaves.
    pub test: usize,
}

/// A loop, with the instructions that come before it in its block.
pub(crate) struct LoopView<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub before: &'a [Instruction],
    pub label: Label,
    pub body: &'a [Instruction],
}

/// What a variable was given on the straight way to the end of `before`.
pub(crate) fn initial(before: &[Instruction], variable: Variable) -> Option<Value> {
    for Instruction { kind, .. } in before.iter().rev() {
        match kind {
            Kind::Store { address, value } if address.root == Root::Variable(variable) => {
                return address.path.is_empty().then_some(*value);
            }
            _ if may_change(kind, variable) || kind.is_control() => return None,
            _ => {}
        }
    }
    None
}

fn may_change(kind: &Kind, variable: Variable) -> bool {
    match kind {
        Kind::Store { address, .. } => address.root == Root::Variable(variable),
        Kind::Call { arguments, .. } => arguments.contains(&Argument::Pointer(variable)),
        _ => false,
    }
}

impl LoopView<'_> {
    /// A loop has few counters, and each costs a walk of its body.
    const MAX_COUNTERS: usize = 8;

    /// The counters, in the order of their stores.
    pub fn counters(&self) -> Vec<Counter> {
        let stepping = (0..self.body.len()).filter_map(|store| self.stepping(store));
        let mut counters: Vec<_> = stepping.take(Self::MAX_COUNTERS).collect();
        counters.retain(|counter| {
            let mut changes = 0;
            Instruction::walk(self.body, &mut |instruction| {
                changes += u32::from(may_change(&instruction.kind, counter.variable));
            });
            changes == 1
        });
        counters
    }

    /// The counter that the instruction at a position moves, unless something else changes it too.
    fn stepping(&self, store: usize) -> Option<Counter> {
        let Kind::Store {
            address: address @ Address { root: Root::Variable(variable), path },
            value,
        } = &self.body[store].kind
        else {
            return None;
        };
        let update = self.function.definition(*value).filter(|_| path.is_empty())?;
        let (value, step) = match (update.op, &update.operands[..]) {
            (Op::Add, &[Value::Register(from), by]) => (from, self.integer(by)?),
            (Op::Subtract, &[Value::Register(from), by]) => (from, -self.integer(by)?),
            _ => return None,
        };
        let load = self.body[..store].iter().position(|instruction| {
            matches!(&instruction.kind, Kind::Load { result, address: from } if *result == value && from == address)
        })?;
        Some(Counter { variable: *variable, value, load, step })
    }

    /// Finds this if the only way out compares a counter with a constant, and is taken within `limit` iterations.
    pub fn iterations(&self, limit: u32) -> Option<Iterations> {
        let (test, comparison) = self.only_test()?;
        let Course { counter, start: known, end } = self.course(comparison)?;
        let all = Interval::all(self.function.type_of(self.module, counter.value.into()).lane()?);
        let can_be_bounded = comparison.op == Op::GreaterEqual && counter.step > 0;
        let start = known.or(can_be_bounded.then_some(all.least))?;
        let values = (0..=limit).map(|done| start + counter.step * i128::from(done));
        let mut unwrapped = values.take_while(|&value| Interval::new(value, value).is_within(all));
        let count = unwrapped.position(|value| match comparison.op {
            Op::Less => value < end,
            Op::LessEqual => value <= end,
            Op::Greater => value > end,
            Op::GreaterEqual => value >= end,
            Op::Equal => value == end,
            _ => false,
        })?;
        Some(Iterations { count: count as u32, is_exact: known.is_some(), test })
    }

    /// The most iterations that a driver may count, if the first way out compares a counter with a constant.
    ///
    /// That is more than there are if the counter starts above zero: Mesa counts from zero until it has found the start.
    pub fn apparent_iterations(&self) -> Option<u64> {
        let Course { counter, start, end } = self.course(self.first_test()?.1)?;
        let distance = end.unsigned_abs().max(end.abs_diff(start.unwrap_or(0)));
        u64::try_from(distance.checked_div(counter.step.unsigned_abs())?).ok()
    }

    fn course(&self, comparison: &Operation) -> Option<Course> {
        let &[Value::Register(tested), end] = &comparison.operands[..] else { return None };
        let end = self.integer(end)?;
        let counter = self.counters().into_iter().find(|counter| counter.value == tested)?;
        let start = initial(self.before, counter.variable).and_then(|start| self.integer(start));
        Some(Course { counter, start, end })
    }

    /// Whether the only way out compares something with the length of a buffer, which no driver knows.
    pub fn runs_over_a_buffer(&self) -> bool {
        self.only_test().is_some_and(|(_, comparison)| {
            self.body.iter().chain(self.before.iter().rev()).any(|instruction| {
                matches!(instruction.kind, Kind::ArrayLength { result, .. }
                    if comparison.operands.contains(&result.into()))
            })
        })
    }

    /// The position and the condition of the `If` that is the only way out.
    fn only_test(&self) -> Option<(usize, &Operation)> {
        self.first_test().filter(|_| self.count_ways_out() == 1)
    }

    fn first_test(&self) -> Option<(usize, &Operation)> {
        self.body.iter().enumerate().find_map(|(position, instruction)| {
            let Kind::If { condition, then, .. } = &instruction.kind else { return None };
            let leaves = matches!(then.last()?.kind, Kind::Exit(to) if to == self.label);
            Some((position, self.function.definition(*condition).filter(|_| leaves)?))
        })
    }

    fn integer(&self, value: Value) -> Option<i128> {
        let (bits, scalar) =
            (self.module.bits(value)?, self.function.type_of(self.module, value).lane()?);
        scalar.is_integer().then(|| to_integer(scalar, bits))
    }

    /// How many jumps leave the body.
    fn count_ways_out(&self) -> usize {
        let (mut inner, mut count) = (Vec::new(), 0);
        Instruction::walk(self.body, &mut |Instruction { kind, .. }| match kind {
            Kind::Scope { label, .. } | Kind::Loop { label, .. } => inner.push(*label),
            Kind::Exit(label) if inner.contains(label) => {}
            _ => count += usize::from(kind.is_jump()),
        });
        count
    }
}

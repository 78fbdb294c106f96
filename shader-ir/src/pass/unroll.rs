//! Asks the driver to unroll the short loops that always run a constant number of times.
//!
//! Drivers leave many of them rolled, and with them the arrays that they index stay in memory. A loop that can end
//! early is left alone, since unrolling those made kernels slower on an H100.

use crate::analysis::Calls;
use crate::op::number::to_integer;
use crate::{
    Address, Function, Instruction, Kind, Label, Module, Op, Root, Unrolling, Value, Variable,
};

const MAX_ITERATIONS: u64 = 32;
/// The most instructions that a loop may come to, with the functions that it calls.
const MAX_SIZE: u64 = 4096;

/// The number of instructions that some code becomes, or `None` if a loop remains in it.
type Size = Option<u64>;

pub(super) fn run(module: &mut Module, calls: &Calls) {
    if calls.functions.iter().all(|&id| module.function(id).label_count == 0) {
        return;
    }
    let mut sizes = vec![None; module.functions.len()];
    for &id in &calls.functions {
        let function = module.function(id);
        let mut search = Search { module, function, sizes: &sizes, found: Vec::new() };
        let size = search.block(&function.body);
        let hints = search.found.into_iter().map(|label| (label, Unrolling::Always));
        module.functions[id.index()].unrolling.extend(hints);
        sizes[id.index()] = size;
    }
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Those of the functions that are done.
    sizes: &'a [Size],
    found: Vec<Label>,
}

impl Search<'_> {
    fn block(&mut self, block: &[Instruction]) -> Size {
        let mut total = Some(0);
        for (position, Instruction { kind, .. }) in block.iter().enumerate() {
            let size = match kind {
                Kind::If { then, otherwise, .. } => add(self.block(then), self.block(otherwise)),
                Kind::Scope { body, .. } => self.block(body),
                Kind::Loop { label, body } => self.repetition(&block[..position], *label, body),
                Kind::Call { function, .. } => self.sizes[function.index()],
                _ => Some(1),
            };
            total = add(total, size);
        }
        total
    }

    fn repetition(&mut self, before: &[Instruction], label: Label, body: &[Instruction]) -> Size {
        let size = self.block(body)?.saturating_mul(self.iterations(before, label, body)?);
        match self.function.unrolling_of(label) {
            Some(Unrolling::Always) => {}
            None if size <= MAX_SIZE => self.found.push(label),
            _ => return None,
        }
        Some(size)
    }

    /// How often a loop runs, if its only way out compares a counter with a constant.
    fn iterations(
        &self,
        before: &[Instruction],
        label: Label,
        body: &[Instruction],
    ) -> Option<u64> {
        let test = body.iter().find_map(|instruction| match &instruction.kind {
            Kind::If { condition, then, .. } => {
                let leaves = matches!(then[..], [.., Instruction { kind: Kind::Exit(to), .. }] if to == label);
                self.function.definition(*condition).filter(|_| leaves)
            }
            _ => None,
        })?;
        let (&[counter, end], 1) = (&test.operands[..], count_ways_out(body)) else {
            return None;
        };
        let variable = body.iter().find_map(|instruction| match &instruction.kind {
            Kind::Load { result, address: Address { root: Root::Variable(variable), path } } => {
                (path.is_empty() && counter == Value::from(*result)).then_some(*variable)
            }
            _ => None,
        })?;
        let start = self.integer(super::loops::initial(before, variable)?)?;
        let (end, step) = (self.integer(end)?, self.step(body, variable, counter)?);
        (0..=MAX_ITERATIONS).find(|&done| {
            let value = start + step * i128::from(done);
            match test.op {
                Op::Less => value < end,
                Op::LessEqual => value <= end,
                Op::Greater => value > end,
                Op::GreaterEqual => value >= end,
                Op::Equal => value == end,
                _ => false,
            }
        })
    }

    /// The constant that every iteration adds to a counter.
    fn step(&self, body: &[Instruction], variable: Variable, counter: Value) -> Option<i128> {
        let update = body.iter().find_map(|instruction| match &instruction.kind {
            Kind::Store { address, value } if address.root == Root::Variable(variable) => {
                self.function.definition(*value)
            }
            _ => None,
        })?;
        match (update.op, &update.operands[..]) {
            (Op::Add, &[from, by]) if from == counter => self.integer(by),
            (Op::Subtract, &[from, by]) if from == counter => Some(-self.integer(by)?),
            _ => None,
        }
    }

    fn integer(&self, value: Value) -> Option<i128> {
        let scalar = self.function.type_of(self.module, value).lane()?;
        Some(to_integer(scalar, self.module.bits(value).filter(|_| scalar.is_integer())?))
    }
}

fn add(first: Size, second: Size) -> Size {
    Some(first?.saturating_add(second?))
}

/// How many jumps leave a loop's body.
fn count_ways_out(body: &[Instruction]) -> usize {
    let (mut inner, mut count) = (Vec::new(), 0);
    Instruction::walk(body, &mut |Instruction { kind, .. }| match kind {
        Kind::Scope { label, .. } | Kind::Loop { label, .. } => inner.push(*label),
        Kind::Exit(label) if inner.contains(label) => {}
        _ => count += usize::from(kind.is_jump()),
    });
    count
}

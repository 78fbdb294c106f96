//! Moves the guarded store of a short loop behind it, where one test serves all iterations.
//!
//! The driver does not move a load past a branch, so a guard in each iteration makes the loads wait for one another.
//! On an H100, the loop that scatters a radix sort's keys makes the sort take 1.3 times as long.

use std::mem::take;

use crate::analysis::{Effects, LoopView};
use crate::spirv::StorageClass;
use crate::{
    Address, Block, Function, Instruction, Kind, Label, Module, Op, Origin, Type, TypeId,
    Unrolling, Value, Variable,
};

/// What the stores of this many iterations need still fits in registers.
const MAX_ITERATIONS: u32 = 16;

/// Tells whether it moved any, which leaves dead code.
pub(super) fn run(module: &mut Module, function: &mut Function, effects: &Effects) -> bool {
    let labels = function.label_count;
    if labels > 0 {
        let mut body = take(&mut function.body);
        Scatter { module, function, effects, origin: Origin::default() }.block(&mut body);
        function.body = body;
    }
    function.label_count > labels
}

struct Scatter<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    effects: &'a Effects,
    /// That of the store that is being moved.
    origin: Origin,
}

/// A store to a buffer, and the condition under which it happens.
#[derive(Clone)]
struct Guarded {
    condition: Value,
    store: Kind,
}

impl Guarded {
    fn of(module: &Module, kind: &Kind) -> Option<Self> {
        let Kind::If { condition, then, otherwise } = kind else { return None };
        let ([Instruction { kind: store @ Kind::Store { address, .. }, .. }], []) =
            (&then[..], &otherwise[..])
        else {
            return None;
        };
        let is_plain = module.class(address.root) == StorageClass::StorageBuffer
            && module.sensitive_indices(address).next().is_none();
        is_plain.then(|| Self { condition: *condition, store: store.clone() })
    }

    fn each_register(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit(&mut self.condition);
        self.store.each_operand_mut(&mut |value| {
            if !value.is_constant() {
                visit(value);
            }
        });
    }
}

impl Scatter<'_> {
    fn block(&mut self, block: &mut Block) {
        if !block.iter().any(|instruction| instruction.kind.is_control()) {
            return;
        }
        for Instruction { mut kind, origin } in take(block) {
            kind.each_block_mut(&mut |nested| self.block(nested));
            let mut after = Block::new();
            if let Kind::Loop { label, body } = &mut kind
                && let Some((position, guarded, count)) = self.find(block, *label, body)
            {
                self.origin = body[position].origin;
                let keeping;
                (keeping, after) = self.defer(block, guarded, count);
                body.splice(position..=position, keeping);
            }
            block.push(Instruction { kind, origin });
            block.append(&mut after);
        }
    }

    /// The position of a store that can wait until the loop has ended, the store, and how often it is reached.
    fn find(&self, before: &Block, label: Label, body: &Block) -> Option<(usize, Guarded, u32)> {
        let (module, function) = (&*self.module, &*self.function);
        let mut all = body.iter().enumerate();
        let (position, guarded) =
            all.find_map(|(position, at)| Some((position, Guarded::of(module, &at.kind)?)))?;
        let iterations =
            LoopView { module, function, before, label, body }.iterations(MAX_ITERATIONS)?;
        let (mut can_tell, mut loads) = (false, false);
        for others in [&body[..position], &body[position + 1..]] {
            Instruction::walk(others, &mut |Instruction { kind, .. }| {
                can_tell |=
                    self.effects.is_observable(kind) || self.effects.reads_writable(module, kind);
                loads |= matches!(kind, Kind::Load { address, .. }
                    if module.class(address.root) == StorageClass::StorageBuffer);
            });
        }
        let Kind::Store { value, .. } = guarded.store else { return None };
        let is_worthwhile = loads
            && iterations.count > 1
            // A device that can only store a narrow type cannot keep it in a variable.
            && function.type_of(module, value).lane().is_some_and(|lane| lane.bits() >= 32)
            && function.unrolling_of(label) != Some(Unrolling::Never);
        (is_worthwhile && !can_tell && iterations.is_exact && iterations.test < position)
            .then_some((position, guarded, iterations.count))
    }

    /// The code that takes the store's place, and that which follows the loop.
    fn defer(&mut self, before: &mut Block, mut guarded: Guarded, count: u32) -> (Block, Block) {
        let zero = self.module.u32(0);
        let (done, all_pass) = (self.variable(before, zero), self.variable(before, Value::TRUE));
        let (mut keeping, mut after, mut arrays) = (Block::new(), Block::new(), Vec::new());
        let index = self.load(&mut keeping, done.into());
        guarded.each_register(|&mut value| {
            let element = self.function.type_of(self.module, value);
            let ty = self.module.intern_type(Type::Array { element, length: count, stride: None });
            let array = Address::from(self.function.add_variable(ty, None));
            self.push(&mut keeping, Kind::Store { address: array.index(index), value });
            arrays.push(array);
        });
        self.advance(&mut keeping, done, index);
        let passed = self.load(&mut keeping, all_pass.into());
        let value = self.compute(&mut keeping, Op::And, [passed, guarded.condition], TypeId::BOOL);
        self.push(&mut keeping, Kind::Store { address: all_pass.into(), value });

        let condition = self.load(&mut after, all_pass.into());
        let [then, otherwise] = [false, true].map(|is_guarded| {
            self.repeat(count, |this, body, index| {
                let (mut copy, mut arrays) = (guarded.clone(), arrays.iter());
                copy.each_register(|value| {
                    *value =
                        arrays.next().map_or(*value, |array| this.load(body, array.index(index)));
                });
                match is_guarded {
                    true => body.push(Instruction::when(copy.condition, copy.store, this.origin)),
                    false => this.push(body, copy.store),
                }
            })
        });
        self.push(&mut after, Kind::If { condition, then, otherwise });
        (keeping, after)
    }

    /// A loop that counts up to `count`.
    fn repeat(&mut self, count: u32, fill: impl FnOnce(&mut Self, &mut Block, Value)) -> Block {
        let (mut block, mut body, label) = (Block::new(), Block::new(), self.function.add_label());
        let [zero, count] = [0, count].map(|number| self.module.u32(number));
        let counter = self.variable(&mut block, zero);
        let index = self.load(&mut body, counter.into());
        let is_done = self.compute(&mut body, Op::GreaterEqual, [index, count], TypeId::BOOL);
        body.push(Instruction::when(is_done, Kind::Exit(label), self.origin));
        self.advance(&mut body, counter, index);
        fill(self, &mut body, index);
        self.push(&mut block, Kind::Loop { label, body });
        block
    }

    fn advance(&mut self, block: &mut Block, counter: Variable, from: Value) {
        let one = self.module.u32(1);
        let value = self.compute(block, Op::Add, [from, one], TypeId::U32);
        self.push(block, Kind::Store { address: counter.into(), value });
    }

    fn variable(&mut self, block: &mut Block, value: Value) -> Variable {
        let variable = self.function.add_variable(self.function.type_of(self.module, value), None);
        self.push(block, Kind::Store { address: variable.into(), value });
        variable
    }

    fn load(&mut self, block: &mut Block, address: Address) -> Value {
        let ty = self.module.address_type(self.function, &address);
        let ty = ty.expect("the address is of a variable that this pass made");
        self.function.push_load(block, address, ty, self.origin)
    }

    fn compute(&mut self, block: &mut Block, op: Op, operands: [Value; 2], ty: TypeId) -> Value {
        self.function.push_operation(block, op, &operands, ty, self.origin)
    }

    fn push(&self, block: &mut Block, kind: Kind) {
        block.push(Instruction { kind, origin: self.origin });
    }
}

//! Leaves only the exits that SPIR-V has.
//!
//! It can leave the innermost scope or loop, and can break from or continue the innermost loop from inside scopes.
//! Any other exit stores its label in one `exit` variable and goes as far as it can, where a test sends it on.

use std::mem::take;

use crate::{Block, Function, Instruction, Kind, Label, Module, Op, Origin, TypeId, Variable};

/// The label of the scope that ends a loop's body. An exit from it is the loop's `continue`.
pub(crate) fn continue_label(body: &[Instruction]) -> Option<Label> {
    match body.last()?.kind {
        Kind::Scope { label, .. } => Some(label),
        _ => None,
    }
}

pub(super) fn run(module: &mut Module, function: &mut Function) {
    if function.label_count > 1 {
        let mut body = take(&mut function.body);
        Exits { module, function, variable: None, constructs: Vec::new() }.block(&mut body);
        function.body = body;
    }
}

struct Exits<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    variable: Option<Variable>,
    constructs: Vec<Construct>,
}

struct Construct {
    label: Label,
    is_loop: bool,
    continue_label: Option<Label>,
    /// The labels of the exits that stop at the end of this construct on their way out.
    passing: Vec<Label>,
}

impl Exits<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut position = 0;
        while position < block.len() {
            let Instruction { kind, origin } = &mut block[position];
            let (origin, is_loop) = (*origin, matches!(kind, Kind::Loop { .. }));
            match kind {
                Kind::If { then, otherwise, .. } => {
                    self.block(then);
                    self.block(otherwise);
                }
                Kind::Exit(label) => {
                    let target = *label;
                    *label = self.first_stop(target);
                    if *label != target {
                        block.insert(position, self.store(target.0 + 1, origin));
                        position += 1;
                    }
                }
                Kind::Scope { label, body } | Kind::Loop { label, body } => {
                    let continue_label = continue_label(body).filter(|_| is_loop);
                    self.constructs.push(Construct {
                        label: *label,
                        is_loop,
                        continue_label,
                        passing: Vec::new(),
                    });
                    self.block(body);
                    let passing = self
                        .constructs
                        .pop()
                        .map(|construct| construct.passing)
                        .unwrap_or_default();
                    if !passing.is_empty() {
                        // Clearing it here rather than on arrival keeps the variable from living across iterations.
                        block.insert(position, self.store(0, origin));
                        let tests = self.send_on(&passing, origin);
                        let after = position + 2;
                        position += 1 + tests.len();
                        block.splice(after..after, tests);
                    }
                }
                _ => {}
            }
            position += 1;
        }
    }

    /// The furthest label on the way to `target` that one branch can reach.
    fn first_stop(&mut self, target: Label) -> Label {
        let position =
            self.constructs.iter().rposition(|construct| construct.label == target).unwrap_or(0);
        let innermost = self.constructs.len() - 1;
        let stop = match self.constructs.iter().rposition(|construct| construct.is_loop) {
            Some(inner_loop) if inner_loop >= position => inner_loop,
            Some(outer_loop) if self.constructs[outer_loop].continue_label == Some(target) => {
                position
            }
            _ => innermost,
        };
        let construct = &mut self.constructs[stop];
        if stop != position && !construct.passing.contains(&target) {
            construct.passing.push(target);
        }
        construct.label
    }

    fn send_on(&mut self, targets: &[Label], origin: Origin) -> Block {
        let mut tests = Block::new();
        let variable = self.variable();
        let taken = self.function.push_load(&mut tests, variable.into(), TypeId::U32, origin);
        for &target in targets {
            let operands = [taken, self.module.u32(target.0 + 1)];
            let condition = self.function.push_operation(
                &mut tests,
                Op::Equal,
                &operands,
                TypeId::BOOL,
                origin,
            );
            tests.push(Instruction::when(condition, Kind::Exit(self.first_stop(target)), origin));
        }
        tests
    }

    fn store(&mut self, number: u32, origin: Origin) -> Instruction {
        Instruction {
            kind: Kind::Store { address: self.variable().into(), value: self.module.u32(number) },
            origin,
        }
    }

    fn variable(&mut self) -> Variable {
        *self.variable.get_or_insert_with(|| self.function.add_variable(TypeId::U32, Some("exit")))
    }
}

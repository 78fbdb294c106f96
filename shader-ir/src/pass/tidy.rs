//! Turns naive scopes and exits into the branches and loops that one would write by hand.
//!
//! Afterwards nothing follows a jump in its block, every scope is exited from somewhere, and a branch of an `If` that
//! does not fall through is its only branch. A scope remains only where removing it would mean copying code.

use std::mem::take;

use crate::{Block, Function, Instruction, Kind, Label, Op, Origin, TypeId, Value};

/// How many `else` branches deep one scope is unfolded. SPIR-V limits nesting, and a `match` can have many arms.
const MAX_NESTING: u32 = 32;

pub(super) fn run(function: &mut Function) {
    let (body, labels) = (take(&mut function.body), function.label_count as usize);
    let mut tidy = Tidy { function, aliases: vec![None; labels], exits: vec![0; labels] };
    let mut body = tidy.block(body, None);
    if matches!(body.last(), Some(Instruction { kind: Kind::Return(values), .. }) if values.is_empty())
    {
        body.pop();
    }
    function.body = body;
}

struct Tidy<'a> {
    function: &'a mut Function,
    /// For each label, another one whose exit leads to the same place.
    aliases: Vec<Option<Label>>,
    /// For each label, how many exits to it have been kept.
    exits: Vec<u32>,
}

impl Tidy<'_> {
    fn block(&mut self, block: Block, then_exits: Option<Label>) -> Block {
        let mut out = Block::with_capacity(block.len());
        self.extend(&mut out, block, then_exits);
        out
    }

    /// `then_exits` is the label that reaching the end of `block` amounts to an exit of.
    fn extend(&mut self, out: &mut Block, block: Block, then_exits: Option<Label>) {
        let mut rest = block.into_iter();
        while let Some(instruction) = rest.next() {
            if !instruction.kind.is_control() {
                out.push(instruction);
                continue;
            }
            let next_exit = match rest.as_slice().first() {
                None => then_exits,
                Some(Instruction { kind: Kind::Exit(label), .. }) => Some(*label),
                Some(_) => None,
            };
            self.control(out, instruction, next_exit.map(|label| self.resolve(label)));
            if !self.falls_through(out) {
                return;
            }
        }
    }

    fn control(
        &mut self,
        out: &mut Block,
        Instruction { kind, origin }: Instruction,
        next_exit: Option<Label>,
    ) {
        match kind {
            Kind::Exit(label) => {
                let label = self.resolve(label);
                self.exits[label.index()] += 1;
                out.push(Instruction { kind: Kind::Exit(label), origin });
            }
            Kind::If { condition, then, otherwise } => match condition.as_bool() {
                Some(truth) => self.extend(out, if truth { then } else { otherwise }, next_exit),
                None => {
                    let branches = [self.block(then, next_exit), self.block(otherwise, next_exit)];
                    self.push_if(out, condition, branches, origin);
                }
            },
            Kind::Scope { label, body } if next_exit.is_some() => {
                self.aliases[label.index()] = next_exit;
                self.extend(out, body, next_exit);
            }
            Kind::Scope { label, body } => {
                let body = self.block(body, Some(label));
                self.push_scope(out, label, body, origin);
            }
            Kind::Loop { label, body } => {
                // Leaving just the loop is the shorter way there, and the one that SPIR-V has.
                next_exit.inspect(|outer| self.aliases[outer.index()] = Some(label));
                let body = self.block(body, None);
                next_exit.inspect(|outer| self.aliases[outer.index()] = None);
                if self.falls_through(&body) {
                    out.push(Instruction { kind: Kind::Loop { label, body }, origin });
                } else {
                    self.push_scope(out, label, body, origin);
                }
            }
            kind => out.push(Instruction { kind, origin }),
        }
    }

    fn resolve(&self, mut label: Label) -> Label {
        while let Some(alias) = self.aliases[label.index()] {
            label = alias;
        }
        label
    }

    /// Whether the end of a tidy block can be reached.
    fn falls_through(&self, block: &[Instruction]) -> bool {
        match block {
            [] => true,
            [.., Instruction { kind: Kind::Loop { label, .. }, .. }] => {
                self.exits[label.index()] > 0
            }
            [.., last] => !last.kind.is_jump(),
        }
    }

    fn push_if(
        &mut self,
        out: &mut Block,
        mut condition: Value,
        [mut then, mut otherwise]: [Block; 2],
        origin: Origin,
    ) {
        let should_swap = match (self.falls_through(&then), self.falls_through(&otherwise)) {
            (true, true) if then.is_empty() && otherwise.is_empty() => return,
            (true, true) => then.is_empty(),
            (false, false) => otherwise.len() < then.len(),
            (then_falls_through, _) => then_falls_through,
        };
        if should_swap {
            condition =
                self.function.push_operation(out, Op::Not, &[condition], TypeId::BOOL, origin);
            std::mem::swap(&mut then, &mut otherwise);
        }
        let mut after = if self.falls_through(&then) { Block::new() } else { take(&mut otherwise) };
        out.push(Instruction { kind: Kind::If { condition, then, otherwise }, origin });
        out.append(&mut after);
    }

    fn push_scope(&mut self, out: &mut Block, label: Label, body: Block, origin: Origin) {
        let mut body = self.remove_exits(body, label, MAX_NESTING);
        if self.exits[label.index()] == 0 {
            out.append(&mut body);
        } else {
            // What cannot exit the scope goes before it. That puts the test of a loop outside its `continue` scope.
            let first = body.iter().position(|instruction| may_exit(&instruction.kind, label));
            out.extend(body.drain(..first.unwrap_or(0)));
            out.push(Instruction { kind: Kind::Scope { label, body }, origin });
        }
    }

    /// Removes exits to `label` from a block that ends where the label does, by moving what they skip into an `else`.
    fn remove_exits(&mut self, mut block: Block, label: Label, nesting_left: u32) -> Block {
        if matches!(block.last(), Some(Instruction { kind: Kind::Exit(target), .. }) if *target == label)
        {
            block.pop();
            self.exits[label.index()] -= 1;
        }
        if self.exits[label.index()] == 0 || nesting_left == 0 {
            return block;
        }
        let is_guard = |instruction: &Instruction| match &instruction.kind {
            Kind::If { then, .. } => !self.falls_through(then) && branches_to(then, label),
            _ => false,
        };
        let Some(position) = block.iter().position(is_guard).or(block.len().checked_sub(1)) else {
            return block;
        };
        let mut rest = block.split_off(position + 1);
        // Otherwise each level would keep room for all that follows it.
        block.shrink_to_fit();
        match block.pop() {
            Some(Instruction { kind: Kind::If { condition, then, mut otherwise }, origin }) => {
                otherwise.append(&mut rest);
                let branches = [then, otherwise]
                    .map(|branch| self.remove_exits(branch, label, nesting_left - 1));
                self.push_if(&mut block, condition, branches, origin);
            }
            last => block.extend(last),
        }
        block
    }
}

/// Looks no deeper than into a branch that is a single exit.
fn may_exit(kind: &Kind, label: Label) -> bool {
    match kind {
        Kind::If { then, otherwise, .. } if otherwise.is_empty() => {
            !matches!(then[..], [Instruction { kind: Kind::Exit(target), .. }] if target != label)
        }
        _ => kind.is_control(),
    }
}

/// Whether a block exits to a label from outside any scope or loop.
fn branches_to(block: &[Instruction], label: Label) -> bool {
    block.iter().rev().any(|instruction| match &instruction.kind {
        Kind::Exit(target) => *target == label,
        Kind::If { then, otherwise, .. } => {
            branches_to(then, label) || branches_to(otherwise, label)
        }
        _ => false,
    })
}

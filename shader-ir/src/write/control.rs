//! Structured control flow.

use super::encode::Operand::IdRef;
use super::function::Body;
use super::ids;
use crate::limits;
use crate::spirv::{LoopControl, Op as Code, SelectionControl, Word};
use crate::{Instruction, Kind, Label, Unrolling, Value, pass};

impl Body<'_, '_> {
    pub(super) fn jump(&mut self, target: Word) {
        self.terminate(Code::Branch, ids(&[target]));
    }

    /// Writes a block that starts at `start` and goes on at `next`.
    fn nested(&mut self, start: Word, block: &[Instruction], next: Word) {
        self.nesting += 1;
        self.writer.check_limit(self.nesting, limits::CONTROL_NESTING);
        self.begin(start);
        self.block(block);
        self.jump(next);
        self.nesting -= 1;
    }

    pub(super) fn branch(
        &mut self,
        condition: Value,
        then: &[Instruction],
        otherwise: &[Instruction],
    ) {
        let (condition, merge) = (self.value(condition), self.writer.id());
        if let ([Instruction { kind: Kind::Exit(label), .. }], []) = (then, otherwise)
            && self.loop_merge == Some(self.exits[label.index()])
        {
            // A conditional `break` needs no construct of its own.
            self.terminate(
                Code::BranchConditional,
                ids(&[condition, self.exits[label.index()], merge]),
            );
            return self.begin(merge);
        }
        let starts =
            [self.writer.id(), if otherwise.is_empty() { merge } else { self.writer.id() }];
        self.statement(Code::SelectionMerge, vec![IdRef(merge), SelectionControl::NONE.into()]);
        self.terminate(Code::BranchConditional, ids(&[condition, starts[0], starts[1]]));
        self.nested(starts[0], then, merge);
        if !otherwise.is_empty() {
            self.nested(starts[1], otherwise, merge);
        }
        self.begin(merge);
    }

    /// A scope is a switch with only a default, which a `break` can leave.
    pub(super) fn scope(&mut self, label: Label, body: &[Instruction]) {
        let (selector, start, merge) = (self.writer.u32(0), self.writer.id(), self.writer.id());
        self.exits[label.index()] = merge;
        self.statement(Code::SelectionMerge, vec![IdRef(merge), SelectionControl::NONE.into()]);
        self.terminate(Code::Switch, ids(&[selector, start]));
        let outer = self.loop_merge.take();
        self.nested(start, body, merge);
        self.loop_merge = outer;
        self.begin(merge);
    }

    pub(super) fn repeat(&mut self, label: Label, body: &[Instruction]) {
        let [header, start, next, merge] = std::array::from_fn(|_| self.writer.id());
        self.exits[label.index()] = merge;
        if let Some(label) = pass::continue_label(body) {
            self.exits[label.index()] = next;
        }
        self.jump(header);
        self.begin(header);
        let control = match self.function.unrolling_of(label) {
            Some(Unrolling::Always) => LoopControl::UNROLL,
            Some(Unrolling::Never) => LoopControl::DONT_UNROLL,
            None => LoopControl::NONE,
        };
        self.statement(Code::LoopMerge, vec![IdRef(merge), IdRef(next), control.into()]);
        self.jump(start);
        let outer = self.loop_merge.replace(merge);
        self.nesting += 1;
        self.begin(start);
        match body {
            [first @ .., Instruction { kind: Kind::Scope { body: last, .. }, .. }] => {
                self.block(first);
                self.block(last);
            }
            _ => self.block(body),
        }
        self.jump(next);
        self.nesting -= 1;
        self.loop_merge = outer;
        self.nested(next, &[], header);
        self.begin(merge);
    }
}

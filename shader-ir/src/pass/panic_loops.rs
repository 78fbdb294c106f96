//! Chooses the loops that an invocation leaves once it has panicked.
//!
//! The check that failed may be what made a loop end, so leaving is the rule. But an invocation that left a loop which
//! counts the rounds of a later barrier would meet fewer barriers than the others, so such a loop runs to its end.

use crate::analysis::uniformity::{self, Caution};
use crate::analysis::{Calls, Effects};
use crate::{
    Block, Entry, Function, FunctionId, GlobalId, Instruction, Kind, Label, Module, TypeId,
};

type LoopId = (FunctionId, Label);

/// `flag` says whether the invocation has panicked.
pub(super) fn run(
    module: &mut Module,
    entry: &Entry,
    calls: &Calls,
    effects: &Effects,
    flag: GlobalId,
) {
    let mut loops = Vec::new();
    for &id in &calls.functions {
        Instruction::walk(&module.function(id).body, &mut |instruction| {
            if let Kind::Loop { label, body } = &instruction.kind
                && !has_barrier(body, effects)
            {
                loops.push((id, *label));
            }
        });
    }
    let mut search = Search { module, entry, effects, flag };
    // A barrier that diverges anyway is an error, or the author's business, and says nothing about the loops.
    if loops.is_empty() || search.barrier_diverges() {
        search.leave(&loops);
    } else {
        search.leave_where_harmless(&loops);
    }
}

fn has_barrier(block: &Block, effects: &Effects) -> bool {
    let mut found = false;
    Instruction::walk(block, &mut |instruction| match &instruction.kind {
        Kind::Barrier(barrier) => found |= barrier.execution.is_some(),
        Kind::Command(command) => found |= command.op.is_awaited(),
        Kind::Call { function, .. } => found |= effects.of(*function).has_control_barrier,
        _ => {}
    });
    found
}

struct Search<'a> {
    module: &'a mut Module,
    entry: &'a Entry,
    effects: &'a Effects,
    flag: GlobalId,
}

impl Search<'_> {
    /// Few loops decide about barriers, so they are found by halving.
    fn leave_where_harmless(&mut self, loops: &[LoopId]) {
        let before = self.module.functions.clone();
        self.leave(loops);
        if !self.barrier_diverges() {
            return;
        }
        self.module.functions = before;
        if loops.len() > 1 {
            let (first, second) = loops.split_at(loops.len() / 2);
            self.leave_where_harmless(first);
            self.leave_where_harmless(second);
        }
    }

    fn barrier_diverges(&self) -> bool {
        let found = uniformity::analyze(self.module, self.effects, self.entry, Caution::Evident);
        found.divergent_barrier.is_some()
    }

    fn leave(&mut self, loops: &[LoopId]) {
        for group in loops.chunk_by(|first, second| first.0 == second.0) {
            let function = &mut self.module.functions[group[0].0.index()];
            let mut body = std::mem::take(&mut function.body);
            add_exits(function, &mut body, group, self.flag);
            function.body = body;
        }
    }
}

fn add_exits(function: &mut Function, block: &mut Block, loops: &[LoopId], flag: GlobalId) {
    for Instruction { kind, origin } in block {
        kind.each_block_mut(&mut |nested| add_exits(function, nested, loops, flag));
        if let Kind::Loop { label, body } = kind
            && loops.iter().any(|(_, chosen)| chosen == label)
        {
            // The test comes last so that an iterator's inner loop still advances an outer one.
            let panicked = function.push_load(body, flag.into(), TypeId::BOOL, *origin);
            body.push(Instruction::when(panicked, Kind::Exit(*label), *origin));
        }
    }
}

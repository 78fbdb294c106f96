//! Joins a loop that begins with a search for its next item, as one over `filter` does, into a single loop.
//!
//! Going round the inner loop is then a `continue`. That changes which invocations run the rest of the body together,
//! so the rest must not care.

use std::mem::take;

use crate::{Block, Function, Instruction, Kind, Label};

/// Tells whether it joined any, which leaves scopes to tidy.
pub(super) fn run(function: &mut Function) -> bool {
    if function.label_count < 2 {
        return false;
    }
    let mut body = take(&mut function.body);
    let has_joined = block(function, &mut body);
    function.body = body;
    has_joined
}

fn block(function: &mut Function, instructions: &mut Block) -> bool {
    let mut has_joined = false;
    for Instruction { kind, origin } in instructions {
        kind.each_block_mut(&mut |nested| has_joined |= block(function, nested));
        if let Kind::Loop { label: outer, body } = kind
            && let [Instruction { kind: search, .. }, rest @ ..] = &mut body[..]
            && let Kind::Loop { label, body: attempt } = search
            && count_exits(attempt, *label) == 1
            && count_exits(attempt, *outer) > 0
            && runs_alone(function, attempt)
            && runs_alone(function, rest)
        {
            let (origin, next) = (*origin, function.add_label());
            attempt.push(Instruction { kind: Kind::Exit(next), origin });
            *search = Kind::Scope { label: *label, body: take(attempt) };
            *body =
                vec![Instruction { kind: Kind::Scope { label: next, body: take(body) }, origin }];
            has_joined = true;
        }
    }
    has_joined
}

fn count_exits(block: &[Instruction], label: Label) -> usize {
    let mut count = 0;
    Instruction::walk(block, &mut |at| {
        count += matches!(at.kind, Kind::Exit(target) if target == label) as usize
    });
    count
}

/// Whether nothing in a block depends on which other invocations run it.
fn runs_alone(function: &Function, block: &[Instruction]) -> bool {
    let mut is_alone = true;
    Instruction::walk(block, &mut |instruction| {
        is_alone &= match &instruction.kind {
            Kind::Operation(result) => !function.operation(*result).op.is_derivative(),
            Kind::Image(access) => !access.needs_derivatives(),
            Kind::Call { .. }
            | Kind::Barrier(_)
            | Kind::Subgroup(_)
            | Kind::Atomic(_)
            | Kind::Command(_) => false,
            _ => true,
        };
    });
    is_alone
}

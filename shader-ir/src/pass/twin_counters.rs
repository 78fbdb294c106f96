//! Lets one counter of a loop stand for those that always equal it, as `enumerate` and `zip` make them.
//!
//! What the loop's test says of that counter then holds for every index, and the others become dead code.

use std::mem::take;

use crate::analysis::{LoopView, initial};
use crate::{Block, Function, Kind, Module, Op, Operation, Register, Value};

/// Tells whether it replaced any, which leaves copies to fold.
pub(super) fn run(module: &Module, function: &mut Function) -> bool {
    if function.label_count == 0 {
        return false;
    }
    let mut body = take(&mut function.body);
    let has_replaced = block(module, function, &mut body);
    function.body = body;
    has_replaced
}

fn block(module: &Module, function: &mut Function, instructions: &mut Block) -> bool {
    let mut has_replaced = false;
    for position in 0..instructions.len() {
        let (before, rest) = instructions.split_at_mut(position);
        let kind = &mut rest[0].kind;
        kind.each_block_mut(&mut |nested| has_replaced |= block(module, function, nested));
        let Kind::Loop { label, body } = kind else { continue };
        for Twin { load, result, equal } in
            twins(&LoopView { module, function, before, label: *label, body })
        {
            let copy = Operation::new(Op::Select, &[Value::TRUE, equal, equal]);
            function.registers[result.index()].operation = Some(copy);
            body[load].kind = Kind::Operation(result);
            has_replaced = true;
        }
    }
    has_replaced
}

/// The load of a counter, and an earlier value that is equal to its result.
struct Twin {
    load: usize,
    result: Register,
    equal: Value,
}

fn twins(view: &LoopView<'_>) -> Vec<Twin> {
    let mut counters = view.counters();
    counters.sort_by_key(|counter| counter.load);
    let courses: Vec<_> = counters
        .iter()
        .map(|counter| Some((initial(view.before, counter.variable)?, counter.step)))
        .collect();
    let twin_of = |later: usize| {
        let course = courses[later]?;
        let earlier = courses[..later].iter().position(|&other| other == Some(course))?;
        let equal = counters[earlier].value.into();
        Some(Twin { load: counters[later].load, result: counters[later].value, equal })
    };
    (1..counters.len()).filter_map(twin_of).collect()
}

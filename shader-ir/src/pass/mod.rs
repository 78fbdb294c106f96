//! The passes, and their order.

mod dead_code;
mod exits;
mod filled_buffers;
mod filters;
mod forward;
mod long_tables;
mod loops;
mod panic_flag;
mod panic_loops;
mod panic_return;
mod push_constants;
mod scatter;
mod single_launch;
mod tidy;
mod twin_counters;
mod unroll;
mod wide_loads;

use shader_interface::Stage;

use crate::analysis::uniformity::{self, Caution, Uniformity};
use crate::analysis::{Calls, Effects, Usage};
use crate::{Entry, Function, FunctionId, Module};

pub(crate) use exits::continue_label;

/// Each round exposes what the last one folded. Real code settles in two or three.
const MAX_ROUNDS: usize = 6;

/// What is known of a module once its passes have run.
pub(crate) struct Lowered {
    /// The function that the device calls: the entry point's, or one that calls it.
    pub start: FunctionId,
    pub calls: Calls,
    pub usage: Usage,
    pub uniformity: Uniformity,
}

/// Makes what the entry point reaches tidy, and leaves only the control flow that SPIR-V has.
pub(crate) fn run(
    module: &mut Module,
    entry_point: &Entry,
    mut calls: Calls,
    mut effects: Effects,
) -> Lowered {
    let entry = entry_point.function;
    // This comes first because simplifying removes the code after a panic, where the barriers are.
    if effects.of(entry).panics
        && effects.of(entry).has_control_barrier
        && panic_flag::run(module, entry_point, &calls, &effects)
    {
        simplify(module, entry_point, &calls, &Effects::new(module, &calls));
        // If every panic has folded away, the second simplification removes the flag too.
        calls = Calls::new(module, entry);
        effects = Effects::new(module, &calls);
    }
    simplify(module, entry_point, &calls, &effects);

    // Capabilities and uniformity depend on what is left, and not on the flags that the last passes add.
    let mut calls = Calls::new(module, entry);
    let mut effects = Effects::new(module, &calls);
    let mut usage = Usage::new(module, &calls);
    let uniformity = find_divergence(module, entry_point, &effects, &usage);
    // Copying a loop adds a branch that may diverge, but both sides do the same.
    for &function in &calls.functions {
        rewrite(module, function, |module, function| {
            let has_changed = loops::run(module, function);
            if scatter::run(module, function, &effects) || has_changed {
                dead_code::run(function, &effects);
            }
        });
    }
    unroll::run(module, &calls);
    push_constants::run(module, &calls, &uniformity);
    long_tables::run(module, &calls);
    let launch = (entry_point.stage == Stage::Task).then(|| single_launch::defer(module, &calls));
    if launch.is_some() {
        effects = Effects::new(module, &calls);
    }
    if effects.of(entry).panics {
        panic_return::run(module, entry, &calls, &effects);
        launch.into_iter().for_each(|launch| launch.finish(module, entry));
        usage = Usage::new(module, &calls);
    }
    for &function in &calls.functions {
        rewrite(module, function, exits::run);
    }
    let mut start = entry;
    if entry_point.stage == Stage::Compute
        && let Some(caller) = filled_buffers::run(module, entry_point, &calls, &effects)
    {
        start = caller;
        calls.add_outermost(caller);
        usage = Usage::new(module, &calls);
    }
    Lowered { start, calls, usage, uniformity }
}

fn simplify(module: &mut Module, entry: &Entry, calls: &Calls, effects: &Effects) {
    let mut bounds = forward::Bounds::new(module, entry);
    for &function in &calls.functions {
        bounds.enter(function);
        rewrite(module, function, |module, function| {
            for round in 0..MAX_ROUNDS {
                // Fewer scopes let values reach further, and forwarding leaves the loads and stores dead.
                tidy::run(function);
                let progress = forward::run(module, function, effects, &mut bounds);
                let removed_a_store = dead_code::run(function, effects);
                let has_news = round == 0 && (removed_a_store || progress.bounded_a_variable);
                let has_joined = filters::run(function) || twin_counters::run(module, function);
                if !(has_joined || progress.folded_a_branch || has_news) {
                    break;
                }
            }
            wide_loads::run(module, function);
        });
    }
}

fn find_divergence(module: &Module, entry: &Entry, effects: &Effects, usage: &Usage) -> Uniformity {
    let mut found = Uniformity::default();
    if usage.has_dynamic_index {
        found.divergent_indices =
            uniformity::analyze(module, effects, entry, Caution::Possible).divergent_indices;
    }
    if usage.has_workgroup_barrier {
        found.divergent_barrier =
            uniformity::analyze(module, effects, entry, Caution::Evident).divergent_barrier;
    }
    found
}

/// Lends a pass one function apart from its module, so that it can add constants while it changes the function.
fn rewrite(module: &mut Module, id: FunctionId, pass: impl FnOnce(&mut Module, &mut Function)) {
    let mut function = std::mem::take(&mut module.functions[id.index()]);
    pass(module, &mut function);
    module.functions[id.index()] = function;
}

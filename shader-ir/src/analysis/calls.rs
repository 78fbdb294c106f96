//! The functions that an entry point reaches, and by which calls.

use crate::{FunctionId, Instruction, Kind, Module, Origin};

/// The part of the call graph that an entry point reaches.
pub(crate) struct Calls {
    /// The functions, each callee before its callers.
    pub functions: Vec<FunctionId>,
    /// For each function, one call of it.
    callers: Vec<Option<(FunctionId, Origin)>>,
}

impl Calls {
    pub fn new(module: &Module, entry: FunctionId) -> Self {
        let mut calls =
            Self { functions: vec![entry], callers: vec![None; module.functions.len()] };
        // Going breadth first finds the shortest chain to each function.
        let mut next = 0;
        while let Some(&caller) = calls.functions.get(next) {
            Instruction::walk(&module.function(caller).body, &mut |instruction| {
                if let Kind::Call { function, .. } = instruction.kind
                    && calls.callers[function.index()].is_none()
                {
                    calls.callers[function.index()] = Some((caller, instruction.origin));
                    calls.functions.push(function);
                }
            });
            next += 1;
        }
        calls.functions.sort_unstable();
        calls
    }

    /// Adds a function that calls the entry point's, and that no chain mentions.
    pub fn add_outermost(&mut self, function: FunctionId) {
        self.functions.push(function);
        self.callers.resize(function.index() + 1, None);
    }

    /// The calls that lead from the entry point to a function, followed by a place in it.
    pub fn chain(&self, mut function: FunctionId, origin: Origin) -> Vec<Origin> {
        let mut chain = vec![origin];
        while let Some((caller, call)) = self.callers[function.index()] {
            chain.push(call);
            function = caller;
        }
        chain.reverse();
        chain
    }
}

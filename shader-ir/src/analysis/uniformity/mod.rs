//! Finds the values and the control flow that may differ between the invocations of a workgroup or a draw.
//!
//! A value is uniform if the invocations that compute it *together* agree on it. So a counter stays uniform in a loop
//! that only some invocations run, and a variable becomes divergent where invocations that had split meet again, if it
//! was stored to in between. Each function is analysed once for each pattern of divergent arguments.

mod set;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::spirv::Scope;
use crate::{
    Argument, CommandOp, Entry, Function, FunctionId, Instruction, Kind, Label, Module, Origin,
    Parameter, Register, Value,
};

use super::Effects;
use set::Set;

/// What the analysis found.
#[derive(Default)]
pub(crate) struct Uniformity {
    /// The indices of descriptors and of push constants that may diverge.
    pub divergent_indices: FxHashSet<(FunctionId, Register)>,
    /// The first workgroup barrier that not every invocation may reach.
    pub divergent_barrier: Option<DivergentBarrier>,
    /// In a module with barriers, the panics that not every invocation may reach.
    pub divergent_panics: FxHashSet<(FunctionId, Origin)>,
}

/// A barrier and the branch where invocations may part before it, each with its chain of calls.
pub(crate) struct DivergentBarrier {
    pub barrier: Vec<Origin>,
    /// The command that stands in the barrier's place.
    pub command: Option<CommandOp>,
    pub branch: Vec<Origin>,
}

/// How much divergence to allow for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caution {
    /// Only what follows from the invocation's identity or from its panic, since a barrier under it is an error.
    Evident,
    /// Also atomic loads.
    Possible,
}

pub(crate) fn analyze(
    module: &Module,
    effects: &Effects,
    entry: &Entry,
    caution: Caution,
) -> Uniformity {
    let mut analysis = Analysis {
        module,
        effects,
        caution,
        workgroup_size: entry.workgroup_size,
        panics_run_on: effects.of(entry.function).has_control_barrier,
        summaries: FxHashMap::default(),
        calls: Vec::new(),
        found: Uniformity::default(),
    };
    analysis.call(entry.function, Vec::new(), None);
    analysis.found
}

struct Analysis<'a> {
    module: &'a Module,
    effects: &'a Effects,
    caution: Caution,
    workgroup_size: Option<[u32; 3]>,
    /// Whether an invocation may go on after a panic, to meet the barriers.
    panics_run_on: bool,
    /// By function, divergent arguments and whether the call itself is under divergent control.
    summaries: FxHashMap<(FunctionId, Vec<bool>, bool), Summary>,
    calls: Vec<Origin>,
    found: Uniformity,
}

/// What is divergent after a call.
#[derive(Clone)]
struct Summary {
    results: Vec<bool>,
    parameters: Vec<bool>,
}

impl Analysis<'_> {
    fn call(
        &mut self,
        id: FunctionId,
        arguments: Vec<bool>,
        branch: Option<Vec<Origin>>,
    ) -> Summary {
        let key = (id, arguments, branch.is_some());
        if let Some(summary) = self.summaries.get(&key) {
            return summary.clone();
        }
        let function = self.module.function(id);
        let mut walk = Walk {
            analysis: self,
            id,
            function,
            outer_branch: branch,
            registers: vec![false; function.registers.len()],
            invocation_ids: vec![false; function.registers.len()],
            variables: Set::new(function.variables.len()),
            results: vec![false; function.results.len()],
            stores: Vec::new(),
            regions: Vec::new(),
            loop_headers: vec![Set::default(); function.label_count as usize],
        };
        for (parameter, &is_divergent) in function.parameters.iter().zip(&key.1) {
            match *parameter {
                Parameter::Value(register) => walk.registers[register.index()] = is_divergent,
                Parameter::Pointer(variable) => walk.variables.set(variable.index(), is_divergent),
            }
        }
        let summary = walk.run();
        self.summaries.insert(key, summary.clone());
        summary
    }
}

/// A function body, a branch, a scope or a loop that the walk is inside of.
#[derive(Default)]
struct Region {
    label: Option<Label>,
    /// For a loop, the length of `stores` when it was entered.
    loop_start: Option<usize>,
    /// Set once the invocations that entered together have parted, to meet again at the end of this region.
    split: Option<Split>,
    /// The divergent variables at its end, once a path leads there.
    at_end: Option<Set>,
}

#[derive(Clone, Copy)]
struct Split {
    /// The position in `stores` from which invocations may have stored different things.
    since: usize,
    branch: Origin,
}

struct Walk<'a, 'm> {
    analysis: &'a mut Analysis<'m>,
    id: FunctionId,
    function: &'m Function,
    /// The chain to a divergent branch in a caller.
    outer_branch: Option<Vec<Origin>>,
    registers: Vec<bool>,
    /// Which registers hold the invocation's global or local id.
    invocation_ids: Vec<bool>,
    variables: Set,
    results: Vec<bool>,
    /// Every variable that was stored to, in the order of the walk.
    stores: Vec<usize>,
    regions: Vec<Region>,
    /// By label. They are kept between visits, so that nested loops do not take exponential time.
    loop_headers: Vec<Set>,
}

impl Walk<'_, '_> {
    fn run(mut self) -> Summary {
        self.regions.push(Region::default());
        self.path(&self.function.body);
        if self.regions[0].split.is_some() {
            self.results.fill(true);
        }
        self.end_region();
        let is_divergent = |parameter: &Parameter| match parameter {
            Parameter::Pointer(variable) => self.variables.contains(variable.index()),
            Parameter::Value(_) => false,
        };
        Summary {
            parameters: self.function.parameters.iter().map(is_divergent).collect(),
            results: self.results,
        }
    }

    /// Walks a block that leads to the end of the innermost region, and tells whether it gets there.
    fn path(&mut self, block: &[Instruction]) -> bool {
        let arrives = self.block(block);
        if arrives {
            self.jump(self.regions.len() - 1);
        }
        arrives
    }

    fn block(&mut self, block: &[Instruction]) -> bool {
        block.iter().all(|instruction| self.instruction(instruction))
    }

    /// Tells whether anything reaches the end of the region.
    fn end_region(&mut self) -> bool {
        let Some(Region { at_end: Some(at_end), split, .. }) = self.regions.pop() else {
            return false;
        };
        self.variables = at_end;
        for &variable in &self.stores[split.map_or(self.stores.len(), |split| split.since)..] {
            self.variables.set(variable, true);
        }
        true
    }

    fn jump(&mut self, target: usize) {
        let (outer, left) = self.regions.split_at_mut(target + 1);
        let region = &mut outer[target];
        region.at_end.get_or_insert_default().add(&self.variables);
        if let Some(first) = left.iter().find_map(|region| region.split) {
            // Invocations that leave a loop at different times may disagree on all that it stores.
            let loop_starts =
                left.iter().filter_map(|region| region.loop_start).chain(region.loop_start);
            let splits = left.iter().filter_map(|region| region.split).chain(region.split);
            let since =
                loop_starts.chain(splits.map(|split| split.since)).min().unwrap_or(first.since);
            region.split = Some(Split { since, branch: region.split.unwrap_or(first).branch });
        }
    }

    /// Tells whether the next instruction can be reached.
    fn instruction(&mut self, Instruction { kind, origin }: &Instruction) -> bool {
        match kind {
            Kind::If { condition, then, otherwise } => {
                return self.branch(*condition, [then, otherwise], *origin);
            }
            Kind::Scope { label, body } => {
                self.regions.push(Region { label: Some(*label), ..Region::default() });
                self.path(body);
                return self.end_region();
            }
            Kind::Loop { label, body } => return self.repeat(*label, body),
            Kind::Exit(label) => {
                self.jump(
                    self.regions
                        .iter()
                        .rposition(|region| region.label == Some(*label))
                        .unwrap_or(0),
                );
            }
            Kind::Return(values) => {
                for (at, &value) in values.iter().enumerate() {
                    self.results[at] |= self.is_divergent(value);
                }
                self.jump(0);
            }
            Kind::Call { results, function, arguments } => {
                self.call(results, *function, arguments, *origin)
            }
            Kind::Barrier(barrier)
                if barrier.execution == Some(Scope::Workgroup) && !barrier.assume_uniform =>
            {
                self.meet(None, *origin)
            }
            Kind::Command(command) if command.op.is_collective() => {
                self.meet(Some(command.op), *origin)
            }
            Kind::Panic if self.analysis.panics_run_on => {
                if self.divergent_branch().is_some() {
                    self.analysis.found.divergent_panics.insert((self.id, *origin));
                }
                return true;
            }
            _ => self.data(kind),
        }
        !kind.is_jump()
    }

    /// Visits a barrier or a command that the whole workgroup must reach.
    fn meet(&mut self, command: Option<CommandOp>, origin: Origin) {
        if let (None, Some(branch)) =
            (&self.analysis.found.divergent_barrier, self.divergent_branch())
        {
            let barrier = self.chain(origin);
            self.analysis.found.divergent_barrier =
                Some(DivergentBarrier { barrier, command, branch });
        }
    }

    fn branch(
        &mut self,
        condition: Value,
        [then, otherwise]: [&[Instruction]; 2],
        origin: Origin,
    ) -> bool {
        let split = self
            .is_divergent(condition)
            .then_some(Split { since: self.stores.len(), branch: origin });
        let region = self.regions.len();
        self.regions.push(Region { split, ..Region::default() });
        let before = self.variables.clone();
        let then_arrives = self.path(then);
        self.variables = before;
        if !(self.path(otherwise) && then_arrives) {
            self.regions[region].split = None;
        }
        self.end_region()
    }

    fn repeat(&mut self, label: Label, body: &[Instruction]) -> bool {
        self.regions.push(Region {
            label: Some(label),
            loop_start: Some(self.stores.len()),
            ..Region::default()
        });
        self.loop_headers[label.index()].add(&self.variables);
        let splits =
            |walk: &Self| walk.regions.iter().filter(|region| region.split.is_some()).count();
        loop {
            let splits_before = splits(self);
            self.variables = self.loop_headers[label.index()].clone();
            let repeats = self.block(body);
            if !repeats
                || (!self.loop_headers[label.index()].add(&self.variables)
                    && splits(self) == splits_before)
            {
                return self.end_region();
            }
        }
    }

    fn call(
        &mut self,
        results: &[Register],
        function: FunctionId,
        arguments: &[Argument],
        origin: Origin,
    ) {
        let is_divergent = |argument: &Argument| match *argument {
            Argument::Value(value) => self.is_divergent(value),
            Argument::Pointer(variable) => self.variables.contains(variable.index()),
        };
        let pattern = arguments.iter().map(is_divergent).collect();
        let effects = self.analysis.effects.of(function);
        let depends_on_branch =
            effects.has_control_barrier || (effects.panics && self.analysis.panics_run_on);
        let branch = if depends_on_branch { self.divergent_branch() } else { None };
        self.analysis.calls.push(origin);
        let summary = self.analysis.call(function, pattern, branch);
        self.analysis.calls.pop();
        for (result, is_divergent) in results.iter().zip(summary.results) {
            self.registers[result.index()] = is_divergent;
        }
        for (at, argument) in arguments.iter().enumerate() {
            if let (Argument::Pointer(variable), true) = (argument, effects.stores_to[at]) {
                self.variables.set(variable.index(), summary.parameters[at]);
                self.stores.push(variable.index());
            }
        }
    }

    fn is_divergent(&self, value: Value) -> bool {
        matches!(value, Value::Register(register) if self.registers[register.index()])
    }

    fn chain(&self, origin: Origin) -> Vec<Origin> {
        self.analysis.calls.iter().copied().chain([origin]).collect()
    }

    fn divergent_branch(&self) -> Option<Vec<Origin>> {
        let split = self.regions.iter().find_map(|region| region.split);
        split.map(|split| self.chain(split.branch)).or_else(|| self.outer_branch.clone())
    }
}

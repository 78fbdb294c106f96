//! The bounds of integers that no operation computes: builtins, lengths, the contents of variables, and the results of calls.

use super::Forward;
use crate::analysis::Interval;
use crate::spirv::BuiltIn;
use crate::{
    Address, Entry, Function, FunctionId, Kind, Module, Op, Parameter, Register, Root, Step, Type,
    Value, Variable,
};

/// The most invocations that Vulkan allows in a subgroup.
const MAX_SUBGROUP_SIZE: i128 = 128;

/// What earlier runs of the pass have found. It describes what the code means, so simplifying keeps it true.
pub(in crate::pass) struct Bounds {
    workgroup_size: Option<[u32; 3]>,
    /// For each function that has been visited, the bounds of each result.
    results: Vec<Vec<Option<Interval>>>,
    /// The function that is being simplified.
    function: FunctionId,
    /// For each of its variables, the bounds of everything that it is ever given.
    variables: Vec<Option<Interval>>,
}

/// The union of what this run has seen stored to each variable and returned. `None` is anything.
pub(super) struct Seen {
    variables: Vec<Option<Interval>>,
    results: Vec<Option<Interval>>,
}

/// Where a loaded value comes from, if that tells something about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Variable(Variable),
    LocalInvocationId,
}

impl Bounds {
    pub fn new(module: &Module, entry: &Entry) -> Self {
        Self {
            workgroup_size: entry.workgroup_size,
            results: vec![Vec::new(); module.functions.len()],
            function: entry.function,
            variables: Vec::new(),
        }
    }

    /// Starts on a function, whose callees are done.
    pub fn enter(&mut self, function: FunctionId) {
        self.function = function;
        self.variables.clear();
    }

    /// Takes in a whole run, and tells whether it found the first bounds of some variable.
    pub(super) fn learn(&mut self, function: &Function, seen: Seen) -> bool {
        let known = |seen: Option<Interval>| seen.filter(|interval| !interval.is_empty());
        self.results[self.function.index()] = seen.results.into_iter().map(known).collect();
        self.variables.resize(seen.variables.len(), None);
        let mut has_news = false;
        for ((bounds, seen), data) in
            self.variables.iter_mut().zip(seen.variables).zip(&function.variables)
        {
            let (Some(seen), Some(scalar)) = (known(seen), data.ty.lane()) else { continue };
            has_news |= bounds.is_none() && seen != Interval::all(scalar);
            *bounds = known(Some(bounds.map_or(seen, |earlier| earlier.intersection(seen))));
        }
        has_news
    }

    fn of_builtin(&self, builtin: BuiltIn, lane: Option<u64>) -> Option<Interval> {
        let below = |count: i128| Interval::new(0, count - 1);
        let size = || Some(self.workgroup_size?.map(i128::from));
        Some(match (builtin, lane) {
            (BuiltIn::LocalInvocationId, Some(lane)) => below(*size()?.get(lane as usize)?),
            (BuiltIn::LocalInvocationId, None) => below(size()?.into_iter().max()?),
            (BuiltIn::LocalInvocationIndex, _) => below(size()?.into_iter().product()),
            (BuiltIn::SubgroupLocalInvocationId, _) => below(MAX_SUBGROUP_SIZE),
            (BuiltIn::SubgroupSize, _) => Interval::new(1, MAX_SUBGROUP_SIZE),
            (BuiltIn::NumWorkgroups, _) => Interval::new(1, u32::MAX.into()),
            _ => return None,
        })
    }
}

impl Seen {
    pub fn new(function: &Function) -> Self {
        let mut variables = vec![Some(Interval::EMPTY); function.variables.len()];
        for parameter in &function.parameters {
            if let Parameter::Pointer(variable) = parameter {
                variables[variable.index()] = None;
            }
        }
        Self { variables, results: vec![Some(Interval::EMPTY); function.results.len()] }
    }

    /// Notes that a variable is given an unknown value.
    pub fn clobber(&mut self, variable: usize) {
        self.variables[variable] = None;
    }

    /// Notes the zeros that a function gives when it reaches its end.
    pub fn fall_through(&mut self) {
        self.results.iter_mut().for_each(|result| widen(result, Some(Interval::new(0, 0))));
    }
}

fn widen(all: &mut Option<Interval>, more: Option<Interval>) {
    *all = all.zip(more).map(|(all, more)| all.union(more));
}

impl Forward<'_> {
    /// Bounds the results of an instruction that is no operation, and notes what it stores or returns.
    pub(super) fn note_bounds(&mut self, kind: &Kind) {
        match kind {
            Kind::Load { result, address } => self.bound_load(*result, address),
            Kind::ArrayLength { result, address } => self.bound_length(*result, address),
            Kind::Store { address: Address { root: Root::Variable(variable), path }, value } => {
                let stored = self.stored(*variable, *value).filter(|_| path.is_empty());
                widen(&mut self.seen.variables[variable.index()], stored);
            }
            Kind::Call { results, function, .. } => {
                for (result, &interval) in
                    results.iter().zip(&self.bounds.results[function.index()])
                {
                    self.registers[result.index()].interval = interval;
                }
            }
            Kind::Return(values) => {
                for (position, &value) in values.iter().enumerate() {
                    let interval = self.interval(value);
                    widen(&mut self.seen.results[position], interval);
                }
            }
            _ => {}
        }
    }

    /// Runs `store`, which gives a variable only values that have been noted already.
    pub(super) fn without_noting(&mut self, variable: Variable, store: impl FnOnce(&mut Self)) {
        let seen = self.seen.variables[variable.index()];
        store(self);
        self.seen.variables[variable.index()] = seen;
    }

    fn bound_load(&mut self, result: Register, address: &Address) {
        let (interval, source) = match (address.root, &address.path[..]) {
            (Root::Variable(variable), []) => {
                let interval = self.bounds.variables.get(variable.index()).copied().flatten();
                (interval, Some(Source::Variable(variable)))
            }
            (Root::Global(global), path) => {
                let Some(builtin) = self.module.global(global).decorations.builtin else { return };
                let lane = match *path {
                    [Step::Index(lane)] => self.module.bits(lane),
                    _ => None,
                };
                let is_local_id = builtin == BuiltIn::LocalInvocationId;
                (
                    self.bounds.of_builtin(builtin, lane),
                    is_local_id.then_some(Source::LocalInvocationId),
                )
            }
            _ => return,
        };
        self.bound(result, interval);
        self.registers[result.index()].source = source;
    }

    /// Vulkan limits a descriptor's range to a number of bytes that is a `u32`.
    fn bound_length(&mut self, result: Register, address: &Address) {
        if let Some(ty) = self.module.address_type(self.function, address)
            && let Type::RuntimeArray { stride: Some(stride @ 1..), .. } = *self.module.ty(ty)
        {
            self.bound(result, Some(Interval::new(0, (u32::MAX / stride).into())));
        }
    }

    fn source(&self, value: Value) -> Option<Source> {
        let Value::Register(register) = value else { return None };
        self.registers[register.index()].source
    }

    /// The bounds of one lane of a vector.
    pub(super) fn lane_interval(&self, vector: Value, lane: Value) -> Option<Interval> {
        // A lane that is out of range has any value.
        let lanes = self.function.type_of(self.module, vector).lanes();
        self.interval(lane).filter(|lane| lane.greatest < lanes.into())?;
        match self.source(vector) {
            Some(Source::LocalInvocationId) => {
                self.bounds.of_builtin(BuiltIn::LocalInvocationId, self.module.bits(lane))
            }
            _ => self.interval(vector),
        }
    }

    /// What a store adds to a variable's bounds. A step from an earlier value of it can only pass one of them.
    fn stored(&self, variable: Variable, value: Value) -> Option<Interval> {
        let interval = self.interval(value)?;
        let step = || {
            let operation = self.function.definition(value)?;
            let (op @ (Op::Add | Op::Subtract), &[from, by]) =
                (operation.op, &operation.operands[..])
            else {
                return None;
            };
            let scalar = self.function.type_of(self.module, value).lane()?;
            let by = self.interval(by).filter(|by| by.least >= 0)?;
            let to = Interval::of_operation(op, scalar, &[self.interval(from)?, by])?;
            (self.source(from) == Some(Source::Variable(variable))).then_some(match op {
                Op::Add => Interval { greatest: to.greatest, ..Interval::EMPTY },
                _ => Interval { least: to.least, ..Interval::EMPTY },
            })
        };
        Some(step().unwrap_or(interval))
    }
}

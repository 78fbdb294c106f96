//! What variables and read-only globals are known to hold.
//!
//! Memory that other invocations can write is never tracked.

use std::ops::Range;

use super::{Forward, SEARCH_LIMIT};
use crate::analysis::Effects;
use crate::spirv::{BuiltIn, StorageClass};
use crate::{
    Address, Block, Function, GlobalId, Instruction, Kind, Module, Op, Origin, Register, Root,
    Step, Value,
};

/// A list of the accesses on the current path for each *slot*: the variables, then the globals' contents, then the
/// globals' lengths, then the specialization constants. Lists share their tails, so a path is left in constant time
/// for each access.
pub(super) struct Memory {
    heads: Vec<Option<usize>>,
    accesses: Vec<Access>,
    /// The earlier heads of the slots that were changed on the current path.
    history: Vec<(usize, Option<usize>)>,
    /// Every variable that was stored to on any path so far, in order.
    stores: Vec<usize>,
}

struct Access {
    path: Vec<Step>,
    value: Value,
    is_store: bool,
    previous: Option<usize>,
}

impl Memory {
    pub fn new(module: &Module, function: &Function) -> Self {
        let slots =
            function.variables.len() + 2 * module.globals.len() + module.specializations.len();
        Self {
            heads: vec![None; slots],
            accesses: Vec::new(),
            history: Vec::new(),
            stores: Vec::new(),
        }
    }

    pub fn mark(&self) -> [usize; 2] {
        [self.history.len(), self.stores.len()]
    }

    /// Goes back to what was known at the mark, and gives the stores since then.
    pub fn rewind(&mut self, [history, stores]: [usize; 2]) -> Range<usize> {
        while self.history.len() > history {
            let (slot, head) = self.history.pop().unwrap_or_default();
            self.heads[slot] = head;
        }
        stores..self.stores.len()
    }

    pub fn forget_stores(&mut self, stores: Range<usize>) {
        for store in stores {
            self.forget(self.stores[store]);
        }
    }

    pub fn forget(&mut self, slot: usize) {
        if let head @ Some(_) = self.heads[slot].take() {
            self.history.push((slot, head));
        }
    }

    /// Notes that a variable was given an unknown value.
    pub fn clobber(&mut self, variable: usize) {
        self.forget(variable);
        self.stores.push(variable);
    }

    pub fn record(&mut self, slot: usize, path: &[Step], value: Value, is_store: bool) {
        let previous = self.heads[slot].replace(self.accesses.len());
        self.history.push((slot, previous));
        self.accesses.push(Access { path: path.to_vec(), value, is_store, previous });
    }

    /// A value that is or contains the one at `path`, and how many steps of the path lead to it.
    pub fn find(&self, slot: usize, path: &[Step]) -> Option<(Value, usize)> {
        let mut access = &self.accesses[self.heads[slot]?];
        for _ in 0..SEARCH_LIMIT {
            let length = access.path.len();
            if length == 0 || path.starts_with(&access.path) {
                return Some((access.value, length));
            }
            if access.is_store && !access.path.iter().zip(path).any(|(&a, &b)| are_distinct(a, b)) {
                return None;
            }
            access = &self.accesses[access.previous?];
        }
        None
    }
}

/// Finds the variables that are only ever given one constant. A loop's store of it would otherwise hide that.
pub(super) fn sole_constants(function: &Function, effects: &Effects) -> Vec<Option<Value>> {
    let mut constants = vec![None; function.variables.len()];
    if function.label_count == 0 {
        return constants;
    }
    let mut is_ruled_out: Vec<_> =
        function.variables.iter().map(|variable| variable.is_parameter).collect();
    Instruction::walk(&function.body, &mut |Instruction { kind, .. }| {
        effects.each_stored_variable(kind, &mut |variable| {
            let stored = match kind {
                Kind::Store { address, value: value @ Value::Constant(_) }
                    if address.path.is_empty() =>
                {
                    Some(*value)
                }
                _ => None,
            };
            is_ruled_out[variable] |=
                stored.is_none() || constants[variable].is_some() && constants[variable] != stored;
            constants[variable] = if is_ruled_out[variable] { None } else { stored };
        });
    });
    constants
}

/// Equal constant indices are the same value, as every index is a `u32`.
fn are_distinct(a: Step, b: Step) -> bool {
    a != b && is_fixed(a) && is_fixed(b)
}

fn is_fixed(step: Step) -> bool {
    !matches!(step, Step::Index(Value::Register(_)))
}

impl Forward<'_> {
    /// Visits an instruction that is neither an operation, a call nor control flow, and tells whether it is needed.
    pub(super) fn access(&mut self, out: &mut Block, kind: &Kind, origin: Origin) -> bool {
        let (variables, globals) = (self.function.variables.len(), self.module.globals.len());
        let (slot, path, result) = match kind {
            Kind::Store { address: Address { root: Root::Variable(variable), path }, value } => {
                if self.memory.find(variable.index(), path) == Some((*value, path.len())) {
                    return false;
                }
                self.memory.record(variable.index(), path, *value, true);
                self.memory.stores.push(variable.index());
                return true;
            }
            Kind::Load { result, address: Address { root: Root::Variable(variable), path } } => {
                if let Some(constant) = self.sole_constants[variable.index()]
                    && self.take_part(out, *result, constant, path, origin)
                {
                    return false;
                }
                (variable.index(), &path[..], result)
            }
            Kind::Load { result, address: Address { root: Root::Global(global), path } }
                if self.is_steady(*global) =>
            {
                if let Some(table) = self.module.global(*global).initializer
                    && self.take_part(out, *result, table, path, origin)
                {
                    return false;
                }
                (variables + global.index(), &path[..], result)
            }
            Kind::ArrayLength { result, address: Address { root: Root::Global(global), path } } => {
                (variables + globals + global.index(), &path[..], result)
            }
            Kind::Specialization { result, constant } => {
                (variables + 2 * globals + constant.index(), &[][..], result)
            }
            _ => return true,
        };
        if path.len() > 2 && slot >= variables && self.memory.find(slot, path).is_none() {
            self.load_neighbours(out, kind, slot, origin);
        }
        if let Some((whole, steps)) = self.memory.find(slot, path)
            && self.take_part(out, *result, whole, &path[steps..], origin)
        {
            return false;
        }
        self.memory.record(slot, path, (*result).into(), false);
        true
    }

    /// Whether a global holds the same all through an invocation.
    fn is_steady(&self, id: GlobalId) -> bool {
        let global = self.module.global(id);
        match global.class {
            StorageClass::Input => global.decorations.builtin != Some(BuiltIn::HelperInvocation),
            StorageClass::Uniform
            | StorageClass::PushConstant
            | StorageClass::ShaderRecordBufferKHR => true,
            StorageClass::StorageBuffer => global.decorations.non_writable,
            StorageClass::Private => !self.effects.stored_globals[id.index()],
            _ => false,
        }
    }

    /// Replaces `result` by a part of a value, if the way there is constant.
    fn take_part(
        &mut self,
        out: &mut Block,
        result: Register,
        whole: Value,
        path: &[Step],
        origin: Origin,
    ) -> bool {
        let mut value = whole;
        for &step in path {
            let index = match step {
                Step::Member(member) => member,
                Step::Index(index) => self.module.bits(index).map_or(u32::MAX, |bits| bits as u32),
            };
            let ty = self.function.type_of(self.module, value);
            let (Some(part), true) =
                (self.module.part_type(ty, index), Some(index) < self.module.part_count(ty))
            else {
                return false;
            };
            let index = self.module.u32(index);
            value = self.compute(out, Op::Extract, &[value, index], part, origin);
        }
        self.replace(result, value);
        true
    }
}

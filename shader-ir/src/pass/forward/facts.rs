//! What the branches taken so far say about values. It is what removes a bounds check under `i < len`.

use super::{Forward, SEARCH_LIMIT};
use crate::analysis::Interval;
use crate::{Op, Operation, Register, Value};

/// The conditions that hold on the current path.
#[derive(Default)]
pub(super) struct Facts {
    /// The registers whose truth is known.
    decided: Vec<Register>,
    relations: Vec<Relation>,
    /// The registers whose bounds were narrowed, with those that they had before.
    pub narrowed: Vec<(Register, Option<Interval>)>,
}

/// A comparison of two scalar integers of one type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Less(Value, Value),
    LessEqual(Value, Value),
    Equal(Value, Value),
    NotEqual(Value, Value),
}

impl Relation {
    /// What follows from comparisons with constants is left to the bounds.
    fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::Less(low, high), Self::LessEqual(a, b)) => (a, b) == (low, high),
            (Self::Less(low, high), Self::NotEqual(a, b)) => {
                (a, b) == (low.min(high), low.max(high))
            }
            _ => self == other,
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Less(a, b) => Self::LessEqual(b, a),
            Self::LessEqual(a, b) => Self::Less(b, a),
            Self::Equal(a, b) => Self::NotEqual(a, b),
            Self::NotEqual(a, b) => Self::Equal(a, b),
        }
    }
}

impl Facts {
    pub fn mark(&self) -> [usize; 3] {
        [self.decided.len(), self.relations.len(), self.narrowed.len()]
    }
}

impl Forward<'_> {
    pub(super) fn truth(&self, condition: Value) -> Option<bool> {
        match condition {
            Value::Register(register) => self.registers[register.index()].truth,
            constant => constant.as_bool(),
        }
    }

    pub(super) fn assume(&mut self, condition: Value, truth: bool) {
        self.assume_within(condition, truth, 6);
    }

    fn assume_within(&mut self, condition: Value, truth: bool, depth: u32) {
        let (Value::Register(register), None, 1..) = (condition, self.truth(condition), depth)
        else {
            return;
        };
        self.registers[register.index()].truth = Some(truth);
        self.facts.decided.push(register);
        let Some(operation) = self.function.definition(condition) else { return };
        match (operation.op, &operation.operands[..], truth) {
            (Op::Not, &[opposite], _) => self.assume_within(opposite, !truth, depth - 1),
            (Op::And, &[a, b], true) | (Op::Or, &[a, b], false) => {
                self.assume_within(a, truth, depth - 1);
                self.assume_within(b, truth, depth - 1);
            }
            _ => {
                if let Some(relation) = self.relation(operation) {
                    self.add_relation(if truth { relation } else { relation.opposite() }, depth);
                }
            }
        }
    }

    fn add_relation(&mut self, relation: Relation, depth: u32) {
        self.facts.relations.push(relation);
        match relation {
            Relation::Less(a, b) => self.narrow_both(Op::Less, a, b),
            Relation::LessEqual(a, b) => self.narrow_both(Op::LessEqual, a, b),
            Relation::Equal(a, b) => self.narrow_both(Op::Equal, a, b),
            Relation::NotEqual(a, b) => self.narrow_both(Op::NotEqual, a, b),
        }
        // Zipped slices run to the lesser of their lengths.
        if let (Relation::Less(index, bound), 1..) = (relation, depth)
            && let Some(Operation { op: Op::Min, operands, .. }) = self.function.definition(bound)
        {
            for bound in [operands[0], operands[1]] {
                self.add_relation(Relation::Less(index, bound), depth - 1);
            }
        }
    }

    pub(super) fn retract(&mut self, [decided, relations, narrowed]: [usize; 3]) {
        while self.facts.decided.len() > decided {
            let register = self.facts.decided.pop().map_or(0, Register::index);
            self.registers[register].truth = None;
        }
        self.facts.relations.truncate(relations);
        for (register, interval) in self.facts.narrowed.drain(narrowed..).rev() {
            self.registers[register.index()].interval = interval;
        }
    }

    /// The result of an operation, if the facts settle it.
    pub(super) fn decide(&self, operation: &Operation) -> Option<Value> {
        if self.facts.relations.is_empty() {
            return None;
        }
        match (operation.op, &operation.operands[..]) {
            (Op::ClampIndex, &[index, length]) => {
                self.holds(Relation::Less(index, length)).then_some(index)
            }
            (Op::Min, &[a, b]) if self.is_scalar_integer(a) => {
                self.holds(Relation::LessEqual(a, b)).then_some(a)
            }
            _ => {
                let relation = self.relation(operation)?;
                let is_true = self.holds(relation);
                (is_true || self.holds(relation.opposite())).then_some(Value::bool(is_true))
            }
        }
    }

    fn relation(&self, operation: &Operation) -> Option<Relation> {
        let [a, b] = operation.operands[..] else { return None };
        let relation = match operation.op {
            Op::Less => Relation::Less(a, b),
            Op::Greater => Relation::Less(b, a),
            Op::LessEqual => Relation::LessEqual(a, b),
            Op::GreaterEqual => Relation::LessEqual(b, a),
            Op::Equal => Relation::Equal(a.min(b), a.max(b)),
            Op::NotEqual => Relation::NotEqual(a.min(b), a.max(b)),
            _ => return None,
        };
        self.is_scalar_integer(a).then_some(relation)
    }

    fn is_scalar_integer(&self, value: Value) -> bool {
        let ty = self.function.type_of(self.module, value);
        ty.lanes() == 1 && ty.lane().is_some_and(|scalar| scalar.is_integer())
    }

    fn holds(&self, relation: Relation) -> bool {
        let relations = &self.facts.relations;
        let recent = &relations[relations.len().saturating_sub(SEARCH_LIMIT)..];
        recent.iter().any(|&fact| fact.implies(relation))
    }
}

//! Brings the values of several branches together. The IR has no phis, so they meet in variables.

use shader_ir::{self as ir, Op};

use super::{Flow, Lowerer, Place, Stop, Value, reached};
use crate::error::Result;
use crate::syntax::ExpressionId;

/// A join of a [`Lowerer`].
#[derive(Clone, Copy)]
pub(super) struct JoinId(usize);

/// The end of a scope or a loop, where values are delivered.
pub(super) struct Join {
    label: Option<ir::Label>,
    /// Made on the first delivery.
    result: Option<Place>,
    demand: Option<Demand>,
}

/// Only one variant of an enum is wanted. Each branch that has another goes elsewhere at once, so that `next()` in a
/// `for` loop never builds an `Option` for the loop to test again.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// The wanted variant's discriminant.
    pub tag: ir::Value,
    /// What the other variants leave.
    pub otherwise: ir::Label,
}

impl Lowerer<'_> {
    pub(super) fn new_join(&mut self, demand: Option<Demand>) -> JoinId {
        self.joins.push(Join { label: None, result: None, demand });
        JoinId(self.joins.len() - 1)
    }

    pub(super) fn has_demand(&self, join: JoinId) -> bool {
        self.joins[join.0].demand.is_some()
    }

    pub(super) fn label_of(&mut self, join: JoinId) -> ir::Label {
        *self.joins[join.0].label.get_or_insert_with(|| self.builder.label())
    }

    /// Hands a value to a join, and goes there.
    pub(super) fn deliver<T>(&mut self, join: JoinId, value: &Value) -> Flow<T> {
        self.meet_demand(join, value)?;
        let result = match self.joins[join.0].result.clone() {
            Some(result) => result,
            None => self.allocate(value),
        };
        self.store(&result, value)?;
        self.joins[join.0].result = Some(result);
        let label = self.label_of(join);
        self.exit(label)
    }

    fn meet_demand(&mut self, join: JoinId, value: &Value) -> Flow<()> {
        let Some(Demand { tag, otherwise }) = self.joins[join.0].demand else { return Ok(()) };
        let found = self.load_tag(&Place::Frozen(value.clone()))?;
        let differs = self.compare(Op::NotEqual, found, tag);
        self.when(differs, |this| this.exit(otherwise))
    }

    /// Lowers an expression whose value goes to a join.
    pub(super) fn deliver_expression<T>(&mut self, join: JoinId, id: ExpressionId) -> Flow<T> {
        let value = self.expression(id, Some(join))?;
        self.deliver(join, &value)
    }

    /// What was delivered to a join.
    pub(super) fn delivered(&mut self, join: JoinId) -> Flow<Value> {
        let result = self.joins[join.0].result.clone().ok_or(Stop::Diverged)?;
        self.load(&result)
    }

    /// Lowers code that may deliver to a new join, or end with a value of its own.
    pub(super) fn joined(
        &mut self,
        demand: Option<Demand>,
        build: impl FnOnce(&mut Self, JoinId) -> Flow<Value>,
    ) -> Flow<Value> {
        let join = self.new_join(demand);
        let (body, direct) = self.block(|this| {
            let value = build(this, join)?;
            if this.joins[join.0].label.is_some() {
                return this.deliver(join, &value);
            }
            this.meet_demand(join, &value).map(|()| value)
        })?;
        let Some(label) = self.joins[join.0].label else {
            self.builder.append(body);
            return direct.ok_or(Stop::Diverged);
        };
        self.builder.push(ir::Kind::Scope { label, body });
        self.delivered(join)
    }

    /// Like [`Self::joined`], but uses the join that the value would go to anyway, if there is one.
    pub(super) fn in_join(
        &mut self,
        tail: Option<JoinId>,
        build: impl FnOnce(&mut Self, JoinId) -> Flow<Value>,
    ) -> Flow<Value> {
        match tail {
            Some(join) => build(self, join),
            None => self.joined(None, build),
        }
    }

    /// Lowers code that may leave through a new label. Gives whether control can get past it.
    pub(super) fn scope(
        &mut self,
        build: impl FnOnce(&mut Self, ir::Label) -> Flow<()>,
    ) -> Result<bool> {
        let label = self.builder.label();
        let (body, ends) = self.block(|this| build(this, label))?;
        let is_left = ends.is_some() || leaves(&body, label);
        self.builder.push(ir::Kind::Scope { label, body });
        Ok(is_left)
    }

    /// The value of `build(true)` if `condition` holds, and else that of `build(false)`.
    pub fn choose(
        &mut self,
        condition: ir::Value,
        build: &mut dyn FnMut(&mut Self, bool) -> Flow<Value>,
    ) -> Flow<Value> {
        if let Some(known) = condition.as_bool() {
            return build(self, known);
        }
        let (then, then_value) = self.block(|this| build(this, true))?;
        let (otherwise, other_value) = self.block(|this| build(this, false))?;
        // After a branch that leaves, the other one needs no block, and so its value needs no variable.
        let (first, second) = match (then_value, other_value) {
            (Some(first), Some(second)) => (first, second),
            (None, value) => {
                self.builder.branch(condition, then, Vec::new());
                self.builder.append(otherwise);
                return value.ok_or(Stop::Diverged);
            }
            (Some(value), None) => {
                self.builder.branch(condition, Vec::new(), otherwise);
                self.builder.append(then);
                return Ok(value);
            }
        };
        let result = self.allocate(&first);
        let mut ending_in = |block, value| {
            self.builder.begin_block();
            self.builder.append(block);
            let stored = reached(self.store(&result, value));
            let block = self.builder.end_block();
            stored.map(|_| block)
        };
        let (then, otherwise) = (ending_in(then, &first)?, ending_in(otherwise, &second)?);
        self.builder.branch(condition, then, otherwise);
        self.load(&result)
    }

    /// Whether `first` holds, and then also what `second` computes.
    pub(super) fn and_then(
        &mut self,
        first: ir::Value,
        second: &mut dyn FnMut(&mut Self) -> Flow<ir::Value>,
    ) -> Flow<ir::Value> {
        let both = self.choose(first, &mut |this, holds| {
            if holds { second(this) } else { Ok(ir::Value::FALSE) }.map(Value::Plain)
        });
        Ok(both?.plain()?)
    }

    /// Whether `first` holds, or else what `second` computes.
    pub(super) fn or_else(
        &mut self,
        first: ir::Value,
        second: &mut dyn FnMut(&mut Self) -> Flow<ir::Value>,
    ) -> Flow<ir::Value> {
        let either = self.choose(first, &mut |this, holds| {
            if holds { Ok(ir::Value::TRUE) } else { second(this) }.map(Value::Plain)
        });
        Ok(either?.plain()?)
    }
}

/// Whether a block holds an exit of `label`. That is nearly always one of its first instructions.
fn leaves(block: &ir::Block, label: ir::Label) -> bool {
    block.iter().any(|instruction| match &instruction.kind {
        ir::Kind::Exit(target) => *target == label,
        ir::Kind::If { then, otherwise, .. } => leaves(then, label) || leaves(otherwise, label),
        ir::Kind::Scope { body, .. } | ir::Kind::Loop { body, .. } => leaves(body, label),
        _ => false,
    })
}

//! Blocks, `let` statements, jumps and the bodies of closures.

use std::mem;

use super::Generator;
use super::patterns::Refutability;
use super::scope::{Binding, Target};
use super::types::{Access, Head, Type};
use crate::tree::{Node, Role};

impl Generator {
    /// A few statements in braces, and then a value if a type is given.
    pub(super) fn block(&mut self, result: Option<&Type>) -> Node {
        let mark = self.scope.mark();
        let mut block = Node::from("{\n");
        let count =
            u32::from(result.is_none()) + self.random.below(if self.fuel > 0 { 3 } else { 1 });
        for _ in 0..count {
            block.push(self.statement());
        }
        block.push(self.note_variables(mark.variables, 60));
        if let Some(ty) = result {
            block.push(self.value(ty));
        }
        self.scope.leave(mark);
        self.scope.repay(mark);
        block.then("\n}")
    }

    /// A statement, which may declare variables for those after it.
    pub(super) fn statement(&mut self) -> Node {
        if self.chance(22) {
            let ty = self.type_of_class('T');
            return self.declaration(&ty);
        }
        self.expression(&Head::Statement.into()).unwrap_or_default()
    }

    /// A `let` statement for a value of this type.
    pub(super) fn declaration(&mut self, ty: &Type) -> Node {
        let is_annotated = self.chance(30);
        let value = is_annotated.then(|| self.inferred(ty)).flatten();
        let value = value.unwrap_or_else(|| self.value(ty));
        let otherwise = self.chance(8).then(|| self.exit()).flatten();
        let mark = self.scope.mark();
        let (pattern, bindings) = if otherwise.is_some() {
            self.pattern(ty, Refutability::Refutable)
        } else if self.chance(20) {
            self.pattern(ty, Refutability::Irrefutable)
        } else {
            let name = self.variable_name();
            (format!("mut {name}").into(), vec![Binding { name, ty: ty.clone(), is_mutable: true }])
        };
        self.scope.repay(mark);
        bindings.into_iter().for_each(|binding| self.declare(binding));
        let annotation = if is_annotated { format!(": {ty} = ") } else { " = ".to_owned() };
        let mut statement = Node::from("let ").then(pattern).then(annotation).then(value);
        if let Some(exit) = otherwise {
            statement = statement.then(" else { ").then(exit).then(" }");
        }
        statement.then(";\n").with_role(Role::Statement)
    }

    /// Statements that add some of the variables from position `first` on to the trace, so that they matter.
    pub(super) fn note_variables(&mut self, first: usize, percent: u32) -> Node {
        let variables = &self.scope.variables;
        let Some(trace) = self.scope.usable(Access::Write).find(|&at| variables[at].is_trace())
        else {
            return Node::default();
        };
        let noted =
            self.scope.usable(Access::Read).filter(|&at| at >= first).map(|at| &variables[at]);
        let noted =
            noted.filter(|variable| !variable.is_reference && variable.parts[0].ty.is_value());
        let names: Vec<_> = noted.map(|variable| variable.name.clone()).collect();
        let mut statements = Node::default();
        for name in names {
            if self.chance(percent) {
                self.scope.uses.push((trace, Access::Write));
                statements
                    .push(Node::from(format!("note({name}, trace);\n")).with_role(Role::Statement));
            }
        }
        statements
    }

    /// A `break`, `continue` or `return`.
    pub(super) fn exit(&mut self) -> Option<Node> {
        let targets = self.scope.targets.iter().enumerate();
        let targets = targets.filter(|(_, target)| !matches!(target, Target::Barrier));
        let positions: Vec<_> = targets.map(|(position, _)| position).collect();
        let Some(position) = self.choose(&positions).filter(|_| self.chance(85)) else {
            let result = self.scope.result.clone()?;
            return Some(Node::from("return ").then(self.value(&result)));
        };
        let may_be_bare = position + 1 == self.scope.targets.len() && self.random.bool();
        let (jump, value) = match self.scope.targets[position].clone() {
            Target::Loop { label, value } => {
                let label = if may_be_bare { String::new() } else { format!(" {label}") };
                match self.random.bool() {
                    true => (format!("continue{label}"), None),
                    false => (format!("break{label}"), value),
                }
            }
            Target::Block { label, value } => (format!("break {label}"), Some(value)),
            Target::Barrier => return None,
        };
        Some(match value {
            Some(ty) => Node::from(jump + " ").then(self.value(&ty)),
            None => jump.into(),
        })
    }

    /// The condition of a match arm, which must leave the scrutinee and the bindings alone.
    pub(super) fn guard(&mut self) -> Node {
        let mark = self.scope.mark();
        self.scope.lend_all(Access::Read, |variable| !variable.is_trace());
        let condition = self.value(&Head::Bool.into());
        self.scope.repay(mark);
        condition
    }

    /// The body of a closure. What it uses stays borrowed.
    pub(super) fn borrowing_closure(&mut self, result: &Type) -> Node {
        let earlier = self.scope.uses.len();
        let body = self.closure_body(result);
        self.scope.loans.extend_from_slice(&self.scope.uses[earlier..]);
        body
    }

    /// The body of a `move` closure, which captures only what it can copy.
    pub(super) fn moving_closure(&mut self, result: &Type) -> Node {
        let mark = self.scope.mark();
        self.scope.lend_all(Access::Write, |variable| !variable.is_copy());
        let body = self.closure_body(result);
        self.scope.repay(mark);
        body
    }

    fn closure_body(&mut self, result: &Type) -> Node {
        let targets = mem::take(&mut self.scope.targets);
        let outer_result = self.scope.result.replace(result.clone());
        let body = match self.chance(25) {
            true => self.block(Some(result)).with_role(super::role_of(result)),
            false => self.value(result),
        };
        self.scope.targets = targets;
        self.scope.result = outer_result;
        body
    }
}

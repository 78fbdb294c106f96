//! What the code at one point of a function may name, and what it may do with it.
//!
//! This is the generator's borrow checker. It is stricter than rustc's: a loan covers a whole variable, and lasts to
//! the end of the form that uses the reference.

use super::forms::Form;
use super::places::Part;
use super::types::{Access, Head, Type};

/// The state of the function that is being written.
#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// The positions of the borrowed variables.
    pub loans: Vec<(usize, Access)>,
    /// Every use of a variable so far, from which a closure learns what it captures.
    pub uses: Vec<(usize, Access)>,
    /// What `break` and `continue` can reach, outermost first.
    pub targets: Vec<Target>,
    /// What `return` takes.
    pub result: Option<Type>,
    /// Whether a reference that is made now may outlive the function's own variables.
    pub references_escape: bool,
    /// The calls that the function's bounds allow.
    pub forms: Vec<Form>,
    /// The function's generic parameter.
    pub parameter: Option<Type>,
    /// The module that holds the function.
    pub module: usize,
}

/// A name and its type, before it comes into scope.
#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub ty: Type,
    pub is_mutable: bool,
}

/// A variable. One that holds a reference stands for its referent.
pub struct Variable {
    pub name: String,
    pub is_reference: bool,
    pub allows: Access,
    /// The variable itself, and then its fields and elements.
    pub parts: Vec<Part>,
}

/// A construct around the current point that matters to `break` and `continue`.
#[derive(Clone)]
pub enum Target {
    Loop {
        label: String,
        value: Option<Type>,
    },
    Block {
        label: String,
        value: Type,
    },
    /// Something that a jump without a label must not cross.
    Barrier,
}

/// How much was in a [`Scope`] at some time.
#[derive(Clone, Copy)]
pub struct Mark {
    pub variables: usize,
    pub loans: usize,
    pub targets: usize,
}

impl Variable {
    /// Whether a `move` closure would copy it.
    pub fn is_copy(&self) -> bool {
        let is_unique = self.is_reference && self.allows == Access::Write;
        !is_unique && self.parts[0].ty.head != Head::Closure
    }

    /// Whether it is the [`Head::Trace`].
    pub fn is_trace(&self) -> bool {
        self.parts[0].ty.head == Head::Trace
    }
}

impl Scope {
    /// The positions of the variables that can be named and used in this way.
    pub fn usable(&self, access: Access) -> impl Iterator<Item = usize> {
        (0..self.variables.len()).filter(move |&position| self.allows(position, access))
    }

    /// Whether the variable at `position` can be named and used in this way.
    pub fn allows(&self, position: usize, access: Access) -> bool {
        let variable = &self.variables[position];
        let conflicts = |&(lent, loan): &(usize, Access)| {
            lent == position && (loan == Access::Write || access == Access::Write)
        };
        access <= variable.allows
            && !self.loans.iter().any(conflicts)
            && self.variables[position + 1..].iter().all(|later| later.name != variable.name)
    }

    /// Lends out every variable that passes the test.
    pub fn lend_all(&mut self, access: Access, test: impl Fn(&Variable) -> bool) {
        let chosen = self.variables.iter().enumerate().filter(|(_, variable)| test(variable));
        self.loans.extend(chosen.map(|(position, _)| (position, access)));
    }

    /// A mark to come back to.
    pub fn mark(&self) -> Mark {
        Mark {
            variables: self.variables.len(),
            loans: self.loans.len(),
            targets: self.targets.len(),
        }
    }

    /// Ends the variables and targets that came after the mark. Loans of older variables stay.
    pub fn leave(&mut self, mark: Mark) {
        self.variables.truncate(mark.variables);
        self.targets.truncate(mark.targets);
        self.loans.retain(|&(position, _)| position < mark.variables);
        self.uses.retain(|&(position, _)| position < mark.variables);
    }

    /// Ends the loans that were taken after the mark.
    pub fn repay(&mut self, mark: Mark) {
        self.loans.truncate(mark.loans);
    }
}

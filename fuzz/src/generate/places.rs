//! Variables, and the places inside them.

use super::scope::{Binding, Variable};
use super::types::{Access, Bindings, Head, Type};
use super::{Generator, MOST_DEPTH};
use crate::tree::{Node, Role};

/// A variable, or a field or element somewhere inside it.
#[derive(Clone)]
pub struct Part {
    pub ty: Type,
    steps: Vec<Step>,
}

#[derive(Clone)]
enum Step {
    Field(String),
    /// Into an array of this length.
    Element(Type),
    /// Into a vector of this length, through `Index`.
    Component(Type),
    SliceElement,
}

/// What becomes of a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is copied or assigned at once.
    Use,
    /// It stays borrowed.
    Borrow,
}

impl Generator {
    /// A name for a new variable. It may be that of an older one, which then cannot be used until the loans end.
    pub(super) fn variable_name(&mut self) -> String {
        let variables = &self.scope.variables;
        let older = self.scope.usable(Access::Read);
        let older: Vec<_> = older.filter(|&at| variables[at].name.starts_with('v')).collect();
        if older.is_empty() || !self.chance(12) {
            return self.fresh("v");
        }
        let shadowed = self.random.pick(&older);
        self.scope.loans.push((shadowed, Access::Write));
        self.scope.variables[shadowed].name.clone()
    }

    /// Brings a variable into scope.
    pub(super) fn declare(&mut self, Binding { name, ty, is_mutable }: Binding) {
        let (is_reference, allows, ty) = match ty.head {
            Head::Reference(access) => (true, access, ty.arguments[0].clone()),
            _ => (false, if is_mutable { Access::Write } else { Access::Read }, ty),
        };
        let mut parts = vec![Part { ty, steps: Vec::new() }];
        let mut next = 0;
        while let Some(outer) = parts.get(next).cloned() {
            parts.extend(self.steps_into(&outer.ty).into_iter().map(|(step, ty)| Part {
                ty,
                steps: outer.steps.iter().cloned().chain([step]).collect(),
            }));
            next += 1;
        }
        self.scope.variables.push(Variable { name, is_reference, allows, parts });
    }

    fn steps_into(&mut self, ty: &Type) -> Vec<(Step, Type)> {
        match (ty.head, &ty.arguments[..]) {
            (Head::Array, [element, length]) => {
                vec![(Step::Element(length.clone()), element.clone())]
            }
            (Head::Vector, [element, length]) => {
                let name = self.random.pick(&["x", "y"]).to_owned();
                [Step::Component(length.clone()), Step::Field(name)]
                    .map(|step| (step, element.clone()))
                    .into()
            }
            (Head::Slice, [element]) => vec![(Step::SliceElement, element.clone())],
            _ => match &self.variants(ty)[..] {
                [only] => only.fields().map(|(name, ty)| (Step::Field(name), ty.clone())).collect(),
                _ => Vec::new(),
            },
        }
    }

    /// Some place whose type matches the pattern, which binds the pattern's variables.
    pub(super) fn place(
        &mut self,
        pattern: &Type,
        bindings: &mut Bindings,
        access: Access,
        purpose: Purpose,
    ) -> Option<Node> {
        let must_outlive = purpose == Purpose::Borrow && self.scope.references_escape;
        let pattern = pattern.substitute(bindings);
        let mut candidates = Vec::new();
        for (position, variable) in self.scope.variables.iter().enumerate() {
            let parts = variable.parts.iter().enumerate();
            let mut parts =
                parts.filter(|(_, part)| pattern.matches(&part.ty, &mut Vec::new())).peekable();
            if parts.peek().is_some()
                && (variable.is_reference || !must_outlive)
                && self.scope.allows(position, access)
            {
                candidates.extend(parts.map(|(part, _)| (position, part)));
            }
        }
        // The later of two draws favours the variables that were declared nearby.
        let (position, part) = self.choose(&candidates).max(self.choose(&candidates))?;
        let part = self.scope.variables[position].parts[part].clone();
        pattern.matches(&part.ty, bindings);
        let place = self.spell_place(position, &part, access);
        self.scope.uses.push((position, access));
        if purpose == Purpose::Borrow {
            self.scope.loans.push((position, access));
        }
        Some(place.with_role(Role::Expression { ty: format!("place {}", part.ty), simplest: None }))
    }

    fn spell_place(&mut self, position: usize, part: &Part, access: Access) -> Node {
        let Variable { name, is_reference, .. } = &self.scope.variables[position];
        let name = name.clone();
        let star = if *is_reference && part.steps.is_empty() { "*" } else { "" };
        let mut place = Node::from(format!("{star}{name}"));
        // An index may read the variable, unless `IndexMut` has borrowed it already.
        let is_overloaded = matches!(part.steps.last(), Some(Step::Component(_)));
        let mark = self.scope.mark();
        self.scope.loans.push((position, if is_overloaded { access } else { Access::Read }));
        for step in &part.steps {
            place = match step {
                Step::Field(field) => place.then(format!(".{field}")),
                Step::Element(length) | Step::Component(length) => {
                    place.then("[").then(self.index(length)).then("]")
                }
                Step::SliceElement => {
                    let index = self.index(&Head::Length(4).into());
                    place.then("[").then(index).then(format!(" % {name}.len()]"))
                }
            };
        }
        self.scope.repay(mark);
        place
    }

    fn index(&mut self, length: &Type) -> Node {
        // An index that reads an element has an index of its own, so only the depth makes this end.
        let is_computed = self.depth <= MOST_DEPTH && self.chance(55);
        let computed = is_computed.then(|| self.expression(&Head::Index.of([length.clone()])));
        computed.flatten().unwrap_or_else(|| {
            self.random.below(length.length().expect("it is a length")).to_string().into()
        })
    }
}

//! Inference variables and unification.

use std::cell::RefCell;

use crate::limits;
use crate::types::{Head, ScalarType, Type};

/// What an inference variable may become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariableKind {
    General,
    /// The type of an integer literal.
    Integer,
    /// The type of a float literal.
    Float,
}

/// The inference variables of one body.
#[derive(Default)]
pub(crate) struct Table(RefCell<State>);

#[derive(Default)]
struct State {
    variables: Vec<(VariableKind, Option<Type>)>,
    /// The variables in the order in which they were bound.
    bound: Vec<usize>,
}

/// A state of a [`Table`] to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    variables: usize,
    bound: usize,
}

impl Table {
    /// A new variable.
    pub fn fresh(&self, kind: VariableKind) -> Type {
        let variables = &mut self.0.borrow_mut().variables;
        variables.push((kind, None));
        Type::plain(Head::Variable(variables.len() - 1))
    }

    /// `count` new general variables.
    pub fn fresh_list(&self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.fresh(VariableKind::General)).collect()
    }

    /// What is known of the outermost part of a type.
    pub fn shallow(&self, ty: &Type) -> Type {
        let Head::Variable(_) = ty.head() else { return ty.clone() };
        let state = self.0.borrow();
        let mut current = ty;
        while let Head::Variable(index) = current.head()
            && let (_, Some(value)) = &state.variables.as_slice()[index]
        {
            current = value;
        }
        current.clone()
    }

    /// A type with all that is known of its variables filled in.
    pub fn resolve(&self, ty: &Type) -> Type {
        if !ty.has_variables() {
            return ty.clone();
        }
        let ty = self.shallow(ty);
        if ty.has_variables() && !matches!(ty.head(), Head::Variable(_)) && !limits::is_passed() {
            ty.map(&mut |argument| self.resolve(argument))
        } else {
            ty
        }
    }

    /// The kind of variable that a resolved type is, if it is one.
    pub fn kind(&self, ty: &Type) -> Option<VariableKind> {
        if let Head::Variable(index) = ty.head() {
            Some(self.0.borrow().variables.as_slice()[index].0)
        } else {
            None
        }
    }

    /// Whether nothing at all is known of a resolved type.
    pub fn is_unknown(&self, ty: &Type) -> bool {
        matches!(self.kind(ty), Some(VariableKind::General))
    }

    /// The scalar that a resolved type is, or that its literal would fall back to.
    pub fn likely_scalar(&self, ty: &Type) -> Option<ScalarType> {
        match (ty.head(), self.kind(ty)) {
            (Head::Scalar(scalar), _) => Some(scalar),
            (_, Some(VariableKind::Integer)) => Some(ScalarType::I32),
            (_, Some(VariableKind::Float)) => Some(ScalarType::F64),
            _ => None,
        }
    }

    /// Whether a variable has a value.
    pub fn is_bound(&self, index: usize) -> bool {
        self.0.borrow().variables.as_slice()[index].1.is_some()
    }

    /// Makes two types equal, or changes nothing and gives `false`.
    pub fn unify(&self, left: &Type, right: &Type) -> bool {
        self.unify_all(std::slice::from_ref(left), std::slice::from_ref(right))
    }

    /// Makes two lists of types equal, or changes nothing and gives `false`.
    pub fn unify_all(&self, left: &[Type], right: &[Type]) -> bool {
        let snapshot = self.snapshot();
        let unified = self.merge_all(left, right);
        if !unified {
            self.roll_back(snapshot);
        }
        unified
    }

    /// Whether two lists of types could be made equal.
    pub fn could_unify(&self, left: &[Type], right: &[Type]) -> bool {
        let snapshot = self.snapshot();
        let unified = self.merge_all(left, right);
        self.roll_back(snapshot);
        unified
    }

    fn merge_all(&self, mut left: &[Type], mut right: &[Type]) -> bool {
        loop {
            match (left, right) {
                ([first, rest @ ..], [other, others @ ..]) if self.merge(first, other) => {
                    (left, right) = (rest, others)
                }
                _ => return matches!((left, right), ([], [])),
            }
        }
    }

    fn merge(&self, left: &Type, right: &Type) -> bool {
        if !matches!(left.head(), Head::Variable(_)) && !matches!(right.head(), Head::Variable(_)) {
            return left.head() == right.head()
                && self.merge_all(left.arguments(), right.arguments());
        }
        let (left, right) = (self.shallow(left), self.shallow(right));
        match (left.head(), right.head()) {
            (Head::Variable(first), Head::Variable(second)) if first == second => true,
            // The newer variable points at the older, so that chains stay short.
            (Head::Variable(first), Head::Variable(second)) if first < second => {
                self.bind(second, &left) || self.bind(first, &right)
            }
            (Head::Variable(first), Head::Variable(second)) => {
                self.bind(first, &right) || self.bind(second, &left)
            }
            (Head::Variable(index), _) => self.bind(index, &right),
            (_, Head::Variable(index)) => self.bind(index, &left),
            _ => self.merge(&left, &right),
        }
    }

    fn bind(&self, index: usize, value: &Type) -> bool {
        let kind = self.0.borrow().variables.as_slice()[index].0;
        let fits = match (kind, value.head()) {
            (VariableKind::General, _) => {
                !value.has_variables()
                    || !self.resolve(value).any(&mut |part| part.head() == Head::Variable(index))
            }
            (VariableKind::Integer, Head::Scalar(scalar)) => scalar.is_integer(),
            (VariableKind::Float, Head::Scalar(scalar)) => scalar.is_float(),
            _ => self.kind(value) == Some(kind),
        };
        if fits {
            let mut state = self.0.borrow_mut();
            state.variables.as_mut_slice()[index].1 = Some(value.clone());
            state.bound.push(index);
        }
        fits
    }

    /// Gives the literals that nothing constrains their default types, or with `everything` makes the rest `()`.
    pub fn fall_back(&self, everything: bool) {
        let count = self.0.borrow().variables.len();
        for index in (0..count).filter(|index| !self.is_bound(*index)) {
            match self.likely_scalar(&Type::plain(Head::Variable(index))) {
                Some(scalar) => _ = self.bind(index, &Type::scalar(scalar)),
                None if everything => _ = self.bind(index, &Type::unit()),
                None => {}
            }
        }
    }

    /// The current state.
    pub fn snapshot(&self) -> Snapshot {
        let state = self.0.borrow();
        Snapshot { variables: state.variables.len(), bound: state.bound.len() }
    }

    /// Undoes everything since a snapshot.
    pub fn roll_back(&self, snapshot: Snapshot) {
        let mut state = self.0.borrow_mut();
        while state.bound.len() > snapshot.bound
            && let Some(index) = state.bound.pop()
        {
            state.variables.as_mut_slice()[index].1 = None;
        }
        state.variables.truncate(snapshot.variables);
    }
}

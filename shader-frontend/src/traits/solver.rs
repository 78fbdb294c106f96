//! The bounds that are still open in a body, and the normalization of associated types.

use super::select::Selection;
use super::{Table, VariableKind};
use crate::error::{Error, Result};
use crate::limits;
use crate::resolve::Namespace;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::{Head, Instance, Predicate, TraitReference, Type};

/// Works out types from bounds.
pub(crate) struct Solver<'session> {
    /// Where the items are.
    pub session: &'session Session,
    /// The inference variables.
    pub table: Table,
    /// What new bounds are blamed on.
    pub cause: Option<Span>,
    /// Whether some bound has been dropped for lack of an `impl`.
    pub has_failed: bool,
    /// A trait that cannot be read, and that an `impl` was taken to meet since this was last cleared.
    pub(super) unread_bound: Option<Symbol>,
    /// What is taken for granted about the generic parameters.
    pub(super) assumed: Vec<Predicate>,
    /// Whether `impl Trait` results are replaced by their types, as they are once inference is over.
    pub(super) reveals: bool,
    /// The `impl` blocks that have been chosen, whose bounds have been required.
    pub(super) choices: Vec<(TraitReference, Instance)>,
    /// While bounds are being traced, where the choices start that may be used again.
    pub(super) own_choices: Option<usize>,
    pending: Vec<Obligation>,
    depth: usize,
    /// How many deep bounds have been tried since the outermost `settle` began.
    deep_tries: usize,
}

/// A bound that could not be decided yet.
struct Obligation {
    predicate: Predicate,
    cause: Option<Span>,
    /// Another try is pointless until one of these variables is bound. `None` before the first try.
    waits_for: Option<Vec<usize>>,
    depth: usize,
}

/// What came of trying to normalize an associated type.
enum Projected {
    Type(Type),
    Ambiguous,
    Missing,
}

impl<'session> Solver<'session> {
    /// A solver that takes `assumed` for granted.
    pub fn new(session: &'session Session, assumed: Vec<Predicate>) -> Self {
        let mut solver = Self {
            session,
            table: Table::default(),
            cause: None,
            has_failed: false,
            unread_bound: None,
            assumed,
            reveals: false,
            choices: Vec::new(),
            own_choices: None,
            pending: Vec::new(),
            depth: 0,
            deep_tries: 0,
        };
        for index in 0..solver.assumed.len() {
            let written = solver.assumed[index].clone();
            solver.assumed[index] =
                written.map(&mut |ty| solver.normalize(ty).unwrap_or_else(|_| ty.clone()));
        }
        solver.pending.clear();
        solver
    }

    /// Adds a bound, whose types may hold associated types.
    pub fn require(&mut self, predicate: Predicate) {
        self.pending.push(Obligation {
            predicate,
            cause: self.cause.clone(),
            waits_for: None,
            depth: self.depth,
        });
    }

    /// Adds bounds that are in terms of an item's generic parameters.
    pub fn require_all(&mut self, predicates: &[Predicate], arguments: &[Type]) {
        for predicate in predicates {
            self.require(predicate.substitute(arguments));
        }
    }

    /// The bounds that are still open.
    pub fn open_predicates(&self) -> impl Iterator<Item = &Predicate> {
        self.pending.iter().map(|obligation| &obligation.predicate)
    }

    /// Decides as many bounds as can be decided. Gives `false` if some trait is not implemented.
    pub fn settle(&mut self) -> Result<bool> {
        let (mut all_hold, mut progressed) = (true, !self.pending.is_empty());
        let (outer_cause, outer_depth) = (self.cause.take(), self.depth);
        if outer_depth == 0 {
            self.deep_tries = 0;
        }
        while std::mem::take(&mut progressed) {
            for obligation in std::mem::take(&mut self.pending) {
                if obligation
                    .waits_for
                    .as_ref()
                    .is_some_and(|all| !all.iter().any(|index| self.table.is_bound(*index)))
                {
                    self.pending.push(obligation);
                    continue;
                }
                progressed = true;
                (self.cause, self.depth) = (obligation.cause.clone(), obligation.depth + 1);
                let outcome = self.try_obligation(obligation);
                all_hold &= outcome.map_err(|error| self.blame(error))?;
            }
        }
        (self.cause, self.depth) = (outer_cause, outer_depth);
        self.has_failed |= !all_hold;
        Ok(all_hold)
    }

    fn try_obligation(&mut self, mut obligation: Obligation) -> Result<bool> {
        let _level = limits::descend()?;
        limits::BOUND_DEPTH.check(self.depth).map_err(Error::if_rustc_accepts)?;
        self.deep_tries += usize::from(self.depth > limits::SHALLOW_BOUND_DEPTH);
        if self.deep_tries > limits::BOUNDS.value {
            return Err(limits::BOUNDS.pass());
        }
        let arguments = self.normalize_all(obligation.predicate.arguments())?;
        obligation.predicate = match obligation.predicate {
            Predicate::Implements(TraitReference { definition, .. }) => {
                let reference = TraitReference { definition, arguments };
                match self.select(&reference)? {
                    Selection::Ambiguous => Predicate::Implements(reference),
                    selection => return Ok(!matches!(selection, Selection::Missing)),
                }
            }
            Predicate::Equals(projection, value) => {
                let (projection, value) =
                    (Type::new(projection.head(), arguments), self.normalize(&value)?);
                match self.project(&projection)? {
                    Projected::Ambiguous => Predicate::Equals(projection, value),
                    Projected::Type(found)
                        if found.head() == Head::Never || self.table.unify(&found, &value) =>
                    {
                        return Ok(true);
                    }
                    Projected::Type(found) => return Err(self.mismatch(&value, &found)),
                    Projected::Missing => {
                        return Err(self.not_implemented(&self.trait_of(&projection)?));
                    }
                }
            }
        };
        let mut variables = Vec::new();
        for argument in obligation.predicate.arguments() {
            self.table.resolve(argument).any(&mut |part| {
                if let Head::Variable(index) = part.head() {
                    variables.push(index);
                }
                false
            });
        }
        self.pending.push(Obligation { waits_for: Some(variables), ..obligation });
        Ok(true)
    }

    /// Whether `attempt` succeeds and the bounds that it adds may hold. Nothing of it is kept.
    pub fn probe(&mut self, attempt: impl FnOnce(&mut Self) -> Result<bool>) -> Result<bool> {
        self.tentatively(|this| attempt(this).map(|fits| fits && this.settle().unwrap_or(false)))
    }

    /// Runs `attempt` apart from the open bounds, and undoes it.
    pub(super) fn tentatively<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let (snapshot, outer) = (self.table.snapshot(), std::mem::take(&mut self.pending));
        let (cause, depth, choices) = (self.cause.clone(), self.depth, self.choices.len());
        let had_failed = self.has_failed;
        let outcome = attempt(self);
        self.has_failed = had_failed;
        (self.pending, self.cause, self.depth) = (outer, cause, depth);
        self.choices.truncate(choices);
        self.table.roll_back(snapshot);
        outcome
    }

    /// Whether a trait may be implemented.
    pub fn may_hold(&mut self, reference: TraitReference) -> Result<bool> {
        self.probe(|this| {
            this.require(Predicate::Implements(reference));
            Ok(true)
        })
    }

    /// `ty` with each associated type replaced: by its definition, or by a variable until that is known.
    pub fn normalize(&mut self, ty: &Type) -> Result<Type> {
        if !ty.has_aliases() {
            return Ok(ty.clone());
        }
        let _level = limits::descend()?;
        limits::BOUND_DEPTH.check(self.depth).map_err(Error::if_rustc_accepts)?;
        let ty = Type::new(ty.head(), self.normalize_all(ty.arguments())?);
        self.depth += 1;
        let normalized = match ty.head() {
            Head::Projection(_) => self.normalize_projection(ty),
            Head::Opaque(..) if self.reveals => {
                self.session.reveal(&ty).and_then(|hidden| self.normalize(&hidden))
            }
            _ => Ok(ty),
        };
        self.depth -= 1;
        normalized
    }

    /// Each of `types`, resolved and normalized.
    pub fn normalize_all(&mut self, types: &[Type]) -> Result<Vec<Type>> {
        let mut normalized = Vec::with_capacity(types.len());
        for ty in types {
            normalized.push(self.normalize(&self.table.resolve(ty))?);
        }
        Ok(normalized)
    }

    fn normalize_projection(&mut self, projection: Type) -> Result<Type> {
        if let Projected::Type(found) = self.project(&projection)? {
            return Ok(found);
        }
        let variable = self.table.fresh(VariableKind::General);
        self.require(Predicate::Equals(projection, variable.clone()));
        Ok(variable)
    }

    fn project(&mut self, projection: &Type) -> Result<Projected> {
        let Head::Projection(alias) = projection.head() else {
            return Ok(Projected::Type(projection.clone()));
        };
        let reference = self.trait_of(projection)?;
        Ok(match self.select(&reference)? {
            Selection::Ambiguous => Projected::Ambiguous,
            Selection::Missing => Projected::Missing,
            Selection::BuiltIn(output) => output.map_or(Projected::Missing, Projected::Type),
            Selection::Assumed => {
                let projection = self.table.resolve(projection);
                let stated =
                    self.assumptions_about(projection.inner())?.into_iter().find_map(|predicate| {
                        match predicate {
                            Predicate::Equals(known, value) if known == projection => Some(value),
                            _ => None,
                        }
                    });
                Projected::Type(stated.map_or(Ok(projection), |value| self.normalize(&value))?)
            }
            Selection::Impl(found, mut arguments) => {
                let name = self.session.definition(alias).name();
                let Some(member) = self.session.member_of(found, name, Namespace::Type) else {
                    return Ok(Projected::Missing);
                };
                arguments.extend_from_slice(&projection.arguments()[reference.arguments.len()..]);
                Projected::Type(
                    self.normalize(&self.session.type_of(member)?.substitute(&arguments))?,
                )
            }
        })
    }

    fn trait_of(&self, projection: &Type) -> Result<TraitReference> {
        let Head::Projection(alias) = projection.head() else {
            return Err(Error::internal("a type without a trait"));
        };
        let definition = self
            .session
            .container(alias)
            .ok_or_else(|| Error::internal("a type without a trait"))?;
        Ok(TraitReference {
            definition,
            arguments: projection.arguments()[..self.session.inherited_count(alias)?].to_vec(),
        })
    }

    /// What may be taken for granted where `subject` is the implementing type.
    pub fn assumptions_about(&self, subject: &Type) -> Result<Vec<Predicate>> {
        let mut assumed = self.assumed.clone();
        if subject.has_aliases() {
            assumed.extend(self.session.alias_bounds(subject)?);
        }
        Ok(assumed)
    }

    /// Adds the current cause to an error's trail.
    pub fn blame(&self, error: Error) -> Error {
        self.cause.iter().fold(error, Error::via)
    }

    /// The error for two types that differ.
    pub fn mismatch(&self, expected: &Type, found: &Type) -> Error {
        let (expected, found) = (self.table.resolve(expected), self.table.resolve(found));
        if matches!(
            (expected.head(), found.head()),
            (Head::Function(_) | Head::Closure(..), Head::Function(_) | Head::Closure(..))
        ) {
            return Error::unplaced("a function pointer cannot be used in a shader")
                .help("choose between the calls, not between the functions");
        }
        Error::unplaced(format!(
            "mismatched types: expected `{}`, found `{}`",
            self.display(&expected),
            self.display(&found)
        ))
    }

    /// The error for a trait without an `impl` that shaders can use.
    pub fn not_implemented(&self, reference: &TraitReference) -> Error {
        let types: Vec<_> =
            reference.arguments.iter().map(|argument| self.display(argument)).collect();
        let arguments =
            if types.len() > 1 { format!("<{}>", types[1..].join(", ")) } else { String::new() };
        let name = self.session.definition(reference.definition).name();
        Error::unplaced(format!(
            "`{}` does not implement `{name}{arguments}` in a shader",
            types[0]
        ))
        .help("an `impl` counts if it is written out in a module, or is a standard derive")
        .if_rustc_accepts()
    }

    /// A type as far as it is known, for a message.
    pub fn display(&self, ty: &Type) -> String {
        let ty = self.table.resolve(ty);
        match self.table.kind(&ty) {
            Some(VariableKind::Integer) => "{integer}".to_owned(),
            Some(VariableKind::Float) => "{float}".to_owned(),
            _ => self.session.display(&ty),
        }
    }
}

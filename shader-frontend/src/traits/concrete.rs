//! Answers for fully known types, as lowering needs them.

use super::Solver;
use super::select::Selection;
use crate::error::{Error, Result};
use crate::known::Known;
use crate::outline::ItemKind;
use crate::resolve::{DefinitionId, Namespace};
use crate::session::Session;
use crate::symbol::Symbol;
use crate::types::{Head, Instance, TraitReference, Type};

/// How a trait is implemented for fully known types.
#[derive(Clone)]
pub(crate) enum Implementation {
    /// By an `impl` block.
    Written(Instance),
    /// By the compiler.
    BuiltIn,
}

/// The code that a use of a function or a constant stands for.
pub(crate) enum Callee {
    /// An item with a body, an `op` or an `intrinsic`.
    Item(Instance),
    /// This method of a trait that the compiler implements.
    BuiltIn(Known, Symbol),
}

impl Session {
    fn revealing_solver(&self) -> Solver<'_> {
        let mut solver = Solver::new(self, Vec::new());
        solver.reveals = true;
        solver
    }

    /// A type without generic parameters, with its associated types and `impl Trait` results replaced.
    pub fn concrete(&self, ty: &Type) -> Result<Type> {
        if !ty.has_aliases() {
            return Ok(ty.clone());
        }
        let mut solver = self.revealing_solver();
        let normalized = solver.normalize(ty)?;
        if solver.settle()? {
            solver.publish_choices();
        }
        let resolved = solver.table.resolve(&normalized);
        if resolved.has_variables() {
            return Err(Error::unplaced(format!(
                "cannot tell which type `{}` is",
                self.display(ty)
            )));
        }
        Ok(resolved)
    }

    /// How a trait is implemented, if it is.
    pub fn implementation(&self, reference: &TraitReference) -> Result<Option<Implementation>> {
        if let Some(known) = self.implementations.borrow().get(reference) {
            return Ok(known.clone());
        }
        let mut solver = self.revealing_solver();
        let selection = solver.select(reference)?;
        let holds = solver.settle()?;
        solver.table.fall_back(true);
        if holds {
            solver.publish_choices();
        }
        let found = match selection {
            Selection::Impl(definition, arguments) if holds => {
                let arguments =
                    arguments.iter().map(|argument| solver.table.resolve(argument)).collect();
                Some(Implementation::Written(Instance { definition, arguments }))
            }
            Selection::BuiltIn(_) if holds => Some(Implementation::BuiltIn),
            _ => None,
        };
        self.implementations.borrow_mut().insert(reference.clone(), found.clone());
        Ok(found)
    }

    /// Whether a type implements one of the library's traits that take no arguments.
    pub fn implements(&self, ty: &Type, known: Known) -> Result<bool> {
        Ok(self
            .implementation(&TraitReference {
                definition: self.known(known)?,
                arguments: vec![ty.clone()],
            })?
            .is_some())
    }

    /// Replaces a member of a trait by that of the `impl` for its arguments.
    pub fn callee(&self, used: &Instance) -> Result<Callee> {
        let member = self.definition(used.definition);
        let Some(definition) =
            member.parent.filter(|parent| matches!(self.kind(*parent), ItemKind::Trait))
        else {
            return Ok(Callee::Item(used.clone()));
        };
        let (inherited, own) = used.arguments.split_at(self.inherited_count(member.id)?);
        let reference = TraitReference { definition, arguments: inherited.to_vec() };
        match (self.implementation(&reference)?, self.definition(definition).known()) {
            (Some(Implementation::Written(found)), _) => {
                let Some(definition) =
                    self.member_of(found.definition, member.name(), Namespace::Value)
                else {
                    self.check_fully_expanded(found.definition)?;
                    return Ok(Callee::Item(used.clone()));
                };
                Ok(Callee::Item(Instance {
                    definition,
                    arguments: [found.arguments.as_slice(), own].concat(),
                }))
            }
            (Some(Implementation::BuiltIn), Some(known))
                if member.item.body.is_none() || is_direct(known, &inherited[0]) =>
            {
                Ok(Callee::BuiltIn(known, member.name()))
            }
            (Some(Implementation::BuiltIn), _) => Ok(Callee::Item(used.clone())),
            (None, _) => Err(self.revealing_solver().not_implemented(&reference)),
        }
    }

    /// A trait's default must not stand in for a member that an attribute or a macro call may have added.
    fn check_fully_expanded(&self, id: DefinitionId) -> Result<()> {
        self.check_usable(id)?;
        match self.members(id).iter().find(|member| self.kind(**member) == ItemKind::MacroCall) {
            None => Ok(()),
            Some(call) => Err(Error::new(
                &self.definition(*call).span(),
                "this macro cannot be expanded for a shader",
            )
            .help("write out the members of this `impl`")),
        }
    }

    /// The type behind an `impl Trait` result.
    pub(super) fn reveal(&self, opaque: &Type) -> Result<Type> {
        let missing = || {
            Error::unplaced("this `impl Trait` result cannot be used in a shader")
                .help("name the type, or use an associated type")
        };
        let Head::Opaque(definition, index) = opaque.head() else { return Err(missing()) };
        let Callee::Item(found) =
            self.callee(&Instance { definition, arguments: opaque.arguments().to_vec() })?
        else {
            return Err(missing());
        };
        if found.definition == definition {
            return Ok(self.inference(&found)?.opaques[index].substitute(&found.arguments));
        }
        let written = self.signature(found.definition)?.result.substitute(&found.arguments);
        part_at(&self.signature(definition)?.result, &written, opaque.head()).ok_or_else(missing)
    }
}

/// Whether the compiler has every method of a trait for this type, and not only the required ones.
fn is_direct(known: Known, subject: &Type) -> bool {
    matches!(known, Known::PartialEq | Known::PartialOrd)
        && matches!(subject.head(), Head::Scalar(_) | Head::Reference(_))
}

/// The part of `actual` that stands where `pattern` has `wanted`.
fn part_at(pattern: &Type, actual: &Type, wanted: Head) -> Option<Type> {
    if pattern.head() == wanted {
        return Some(actual.clone());
    }
    std::iter::zip(pattern.arguments(), actual.arguments())
        .find_map(|(pattern, actual)| part_at(pattern, actual, wanted))
}

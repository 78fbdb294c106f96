//! Which variable or label a name means, with the hygiene of `macro_rules!`.
//!
//! An expansion appends a mark to each name that comes from the macro's definition. A marked name finds a variable
//! with the same marks; failing that, it drops its newest mark and looks among the variables that were in scope
//! where that macro was defined.

use super::{Converter, LabelId, Local, LocalId, Mutability};
use crate::error::{Error, Result};
use crate::resolve::{DefinitionId, Namespace};
use crate::source::Span;
use crate::symbol::Symbol;

/// Something that a name in an expression can find, innermost last.
pub(super) enum Rib {
    Variable(Symbol, LocalId),
    /// A loop, or with `false` a labelled block.
    Label(Option<Symbol>, LabelId, bool),
    /// A block whose items hide outer variables.
    Items(DefinitionId),
    /// A `macro_rules!` statement.
    Macro(DefinitionId),
}

/// The names in scope at the current point of a body.
#[derive(Default)]
pub(super) struct Names {
    pub ribs: Vec<Rib>,
    /// For each expansion of a macro defined in this body: its mark, and how many ribs its definition saw.
    pub marks: Vec<(u32, usize)>,
    /// For each open closure: how many variables precede it, and those of them that it names.
    pub closures: Vec<(usize, Vec<LocalId>)>,
    label_count: usize,
}

impl Names {
    /// The innermost rib that `matches` a name, and its depth.
    fn find<T>(
        &self,
        mut name: Symbol,
        matches: impl Fn(&Rib, Symbol) -> Option<T>,
    ) -> Option<(usize, T)> {
        let mut depth = self.ribs.len();
        loop {
            while depth > 0 {
                depth -= 1;
                if let Some(found) = matches(&self.ribs[depth], name) {
                    return Some((depth, found));
                }
            }
            let (outer_name, mark) = name.split_mark()?;
            let (_, seen) = self.marks.iter().rfind(|(known, _)| *known == mark)?;
            (name, depth) = (outer_name, self.ribs.len().min(*seen));
        }
    }
}

impl Converter<'_> {
    /// Makes a variable that no name finds yet.
    pub(super) fn new_local(&mut self, name: Symbol, mutability: Mutability) -> LocalId {
        self.body.locals.push(Local { name, mutability });
        LocalId(self.body.locals.len() - 1)
    }

    /// The variable that `name` means here, if it means one.
    pub(super) fn find_local(&mut self, name: Symbol) -> Option<LocalId> {
        let (depth, local) = self.names.find(name, |rib, name| match rib {
            Rib::Variable(bound, local) if *bound == name => Some(*local),
            _ => None,
        })?;
        for rib in &self.names.ribs[depth..] {
            if let Rib::Items(block) = rib
                && !matches!(
                    self.session.member(*block, name.unmarked(), Namespace::Value),
                    Ok(None)
                )
            {
                return None;
            }
        }
        for (outer_count, captures) in &mut self.names.closures {
            if local.0 < *outer_count && !captures.contains(&local) {
                captures.push(local);
            }
        }
        Some(local)
    }

    /// Brings a loop or a labelled block into scope.
    pub(super) fn open_label(&mut self, label: Option<&syn::Label>, is_loop: bool) -> LabelId {
        let id = LabelId(self.names.label_count);
        self.names.label_count += 1;
        self.names.ribs.push(Rib::Label(
            label.map(|label| Symbol::marked(&label.name.ident)),
            id,
            is_loop,
        ));
        id
    }

    /// The target of a `break` or a `continue`.
    pub(super) fn find_label(&self, label: Option<&syn::Lifetime>, span: &Span) -> Result<LabelId> {
        let name = label.map(|label| Symbol::marked(&label.ident));
        let found =
            self.names.find(name.unwrap_or_else(|| Symbol::new("")), |rib, wanted| match rib {
                Rib::Label(bound, id, is_loop)
                    if *bound == Some(wanted) || (name.is_none() && *is_loop) =>
                {
                    Some(*id)
                }
                _ => None,
            });
        found.map(|(_, id)| id).ok_or_else(|| Error::new(span, "there is no such loop to leave"))
    }

    /// Runs `convert`, and then forgets the names that it brought into scope.
    pub(super) fn scoped<T>(&mut self, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (depth, scope) = (self.names.ribs.len(), self.scope);
        let converted = convert(self);
        self.names.ribs.truncate(depth);
        self.scope = scope;
        converted
    }
}

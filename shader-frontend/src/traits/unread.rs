//! Bounds on traits of crates that cannot be read, such as `Pod`.
//!
//! rustc has checked that the bounds of the `impl` it chose hold, so they are taken to. That is in doubt only where
//! there is another choice.

use super::Solver;
use crate::error::Result;
use crate::resolve::DefinitionId;
use crate::symbol::Symbol;
use crate::types::{Head, TraitReference, Type};

/// bytemuck's marker traits, which no reference may implement.
const PLAIN_DATA: &[&str] = &["AnyBitPattern", "CheckedBitPattern", "NoUninit", "Pod", "Zeroable"];

impl Solver<'_> {
    /// Whether the arguments of an `impl` may meet its unread bounds. Notes one that they are only taken to meet.
    pub(super) fn may_meet_unread_bounds(
        &mut self,
        id: DefinitionId,
        arguments: &[Type],
    ) -> Result<bool> {
        for (subject, bound) in self.session.unread_bounds(id)?.iter() {
            let subject = subject.as_ref().map(|ty| self.table.shallow(&ty.substitute(arguments)));
            if subject.is_some_and(|ty| matches!(ty.head(), Head::Reference(_)))
                && PLAIN_DATA.contains(&bound.as_str())
            {
                return Ok(false);
            }
            self.unread_bound = Some(*bound);
        }
        Ok(true)
    }

    /// An unread trait that is met on the way to the bounds which `require` adds. Nothing of them is kept.
    pub fn trace_unread_bound(&mut self, require: impl FnOnce(&mut Self)) -> Option<Symbol> {
        // An earlier choice would spare the look at its bounds.
        let (outer_choices, outer_bound) =
            (self.own_choices.replace(self.choices.len()), self.unread_bound.take());
        self.tentatively(|this| {
            require(this);
            // A bound that fails is for the real use to report.
            let _ = this.settle();
        });
        self.own_choices = outer_choices;
        std::mem::replace(&mut self.unread_bound, outer_bound)
    }

    /// No two `impl` blocks overlap, so where one is sure to apply, the unread bounds of the others do not hold.
    pub(super) fn prefer_certain(
        &mut self,
        fitting: &mut Vec<DefinitionId>,
        wanted: &TraitReference,
    ) {
        if fitting.len() < 2 {
            return;
        }
        let mut certain = fitting.clone();
        certain.retain(|id| {
            self.trace_unread_bound(|this| _ = this.apply_impl(*id, wanted)).is_none()
        });
        if !certain.is_empty() {
            *fitting = certain;
        }
    }
}

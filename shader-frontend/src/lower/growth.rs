//! Counts what is lowered, so that inlining cannot make a small program into a huge one.

use rustc_hash::FxHashSet;

use super::Value;
use crate::error::Result;
use crate::limits;
use crate::resolve::DefinitionId;
use crate::syntax::Body;

/// The expressions that have been lowered, against those that were written.
#[derive(Default)]
pub(super) struct Growth {
    lowered: usize,
    allowance: usize,
    bodies: FxHashSet<DefinitionId>,
}

impl Growth {
    /// Notes that a user's function or constant is being lowered.
    pub fn enter(&mut self, definition: DefinitionId, body: &Body) {
        if self.bodies.insert(definition) {
            self.allowance += body.expressions.len() * limits::COPIES_PER_EXPRESSION;
        }
    }

    /// Counts one expression, which is being lowered until the result is dropped.
    pub fn count(&mut self) -> Result<limits::Level> {
        self.lowered += 1;
        if self.lowered > self.allowance + limits::INLINED_EXPRESSIONS.value {
            return Err(limits::INLINED_EXPRESSIONS.error());
        }
        limits::descend()
    }
}

impl Value {
    /// How many fields it has, however deep, and one for itself.
    pub(super) fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }
}

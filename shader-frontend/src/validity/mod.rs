//! Refuses code that inference lets through because rustc will refuse it. Only hot reload runs this, for edits that
//! rustc has not seen.
//!
//! The checks are those without which lowering would have to make up a meaning, or would write where the host allows
//! no writing. Code that only breaks the rules of moves, borrows, privacy or `unsafe` has a meaning, and gets it.

mod coverage;
mod flow;
mod operands;
mod patterns;
mod writing;

use crate::error::{Error, Result};
use crate::infer::Inference;
use crate::resolve::DefinitionId;
use crate::session::Session;
use crate::source::Span;
use crate::syntax::{Body, ExpressionId};
use crate::types::Type;

/// One body, with its types.
#[derive(Clone, Copy)]
struct Checker<'a> {
    session: &'a Session,
    owner: DefinitionId,
    body: &'a Body,
    inference: &'a Inference,
}

/// Checks a user's function or constant.
pub(crate) fn check(session: &Session, owner: DefinitionId, inference: &Inference) -> Result<()> {
    flow::walk(Checker { session, owner, body: &inference.body, inference })
}

/// Checks that an item which a shader reaches is the only one that its name may mean.
pub(crate) fn check_unique(session: &Session, item: DefinitionId) -> Result<()> {
    let Some(other) = session.duplicate_of(item).map(|id| session.definition(id)) else {
        return Ok(());
    };
    let message = format!("the name `{}` is defined more than once", other.name().unmarked());
    Err(invalid(&other.span(), message, "remove or rename one"))
}

impl Checker<'_> {
    fn type_of(&self, id: ExpressionId) -> &Type {
        &self.inference.expressions[id.0].ty
    }
}

fn invalid(span: &Span, message: impl Into<String>, fix: impl Into<String>) -> Error {
    Error::new(span, message).help(fix).if_rustc_accepts()
}

//! Unification, and which `impl` a trait bound means.
//!
//! rustc has already checked every bound, so this only has to find what it found. A bound with no `impl` here is
//! dropped, and becomes an error only if the shader uses one of the trait's members.

mod built_in;
mod concrete;
mod select;
mod solver;
mod table;
mod unread;

pub(crate) use concrete::{Callee, Implementation};
pub(crate) use solver::Solver;
pub(crate) use table::{Table, VariableKind};

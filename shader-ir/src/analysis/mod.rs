//! Facts about a module that passes, checks and the writer share.

mod calls;
mod counters;
mod effects;
mod interval;
mod own_vertex;
pub(crate) mod uniformity;
mod usage;

pub(crate) use calls::Calls;
pub(crate) use counters::{LoopView, initial};
pub(crate) use effects::Effects;
pub(crate) use interval::Interval;
pub(crate) use own_vertex::OwnVertex;
pub(crate) use usage::Usage;

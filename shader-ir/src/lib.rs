//! The intermediate representation of shaders, its passes and its SPIR-V writer.
//!
//! A function is a tree of ordered, single-assignment instructions with structured control flow. A front end fills a
//! [`Module`] through a [`Builder`] for each function, naively, and the passes make it tidy.

mod builder;
mod interpret;
mod ir;
mod op;

pub use builder::Builder;
pub use interpret::{EvaluationError, EvaluationErrorKind};
pub use ir::*;
pub use op::Op;
pub use rspirv::spirv;

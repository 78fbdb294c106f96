//! The intermediate representation of shaders, its passes and its SPIR-V writer.
//!
//! A function is a tree of ordered, single-assignment instructions with structured control flow. A front end fills a
//! [`Module`] through a [`Builder`] for each function, naively. [`compile`] then verifies it, makes it tidy, holds it
//! to Vulkan's rules, computes its capabilities and writes the SPIR-V.
//!
//! This runs unoptimized inside a procedural macro, so its hot paths index tables and avoid hashing.

mod analysis;
mod builder;
mod capability;
mod compile;
mod finding;
mod interpret;
mod ir;
mod limits;
mod op;
mod pass;
mod print;
mod rules;
mod verify;
mod write;

pub use builder::Builder;
pub use capability::CapabilityInfo;
pub use compile::{Entry, Output, Unneeded, compile};
pub use finding::{Finding, Problem, StageBound, a_shader_of};
pub use interpret::{EvaluationError, EvaluationErrorKind};
pub use ir::*;
pub use op::Op;
pub use spirv;

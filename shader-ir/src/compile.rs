//! The way from a module to SPIR-V.

use shader_interface::{MatrixNeed, Requirements, Stage, Target};

use crate::analysis::{Calls, Effects};
use crate::capability::{self, Capabilities};
use crate::spirv::{Capability, ExecutionMode};
use crate::{Finding, FunctionId, Module, Origin, pass, rules, verify, write};

/// The entry point that a module is compiled for.
#[derive(Clone, Debug)]
pub struct Entry {
    /// A function without parameters or results, which nothing calls.
    pub function: FunctionId,
    /// Its name in SPIR-V.
    pub name: String,
    /// Its stage.
    pub stage: Stage,
    /// Its execution modes without operands. `OriginUpperLeft` and those that outputs imply are added.
    pub modes: Vec<ExecutionMode>,
    /// Its execution modes that count vertices, primitives or invocations.
    pub counts: Vec<(ExecutionMode, u32)>,
    /// The size of its workgroups, if it has them.
    pub workgroup_size: Option<[u32; 3]>,
    /// Whether barriers under control flow that may diverge are the author's business.
    pub allows_divergent_barriers: bool,
    /// Where it is declared.
    pub origin: Origin,
}

impl Entry {
    /// The number of one of its execution modes, or zero if it lacks the mode.
    pub(crate) fn count(&self, wanted: ExecutionMode) -> u32 {
        self.counts.iter().find(|(mode, _)| *mode == wanted).map_or(0, |(_, count)| *count)
    }
}

/// A compiled module.
#[derive(Clone, Debug)]
pub struct Output {
    /// The SPIR-V.
    pub words: Vec<u32>,
    /// What a device needs in order to run it.
    pub requirements: Requirements,
    /// The shapes of its cooperative matrices.
    pub matrices: Vec<MatrixNeed>,
    /// The declared capabilities that nothing needs.
    pub unneeded: Vec<Unneeded>,
    /// The barrier that would have been refused, had the entry point not allowed it.
    pub divergent_barrier: Option<Finding>,
}

/// A declared capability that nothing needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unneeded {
    /// The declared capability.
    pub capability: Capability,
    /// A capability that it implies, and that has to be declared in its place.
    pub instead: Option<Capability>,
}

/// Simplifies a module in place and writes the SPIR-V for one entry point.
///
/// The SPIR-V carries the `declared` capabilities, and needing any other is an error. With `None` it carries those
/// that it needs.
pub fn compile(
    module: &mut Module,
    entry: &Entry,
    target: Target,
    declared: Option<&[Capability]>,
) -> Result<Output, Vec<Finding>> {
    let calls = Calls::new(module, entry.function);
    verify::run(module, entry, &calls)?;
    let effects = Effects::new(module, &calls);
    verify::aliases(module, &calls, &effects)?;
    let lowered = pass::run(module, entry, calls, effects);
    // Later findings would only repeat the mistake: a derivative in the wrong stage does not need a capability.
    rules::check(module, entry, target, &lowered)?;
    let Capabilities { carried, requirements, unneeded } =
        capability::settle(module, entry, target, &lowered, declared)?;
    let (words, matrices) = write::words(module, entry, target, &lowered, &carried)?;
    let divergent_barrier = rules::divergent_barrier(entry, &lowered);
    Ok(Output { words, requirements, matrices, unneeded, divergent_barrier })
}

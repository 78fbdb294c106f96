//! Hands the lowered module to the IR, and words what that finds about capabilities, stages and barriers.

mod missing;

use shader_interface::{MatrixNeed, Requirements};
use shader_ir::spirv::{Capability, ExecutionMode};
use shader_ir::{Entry, Finding, FunctionId, Module, Origin, Problem, Unneeded};

use crate::api::{Certainty, Diagnostic};
use crate::attribute::{Capabilities, EntryAttributes, Spanned};

/// Finds the source behind the IR's origins.
///
/// A chain has the origins of the calls that lead from the entry point, and last that of the operation itself.
pub trait Origins {
    /// The usual error for a place. One without a fix is the compiler's own fault.
    fn diagnostic(&self, chain: &[Origin], cause: String, help: Option<&str>) -> Diagnostic;

    /// Only the lines that show a place, each after a line break: its file, line and text, and the calls to it.
    fn describe(&self, chain: &[Origin]) -> String;
}

/// An entry point as the front end has lowered it.
pub struct Lowered<'a> {
    /// The module that holds it.
    pub module: Module,
    /// Its function, without parameters or results.
    pub function: FunctionId,
    /// Its name in SPIR-V.
    pub name: String,
    /// The value of `threads(..)`, in a stage that has workgroups.
    pub workgroup_size: Option<[u32; 3]>,
    /// The values of its modes that have a number.
    pub counts: Vec<(ExecutionMode, u32)>,
    /// The place of its name.
    pub origin: Origin,
    /// Its attributes.
    pub attributes: &'a EntryAttributes,
}

/// The SPIR-V of an entry point, with what was learned in making it.
pub struct Finished {
    /// The module.
    pub words: Vec<u32>,
    /// What a device needs in order to run it.
    pub requirements: Requirements,
    /// The shapes of its cooperative matrices.
    pub matrices: Vec<MatrixNeed>,
    /// The IR after its passes, if that was asked for.
    pub ir_text: Option<String>,
    /// Whether some invocations may miss a barrier, which the entry point allows.
    pub has_divergent_barrier: bool,
    /// One for each declared capability that nothing needs, and under `#[spirv]` one for a divergent barrier.
    pub warnings: Vec<Diagnostic>,
}

/// Runs the IR's passes, checks and writer.
pub fn compile(
    lowered: Lowered<'_>,
    keep_text: bool,
    origins: &dyn Origins,
) -> Result<Finished, Vec<Diagnostic>> {
    let Lowered { mut module, function, name, workgroup_size, counts, origin, attributes } =
        lowered;
    let entry = Entry {
        function,
        name,
        stage: *attributes.stage,
        modes: attributes.modes.flags.iter().map(|mode| **mode).collect(),
        counts,
        workgroup_size,
        allows_divergent_barriers: attributes.allowed.divergent_barriers || attributes.is_ported,
        origin,
    };
    let names = declared_names(attributes);
    let declared: Vec<_> = names.iter().map(|name| **name).collect();
    let declared =
        matches!(attributes.capabilities, Capabilities::Declared(_)).then_some(&declared[..]);
    let output = shader_ir::compile(&mut module, &entry, attributes.target, declared)
        .map_err(|findings| errors(findings, attributes, origins))?;
    let unneeded = output.unneeded.iter().filter(|_| !attributes.allowed.unused_capabilities);
    let has_divergent_barrier = output.divergent_barrier.is_some();
    let divergent = output.divergent_barrier.filter(|_| !attributes.allowed.divergent_barriers);
    Ok(Finished {
        words: output.words,
        requirements: output.requirements,
        matrices: output.matrices,
        ir_text: keep_text.then(|| module.print(function)),
        has_divergent_barrier,
        warnings: unneeded
            .filter_map(|unneeded| at_name(names, unneeded.capability, warning(unneeded)))
            .chain(
                divergent
                    .into_iter()
                    .flat_map(|finding| errors(vec![finding], attributes, origins)),
            )
            .collect(),
    })
}

fn declared_names(attributes: &EntryAttributes) -> &[Spanned<Capability>] {
    match &attributes.capabilities {
        Capabilities::Declared(names) => names,
        Capabilities::Auto => &[],
    }
}

fn at_name(
    names: &[Spanned<Capability>],
    capability: Capability,
    message: String,
) -> Option<Diagnostic> {
    let name = names.iter().find(|name| ***name == capability)?;
    Some(Diagnostic {
        message,
        position: name.span().byte_range(),
        cause: None,
        certainty: Certainty::Certain,
    })
}

fn warning(Unneeded { capability, instead }: &Unneeded) -> String {
    let fix = match instead {
        Some(implied) => format!("declare `{implied:?}` instead"),
        None => "remove it".to_owned(),
    };
    format!(
        "nothing here needs the capability `{capability:?}`: {fix}, or add `allow(unused_capabilities)`"
    )
}

fn errors(
    findings: Vec<Finding>,
    attributes: &EntryAttributes,
    origins: &dyn Origins,
) -> Vec<Diagnostic> {
    let (missing, others): (Vec<_>, Vec<_>) = findings
        .into_iter()
        .partition(|finding| matches!(finding.problem, Problem::MissingCapability { .. }));
    let error = |Finding { problem, chain }: Finding| {
        let diagnostic = origins.diagnostic(&chain, problem.to_string(), problem.help());
        match problem {
            Problem::UnsupportedCapability(capability) | Problem::NewerCapability(capability) => {
                at_name(declared_names(attributes), capability, diagnostic.message.clone())
                    .unwrap_or(diagnostic)
            }
            Problem::DivergentBarrier { branch, .. } => {
                let note = "note: this condition can differ between the invocations of a workgroup";
                let message =
                    format!("{}\n{note}{}", diagnostic.message, origins.describe(&branch));
                Diagnostic { message, ..diagnostic }
            }
            _ => diagnostic,
        }
    };
    // What is missing may follow from a declaration that cannot be used, so it waits until that is put right.
    if others.is_empty() {
        missing::error(&missing, attributes, origins).into_iter().collect()
    } else {
        others.into_iter().map(error).collect()
    }
}

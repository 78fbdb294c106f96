//! What can be wrong with a module.

use std::fmt;

use shader_interface::Stage;

use crate::spirv::Capability;
use crate::{CommandOp, Op, Origin, Scalar};

/// A reason why a module cannot be compiled, and where it arises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What is wrong.
    pub problem: Problem,
    /// The calls that lead there from the entry point, and last the instruction or the global itself.
    pub chain: Vec<Origin>,
}

/// What is wrong. Its `Display` gives the cause, and [`help`](Self::help) the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Problem {
    /// The entry point does not declare a capability. `reason` names what needs it, as in "the type `u64`".
    MissingCapability { capability: Capability, reason: String },
    /// A capability is declared or required that this compiler has no rules for.
    UnsupportedCapability(Capability),
    /// A capability exists only from Vulkan 1.2 on.
    NewerCapability(Capability),
    /// The named operation exists only from Vulkan 1.2 on.
    NewerOperation(&'static str),
    /// Something does not exist in this stage.
    WrongStage { what: StageBound, stage: Stage },
    /// Not every invocation of the workgroup may reach a barrier, or a command that they make together, because of the
    /// branch at the end of this chain.
    DivergentBarrier { command: Option<CommandOp>, branch: Vec<Origin> },
    /// A mesh shader reads one of its outputs.
    ReadsMeshOutput,
    /// A tessellation control shader writes a control point that may not be its own.
    WritesOtherControlPoint,
    /// Vulkan lacks the operation for this type.
    UnsupportedType { op: Op, scalar: Scalar },
    /// The named operand did not fold to a constant.
    NotConstant(&'static str),
    /// The shader goes past a limit of SPIR-V.
    TooLarge { what: &'static str, limit: usize },
    /// One variable is passed twice to a function that stores to it.
    AliasedArguments,
    /// The module breaks a rule of the IR, which is the front end's fault.
    Invalid(String),
}

/// Something that exists in some stages only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Problem`'s `Display` words them")]
pub enum StageBound {
    Derivative,
    ImplicitLod,
    LodQuery,
    Discard,
    HelperQuery,
    InputAttachment,
    WorkgroupBarrier,
    WorkgroupScope,
    WorkgroupMemory,
    VulkanMemoryModel,
    Command(CommandOp),
}

impl StageBound {
    /// The stages that have it.
    pub(crate) fn stages(self) -> &'static [Stage] {
        use Stage::{Compute, Fragment, Mesh, Task, TessellationControl};
        match self {
            Self::WorkgroupBarrier => &[Compute, Task, Mesh, TessellationControl],
            Self::WorkgroupScope | Self::WorkgroupMemory => &[Compute, Task, Mesh],
            Self::VulkanMemoryModel => &[Compute],
            Self::Command(op) => op.stages(),
            _ => &[Fragment],
        }
    }

    /// Its name, and what to do in another stage.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Derivative => ("a derivative", "compute the difference from two values yourself"),
            Self::ImplicitLod => (
                "sampling at an implicit level of detail",
                "use `sample_by_lod` or `sample_by_gradient`",
            ),
            Self::LodQuery => ("asking for the level of detail", "choose the level yourself"),
            Self::Discard => ("discarding a fragment", "use `return` to end the invocation"),
            Self::HelperQuery => {
                ("asking for helper invocations", "remove the test: no invocation here is a helper")
            }
            Self::InputAttachment => {
                ("an input attachment", "bind it as a sampled image and use `fetch`")
            }
            Self::WorkgroupBarrier => {
                ("a workgroup barrier", "move the work that needs it to a compute shader")
            }
            Self::WorkgroupScope => ("the scope `Workgroup`", "use the scope `Device`"),
            Self::WorkgroupMemory => {
                ("workgroup memory", "use a storage buffer or a local variable")
            }
            Self::VulkanMemoryModel => (
                "the Vulkan memory model",
                "only cooperative matrices need it: remove them and their capabilities",
            ),
            Self::Command(op @ CommandOp::TraceRay) => {
                (op.name(), "use `ray_query!`, which every stage has")
            }
            Self::Command(op) => (op.name(), "remove the call, or change the entry point's stage"),
        }
    }
}

impl Problem {
    /// What to do about it, unless it is the compiler's own fault.
    pub fn help(&self) -> Option<&'static str> {
        Some(match self {
            Self::MissingCapability { .. } => "declare it in `capabilities(..)`",
            Self::UnsupportedCapability(_) => {
                "remove it; the manual lists the capabilities that shaders can use"
            }
            Self::NewerCapability(_) | Self::NewerOperation(_) => {
                "compile for `target = \"vulkan1.2\"` or later"
            }
            Self::WrongStage { what, .. } => what.wording().1,
            Self::DivergentBarrier { .. } => {
                "guard only the work and let every invocation reach the barrier; if the condition is in fact the same \
                 for the whole workgroup, add `allow(divergent_barriers)` to `#[shader(..)]`"
            }
            Self::ReadsMeshOutput => "build the value in a variable, and assign it once",
            Self::WritesOtherControlPoint => {
                "index the output with the builtin `invocation_id`, or return the control point"
            }
            Self::UnsupportedType { scalar, .. } if scalar.is_float() => {
                "convert the operand to `f32` first"
            }
            Self::UnsupportedType { .. } => "convert the operand to `u32` first",
            Self::NotConstant(_) => {
                "pass a literal or a `const`, directly and not through a function's parameter"
            }
            Self::TooLarge { .. } => {
                "move large data to a storage buffer, and split large functions"
            }
            Self::AliasedArguments => "pass the whole variable once, or pass a copy",
            Self::Invalid(_) => return None,
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingCapability { capability, reason } => {
                write!(formatter, "`{capability:?}`, for {reason}")
            }
            Self::UnsupportedCapability(name) => {
                write!(formatter, "the capability `{name:?}` is not supported")
            }
            Self::NewerCapability(name) => {
                write!(formatter, "the capability `{name:?}` needs Vulkan 1.2")
            }
            Self::NewerOperation(what) => write!(formatter, "{what} needs Vulkan 1.2"),
            Self::WrongStage { what, stage } => {
                let (only, stage) = (a_shader_of(what.stages()), a_shader_of(&[*stage]));
                let what = what.wording().0;
                write!(formatter, "{what} is only possible in {only}, and this is {stage}")
            }
            Self::DivergentBarrier { command: None, .. } => {
                formatter.write_str("some invocations of the workgroup may not reach this barrier")
            }
            Self::DivergentBarrier { command: Some(op), .. } => write!(
                formatter,
                "some invocations of the workgroup may not reach {}, which is like a barrier",
                op.name()
            ),
            Self::ReadsMeshOutput => formatter.write_str("a mesh shader cannot read its outputs"),
            Self::WritesOtherControlPoint => formatter.write_str(
                "an invocation may write only its own control point, and this may be another's",
            ),
            Self::UnsupportedType { op, scalar } => {
                write!(
                    formatter,
                    "Vulkan has no `{}` for `{}`",
                    format!("{op:?}").to_lowercase(),
                    scalar.name()
                )
            }
            Self::NotConstant(what) => write!(formatter, "{what} must be known at compile time"),
            Self::TooLarge { what, limit } => {
                write!(formatter, "SPIR-V allows at most {limit} {what}")
            }
            Self::AliasedArguments => formatter.write_str(
                "this call passes two references into one variable, and writes through one",
            ),
            Self::Invalid(rule) => {
                write!(formatter, "the shader compiler made invalid code: {rule}")
            }
        }
    }
}

/// Words such as "a compute, task_ext or mesh_ext shader".
pub fn a_shader_of(stages: &[Stage]) -> String {
    let names: Vec<_> = stages.iter().map(|stage| stage.name()).collect();
    let list = match &names[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} or {last}", earlier.join(", ")),
        _ => names.concat(),
    };
    let article = if list.starts_with(['a', 'i']) { "an" } else { "a" };
    format!("{article} {list} shader")
}

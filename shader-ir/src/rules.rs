//! Vulkan's rules that only the finished code can be held to: stages, operand widths and constant operands.

use shader_interface::{Dimension, Stage, Target};

use crate::analysis::OwnVertex;
use crate::op::Restriction;
use crate::pass::Lowered;
use crate::spirv::{self, ExecutionMode, GroupOperation, Scope, StorageClass};
use crate::{
    Address, Entry, Finding, Function, FunctionId, ImageAccess, ImageOp, Instruction, Kind, Module,
    Problem, Register, Root, Scalar, StageBound, Step, Subgroup, Type,
};

/// Reports each kind of mistake once, at its first place.
pub(crate) fn check(
    module: &Module,
    entry: &Entry,
    target: Target,
    lowered: &Lowered,
) -> Result<(), Vec<Finding>> {
    let vertices = entry.count(ExecutionMode::OutputVertices);
    let own_vertex = (entry.stage == Stage::TessellationControl && vertices > 1)
        .then(|| OwnVertex::new(module, &lowered.calls, vertices));
    let rules = Rules { module, stage: entry.stage, target, own_vertex };
    let mut findings: Vec<Finding> = Vec::new();
    let mut report = |problem: Problem, chain: &dyn Fn() -> Vec<_>| {
        if findings.iter().all(|finding| finding.problem != problem) {
            findings.push(Finding { problem, chain: chain() });
        }
    };
    for global in lowered.usage.kept().map(|id| module.global(id)) {
        let bound = match module.descriptor_type(global) {
            _ if global.class == StorageClass::Workgroup => StageBound::WorkgroupMemory,
            Type::Image(image) if image.dimension == Dimension::Subpass => {
                StageBound::InputAttachment
            }
            _ => continue,
        };
        if let Some(problem) = rules.stage(bound) {
            report(problem, &|| vec![global.origin]);
        }
    }
    for &id in lowered.calls.functions.iter().rev() {
        let function = module.function(id);
        Instruction::walk(&function.body, &mut |instruction| {
            if let Some(problem) = rules.instruction(id, &instruction.kind) {
                report(problem, &|| lowered.calls.chain(id, instruction.origin));
            }
        });
    }
    findings.extend(divergent_barrier(entry, lowered).filter(|_| !entry.allows_divergent_barriers));
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

/// A barrier that some invocations of the workgroup may not reach.
pub(crate) fn divergent_barrier(entry: &Entry, lowered: &Lowered) -> Option<Finding> {
    let divergent = lowered.uniformity.divergent_barrier.as_ref();
    let has_workgroups = StageBound::WorkgroupBarrier.stages().contains(&entry.stage);
    divergent.filter(|_| has_workgroups).map(|divergent| Finding {
        problem: Problem::DivergentBarrier {
            command: divergent.command,
            branch: divergent.branch.clone(),
        },
        chain: divergent.barrier.clone(),
    })
}

struct Rules<'a> {
    module: &'a Module,
    stage: Stage,
    target: Target,
    own_vertex: Option<OwnVertex>,
}

impl Rules<'_> {
    fn stage(&self, what: StageBound) -> Option<Problem> {
        let stage = self.stage;
        (!what.stages().contains(&stage)).then_some(Problem::WrongStage { what, stage })
    }

    fn instruction(&self, function: FunctionId, kind: &Kind) -> Option<Problem> {
        match kind {
            Kind::Operation(register) => self.operation(self.module.function(function), *register),
            Kind::Load { address, .. } if self.stage == Stage::Mesh => {
                self.is_arrayed_output(address).then_some(Problem::ReadsMeshOutput)
            }
            Kind::Store { address, .. } => {
                let own_vertex =
                    self.own_vertex.as_ref().filter(|_| self.is_arrayed_output(address))?;
                let is_own = matches!(address.path[..], [Step::Index(index), ..] if own_vertex.contains(function, index));
                (!is_own).then_some(Problem::WritesOtherControlPoint)
            }
            Kind::Kill | Kind::Demote => self.stage(StageBound::Discard),
            Kind::IsHelperInvocation { .. } => self.stage(StageBound::HelperQuery),
            Kind::Barrier(barrier) if barrier.execution == Some(Scope::Workgroup) => {
                self.stage(StageBound::WorkgroupBarrier)
            }
            Kind::Barrier(barrier) if barrier.memory == Scope::Workgroup => {
                self.stage(StageBound::WorkgroupScope)
            }
            Kind::Atomic(atomic) if atomic.scope == Scope::Workgroup => {
                self.stage(StageBound::WorkgroupScope)
            }
            Kind::Command(command) => self.stage(StageBound::Command(command.op)),
            Kind::Image(access) => self.image(access),
            Kind::Subgroup(subgroup) => self.subgroup(subgroup),
            _ => None,
        }
    }

    fn is_arrayed_output(&self, address: &Address) -> bool {
        let Root::Global(global) = address.root else { return false };
        let global = self.module.global(global);
        global.class == StorageClass::Output && global.decorations.is_arrayed
    }

    fn operation(&self, function: &Function, register: Register) -> Option<Problem> {
        let operation = function.operation(register);
        let scalar = || function.type_of(self.module, operation.operands[0]).lane();
        let is_supported = match operation.op.row().restriction {
            Restriction::None => return None,
            Restriction::NoDouble => scalar()? != Scalar::F64,
            Restriction::Only32 => scalar()?.bits() == 32,
            Restriction::Derivative(_) if self.stage != Stage::Fragment => {
                return self.stage(StageBound::Derivative);
            }
            Restriction::Derivative(_) => scalar()? == Scalar::F32,
        };
        (!is_supported).then_some(Problem::UnsupportedType { op: operation.op, scalar: scalar()? })
    }

    fn image(&self, access: &ImageAccess) -> Option<Problem> {
        if access.op != ImageOp::Gather && access.offset.is_some_and(|offset| !offset.is_constant())
        {
            return Some(Problem::NotConstant("the offset of a sample or a fetch"));
        }
        if access.component.is_some_and(|component| !component.is_constant()) {
            return Some(Problem::NotConstant("the component of a gather"));
        }
        let bound = if access.op == ImageOp::QueryLod {
            StageBound::LodQuery
        } else {
            StageBound::ImplicitLod
        };
        self.stage(bound).filter(|_| access.needs_derivatives())
    }

    fn subgroup(&self, subgroup: &Subgroup) -> Option<Problem> {
        if subgroup.operands.last()?.is_constant() {
            return None;
        }
        match (subgroup.opcode, subgroup.group_operation) {
            (_, Some(GroupOperation::ClusteredReduce)) => {
                Some(Problem::NotConstant("the size of a cluster"))
            }
            (spirv::Op::GroupNonUniformQuadSwap, _) => {
                Some(Problem::NotConstant("the direction of a quad swap"))
            }
            _ if subgroup.has_dynamic_lane() && self.target == Target::Vulkan1_1 => {
                Some(Problem::NewerOperation("a broadcast from a lane that is not a constant"))
            }
            _ => None,
        }
    }
}

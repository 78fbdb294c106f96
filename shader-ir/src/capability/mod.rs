//! Computes the capabilities that the finished code needs, compares them with those declared, and works out what a
//! device must offer.

mod code;
mod extension;
mod floats;
mod globals;
mod layout;
mod limits;
mod ray;
mod table;
mod widths;

use std::fmt;

use shader_interface::{Extension, Feature, Requirements, Stage, Target};

pub use table::CapabilityInfo;

use crate::pass::Lowered;
use crate::spirv::Capability;
use crate::{Entry, Finding, FunctionId, Module, Origin, Problem, StageBound, Unneeded};
use table::Device;

/// The outcome for a module that declares enough.
pub(crate) struct Capabilities {
    /// Those that go into the SPIR-V.
    pub carried: Vec<Capability>,
    pub requirements: Requirements,
    pub unneeded: Vec<Unneeded>,
}

/// A capability and the first place that needs it.
struct Need {
    capability: Capability,
    reason: String,
    chain: Vec<Origin>,
}

/// Gathers the needs of a module.
struct Survey<'a> {
    module: &'a Module,
    entry: &'a Entry,
    lowered: &'a Lowered,
    declared: &'a [Capability],
    /// The place being looked at.
    place: (FunctionId, Origin),
    needs: Vec<Need>,
    /// The capabilities of the stage and of the compiler's own guards, which need no declaration.
    implicit: Vec<Capability>,
    requirements: Requirements,
    /// The scalars, as bits, that some kept global may hold without the capability for computing with them.
    storable: u16,
    /// The scalars, as bits, whose capability is already needed.
    computed: u16,
}

impl Survey<'_> {
    fn need(&mut self, capability: Capability, reason: impl fmt::Display) {
        let is_new = self.needs.iter().all(|need| need.capability != capability);
        if is_new && of_stage(self.entry.stage) != capability {
            let chain = self.lowered.calls.chain(self.place.0, self.place.1);
            self.needs.push(Need { capability, reason: reason.to_string(), chain });
        }
    }

    /// Needs whichever of several capabilities is declared, or else the first.
    fn need_any(&mut self, choices: &[Capability], reason: impl fmt::Display) {
        let of_stage = choices.iter().find(|&&choice| choice == of_stage(self.entry.stage));
        let declared = of_stage.or(choices.iter().find(|&&choice| covers(self.declared, choice)));
        self.need(*declared.unwrap_or(&choices[0]), reason);
    }

    fn feature(&mut self, feature: Feature) {
        self.requirements = extension::with_feature(self.requirements, feature);
    }
}

/// The capability that a stage brings with it.
fn of_stage(stage: Stage) -> Capability {
    match stage {
        Stage::TessellationControl | Stage::TessellationEvaluation => Capability::Tessellation,
        Stage::Geometry => Capability::Geometry,
        Stage::Task | Stage::Mesh => Capability::MeshShadingEXT,
        _ if stage.traces() => Capability::RayTracingKHR,
        _ => Capability::Shader,
    }
}

/// A capability and all that it implies.
fn closure(capability: Capability) -> impl Iterator<Item = Capability> {
    std::iter::successors(Some(capability), |&capability| CapabilityInfo::of(capability)?.implies)
}

fn covers(capabilities: &[Capability], wanted: Capability) -> bool {
    matches!(wanted, Capability::Shader | Capability::Matrix)
        || capabilities
            .iter()
            .any(|&capability| closure(capability).any(|implied| implied == wanted))
}

pub(crate) fn settle(
    module: &Module,
    entry: &Entry,
    target: Target,
    lowered: &Lowered,
    declared: Option<&[Capability]>,
) -> Result<Capabilities, Vec<Finding>> {
    let mut survey = Survey {
        module,
        entry,
        lowered,
        declared: declared.unwrap_or_default(),
        place: (entry.function, entry.origin),
        needs: Vec::new(),
        implicit: vec![Capability::Shader, of_stage(entry.stage)],
        requirements: limits::requirements(module, entry, target, &lowered.usage),
        storable: 0,
        computed: 0,
    };
    // An operation is a more telling place than a declaration, so the code has the first say on widths.
    survey.globals();
    survey.code();
    survey.declared_widths();
    survey.float_controls();

    let needed = survey.needs.iter().map(|need| need.capability);
    let needed: Vec<_> = needed.chain([of_stage(entry.stage)]).collect();
    let declared = declared.filter(|_| !module.takes_any_capability);
    let findings = survey.findings(&needed, declared, target);
    if !findings.is_empty() {
        return Err(findings);
    }
    let named = survey.implicit.iter().chain(survey.declared).chain(declared.unwrap_or(&needed));
    let mut carried: Vec<_> = named.flat_map(|&capability| closure(capability)).collect();
    carried.sort_unstable();
    carried.dedup();
    let mut requirements = floats::with_properties(survey.requirements, module, &carried);
    if module.source.is_some() {
        requirements = extension::with_extension(requirements, Extension::KhrShaderNonSemanticInfo);
    }
    for info in carried.iter().copied().filter_map(CapabilityInfo::of) {
        let is_settled =
            matches!(info.device, Device::FeatureByUse(_)) && survey.has_use(info.capability);
        if !is_settled {
            requirements = requirements.merge(info.requirements(target));
        }
    }
    Ok(Capabilities { carried, requirements, unneeded: unneeded(survey.declared, &needed) })
}

impl Survey<'_> {
    /// Whether an atomic has already named a feature that goes with a capability.
    fn has_use(&self, capability: Capability) -> bool {
        code::atomic_features(capability)
            .iter()
            .flatten()
            .any(|&feature| self.requirements.needs_feature(feature))
    }

    fn findings(
        &self,
        needed: &[Capability],
        declared: Option<&[Capability]>,
        target: Target,
    ) -> Vec<Finding> {
        let stage = self.entry.stage;
        let unusable = |capability| match capability {
            Capability::CooperativeMatrixKHR | Capability::VulkanMemoryModel
                if stage != Stage::Compute =>
            {
                Some(Problem::WrongStage { what: StageBound::VulkanMemoryModel, stage })
            }
            Capability::ShaderLayer
            | Capability::CooperativeMatrixKHR
            | Capability::VulkanMemoryModel
            | Capability::ShaderViewportIndex
            | Capability::MeshShadingEXT
            | Capability::RayTracingKHR
            | Capability::RayQueryKHR
                if target == Target::Vulkan1_1 =>
            {
                Some(Problem::NewerCapability(capability))
            }
            _ => CapabilityInfo::of(capability)
                .is_none()
                .then_some(Problem::UnsupportedCapability(capability)),
        };
        let missing = |need: &Need| {
            let others: Vec<_> =
                needed.iter().copied().filter(|&other| other != need.capability).collect();
            let is_missing =
                !covers(declared?, need.capability) && !covers(&others, need.capability);
            is_missing.then(|| Problem::MissingCapability {
                capability: need.capability,
                reason: need.reason.clone(),
            })
        };
        let of_declared = self.declared.iter().filter(|capability| !needed.contains(capability));
        let of_declared = of_declared
            .filter_map(|&capability| Some((unusable(capability)?, vec![self.entry.origin])));
        let of_needs = (self.needs.iter()).filter_map(|need| {
            Some((unusable(need.capability).or_else(|| missing(need))?, need.chain.clone()))
        });
        of_declared.chain(of_needs).map(|(problem, chain)| Finding { problem, chain }).collect()
    }
}

fn unneeded(declared: &[Capability], needed: &[Capability]) -> Vec<Unneeded> {
    let (useful, useless): (Vec<_>, Vec<_>) =
        declared.iter().partition(|&&capability| covers(needed, capability));
    let replace = |capability| Unneeded {
        capability,
        instead: closure(capability)
            .find(|implied| needed.contains(implied) && !covers(&useful, *implied)),
    };
    useless.into_iter().map(replace).collect()
}

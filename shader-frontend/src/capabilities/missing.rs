//! The one error that lists every capability that an entry point uses without declaring it.

use std::fmt::Write;

use shader_interface::{Extension, Feature, Property, Target};
use shader_ir::spirv::Capability;
use shader_ir::{CapabilityInfo, Finding, Problem};

use super::{Origins, declared_names};
use crate::api::{Certainty, Diagnostic};
use crate::attribute::EntryAttributes;

pub(super) fn error(
    findings: &[Finding],
    attributes: &EntryAttributes,
    origins: &dyn Origins,
) -> Option<Diagnostic> {
    let position = origins.diagnostic(&findings.first()?.chain, String::new(), None).position;
    let mut message = match findings.len() {
        1 => "this shader needs a capability that it does not declare".to_owned(),
        count => format!("this shader needs {count} capabilities that it does not declare"),
    };
    let mut all: Vec<_> =
        declared_names(attributes).iter().map(|name| format!("{:?}", **name)).collect();
    for Finding { problem, chain } in findings {
        let Problem::MissingCapability { capability, .. } = *problem else { continue };
        let place = origins.describe(chain);
        let device = device_needs(capability, attributes.target);
        _ = write!(message, "\n\n{problem}{place}\n  a device needs {device}");
        if capability == Capability::Float64 {
            message += "\n  a number such as `1.0` is an `f64` unless something makes it an `f32`: \
                        if you meant none, write `1.0_f32`";
        }
        all.push(format!("{capability:?}"));
    }
    let action =
        if declared_names(attributes).is_empty() { "add this to" } else { "write this in" };
    _ = write!(message, "\n\nhelp: {action} `#[shader(..)]`: capabilities({})", all.join(", "));
    Some(Diagnostic { message, position, cause: None, certainty: Certainty::Certain })
}

/// What stands behind a capability in Vulkan.
fn device_needs(capability: Capability, target: Target) -> String {
    let requirements =
        CapabilityInfo::of(capability).map(|info| info.requirements(target)).unwrap_or_default();
    let feature = |feature: Feature| match feature.name().strip_prefix("shaderBuffer") {
        Some(_) => format!("the feature `{feature}`, or its like for workgroup memory or images"),
        None => format!("the feature `{feature}`"),
    };
    let needs: Vec<_> = (requirements.features().map(feature))
        .chain(
            requirements
                .extensions()
                .map(|extension: Extension| format!("the extension `{extension}`")),
        )
        .chain(
            requirements
                .properties()
                .map(|property: Property| format!("the property `{property}`")),
        )
        .collect();
    if needs.is_empty() { "no feature for it".to_owned() } else { needs.join(" and ") }
}

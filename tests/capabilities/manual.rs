//! The manual's table, which follows the Vulkan specification, agrees with the compiler.

use std::collections::BTreeSet;

use shader::interface::{Extension, Feature, Property};
use shader_ir::CapabilityInfo;

use crate::cases;

const PAGE: &str = include_str!("../../docs/capabilities.md");

/// A row of the table: the names that it has in backticks in its second and third columns.
struct Row {
    capability: &'static str,
    vulkan: Vec<&'static str>,
    implies: Option<&'static str>,
}

fn rows() -> Vec<Row> {
    let table = PAGE.split("## Every capability").nth(1).unwrap().split("\n## ").next().unwrap();
    let names = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let row = |line: &'static str| {
        let [_, _, capability, implies, vulkan, _] = line.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Row {
            capability: names(capability).next()?,
            vulkan: names(vulkan).collect(),
            implies: names(implies).next(),
        })
    };
    table.lines().filter_map(row).collect()
}

#[test]
fn the_table_has_every_capability_and_what_it_implies() {
    let listed: BTreeSet<_> = rows()
        .iter()
        .map(|row| (row.capability.to_owned(), row.implies.map(str::to_owned)))
        .collect();
    let name = |capability| format!("{capability:?}");
    let known =
        CapabilityInfo::all().iter().map(|info| (name(info.capability), info.implies.map(name)));
    assert_eq!(listed, known.filter(|(name, _)| name != "Shader" && name != "Matrix").collect());
}

#[test]
fn every_row_has_a_shader() {
    // The first two come only with the capabilities that imply them, the third with rust-gpu's names, and the others
    // with execution modes.
    let elsewhere = [
        "ShaderNonUniform",
        "VulkanMemoryModel",
        "ShaderClockKHR",
        "SampleMaskPostDepthCoverage",
        "SignedZeroInfNanPreserve",
        "DenormPreserve",
        "DenormFlushToZero",
        "RoundingModeRTE",
        "RoundingModeRTZ",
    ];
    for Row { capability, .. } in rows() {
        let is_tested = cases::all().iter().any(|case| case.declared.contains(&capability));
        // The tests of the ray-tracing stages run these.
        let is_tested = is_tested || capability.starts_with("RayTracing");
        assert!(is_tested || elsewhere.contains(&capability), "no shader declares {capability}");
    }
}

#[test]
fn a_shader_requires_exactly_what_the_table_gives() {
    let rows = rows();
    let row = |name: &str| rows.iter().find(|row| row.capability == name);
    for case in cases::all() {
        let implied = case
            .declared
            .iter()
            .flat_map(|name| std::iter::successors(row(name), |at| row(at.implies?)));
        // Where a capability has a feature for each kind of memory, the table has a pattern and the case names one.
        let mut expected: BTreeSet<_> = implied
            .flat_map(|row| row.vulkan.iter().copied())
            .filter(|name| !name.contains('{'))
            .collect();
        expected.extend(case.also);

        let requirements = case.usual().requirements;
        let is_float_atomic = |name: &&str| name.starts_with("VK_EXT_shader_atomic_float");
        let properties =
            requirements.properties().filter(|&property| property != Property::SubgroupsInCompute);
        let required: BTreeSet<_> = (requirements.features().map(Feature::name))
            .chain(requirements.extensions().map(Extension::name))
            .chain(properties.map(Property::name))
            .filter(|name| !is_float_atomic(name) || !case.declared.is_empty())
            .collect();
        assert_eq!(required, expected, "{}", case.name);
    }
}

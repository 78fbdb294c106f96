//! Each module is valid with the capabilities that it carries, and with no fewer.

use std::collections::BTreeSet;
use std::iter::successors;

use shader_ir::CapabilityInfo;
use shader_ir::spirv::{Capability, Op};

use crate::cases;
use crate::support::{disassemble, spirv_val, validate};

/// The capabilities whose absence spirv-val overlooks, each with the rule that demands it.
const UNCHECKED: &[(&str, &str)] = &[
    (
        "ArrayDynamicIndexing",
        "Vulkan, \"Shader Resource Interface\": an index that is not a constant",
    ),
    (
        "ArrayNonUniformIndexing",
        "Vulkan, \"Shader Resource Interface\": an index that is not dynamically uniform",
    ),
    ("Distance", "SPIR-V, \"BuiltIn\": ClipDistance and CullDistance"),
    ("PointSize", "SPIR-V, \"Capability\": PointSize in the geometry and tessellation stages"),
    ("PrimitiveCullingKHR", "SPIR-V, \"Ray Flags\": SkipTrianglesKHR and SkipAABBsKHR"),
    ("SampledCubeArray", "SPIR-V, \"Capability\": the Cube Dim with the Arrayed operand"),
];

fn info(name: &str) -> &'static CapabilityInfo {
    CapabilityInfo::all().iter().find(|info| format!("{:?}", info.capability) == name).unwrap()
}

/// The module with `Shader` once more in the place of a capability.
fn without(words: &[u32], name: &str) -> Vec<u32> {
    let declaration = [2 << 16 | Op::Capability as u32, info(name).capability as u32];
    let position = words.windows(2).position(|pair| pair == declaration).unwrap();
    let mut words = words.to_vec();
    words[position + 1] = Capability::Shader as u32;
    words
}

#[test]
fn every_module_is_valid_on_every_target() {
    cases::all().iter().flat_map(|case| &case.entries).for_each(validate);
}

#[test]
fn a_module_carries_what_it_declares_and_nothing_else() {
    for case in cases::all() {
        let Some(text) = disassemble(case.usual().spirv) else { return };
        let with_implied =
            |name: &&str| successors(Some(info(name)), |info| CapabilityInfo::of(info.implies?));
        let declared = case.declared.iter().chain(&["Shader"]).flat_map(with_implied);
        let mut expected: BTreeSet<_> =
            declared.map(|info| format!("{:?}", info.capability)).collect();
        // The bounds checks of images ask for their size, which no device can refuse.
        expected.extend(text.0.contains("OpImageQuery").then(|| "ImageQuery".to_owned()));
        assert_eq!(text.capabilities(), Vec::from_iter(expected), "{}", case.name);
    }
}

#[test]
fn no_capability_can_be_left_out() {
    let mut needless = Vec::new();
    for case in cases::all() {
        let entry = case.usual();
        for name in case
            .declared
            .iter()
            .filter(|name| !UNCHECKED.iter().any(|(suffix, _)| name.ends_with(suffix)))
        {
            // With `Int8` it also overlooks VUID-RuntimeSpirv-storageBuffer8BitAccess-06328, and so with `Int16`.
            if ["counted_bytes", "pointer_to_short"].contains(&case.name)
                && name.ends_with("BitAccess")
            {
                continue;
            }
            // It takes the capability for culling to imply the one for queries.
            if (case.name, *name) == ("skipping_ray_query", "RayQueryKHR") {
                continue;
            }
            let Some(verdict) = spirv_val(&without(entry.spirv, name), &entry.requirements) else {
                return;
            };
            needless.extend(
                verdict.is_ok().then(|| format!("`{}` is valid without {name}", case.name)),
            );
        }
    }
    assert_eq!(needless, [""; 0]);
}

#[test]
fn a_capability_that_is_not_declared_is_named() {
    cases::with_compiler(|compile| {
        for case in cases::all().iter().filter(|case| !case.declared.is_empty()) {
            let undeclared = {
                let (before, list) = case.source.split_once("capabilities(").unwrap();
                format!("{before}capabilities(){}", list.split_once(')').unwrap().1)
            };
            let errors = compile(&undeclared).unwrap_err();
            // Where several capabilities would do, the error names the usual one.
            let has_alternative = ["patch_id", "layer_by_extension"].contains(&case.name);
            let [error] = &errors[..] else { panic!("{errors:?}") };
            let pasted =
                error.message.rsplit_once("capabilities(").unwrap().1.trim_end_matches(')');
            let pasted: BTreeSet<_> = pasted.split(", ").collect();
            assert!(
                has_alternative || pasted == case.declared.iter().copied().collect(),
                "{}",
                error.message
            );
        }
    });
}

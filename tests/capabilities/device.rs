//! A device that has exactly the published requirements takes each module without a word from the validation layer.

use std::io::Write;

use shader::ash::vk;
use shader::interface::{Entry, Extension, Feature, Requirements, Stage};

use crate::cases;
use crate::support::{gpu, gpu_with_all_features};

/// The shaders whose features lavapipe lacks, so that a machine without a GPU can only validate them.
const BEYOND_LAVAPIPE: &[&str] = &[
    "double_sum",
    "double_minimum",
    "bary_coord",
    "fully_covered_ext",
    "frag_size_ext",
    "short_input",
];

/// The shaders with cooperative matrices, whose shapes differ between devices.
const SHAPED: &[&str] = &["cleared_tile", "cleared_small_tile"];

fn load(entry: &Entry) {
    let Some(gpu) = gpu(&[*entry]) else { return };
    if entry.interface.stage == Stage::Compute {
        // SAFETY: the module came from the compiler, and has passed spirv-val.
        unsafe { gpu.untyped_compute_pipeline(entry) }.unwrap();
        return;
    }
    let (device, info) =
        (gpu.ash_device(), vk::ShaderModuleCreateInfo::default().code(entry.spirv));
    // SAFETY: the module is valid, and nothing uses it before it is destroyed.
    unsafe {
        device.destroy_shader_module(device.create_shader_module(&info, None).unwrap(), None)
    };
}

/// Whether two targets ask for the same features and extensions.
fn are_alike(a: &Requirements, b: &Requirements) -> bool {
    a.features().eq(b.features()) && a.extensions().eq(b.extensions())
}

#[test]
fn what_a_shader_needs_exists_on_its_target() {
    for entry in cases::all().iter().flat_map(|case| &case.entries) {
        let needs = entry.requirements;
        let least = needs.features().map(Feature::least_target);
        let least = least.chain(needs.extensions().map(Extension::least_target)).max();
        assert!(least <= Some(needs.target()), "{:?} needs {least:?}", entry.name);
    }
}

#[test]
fn the_published_requirements_are_enough() {
    let Some(device) = gpu_with_all_features(&[]).map(|gpu| gpu.clone()) else { return };
    for case in cases::all() {
        let mut lacks = device.support().lacks(&case.entries);
        lacks.extend(device.cooperative_matrices().lacks(&case.entries));
        let may_lack = BEYOND_LAVAPIPE.contains(&case.name) || SHAPED.contains(&case.name);
        if let (Some(lack), true) = (lacks.first(), may_lack) {
            _ = writeln!(std::io::stderr(), "SKIPPED `{}` on this device: {lack}", case.name);
            continue;
        }
        // Opening a device takes long, so a target gets one only if it asks for something else than the one before.
        let mut entries = case.entries.clone();
        entries.dedup_by(|a, b| are_alike(&a.requirements, &b.requirements));
        entries.iter().for_each(load);
    }
}

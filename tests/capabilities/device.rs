//! A device that has exactly the published requirements takes each module without a word from the validation layer.

use std::io::Write;

use shader::ash::vk;
use shader::interface::{Entry, Requirements, Stage};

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
fn the_published_requirements_are_enough() {
    let Some(support) = gpu_with_all_features(&[]).map(|gpu| *gpu.support()) else { return };
    for case in cases::all() {
        if let (Some(lack), true) =
            (support.lacks(&case.entries).first(), BEYOND_LAVAPIPE.contains(&case.name))
        {
            _ = writeln!(std::io::stderr(), "SKIPPED `{}` on this device: {lack}", case.name);
            continue;
        }
        // Opening a device takes long, so a target gets one only if it asks for something else than the one before.
        let mut entries = case.entries.clone();
        entries.dedup_by(|a, b| are_alike(&a.requirements, &b.requirements));
        entries.iter().for_each(load);
    }
}

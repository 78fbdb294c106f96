//! Runs the installed SPIRV-Tools on a module, for the features `validate` and `optimize`.

use shader_frontend::api::Compiled;
use shader_interface::{Feature, Target};
use spirv_tools::TargetEnv;
use spirv_tools::opt::{self, Optimizer};
use spirv_tools::val::{self, Validator, ValidatorOptions};

use crate::worker::internal_error;

/// The words to embed. The error is a message for the user.
pub fn process(compiled: &Compiled) -> Result<Vec<u32>, String> {
    let requirements = &compiled.requirements;
    let target = Some(match requirements.target() {
        Target::Vulkan1_1 => TargetEnv::Vulkan_1_1,
        Target::Vulkan1_2 => TargetEnv::Vulkan_1_2,
        _ => TargetEnv::Vulkan_1_3,
    });
    let layouts = ValidatorOptions {
        scalar_block_layout: requirements.needs_feature(Feature::ScalarBlockLayout),
        uniform_buffer_standard_layout: requirements
            .needs_feature(Feature::UniformBufferStandardLayout),
        ..ValidatorOptions::default()
    };
    let mut words = compiled.words.clone();
    if cfg!(feature = "optimize") {
        // The published interface lists what the shader does not use, too.
        let options = opt::Options {
            validator_options: Some(layouts.clone()),
            max_id_bound: None,
            preserve_bindings: true,
            preserve_spec_constants: true,
        };
        let optimized = opt::create(target).register_performance_passes().optimize(
            &words,
            &mut |_| {},
            Some(options),
        );
        words = optimized
            .map_err(|error| explain("spirv-opt", "optimize", &error))?
            .as_words()
            .to_vec();
    }
    if cfg!(feature = "validate") {
        let validated = val::create(target).validate(&words, Some(layouts));
        validated.map_err(|error| explain("spirv-val", "validate", &error))?;
    }
    Ok(words)
}

fn explain(tool: &str, feature: &str, error: &spirv_tools::Error) -> String {
    match std::process::Command::new(tool).arg("--version").output() {
        Ok(_) => internal_error(&format!("{tool} refused its module: {error}")),
        Err(cause) => format!(
            "the `{feature}` feature of `shader` runs `{tool}`, which did not start: {cause}\n\
             help: install SPIRV-Tools, or leave out the feature"
        ),
    }
}

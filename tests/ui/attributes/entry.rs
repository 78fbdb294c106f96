use shader::prelude::*;

#[shader(fragmnet)]
fn misspelt_stage() {}

#[shader(kernel)]
fn unknown_stage() {}

#[shader(geometry(triangles))]
fn unsupported_stage() {}

#[shader(vertex, fragment)]
fn two_stages() {}

#[shader(target = "vulkan1.3")]
fn no_stage() {}

#[shader(compute)]
fn no_threads() {}

#[shader(compute(threads(1, 2, 3, 4)))]
fn four_dimensions() {}

#[shader(compute(local_size_x = 8))]
fn glsl_threads() {}

#[shader(vertex(threads(8)))]
fn threads_outside_compute() {}

#[shader(vertex(early_fragment_tests))]
fn mode_of_another_stage() {}

#[shader(fragment(depth_less, depth_greater))]
fn contradictory_modes() {}

#[shader(fragment(post_depth_coverage))]
fn coverage_without_early_tests() {}

#[shader(fragment(origin_lower_left))]
fn forbidden_mode() {}

#[shader(fragment(pixel_interlock_ordered_ext))]
fn unsupported_mode() {}

#[shader(fragment, target = "vulkan1.0")]
fn unknown_target() {}

#[shader(fragment, target = "vulkan1.1", target = "vulkan1.3")]
fn two_targets() {}

#[shader(fragment, module = "quoted")]
fn quoted_module() {}

#[shader(fragment(entry_point_name = ""))]
fn empty_name() {}

#[shader("fragment")]
fn quoted_stage() {}

#[shader(fragment, allow(unused_capability))]
fn misspelt_check() {}

// A refused shader causes no further errors where it is used.
const WORDS: &[u32] = misspelt_stage::SPIRV;

#[shader(fragment, target = 1.3, capabilities = Int64, allow = "all", allow(everything))]
fn wrong_forms() {}

#[shader(fragment, strict_floats, fast_math, denorm_preserve, denorm_flush_to_zero)]
fn contradictions() {}

#[shader(fragment, denorm_preserve = 24)]
fn odd_width() {}

fn main() {
    let device = shader::runtime::Device::new().unwrap();
    let pipeline = device.compute_pipeline(no_threads::Shader).unwrap();
    pipeline.dispatch([1, 1, 1], no_threads::Bindings {}).unwrap();
}

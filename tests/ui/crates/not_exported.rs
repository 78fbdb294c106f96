use shader::prelude::*;

fn version() -> u32 {
    spirv_tools::TargetEnv::Vulkan_1_2 as u32
}

#[shader(compute(threads(1)))]
fn through_a_helper(#[shader(storage_buffer)] result: &mut u32) {
    *result = version();
}

#[shader(compute(threads(1)))]
fn host_code_of_a_library(#[shader(storage_buffer)] result: &mut u32) {
    *result = geometry::describe(&geometry::shapes::Sphere::new(Vec3::ZERO, 1.0)).len() as u32;
}

fn main() {}

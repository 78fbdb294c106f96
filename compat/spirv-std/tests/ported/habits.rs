//! A whole crate with rust-gpu's habits, and the rules that are looser under `#[spirv]`.

use shader::runtime::format::Rgba32f;
use shader::runtime::shape::D2;
use spirv_std::arch::{emit_vertex, workgroup_memory_barrier_with_group_sync};
use spirv_std::glam::Vec4;
use spirv_std::spirv;
use test_ported_shaders::{paint_shader, targets};

#[test]
fn a_shader_sees_the_spirv_target_in_its_crate_and_in_a_library_without_an_export() {
    let gpu = gpu!(targets);
    let mut out = gpu.buffer(&[0.0_f32, 16.0, 50.0]).unwrap();
    dispatch!(gpu, targets { out: &mut out });
    assert_eq!(out.read().unwrap(), [1.0, 4.0, 8.0]);
}

#[test]
#[should_panic = "`side` runs only on a GPU"]
fn a_function_for_the_gpu_alone_panics_on_the_cpu() {
    targets(&mut [0.0; 3]);
}

#[test]
fn an_entry_point_named_like_a_module_gets_another_module() {
    let gpu = gpu!(paint_shader);
    let mut canvas = gpu.texture::<D2, Rgba32f>([2, 2]).unwrap();
    dispatch!(gpu, paint_shader { canvas: &mut canvas });
    assert_eq!(canvas.read().unwrap(), [[0.0; 4], [0.5; 4], [1.0; 4], [1.5; 4]]);
    assert_eq!(paint_shader::ENTRY_POINT, c"paint");
}

/// glam 0.30 has a `fract_gl` of its own, which wins.
#[expect(dead_code, reason = "it is the rival")]
trait Fraction {
    fn fract_gl(self) -> Self;
}

fn mirrored(position: glam::Vec3) -> [f32; 3] {
    position.reflect(glam::Vec3::Y).fract_gl().to_array()
}

#[test]
fn a_crate_may_have_an_older_glam() {
    assert_same!(mirrored, glam::Vec3 => [f32; 3], [glam::vec3(1.25, 2.25, -0.75)]);
}

#[expect(deprecated, reason = "the array's length is a warning")]
mod mismatched {
    use super::*;

    #[spirv(geometry(input_lines = 3, output_points = 6))]
    pub fn too_long(#[spirv(position)] corners: [Vec4; 3], #[spirv(position)] position: &mut Vec4) {
        *position = corners[1] + corners[2];
        unsafe { emit_vertex() };
    }
}

#[test]
fn an_input_array_is_cut_to_the_primitive() {
    use mismatched::too_long;
    crate::support::validate(&too_long::ENTRY);
    assert_eq!(too_long::INTERFACE.primitives.input_vertices, 2);
}

#[spirv(fragment)]
fn second_only(_first: Vec4, second: Vec4, color: &mut Vec4) {
    *color = second;
}

#[test]
fn an_unused_input_keeps_its_location_and_is_left_out() {
    crate::support::validate(&second_only::ENTRY);
    let Some(text) = crate::support::disassemble(second_only::SPIRV) else { return };
    assert!(text.has("OpDecorate %second Location 1") && text.count("Location") == 2, "{text}");
}

#[expect(deprecated, reason = "the barrier after the early return is a warning")]
mod early_return {
    use super::*;

    #[spirv(compute(threads(4)))]
    pub fn reverse(
        #[spirv(local_invocation_index)] index: u32,
        #[spirv(storage_buffer, descriptor_set = 0, binding = 0)] data: &mut [u32],
        #[spirv(workgroup)] tile: &mut [u32; 4],
    ) {
        let index = index as usize;
        if index >= data.len() {
            return;
        }
        tile[index] = data[index];
        workgroup_memory_barrier_with_group_sync();
        data[index] = tile[3 - index];
    }
}

#[test]
fn a_barrier_after_an_early_return_compiles() {
    use early_return::reverse;
    let gpu = gpu!(reverse);
    let mut data = gpu.buffer(&[1_u32, 2, 3, 4]).unwrap();
    dispatch!(gpu, reverse { data: &mut data });
    assert_eq!(data.read().unwrap(), [4, 3, 2, 1]);
}

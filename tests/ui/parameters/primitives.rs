use shader::prelude::*;

#[shader(geometry(triangles))]
fn incomplete() {}

#[shader(tessellation_control(output_vertices = 3, quads))]
fn mode_of_the_next_stage() {}

#[shader(tessellation_control(output_vertices = 0))]
fn no_vertices() {}

#[shader(task_ext(threads(1)), target = "vulkan1.1")]
fn too_old() {}

#[shader(task_nv(threads(1)))]
fn of_one_vendor() {}

#[shader(vertex)]
fn no_patch(#[shader(patch)] _level: &mut f32, #[shader(task_payload_workgroup_ext)] _payload: &mut u32) {}

#[shader(geometry(input_lines, output_points, output_vertices = 1))]
fn wrong_arrays(_single: Vec3, _three: [Vec3; 3]) {}

#[shader(geometry(input_points, output_points, output_vertices = 1))]
fn returns() -> Vec4 {
    Vec4::ONE
}

#[shader]
struct Mixed {
    #[shader(invocation_id)]
    _id: u32,
}

#[shader(tessellation_control(output_vertices = 3))]
fn wrong_patch(_huge: [f32; 100], _mixed: [Mixed; 3], _level: &mut f32) {}

#[shader(tessellation_control(output_vertices = 3))]
fn writes_a_neighbour(#[shader(invocation_id)] id: u32, points: &mut [f32; 3]) {
    points[(id as usize + 1) % 3] = 1.0;
}

#[shader(mesh_ext(threads(1), output_vertices = 4, output_primitives_ext = 2, output_triangles_ext))]
fn wrong_mesh(
    _input: f32,
    _colors: &mut [Vec4; 2],
    #[shader(primitive_line_indices_ext)] _lines: &mut [UVec2; 2],
    #[shader(task_payload_workgroup_ext)] _first: &u32,
    #[shader(task_payload_workgroup_ext)] _second: &u32,
) {
}

#[shader(mesh_ext(threads(1), output_vertices = 1, output_primitives_ext = 1, output_points))]
fn writes_the_payload(#[shader(task_payload_workgroup_ext)] _payload: &mut u32) {}

#[shader(mesh_ext(threads(8), output_vertices = 1, output_primitives_ext = 1, output_points))]
fn reads_and_diverges(#[shader(local_invocation_index)] id: u32, sums: &mut [f32; 1]) {
    if id == 0 {
        set_mesh_outputs_ext(1, 1);
    }
    sums[0] += 1.0;
    emit_vertex();
}

#[shader(task_ext(threads(1)))]
fn hands_on_a_variable() {
    emit_mesh_tasks_ext_payload(1, 1, 1, &mut 0_u32)
}

#[shader(task_ext(threads(1)))]
fn task_with_an_output(_output: &mut f32) {}

fn main() {}

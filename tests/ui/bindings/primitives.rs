use shader::runtime::check;

#[shader::shader(tessellation_control(output_vertices = 3))]
fn control(#[shader(patch)] _level: &mut f32) {}

#[shader::shader(tessellation_evaluation(quads))]
fn reads_four(_points: [f32; 4]) {}

#[shader::shader(tessellation_evaluation(isolines))]
fn reads_for_each_vertex(_level: [f32; 3]) {}

#[shader::shader(geometry(triangles, output_points, output_vertices = 1))]
fn takes_triangles() {}

#[shader::shader(task_ext(threads(1)))]
fn task(#[shader(task_payload_workgroup_ext)] _payload: &mut [u32; 4]) {}

#[shader::shader(mesh_ext(threads(1), output_vertices = 1, output_primitives_ext = 1, output_points))]
fn mesh(#[shader(task_payload_workgroup_ext)] _payload: &(u32, f32)) {}

#[shader::shader(fragment)]
fn fragment() {}

const _: () = check::stages(&[control::ENTRY, takes_triangles::ENTRY]);
const _: () = check::stages(&[control::ENTRY, reads_four::ENTRY]);
const _: () = check::stages(&[control::ENTRY, reads_for_each_vertex::ENTRY]);
const _: () = check::stages(&[reads_four::ENTRY, takes_triangles::ENTRY]);
const _: () = check::stages(&[reads_for_each_vertex::ENTRY, takes_triangles::ENTRY]);
const _: () = check::stages(&[task::ENTRY, mesh::ENTRY]);
const _: () = check::draw(&[takes_triangles::ENTRY, fragment::ENTRY]);
const _: () = check::draw(&[task::ENTRY, task::ENTRY]);
const _: () = check::draw(&[mesh::ENTRY, fragment::ENTRY]);

fn main() {}

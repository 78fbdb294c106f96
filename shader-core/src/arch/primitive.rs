//! Operations of geometry, task and mesh shaders.

#![allow(unused_variables, reason = "only a GPU runs these")]

use crate::gpu_only;

/// Makes a vertex of what a geometry shader's outputs hold, and leaves them as they are. A vertex beyond
/// `output_vertices` is dropped.
#[track_caller]
pub fn emit_vertex() {
    gpu_only("emit_vertex")
}

/// Ends a geometry shader's strip, so that the next vertex starts another.
#[track_caller]
pub fn end_primitive() {
    gpu_only("end_primitive")
}

/// Says how many vertices and primitives a mesh workgroup makes, up to its `output_vertices` and
/// `output_primitives_ext`. The whole workgroup calls this once, with the same numbers, before it writes an output.
#[track_caller]
pub fn set_mesh_outputs_ext(vertices: u32, primitives: u32) {
    gpu_only("set_mesh_outputs_ext")
}

/// Ends a task workgroup, and starts a grid of mesh workgroups that read its payload if it has one. The whole
/// workgroup calls this with the same numbers. One that returns instead starts none.
#[track_caller]
pub fn emit_mesh_tasks_ext(x: u32, y: u32, z: u32) -> ! {
    gpu_only("emit_mesh_tasks_ext")
}

/// [`emit_mesh_tasks_ext`], for a shader that names its `task_payload_workgroup_ext` parameter.
#[track_caller]
pub fn emit_mesh_tasks_ext_payload<T>(x: u32, y: u32, z: u32, payload: &mut T) -> ! {
    gpu_only("emit_mesh_tasks_ext_payload")
}

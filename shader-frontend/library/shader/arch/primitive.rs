//! Operations of geometry, task and mesh shaders.

#[intrinsic(primitive_emit_vertex)]
pub fn emit_vertex();

#[intrinsic(primitive_end)]
pub fn end_primitive();

#[intrinsic(primitive_set_counts)]
pub fn set_mesh_outputs_ext(vertices: u32, primitives: u32);

#[intrinsic(primitive_emit_tasks)]
pub fn emit_mesh_tasks_ext(x: u32, y: u32, z: u32) -> !;

#[intrinsic(primitive_emit_tasks)]
pub fn emit_mesh_tasks_ext_payload<T>(x: u32, y: u32, z: u32, payload: &mut T) -> !;

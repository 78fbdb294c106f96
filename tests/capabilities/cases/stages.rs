//! Builtins, decorations and the operations of one stage.

use shader::prelude::*;

#[shader(fragment)]
fn derivative(x: f32, color: &mut f32) {
    *color = x.dfdx();
}

#[shader(fragment, capabilities(DerivativeControl))]
fn fine_derivative(x: f32, color: &mut f32) {
    *color = x.dfdx_fine();
}

#[shader(fragment, capabilities(DemoteToHelperInvocation))]
fn demote(x: f32) {
    if x < 0.0 {
        demote_to_helper_invocation();
    }
}

#[shader(fragment, capabilities(SampleRateShading))]
fn per_sample_input(#[shader(sample)] x: f32, color: &mut f32) {
    *color = x;
}

#[shader(fragment, capabilities(SampleRateShading))]
fn sample_id(#[shader(sample_id)] value: u32, color: &mut f32) {
    *color = value as f32;
}

#[shader(fragment, capabilities(Geometry))]
fn primitive_id(#[shader(primitive_id)] value: u32, color: &mut f32) {
    *color = value as f32;
}

#[shader(fragment, capabilities(MultiViewport))]
fn viewport_index(#[shader(viewport_index)] value: u32, color: &mut f32) {
    *color = value as f32;
}

#[shader(fragment, capabilities(Tessellation))]
fn patch_id(#[shader(primitive_id)] value: u32, color: &mut f32) {
    *color = value as f32;
}

#[shader(fragment, capabilities(FragmentBarycentricKHR))]
fn bary_coord(#[shader(bary_coord)] value: Vec3, color: &mut f32) {
    *color = value.x;
}

#[shader(fragment, capabilities(FragmentFullyCoveredEXT))]
fn fully_covered_ext(#[shader(fully_covered_ext)] value: bool, color: &mut f32) {
    *color = value as u32 as f32;
}

#[shader(fragment, capabilities(FragmentDensityEXT))]
fn frag_size_ext(#[shader(frag_size_ext)] value: UVec2, color: &mut f32) {
    *color = value.x as f32;
}

#[shader(fragment, capabilities(StencilExportEXT))]
fn stencil(#[shader(frag_stencil_ref_ext)] reference: &mut i32) {
    *reference = 1;
}

/// Also needs `dualSrcBlend`.
#[shader(fragment)]
fn two_sources(
    #[shader(location = 0, index = 0)] color: &mut Vec4,
    #[shader(location = 0, index = 1)] weight: &mut Vec4,
) {
    (*color, *weight) = (Vec4::ONE, Vec4::ZERO);
}

#[shader(fragment)]
fn fragment_loads(#[shader(storage_buffer)] data: &mut f32, color: &mut f32) {
    *color = *data;
}

/// Also needs `fragmentStoresAndAtomics`.
#[shader(fragment)]
fn fragment_stores(#[shader(storage_buffer)] out: &mut u32) {
    *out = 1;
}

/// Also needs `vertexPipelineStoresAndAtomics`.
#[shader(vertex)]
fn vertex_stores(#[shader(storage_buffer)] out: &mut u32) {
    *out = 1;
}

#[shader(vertex, capabilities(DrawParameters))]
fn draw_index(#[shader(draw_index)] value: u32, #[shader(position)] position: &mut Vec4) {
    *position = Vec4::splat(value as f32);
}

#[shader(vertex, capabilities(MultiView))]
fn view_index(#[shader(view_index)] value: u32, #[shader(position)] position: &mut Vec4) {
    *position = Vec4::splat(value as f32);
}

#[shader(vertex, capabilities(DeviceGroup))]
fn device_index(#[shader(device_index)] value: u32, #[shader(position)] position: &mut Vec4) {
    *position = Vec4::splat(value as f32);
}

#[shader(vertex, capabilities(ClipDistance))]
fn clip(#[shader(clip_distance)] distances: &mut [f32; 2]) {
    *distances = [1.0; 2];
}

#[shader(vertex, capabilities(CullDistance))]
fn cull(#[shader(cull_distance)] distances: &mut [f32; 1]) {
    *distances = [1.0];
}

#[shader(vertex, target = "vulkan1.2", capabilities(ShaderLayer))]
fn layer(#[shader(layer)] layer: &mut u32) {
    *layer = 1;
}

#[shader(vertex, target = "vulkan1.2", capabilities(ShaderViewportIndex))]
fn viewport(#[shader(viewport_index)] viewport: &mut u32) {
    *viewport = 1;
}

#[shader(vertex, capabilities(ShaderViewportIndexLayerEXT))]
fn layer_by_extension(#[shader(layer)] layer: &mut u32) {
    *layer = 1;
}

#[shader(geometry(input_points, output_points, output_vertices = 1))]
#[shader(capabilities(GeometryPointSize))]
fn sized_in_geometry(#[shader(point_size)] size: &mut f32) {
    *size = 2.0;
    emit_vertex();
}

#[shader(tessellation_evaluation(quads, point_mode), capabilities(TessellationPointSize))]
fn sized_in_evaluation(#[shader(point_size)] size: &mut f32) {
    *size = 2.0;
}

#[shader(fragment, capabilities(MeshShadingEXT), target = "vulkan1.2")]
fn of_a_primitive(#[shader(per_primitive_ext)] value: f32, color: &mut f32) {
    *color = value;
}

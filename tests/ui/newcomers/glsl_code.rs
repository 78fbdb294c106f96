//! Code as someone who knows GLSL would write it. Where rustc's message gives the fix, it stands alone.

use shader::prelude::*;

#[shader(fragment)]
fn type_names(uv: vec2) -> f32 {
    let sum: float = uv.x + uv.y;
    sum
}

#[shader(fragment)]
fn builtin_variable() -> f32 {
    gl_FragCoord.x
}

#[shader(vertex)]
fn output_variable(position: Vec4) {
    gl_Position = position;
}

#[shader(fragment)]
fn discarding(alpha: f32) {
    if alpha < 0.5 {
        discard;
    }
}

#[shader(fragment)]
fn texture_function(uv: Vec2, image: &SampledImage<Image2d>) -> Vec4 {
    texture(image, uv)
}

#[shader(fragment)]
fn free_function(normal: Vec3) -> Vec3 {
    normalize(normal)
}

#[shader(fragment)]
fn function_of_the_glsl_module(from: Vec3, to: Vec3) -> Vec3 {
    mix(from, to, 0.5)
}

#[shader(fragment)]
fn swizzle_as_a_field(color: Vec4) -> Vec3 {
    color.xyz
}

#[shader(fragment)]
fn short_constructor(rgb: Vec3) -> Vec4 {
    vec4(rgb, 1.0)
}

#[shader(compute(threads(64)))]
fn index_without_a_cast(#[shader(global_invocation_id)] id: UVec3, #[shader(storage_buffer)] data: &mut [f32]) {
    data[id.x] = 0.0;
}

#[shader(vertex)]
fn sampling_in_a_vertex_shader(uv: Vec2, heights: &SampledImage<Image2d>, #[shader(position)] position: &mut Vec4) {
    *position = heights.sample(uv);
}

#[shader(compute(threads(64)))]
fn barrier_after_a_return(#[shader(global_invocation_id)] id: UVec3) {
    if id.x >= 1000 {
        return;
    }
    workgroup_memory_barrier_with_group_sync();
}

mod without_the_prelude {
    #[shader::shader(fragment)]
    fn tinted(#[shader(uniform)] tint: &Mat2) -> f32 {
        tint.determinant()
    }
}

#[shader(fragment)]
fn image_functions(_albedo: &sampler2D, _normals: &texture2D) {}

#[shader(compute(threads(64)))]
fn storage_functions(#[shader(storage_buffer)] count: &mut u32) {
    atomicAdd(count, 1);
    imageStore(count, imageLoad(count));
    gl_FragColor = textureLod(count);
    texelFetch(count);
}

fn main() {}

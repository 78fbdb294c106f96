use shader::prelude::*;
use shader::runtime::format::{Depth32f, Rgba8, Unknown};
use shader::runtime::shape::{D2, D3, Subpass};
use shader::runtime::{Buffer, ComputePipeline, Device, Geometry, Targets, Texture, descriptor_set};

#[shader(compute(threads(1)))]
fn first(#[shader(storage_buffer)] _values: &[u32; 2], _sampler: &Sampler) {}

fn arrays_and_buffers(pipeline: &ComputePipeline<first::Shader>, buffer: &Buffer<u32>) {
    let _ = pipeline.dispatch([1; 3], first::Bindings { _values: [buffer, buffer], _sampler: buffer });
}

fn not_shaders(device: &Device) {
    let _ = device.compute_pipeline(first::ENTRY);
    let _ = device.graphics_pipeline(first::Shader, first::Shader);
}

fn not_textures(device: &Device) {
    let _ = device.texture::<Subpass, Rgba8>(Default::default());
    let _ = device.texture::<D2, Unknown<Vec4>>([1, 1]);
}

fn not_targets(volume: &mut Texture<D3, Rgba8>, color: &mut Texture<D2, Rgba8>, depth: &mut Texture<D2, Depth32f>) {
    let _ = Targets::default().color(volume).color(depth).depth(color);
}

struct Unlisted(Vec4);

fn not_vertices(vertices: &Buffer<Unlisted>) {
    let _ = Geometry::new(vertices);
    let _ = Geometry::new(3);
}

descriptor_set! {
    struct Bare: 0 {
        0 => camera: Mat4,
    }
}

fn main() {}

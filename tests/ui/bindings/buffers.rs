use shader::prelude::*;
use shader::runtime::raw::{PipelineLayout, RawBuffer};
use shader::runtime::{Buffer, ComputePipeline, binding::ReadOnly};

#[shader(compute(threads(1)))]
fn scale(
    #[shader(push_constant)] factor: &f32,
    #[shader(storage_buffer)] from: &[Vec2],
    #[shader(storage_buffer)] to: &mut [Vec2],
) {
    to[0] = from[0] * *factor;
}

#[shader(compute(threads(1)))]
fn idle() {}

fn wrong_element_type(pipeline: &ComputePipeline<scale::Shader>, from: &Buffer<UVec2>, to: &mut Buffer<Vec2>) {
    let _ = pipeline.dispatch([1; 3], scale::Bindings { factor: 2.0, from, to });
}

fn read_only_where_written(pipeline: &ComputePipeline<scale::Shader>, from: &Buffer<Vec2>, to: &Buffer<Vec2>) {
    let _ = pipeline.dispatch([1; 3], scale::Bindings { factor: 2.0, from, to });
}

fn raw_and_read_only(layout: &PipelineLayout<scale::Shader>, from: RawBuffer<Vec2>, to: ReadOnly<RawBuffer<Vec2>>) {
    layout.descriptor_writes(&[], &scale::Bindings { factor: 2.0, from, to }, |_| {});
}

fn wrong_push_constants(pipeline: &ComputePipeline<scale::Shader>, from: &Buffer<Vec2>, to: &mut Buffer<Vec2>) {
    let _ = pipeline.dispatch([1; 3], scale::Bindings { factor: 2u32, from, to });
}

fn missing_field(pipeline: &ComputePipeline<scale::Shader>, to: &mut Buffer<Vec2>) {
    let _ = pipeline.dispatch([1; 3], scale::Bindings { factor: 2.0, to });
}

fn raw_handle_on_a_device(pipeline: &ComputePipeline<scale::Shader>, from: RawBuffer<Vec2>, to: &mut Buffer<Vec2>) {
    let _ = pipeline.dispatch([1; 3], scale::Bindings { factor: 2.0, from, to });
}

fn bindings_of_another_shader(pipeline: &ComputePipeline<scale::Shader>) {
    let _ = pipeline.dispatch([1; 3], idle::Bindings {});
}

fn main() {}

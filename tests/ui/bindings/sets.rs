use shader::prelude::*;
use shader::runtime::set::{Storage, Uniform};
use shader::runtime::{Buffer, ComputePipeline, check, descriptor_set};

descriptor_set! {
    struct Frame: 0 {
        0 => time: Uniform<u32>,
        1 => heights: Storage<[f32]>,
    }
}

descriptor_set! {
    struct Crowded: 1 {
        0 => first: Uniform<f32>,
        0 => second: Uniform<f32>,
    }
}

#[shader(compute(threads(1)))]
fn wave(#[shader(uniform)] time: &f32, #[shader(storage_buffer)] heights: &mut [f32]) {
    heights[0] = *time;
}

#[shader(compute(threads(1)))]
fn beyond(#[shader(uniform, binding = 2)] _speed: &f32) {}

#[shader(compute(threads(1)))]
fn other_kind(#[shader(storage_buffer)] _time: &u32) {}

const _: () = check::descriptor_set::<Frame>(&[beyond::ENTRY]);
const _: () = check::descriptor_set::<Frame>(&[other_kind::ENTRY]);

fn wrong_types(pipeline: &ComputePipeline<wave::Shader>, frame: &mut Frame) {
    let _ = pipeline.dispatch([1; 3], wave::Bindings { time: &frame.time, heights: &mut frame.heights });
}

fn wrong_buffer(frame: &mut Frame, heights: &Buffer<Vec2>) {
    let _ = frame.heights.write(heights);
}

fn main() {}

use shader::prelude::*;
use shader::runtime::format::{R32ui, Rgba8, Rgba32f};
use shader::runtime::shape::{Cube, D2};
use shader::runtime::{ComputePipeline, Texture};

#[shader(compute(threads(1)))]
fn copy(from: &Image2d, to: &Image!(2D, format = rgba8, write_only)) {
    to.write(IVec2::ZERO, from.fetch(IVec2::ZERO));
}

type Pipeline = ComputePipeline<copy::Shader>;

fn wrong_shape(pipeline: &Pipeline, from: &Texture<Cube, Rgba8>, to: &mut Texture<D2, Rgba8>) {
    let _ = pipeline.dispatch([1; 3], copy::Bindings { from, to });
}

fn wrong_format(pipeline: &Pipeline, from: &Texture<D2, Rgba8>, to: &mut Texture<D2, Rgba32f>) {
    let _ = pipeline.dispatch([1; 3], copy::Bindings { from, to });
}

fn wrong_channel_type(pipeline: &Pipeline, from: &Texture<D2, R32ui>, to: &mut Texture<D2, Rgba8>) {
    let _ = pipeline.dispatch([1; 3], copy::Bindings { from, to });
}

fn read_only_where_written(pipeline: &Pipeline, from: &Texture<D2, Rgba8>, to: &Texture<D2, Rgba8>) {
    let _ = pipeline.dispatch([1; 3], copy::Bindings { from, to });
}

fn main() {}

use shader::prelude::*;

fn writes_read_only(image: &Image!(2D, format=r32f, read_only)) {
    image.write(IVec2::ZERO, 1.0);
}

fn reads_write_only(image: &Image!(2D, format=r32f, write_only)) -> f32 {
    image.read(IVec2::ZERO)
}

fn samples_storage(image: &StorageImage2d, sampler: Sampler) -> Vec4 {
    image.sample(sampler, Vec2::ZERO)
}

fn writes_the_wrong_texel(image: &Image!(2D, format=rg32f, sampled=false)) {
    image.write(IVec2::ZERO, Vec4::ONE);
}

fn counts_in_colors(image: &Image!(2D, format=rgba8, sampled=false)) {
    image.atomic(IVec2::ZERO);
}

fn compares_integers(image: &SampledImage<Image2dU>) -> f32 {
    image.sample_depth_reference(Vec2::ZERO, 0.5)
}

fn main() {}

use shader::prelude::*;

fn forgets_the_layer(image: &SampledImage<Image2dArray>) -> Vec4 {
    image.sample(Vec2::ZERO)
}

fn reads_at_a_float(image: &StorageImage2d) -> Vec4 {
    image.read(Vec2::ZERO)
}

fn forgets_the_sample(image: &Image!(2D, type=f32, sampled, multisampled)) -> Vec4 {
    image.fetch(IVec2::ZERO)
}

fn names_a_sample(image: &StorageImage2d) -> Vec4 {
    image.read_sample(IVec2::ZERO, 1)
}

fn samples_a_buffer(image: &Image!(buffer, type=f32, sampled), sampler: Sampler) -> Vec4 {
    image.sample(sampler, 0.5)
}

fn fetches_from_a_cube(image: &Cubemap) -> Vec4 {
    image.fetch(IVec3::ZERO)
}

fn shifts_a_cube(image: &SampledImage<Cubemap>) -> Vec4 {
    image.sample_with(Vec3::X, sample_with::offset(IVec2::ONE))
}

fn gathers_from_a_volume(image: &SampledImage<Image3d>) -> Vec4 {
    image.gather(Vec3::ZERO, 0)
}

fn compares_in_a_volume(image: &SampledImage<Image3d>) -> f32 {
    image.sample_depth_reference(Vec3::ZERO, 0.5)
}

fn projects_onto_layers(image: &SampledImage<Image2dArray>) -> Vec4 {
    image.sample_with_project_coordinate(Vec4::ONE)
}

fn fetches_with_a_bias(image: &Image2d) -> Vec4 {
    image.fetch_with(IVec2::ZERO, sample_with::bias(1.0))
}

fn samples_at_an_integer_level(image: &SampledImage<Image2d>) -> Vec4 {
    image.sample_with(Vec2::ZERO, sample_with::lod(1u32))
}

fn addresses_an_attachment(image: &Image!(subpass, type=f32)) -> Vec4 {
    image.read(IVec2::ONE)
}

fn reads_storage_as_an_attachment(image: &StorageImage2d) -> Vec4 {
    image.read_subpass(IVec2::ZERO)
}

fn main() {}

//! Images, by shape, format and access.

use shader::prelude::*;

#[shader(compute(threads(4)))]
fn plain_texture(
    image: &Image!(2D, type=f32, sampled),
    sampler: &Sampler,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = image.sample_by_lod(*sampler, Vec2::ZERO, 0.0);
}

#[shader(compute(threads(4)), capabilities(Sampled1D))]
fn line_texture(
    image: &Image!(1D, type=f32, sampled),
    sampler: &Sampler,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = image.sample_by_lod(*sampler, 0.5, 0.0);
}

#[shader(compute(threads(4)), capabilities(SampledCubeArray))]
fn cube_array_texture(
    image: &Image!(cube, arrayed, type=f32, sampled),
    sampler: &Sampler,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = image.sample_by_lod(*sampler, Vec4::ONE, 0.0);
}

#[shader(compute(threads(4)), capabilities(SampledBuffer))]
fn uniform_texels(
    texels: &Image!(buffer, type=f32, sampled),
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = texels.fetch(0u32);
}

#[shader(compute(threads(4)))]
fn plain_image(image: &Image!(2D, format = rgba8, sampled = false)) {
    image.write(UVec2::ZERO, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(Image1D))]
fn line_image(image: &Image!(1D, format = rgba8, sampled = false)) {
    image.write(0u32, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(ImageBuffer))]
fn storage_texels(image: &Image!(buffer, format = rgba8, sampled = false)) {
    image.write(0u32, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(ImageCubeArray))]
fn cube_array_image(image: &Image!(cube, arrayed, format = rgba8, sampled = false)) {
    image.write(UVec3::ZERO, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(StorageImageMultisample))]
fn multisampled_image(image: &Image!(2D, multisampled, format = rgba8, sampled = false)) {
    image.write_sample(UVec2::ZERO, 1, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(StorageImageMultisample, ImageMSArray))]
fn multisampled_array_image(
    image: &Image!(2D, multisampled, arrayed, format = rgba8, sampled = false),
) {
    image.write_sample(UVec3::ZERO, 1, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(StorageImageExtendedFormats))]
fn extended_format(image: &Image!(2D, format = rgba16, sampled = false)) {
    image.write(UVec2::ZERO, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(StorageImageWriteWithoutFormat))]
fn unformatted_write(image: &Image!(2D, type=f32, sampled=false)) {
    image.write(UVec2::ZERO, Vec4::ONE);
}

#[shader(compute(threads(4)), capabilities(StorageImageReadWithoutFormat))]
fn unformatted_read(
    image: &Image!(2D, type=f32, sampled=false),
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = image.read(UVec2::ZERO);
}

#[shader(compute(threads(4)), capabilities(ImageQuery))]
fn query(image: &Image2d, #[shader(storage_buffer)] out: &mut u32) {
    *out = image.query_levels();
}

#[shader(compute(threads(4)))]
fn constant_gather_offset(
    image: &Image2d,
    sampler: &Sampler,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    *out = image.gather_with(*sampler, Vec2::ZERO, 0, sample_with::offset(IVec2::ONE));
}

#[shader(compute(threads(4)), capabilities(ImageGatherExtended))]
fn dynamic_gather_offset(
    image: &Image2d,
    sampler: &Sampler,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    let offset = sample_with::offset(out.xy().as_ivec2());
    *out = image.gather_with(*sampler, Vec2::ZERO, 0, offset);
}

#[shader(fragment, capabilities(InputAttachment))]
fn attachment(
    #[shader(input_attachment_index = 0)] image: &Image!(subpass, type=f32, sampled=false),
    color: &mut Vec4,
) {
    *color = image.read_subpass(IVec2::ZERO);
}

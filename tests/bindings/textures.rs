//! Textures of every shape, their parts, and how they are bound.

use shader::prelude::*;
use shader::runtime::format::{Depth32f, R32f, R32ui, Rgba8, Rgba8Srgb};
use shader::runtime::shape::{self, D2, D2Multisampled, Filtered};
use shader::runtime::{Address, Device, Error, SamplerOptions, TextureOptions, TextureShape};

use crate::{refused, support};

fn round_trip<S: TextureShape + Filtered>(
    device: &Device,
    size: S::Extent,
    texels: u32,
    layers: u32,
) {
    let texels = Vec::from_iter(0..texels);
    let mut texture = device.texture::<S, R32ui>(size).unwrap();
    assert_eq!((texture.size(), texture.read().unwrap()), (size, vec![0; texels.len()]));
    texture.write(&texels).unwrap();
    assert_eq!(texture.read().unwrap(), texels);
    assert!(texture.layer(layers - 1).is_ok() && texture.layer(layers).is_err());
}

#[test]
fn every_shape_starts_at_zero_and_keeps_what_is_written() {
    let Some(gpu) = support::gpu_with_all_features(&[]) else { return };
    round_trip::<shape::D1>(&gpu, [5], 5, 1);
    round_trip::<shape::D1Array>(&gpu, [5, 2], 10, 2);
    round_trip::<D2>(&gpu, [5, 3], 15, 1);
    round_trip::<shape::D2Array>(&gpu, [5, 3, 4], 60, 4);
    round_trip::<shape::D3>(&gpu, [5, 3, 2], 30, 1);
    round_trip::<shape::Cube>(&gpu, [3, 3], 54, 6);
    round_trip::<shape::CubeArray>(&gpu, [3, 3, 2], 108, 12);
    assert_eq!(gpu.texture::<D2, Depth32f>([2, 1]).unwrap().read().unwrap(), [1.0; 2]);
}

#[test]
fn levels_and_layers_share_the_memory_of_the_whole() {
    let gpu = gpu!();
    let options = TextureOptions::default().mipmapped();
    let mut texture = gpu.texture_with::<shape::D2Array, Rgba8>([4, 2, 2], options).unwrap();
    assert_eq!((texture.mip_levels(), texture.level(2).unwrap().size()), (3, [1, 1, 2]));
    texture
        .layer(1)
        .unwrap()
        .write(&[0, 40, 80, 120, 160, 200, 40, 80].map(|gray| [gray; 4]))
        .unwrap();
    let mut commands = gpu.commands().unwrap();
    commands.generate_mipmaps(&mut texture).unwrap();
    commands.run().unwrap();
    assert_eq!(texture.level(1).unwrap().read().unwrap(), [0, 0, 100, 80].map(|gray| [gray; 4]));
    assert_eq!(texture.layer(1).unwrap().level(2).unwrap().read().unwrap(), [[90; 4]]);
}

#[shader(compute(threads(1)))]
fn sample_three_ways(
    #[shader(binding = 0)] combined: &SampledImage<Image2d>,
    #[shader(binding = 1)] half_sampler: &Sampler,
    #[shader(binding = 1)] half_image: &Image2d,
    #[shader(binding = 2)] image: &Image2d,
    #[shader(binding = 3)] sampler: &Sampler,
    #[shader(storage_buffer, binding = 4)] out: &mut Vec3,
) {
    let uv = vec2(1.125, 0.5);
    out.x = combined.sample_by_lod(uv, 0.0).x;
    out.y = half_image.sample_by_lod(*half_sampler, uv, 0.0).x;
    out.z = image.sample_by_lod(*sampler, uv, 0.0).x;
}

#[test]
fn images_and_samplers_are_bound_together_or_apart() {
    let gpu = gpu!(sample_three_ways);
    let image = &gpu.texture_from::<D2, R32f>([2, 1], &[8.0, 16.0]).unwrap();
    let repeating = |options: SamplerOptions| options.address(Address::Repeat);
    let options = [
        SamplerOptions::NEAREST,
        repeating(SamplerOptions::NEAREST),
        repeating(SamplerOptions::LINEAR),
    ];
    let [clamping, half_sampler, sampler] = &options.map(|options| gpu.sampler(options).unwrap());
    let mut out = gpu.zeroed_buffer::<Vec3>(1).unwrap();
    let combined = (image, clamping);
    let bindings = sample_three_ways::Bindings {
        combined,
        half_sampler,
        half_image: image,
        image,
        sampler,
        out: &mut out,
    };
    gpu.compute_pipeline(sample_three_ways::Shader).unwrap().dispatch([1; 3], bindings).unwrap();
    assert_eq!(out.read().unwrap(), [vec3(16.0, 8.0, 10.0)]);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn convert(
    texels: &Image!(buffer, type = f32, sampled),
    copy: &Image!(buffer, format = r32f, write_only),
    source: &Image!(2D, format = r32f, read_only),
    target: &Image!(2D, type = f32, write_only),
) {
    copy.write(1, texels.fetch(0).y);
    target.write(IVec2::ZERO, Vec4::splat(source.read(ivec2(1, 0))));
}

#[test]
fn texel_buffers_and_storage_images() {
    let gpu = gpu!(convert);
    let texels = &gpu.texel_buffer::<Rgba8>(&[[0, 255, 0, 0]]).unwrap();
    let mut copy = gpu.texel_buffer::<R32f>(&[7.0, 7.0]).unwrap();
    let texture =
        gpu.texture_with::<D2, R32f>([2, 1], TextureOptions::default().mip_levels(2)).unwrap();
    let [mut source, mut target] = [0, 1].map(|level| texture.level(level).unwrap());
    source.write(&[1.0, 2.5]).unwrap();
    let pipeline = gpu.compute_pipeline(convert::Shader).unwrap();
    pipeline
        .dispatch(
            [1; 3],
            convert::Bindings { texels, copy: &mut copy, source: &source, target: &mut target },
        )
        .unwrap();
    assert_eq!((copy.read().unwrap(), target.read().unwrap()), (vec![7.0, 1.0], vec![2.5]));

    let bindings = convert::Bindings { texels, copy: &mut copy, source: &texture, target };
    refused(
        pipeline.dispatch([1; 3], bindings),
        "`target` is written, and shares its memory with `source`",
    );
    let target = gpu.texture::<D2, Rgba8Srgb>([1, 1]).unwrap();
    let stored = pipeline.dispatch([1; 3], convert::Bindings { texels, copy, source, target });
    assert!(matches!(stored, Ok(()) | Err(Error::UnsupportedFormat { .. })), "{stored:?}");
}

#[test]
fn bad_textures_are_errors() {
    let gpu = gpu!();
    refused(gpu.texture::<D2, Rgba8>([4, 0]), "a texture of size [4, 0] is empty");
    refused(gpu.texture::<D2, Rgba8>([u32::MAX, 1]), "the width of a texture");
    refused(gpu.texture::<shape::D2Array, Rgba8>([1, 1, u32::MAX]), "the layers of a texture");
    refused(gpu.texture::<shape::Cube, Rgba8>([4, 2]), "a cube's faces are square");
    refused(
        gpu.texture::<shape::CubeArray, Rgba8>([4, 4, 1]),
        "needs the feature `imageCubeArray`",
    );
    refused(
        gpu.texture_from::<D2, R32f>([2, 2], &[0.0]),
        "1 texels cannot fill a R32_SFLOAT texture of size [2, 2]",
    );
    refused(gpu.texture_from::<D2, Depth32f>([1, 1], &[2.0]), "a depth is not between 0 and 1");
    refused(gpu.texture::<D2, Rgba8>([2, 2]).unwrap().level(1), "there is no level 1");

    let options = TextureOptions::default();
    refused(
        gpu.texture_with::<D2, Rgba8>([2, 2], options.samples(4)),
        "exactly if its shape is multisampled",
    );
    refused(
        gpu.texture_with::<D2Multisampled, Rgba8>([2, 2], options.samples(3)),
        "3 samples are not",
    );
    refused(
        gpu.texture_with::<D2Multisampled, Rgba8>([2, 2], options.samples(64)),
        "with 64 samples per texel",
    );
    refused(
        gpu.texture_with::<D2Multisampled, Rgba8>([2, 2], options.mipmapped()),
        "cannot have mip levels",
    );
    refused(
        gpu.commands().unwrap().generate_mipmaps(&mut gpu.texture::<D2, R32ui>([2, 2]).unwrap()),
        "mipmaps",
    );
}

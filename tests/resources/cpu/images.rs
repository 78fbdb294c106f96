//! Images and samplers on the CPU, against Vulkan's with the same texels.

use shader::cpu::{self, HostTexture};
use shader::image::{Address, Compare, Filter, SamplerOptions};
use shader::prelude::*;
use shader::runtime::format::{self, R32f, R32ui, Rgba8, Rgba32f, StoredFormat};
use shader::runtime::shape::{self, D2, Filtered};
use shader::runtime::{Device, Texture, TextureOptions, TextureShape};

use super::assert_panics;
use crate::common::Narrowed;
use crate::support::Random;

const ADDRESSES: [Address; 4] =
    [Address::ClampToEdge, Address::ClampToBorder, Address::Repeat, Address::MirroredRepeat];
/// The tolerance for weights of 8 bits.
const BLENDED: f32 = 0.02;
/// The tolerance where a GPU estimates the logarithm that gives the mip level.
const ESTIMATED: f32 = 0.06;
const POINTS: usize = 256;
/// The most accesses that one test makes at a point.
const COUNT: usize = 8;

/// Every combination of filters and address modes.
fn samplers() -> impl Iterator<Item = SamplerOptions> {
    let filters = [SamplerOptions::NEAREST, SamplerOptions::LINEAR].into_iter();
    filters
        .flat_map(|options| [Filter::Nearest, Filter::Linear].map(|mip| options.mip_filter(mip)))
        .flat_map(|options| ADDRESSES.map(|address| options.address(address)))
}

/// A mipmapped texture with random texels in every level, on both sides.
fn twins<S, F, G>(
    gpu: &Device,
    size: S::Extent,
    same: S::Size,
) -> (Texture<S, F>, HostTexture<S, G>)
where
    S: TextureShape + Filtered,
    F: StoredFormat,
    G: format::Format<Texel: bytemuck::Pod>,
{
    let texture = gpu.texture_with::<S, F>(size, TextureOptions::default().mipmapped()).unwrap();
    let mut random = Random::new(3);
    let levels = (0..texture.mip_levels()).map(|level| {
        let mut level = texture.level(level).unwrap();
        let floats = size_of_val(&level.read().unwrap()[..]) / 4;
        let floats = random.vec(floats, |random| random.f32(0.0..1.0));
        level.write(bytemuck::cast_slice(&floats)).unwrap();
        floats
            .chunks(size_of::<G::Texel>() / 4)
            .map(bytemuck::cast_slice)
            .map(bytemuck::pod_read_unaligned)
            .collect()
    });
    let levels: Vec<Vec<G::Texel>> = levels.collect();
    (texture, HostTexture::with_levels(same, &levels))
}

/// A GPU may take a point beside an edge for one on its other side.
#[track_caller]
fn assert_nearly_all_close<const N: usize>(
    found: &[[Vec4; N]],
    expected: &[[Vec4; N]],
    tolerance: f32,
    what: impl std::fmt::Debug,
) {
    for column in 0..N {
        let pairs =
            found.iter().zip(expected).map(|(found, expected)| (found[column], expected[column]));
        let wrong: Vec<_> =
            pairs.filter(|(found, expected)| !found.abs_diff_eq(*expected, tolerance)).collect();
        assert!(
            wrong.len() <= found.len() / 50,
            "{what:?}, {} in column {column}: {:?}",
            wrong.len(),
            &wrong[..1]
        );
    }
}

/// Declares a test that runs the accesses at random points, for each sampler.
macro_rules! compare {
    ($(
        $name:ident: $shape:ident $size:expr, $stored:ident as $format:ident, $tolerance:ident, [$($image:tt)*], $samplers:expr,
        |$texture:ident, $sampler:ident, $at:ident, $extra:ident| [$($access:expr),* $(,)?];
    )*) => {$(
        mod $name {
            use super::*;

            #[shader(compute(threads(64)), capabilities(auto))]
            fn kernel(
                #[shader(global_invocation_id)] id: UVec3,
                image: &Image!($($image)*, type=f32, sampled),
                sampler: &Sampler,
                #[shader(storage_buffer)] points: &[[Vec4; 2]],
                #[shader(storage_buffer)] found: &mut [[Vec4; COUNT]],
            ) {
                let ($texture, $sampler, [$at, $extra]) = (image, *sampler, points[id.x as usize]);
                for (column, texel) in [$($access),*].into_iter().enumerate() {
                    found[id.x as usize][column] = texel;
                }
            }

            #[test]
            fn agrees_with_vulkan() {
                let gpu = gpu!(kernel);
                let size = Narrowed::narrowed(UVec4::from_slice(&[&$size[..], &[0; 4]].concat()));
                let (there, here) = twins::<shape::$shape, format::$stored, $format>(&gpu, $size, size);
                let vector = |random: &mut Random| Vec4::from_slice(&random.vec(4, |random| random.f32(-2.0..2.0)));
                let points = Random::new(4).vec(POINTS, |random| [vector(random), vector(random)]);
                let mut found = vec![[Vec4::ZERO; COUNT]; POINTS];
                let (inputs, mut expected) = (gpu.buffer(&points).unwrap(), gpu.buffer(&found).unwrap());
                let (pipeline, groups) = (gpu.compute_pipeline(kernel::Shader).unwrap(), [POINTS as u32 / 64, 1, 1]);
                for options in $samplers {
                    let sampler = &gpu.sampler(options).unwrap();
                    let bindings = kernel::Bindings { image: &there, sampler, points: &inputs, found: &mut expected };
                    pipeline.dispatch(groups, bindings).unwrap();
                    let sampler = &Sampler::new(options);
                    let bindings = kernel::Bindings { image: &here, sampler, points: &points, found: &mut found };
                    cpu::dispatch(kernel, groups, bindings);
                    assert_nearly_all_close(&found, &expected.read().unwrap(), $tolerance, options);
                }
            }
        }
    )*};
}

/// The nearest and the linear sampler, and then one of the latter for another address mode.
fn few() -> [SamplerOptions; 3] {
    [
        SamplerOptions::NEAREST,
        SamplerOptions::LINEAR,
        SamplerOptions::LINEAR.address(Address::Repeat),
    ]
}

fn comparisons() -> [SamplerOptions; 4] {
    [
        SamplerOptions::NEAREST.compare(Compare::Less),
        SamplerOptions::NEAREST.compare(Compare::NotEqual).address(Address::Repeat),
        SamplerOptions::LINEAR.compare(Compare::GreaterOrEqual).address(Address::ClampToBorder),
        SamplerOptions::LINEAR.compare(Compare::LessOrEqual),
    ]
}

compare! {
    every_sampler: D2 [12, 7], Rgba32f as Rgba32f, BLENDED, [2D], samplers(), |image, sampler, at, extra| [
        image.sample_by_lod(sampler, at.xy(), extra.x + 1.5),
    ];
    operands: D2 [16, 8], Rgba32f as Rgba32f, BLENDED, [2D], few(), |image, sampler, at, extra| [
        image.sample_with(sampler, at.xy(), sample_with::lod(extra.x).offset(ivec2(3, -2))),
        image.sample_with_project_coordinate_by_lod(sampler, at.xy().extend(extra.y + 3.0), 1.0),
        image.gather(sampler, at.xy(), 2),
        image.gather_with(sampler, at.xy(), 1, sample_with::offset(extra.xy().as_ivec2())),
        image.fetch((at.xy() * 10.0).as_ivec2()),
        image.fetch_with(at.xy().as_ivec2(), sample_with::lod((extra.x * 4.0) as i32).offset(IVec2::X)),
        image.query_size_lod::<UVec2>(extra.x.abs() as u32).extend(image.query_levels()).extend(0).as_vec4(),
    ];
    gradients: D2 [16, 8], Rgba32f as Rgba32f, ESTIMATED, [2D], few(), |image, sampler, at, extra| [
        image.sample_by_gradient(sampler, at.xy(), vec2(extra.x / 4.0, 0.0), vec2(0.0, extra.y / 4.0)),
    ];
    one_channel: D1Array [9, 3], R32f as R32f, BLENDED, [1D, arrayed],
        [SamplerOptions::LINEAR.address(Address::ClampToBorder)],
        |image, sampler, at, extra| [image.sample_by_lod(sampler, at.xy() * 1.5, extra.x + 1.0)];
    layers: D2Array [8, 8, 3], Rgba32f as Rgba32f, BLENDED, [2D, arrayed], few(), |image, sampler, at, extra| [
        image.sample_by_lod(sampler, at.xyz() * 1.5, extra.x + 1.0),
        image.query_size_lod::<UVec3>(1).extend(0).as_vec4(),
    ];
    volume: D3 [8, 5, 6], Rgba32f as Rgba32f, ESTIMATED, [3D], few(), |image, sampler, at, extra| [
        image.sample_by_lod(sampler, at.xyz(), extra.x + 1.0),
        image.sample_by_gradient(sampler, at.xyz(), Vec3::Z * extra.x / 2.0, Vec3::Y * extra.y / 2.0),
    ];
    cubes: CubeArray [4, 4, 2], Rgba32f as Rgba32f, BLENDED, [cube, arrayed], few(), |image, sampler, at, extra| [
        image.sample_by_lod(sampler, at, extra.x + 1.0),
        image.gather(sampler, at, 0),
        image.query_size::<UVec3>().extend(0).as_vec4(),
    ];
    depths: D2 [6, 6], Depth32f as R32f, BLENDED, [2D, depth], comparisons(), |image, sampler, at, extra| [
        Vec4::splat(image.sample_depth_reference_by_lod(sampler, at.xy(), extra.x.abs() / 2.0, extra.y)),
        image.gather_depth_reference(sampler, at.xy(), extra.x.abs() / 2.0),
    ];
}

#[shader(fragment, capabilities(auto))]
fn receding(
    #[shader(frag_coord)] pixel: Vec4,
    floor: &SampledImage<Image2d>,
    #[shader(push_constant)] case: &u32,
) -> Vec4 {
    // Along one axis, since a GPU may approximate the length of a derivative.
    let uv = vec2(pixel.x * pixel.x / 150.0, 0.3);
    match *case {
        0 => floor.sample(uv),
        1 => floor.sample_bias(uv, 1.25),
        _ => floor.query_lod(uv).extend(0.0).extend(0.0) / 5.0,
    }
}

#[test]
fn derivatives_choose_the_mip_level_as_on_vulkan() {
    let gpu = gpu!(receding);
    let (there, here) = twins::<D2, Rgba32f, Rgba32f>(&gpu, [16, 16], uvec2(16, 16));
    let (sampler, mut target) = (
        SamplerOptions::LINEAR.address(Address::Repeat),
        gpu.texture::<D2, Rgba32f>([63, 3]).unwrap(),
    );
    for case in 0..3 {
        fill!(gpu, &mut target, receding { floor: (&there, &gpu.sampler(sampler).unwrap()), case });
        let expected: Vec<_> =
            target.read().unwrap().into_iter().map(|texel| [texel.into()]).collect();
        let floor = &SampledImage::new(here.image(), Sampler::new(sampler));
        let found = cpu::draw(receding, [63, 3], receding::Bindings { floor, case }, |_| ());
        let found: Vec<_> = found.into_iter().map(|pixel| [pixel.unwrap()]).collect();
        assert_nearly_all_close(&found, &expected, ESTIMATED, case);
    }
}

#[test]
fn a_cube_takes_its_mip_level_from_the_face() {
    let levels = [vec![0.0; 6 * 16], vec![1.0; 6 * 4], vec![2.0; 6]];
    let cube = HostTexture::<shape::Cube, R32f>::with_levels([4, 4], &levels);
    let (image, sampler): (Cubemap, _) = (cube.image(), Sampler::new(SamplerOptions::LINEAR));
    // At a distance of 2 a face is 4 wide, so a step of 2 covers two of its four texels.
    let level = |step| image.sample_by_gradient(sampler, vec3(0.0, -2.0, 0.0), step, Vec3::ZERO).x;
    assert_eq!([Vec3::X * 2.0, Vec3::Z * 4.0, Vec3::Y].map(level), [1.0, 2.0, 0.0]);
}

#[test]
fn mip_levels_are_made_by_averaging() {
    let texels: Vec<f32> = (0..16).map(|index| index as f32).collect();
    let texture = HostTexture::<shape::D2Array, R32f>::mipmapped([4, 2, 2], &texels);
    let image: Image2dArray = texture.image();
    let at = |x, layer, level| image.fetch_with_lod(ivec3(x, 0, layer), level).x;
    assert_eq!(
        (image.query_levels(), [at(0, 0, 1), at(1, 0, 1), at(1, 1, 1)]),
        (3, [2.5, 4.5, 12.5])
    );
    assert_eq!([at(0, 0, 2), at(0, 1, 2)], [3.5, 11.5]);
}

/// Declares a test that stores random texels, also outside the image, and reads them back.
macro_rules! stores {
    ($($name:ident: $format:ident, $texel:ty, $tolerance:literal, $make:expr;)*) => {$(
        mod $name {
            use super::*;

            #[shader(compute(threads(1)), capabilities(auto))]
            fn kernel(
                image: &Image!(1D, format=$name, sampled=false),
                #[shader(storage_buffer)] values: &mut [$texel; 16],
            ) {
                (0..16).for_each(|index| image.write(index as i32 - 2, values[index]));
                (0..16).for_each(|index| values[index] = image.read(index as i32 - 2));
            }

            #[test]
            fn keeps_what_vulkan_keeps() {
                let gpu = gpu!(kernel);
                let mut values: [$texel; 16] = Random::new(6).vec(16, $make).try_into().unwrap();
                let mut buffer = gpu.buffer(&values).unwrap();
                let image = &mut gpu.texture::<shape::D1, format::$format>([12]).unwrap();
                dispatch!(gpu, kernel { image, values: &mut buffer });
                let image = &HostTexture::<shape::D1, format::$format>::zeroed(12_u32);
                cpu::dispatch(kernel, [1; 3], kernel::Bindings { image, values: &mut values });
                crate::support::assert_all_close(&values, &buffer.read().unwrap(), $tolerance);
                assert_eq!(image.texels(), values[2..14]);
            }
        }
    )*};
}

fn color(random: &mut Random) -> Vec4 {
    Vec4::from_slice(&random.vec(4, |random| random.f32(-1.5..1.5)))
}

/// A colour that is not near the middle between two steps, where a device may round either way.
fn clear_color(random: &mut Random, steps: f32) -> Vec4 {
    ((color(random) * steps).round() + color(random) / 5.0) / steps
}

stores! {
    rgba8: Rgba8, Vec4, 1e-6, |random| clear_color(random, 255.0);
    rg8_snorm: Rg8Snorm, Vec2, 1e-6, |random| clear_color(random, 127.0).xy();
    rgb10_a2: Rgb10A2, Vec4, 1e-6, color;
    r16f: R16f, f32, 1e-3, |random| color(random).x;
    r11f_g11f_b10f: R11fG11fB10f, Vec3, 0.032, |random| color(random).xyz();
    rg8i: Rg8i, IVec2, 0.0, |random| (color(random).xy() * 80.0).as_ivec2();
}

#[test]
fn a_texel_is_rounded_to_its_format() {
    let rounded =
        |texel| HostTexture::<D2, format::R11fG11fB10f>::new([1, 1], &[texel]).texels()[0];
    assert_eq!(
        rounded(vec3(1.0 + 1.1 / 64.0, -3.0, 1.0 + 1.1 / 32.0)),
        vec3(1.015625, 0.0, 1.03125)
    );
    assert_eq!(HostTexture::<D2, format::R16f>::new([1, 1], &[2049.0]).texels(), [2048.0]);
}

#[shader(compute(threads(16)), capabilities(auto))]
fn tally(
    #[shader(local_invocation_index)] index: u32,
    image: &Image!(2D, format = r32ui, sampled = false),
) {
    let texel = |x: i32| image.atomic(ivec2(x, 0));
    let order = Ordering::Relaxed;
    texel(0).fetch_add(index, order);
    texel(1).fetch_sub(1, order);
    texel(2).fetch_max(index + texel(9).swap(5, order), order);
    texel(3).fetch_xor(1 << index, order);
    if texel(4).compare_exchange(0, 7, order, order).is_ok() {
        texel(5).store(texel(4).load(order) + 1, order);
    }
}

#[test]
fn atomic_texels_agree_with_vulkan() {
    let gpu = gpu!(tally);
    let (mut there, here) =
        (gpu.texture::<D2, R32ui>([6, 1]).unwrap(), HostTexture::<D2, R32ui>::zeroed([6, 1]));
    dispatch!(gpu, tally { image: &mut there });
    cpu::dispatch(tally, [1; 3], tally::Bindings { image: &here });
    assert_eq!(here.texels(), [120, 16_u32.wrapping_neg(), 15, 0xffff, 7, 8]);
    assert_eq!(here.texels(), there.read().unwrap());
}

#[shader(fragment, capabilities(auto))]
fn resolve(
    #[shader(input_attachment_index = 0)] samples: &Image!(subpass, type=f32, multisampled, sampled=false),
    tints: &RuntimeArray<Image!(buffer, type=f32, sampled)>,
) -> f32 {
    (samples.read_subpass_sample(0).x + samples.read_subpass_sample(1).x) * tints[1].fetch(2).x
}

#[test]
fn attachments_samples_texel_buffers_and_arrays_are_ordinary_data() {
    let samples = &HostTexture::<shape::SubpassMultisampled, R32f>::multisampled(
        [2, 1],
        2,
        &[1.0, 2.0, 4.0, 8.0],
    );
    let tints =
        [0.0, 10.0].map(|tint| HostTexture::<shape::Buffer, R32f>::new(3_u32, &[0.0, 0.0, tint]));
    let tints: &RuntimeArray<_> = &tints.iter().map(HostTexture::image).collect();
    let pixels = cpu::draw(resolve, [2, 1], resolve::Bindings { samples, tints }, |_| ());
    assert_eq!(pixels, [Some(30.0), Some(120.0)]);
}

#[test]
fn a_wrong_texture_or_sampler_is_explained() {
    assert_panics(&["holds 4 texels, and 3 were given"], || {
        HostTexture::<D2, R32f>::new([2, 2], &[0.0; 3])
    });
    assert_panics(&["no side may be zero"], || HostTexture::<D2, R32f>::zeroed([2, 0]));
    assert_panics(&["its faces are square"], || HostTexture::<shape::Cube, R32f>::zeroed([2, 1]));
    assert_panics(&["1 to 1 mip levels, not 2"], || {
        HostTexture::<D2, R32f>::with_levels([1, 1], &[[0.0]; 2])
    });

    let texture = HostTexture::<D2, R32f>::mipmapped([2, 2], &[0.0; 4]);
    let (image, linear): (Image2d, _) = (texture.image(), Sampler::new(SamplerOptions::LINEAR));
    assert_panics(&["`r32f` was given", "takes `rgba8`"], || texture.image::<Rgba8, ()>());
    assert_panics(&["`sample` needs a fragment"], || image.sample(linear, Vec2::ZERO));
    assert_panics(&["a sampler with a comparison"], || {
        image.sample_depth_reference(linear, Vec2::ZERO, 0.0)
    });
    drop(texture);
    assert_panics(&["has been dropped"], || image.fetch(IVec2::ZERO));

    let integers = HostTexture::<D2, R32ui>::zeroed([1, 1]);
    let image: Image2dU = integers.image();
    assert_panics(&["cannot blend integers"], || image.sample(linear, Vec2::ZERO));
}

//! Filtering, levels, offsets, comparisons, projection and gathers, against values worked out by hand.

use shader::prelude::*;
use shader::runtime::format::{Depth32f, R32f, Rgba32f, Rgba32i};
use shader::runtime::shape::{Cube, D1, D2};
use shader::runtime::{Compare, Device, SamplerOptions, Texture, TextureOptions};

use crate::common::cover;
use crate::support::assert_all_close;

/// 4 × 4 texels of `x + 4 y`, then 2 × 2 of `100 + x + 2 y`, then one of 200.
fn ramp(gpu: &Device) -> Texture<D2, R32f> {
    let texture = gpu.texture_with([4, 4], TextureOptions::default().mipmapped()).unwrap();
    for (level, texels) in [0..16, 100..104, 200..201].into_iter().enumerate() {
        let texels: Vec<_> = texels.map(|texel| texel as f32).collect();
        texture.level(level as u32).unwrap().write(&texels).unwrap();
    }
    texture
}

/// 2 × 2 depths of 0.2, 0.4, 0.6 and 0.8.
fn depths(gpu: &Device) -> Texture<D2, Depth32f> {
    gpu.texture_from([2, 2], &[0.2, 0.4, 0.6, 0.8]).unwrap()
}

/// The middle of the texel (1, 2) of [`ramp`].
const AT: Vec2 = vec2(0.375, 0.625);

/// The same accesses through both kinds of descriptor. `$sampler` is absent for the combined one.
macro_rules! accesses {
    ($image:ident, $shadow:ident $(, $sampler:expr, $compare:expr)?) => {{
        let (half, projected) = (vec2(0.5, 0.0), (AT * 2.0).extend(2.0));
        let (right, down) = (ivec2(1, 0), ivec2(0, 1));
        [
            $image.sample_by_lod($($sampler,)? AT, 0.0).x,
            $image.sample_by_lod($($sampler,)? AT, 2.0).x,
            $image.sample_by_gradient($($sampler,)? AT, half, half.yx()).x,
            $image.sample_with($($sampler,)? AT, sample_with::lod(0.0).offset(ivec2(2, -1))).x,
            $image.sample_with($($sampler,)? AT, sample_with::offset(right).grad(half, half.yx())).x,
            $image.sample_with_project_coordinate_by_lod($($sampler,)? projected, 0.0).x,
            $image.sample_with_project_coordinate_by_gradient($($sampler,)? projected, half, half.yx()).x,
            $image.sample_with_project_coordinate_with($($sampler,)? projected, sample_with::lod(0.0).offset(down)).x,
            $image.fetch(uvec2(3, 1)).x,
            $image.fetch_with_lod(ivec2(1, 0), 1).x,
            $image.fetch_with(ivec2(0, 0), sample_with::lod(1).offset(down)).x,
            $image.fetch_with_lod(ivec2(3, 3), 9).x,
            $image.query_size_lod::<UVec2>(1).x as f32 + $image.query_levels() as f32 * 10.0,
            $shadow.sample_depth_reference_by_lod($($compare,)? AT, 0.5, 0.0),
            $shadow.sample_depth_reference_by_lod($($compare,)? AT, 0.7, 0.0),
            $shadow.sample_depth_reference_by_gradient($($compare,)? AT, 0.5, half, half.yx()),
            $shadow.sample_depth_reference_with($($compare,)? AT, 0.7, sample_with::lod(0.0).offset(right)),
            $shadow.sample_depth_reference_with_project_coordinate_by_lod($($compare,)? projected, 1.0, 0.0),
            $shadow.sample_depth_reference_with_project_coordinate_by_gradient(
                $($compare,)? projected, 1.4, half, half,
            ),
        ]
    }};
}

const ACCESSES: [f32; 19] = [
    9.0, 200.0, 102.0, 7.0, 103.0, 9.0, 102.0, 13.0, 7.0, 101.0, 102.0, 200.0, 32.0, 1.0, 0.0, 1.0,
    1.0, 1.0, 0.0,
];

type Shadow = Image!(2D, type=f32, sampled, depth);

#[shader(compute(threads(1)), capabilities(ImageQuery))]
fn separate(
    image: &Image2d,
    shadow: &Shadow,
    nearest: &Sampler,
    less: &Sampler,
    #[shader(storage_buffer)] out: &mut [f32; 19],
) {
    *out = accesses!(image, shadow, *nearest, *less);
}

#[shader(compute(threads(1)), capabilities(ImageQuery))]
fn combined(
    image: &SampledImage<Image2d>,
    shadow: &SampledImage<Shadow>,
    #[shader(storage_buffer)] out: &mut [f32; 19],
) {
    *out = accesses!(image, shadow);
}

#[shader(compute(threads(1)), capabilities(ImageQuery))]
fn on_one_binding(
    #[shader(binding = 0)] image: &Image2d,
    #[shader(binding = 0)] nearest: &Sampler,
    #[shader(binding = 1)] less: &Sampler,
    #[shader(binding = 1)] shadow: &Shadow,
    #[shader(storage_buffer, binding = 2)] out: &mut [f32; 19],
) {
    *out = accesses!(image, shadow, *nearest, *less);
}

#[test]
fn explicit_levels_work_through_every_kind_of_descriptor() {
    let gpu = gpu!(separate, combined, on_one_binding);
    let (image, shadow) = (&ramp(&gpu), &depths(&gpu));
    let nearest = &gpu.sampler(SamplerOptions::NEAREST).unwrap();
    let less = &gpu.sampler(SamplerOptions::NEAREST.compare(Compare::Less)).unwrap();
    let mut outs = [(); 3].map(|()| gpu.zeroed_buffer::<f32>(19).unwrap());
    dispatch!(gpu, separate { image, shadow, nearest, less, out: &mut outs[0] });
    dispatch!(gpu, combined { image: (image, nearest), shadow: (shadow, less), out: &mut outs[1] });
    dispatch!(gpu, on_one_binding { image, shadow, nearest, less, out: &mut outs[2] });
    assert_eq!(outs.map(|out| out.read().unwrap()), [ACCESSES; 3]);
    assert_eq!(on_one_binding::INTERFACE.descriptors.len(), 3);
}

#[shader(compute(threads(1)), capabilities(Sampled1D))]
fn blend(
    plane: &SampledImage<Image2d>,
    row: &SampledImage<Image1d>,
    #[shader(storage_buffer)] out: &mut Vec4,
) {
    let between = 0.375;
    let along = row.sample_by_gradient(0.5, 0.01, 0.01).x;
    let (texels, levels) =
        (plane.sample_by_lod(vec2(0.5, 0.25), 0.0), plane.sample_by_lod(vec2(0.25, 0.25), 1.5));
    *out = vec4(texels.x, levels.x, row.sample_by_lod(between, 0.0).x, along);
}

#[test]
fn a_linear_sampler_blends_texels_and_levels() {
    let gpu = gpu!(blend);
    let (plane, linear) = (&ramp(&gpu), &gpu.sampler(SamplerOptions::LINEAR).unwrap());
    let row = &gpu.texture_from::<D1, R32f>([2], &[0.0, 8.0]).unwrap();
    let mut out = gpu.zeroed_buffer::<Vec4>(1).unwrap();
    dispatch!(gpu, blend { plane: (plane, linear), row: (row, linear), out: &mut out });
    assert_all_close(&out.read().unwrap(), &[vec4(3.5, 150.0, 2.0, 4.0)], 1e-2);
}

#[shader(compute(threads(1)), capabilities(ImageGatherExtended))]
fn gathers(
    #[shader(push_constant)] shift: &IVec2,
    image: &SampledImage<Image2d>,
    colors: &Image2dI,
    shadow: &Shadow,
    nearest: &Sampler,
    less: &Sampler,
    #[shader(storage_buffer)] out: &mut [Vec4; 7],
) {
    let corner = Vec2::splat(0.5);
    *out = [
        image.gather(corner, 0),
        image.gather_with(corner, 0, sample_with::offset(ivec2(-1, 0))),
        image.gather_with(corner, 0, sample_with::offset(*shift)),
        colors.gather(*nearest, corner, 2).as_vec4(),
        colors.gather(*nearest, corner, shift.x as u32).as_vec4(),
        shadow.gather_depth_reference(*less, corner, 0.5),
        shadow.gather_depth_reference_with(*less, corner, 0.7, sample_with::offset(ivec2(1, 0))),
    ];
}

#[test]
fn a_gather_gives_four_texels_from_the_lower_left_counterclockwise() {
    let gpu = gpu!(gathers);
    let nearest = &gpu.sampler(SamplerOptions::NEAREST).unwrap();
    let less = &gpu.sampler(SamplerOptions::NEAREST.compare(Compare::Less)).unwrap();
    let texels = [0, 1, 2, 3].map(|texel| [0, -10, -20, -30].map(|channel| channel - texel));
    let colors = &gpu.texture_from::<D2, Rgba32i>([2, 2], &texels).unwrap();
    let (image, shadow, mut out) =
        ((&ramp(&gpu), nearest), &depths(&gpu), gpu.zeroed_buffer::<Vec4>(7).unwrap());
    dispatch!(
        gpu,
        gathers { shift: ivec2(1, 1), image, colors, shadow, nearest, less, out: &mut out }
    );
    let expected = [
        [9, 10, 6, 5],
        [8, 9, 5, 4],
        [14, 15, 11, 10],
        [-22, -23, -21, -20],
        [-12, -13, -11, -10],
        [1, 1, 0, 0],
        [1, 1, 0, 0],
    ];
    assert_eq!(out.read().unwrap(), expected.map(|texels| IVec4::from(texels).as_vec4()));
}

#[shader(compute(threads(1)))]
fn point_light(
    shadow: &SampledImage<Image!(cube, type=f32, sampled, depth)>,
    #[shader(storage_buffer)] out: &mut Vec2,
) {
    let lit = |direction: Vec3A| shadow.sample_depth_reference_by_lod(direction, 0.35, 0.0);
    *out = vec2(lit(Vec3A::Y), lit(Vec3A::NEG_Y));
}

#[test]
fn a_cube_is_compared_along_a_direction() {
    let gpu = gpu!(point_light);
    let shadow =
        &gpu.texture_from::<Cube, Depth32f>([1, 1], &[0.1, 0.2, 0.3, 0.4, 0.5, 0.6]).unwrap();
    let less = &gpu.sampler(SamplerOptions::NEAREST.compare(Compare::Less)).unwrap();
    let mut out = gpu.zeroed_buffer::<Vec2>(1).unwrap();
    dispatch!(gpu, point_light { shadow: (shadow, less), out: &mut out });
    assert_eq!(out.read().unwrap(), [vec2(0.0, 1.0)]);
}

/// Over 2 × 2 fragments, which is the size of the second level of [`ramp`].
#[shader(fragment, capabilities(ImageQuery))]
fn implicit(#[shader(frag_coord)] pixel: Vec4, image: &Image2d, nearest: &Sampler) -> (Vec4, Vec4) {
    let at = pixel.xy() / 2.0;
    let texels = vec4(
        image.sample(*nearest, at).x,
        image.sample_bias(*nearest, at, 1.0).x,
        image.sample_with(*nearest, at, sample_with::offset(ivec2(1, 0))).x,
        image.sample_with_project_coordinate(*nearest, (at * 3.0).extend(3.0)).x,
    );
    let sharper =
        image.sample_with(*nearest, at - 0.125, sample_with::bias(-1.0).offset(ivec2(0, 1))).x;
    (texels, image.query_lod(*nearest, at).extend(sharper).extend(0.0))
}

#[test]
fn a_fragment_shader_finds_its_own_level() {
    let gpu = gpu!(cover, implicit);
    let [mut texels, mut levels] = [(); 2].map(|()| gpu.texture::<D2, Rgba32f>([2, 2]).unwrap());
    let targets = shader::runtime::Targets::default().color(&mut texels).color(&mut levels);
    fill!(
        gpu,
        targets,
        implicit { image: &ramp(&gpu), nearest: &gpu.sampler(SamplerOptions::NEAREST).unwrap() }
    );
    let expected = [(100.0, 101.0), (101.0, 101.0), (102.0, 103.0), (103.0, 103.0)];
    assert_eq!(texels.read().unwrap(), expected.map(|(texel, right)| [texel, 200.0, right, texel]));
    assert_all_close(
        &levels.read().unwrap(),
        &[4.0, 6.0, 12.0, 14.0].map(|texel| [1.0, 1.0, texel, 0.0]),
        1e-2,
    );
}

#[shader(fragment)]
fn shaded(#[shader(frag_coord)] pixel: Vec4, shadow: &SampledImage<Shadow>) -> Vec4 {
    let (at, projected) = (pixel.xy() / 2.0, pixel.xy().extend(2.0));
    vec4(
        shadow.sample_depth_reference(at, 0.3),
        shadow.sample_depth_reference_with(at, 0.5, sample_with::bias(0.0)),
        shadow.sample_depth_reference_with_project_coordinate(projected, 1.4),
        shadow.sample_depth_reference_with_project_coordinate_with(
            projected,
            1.4,
            sample_with::offset(IVec2::Y),
        ),
    )
}

#[test]
fn a_fragment_shader_compares_depths() {
    let gpu = gpu!(cover, shaded);
    let mut target = gpu.texture::<D2, Rgba32f>([2, 2]).unwrap();
    let less = &gpu.sampler(SamplerOptions::NEAREST.compare(Compare::Less)).unwrap();
    fill!(gpu, &mut target, shaded { shadow: (&depths(&gpu), less) });
    assert_eq!(
        target.read().unwrap(),
        [[0.0; 4], [1.0, 0.0, 0.0, 1.0], [1.0, 1.0, 0.0, 0.0], [1.0; 4]]
    );
}

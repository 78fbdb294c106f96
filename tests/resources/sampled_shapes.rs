//! Every shape of sampled image with every kind of texel: the queries, sampling and fetching.

use std::fmt::Debug;

use bytemuck::Pod;
use shader::prelude::*;
use shader::runtime::format::{self, StoredFormat};
use shader::runtime::{Device, SamplerOptions, Texture, TextureOptions, TextureShape, shape};

use crate::common::{Narrowed, Padded, positions};

/// A texture of two levels, of which only the second's texels are numbered.
fn numbered<S, F>(
    gpu: &Device,
    size: S::Extent,
    count: usize,
    value: fn(i32) -> F::Stored,
) -> Texture<S, F>
where
    S: TextureShape + shape::Filtered,
    F: StoredFormat,
{
    let texture = gpu.texture_with(size, TextureOptions::default().mip_levels(2)).unwrap();
    texture.level(1).unwrap().write(&numbers(count, value)).unwrap();
    texture
}

fn numbers<T>(count: usize, value: fn(i32) -> T) -> Vec<T> {
    (1..=count as i32).map(value).collect()
}

/// The middle of a texel, where the first `axes` lanes are normalized and the next is the layer.
fn middle(position: IVec4, extent: IVec4, axes: usize) -> Vec4 {
    let normalized = (position.as_vec4() + 0.5) / extent.as_vec4();
    Vec4::select(BVec4A::new(true, axes > 1, axes > 2, false), normalized, position.as_vec4())
}

/// The direction of the middle of a cube's texel, from Vulkan's table of faces, and then the cube.
fn direction(position: IVec4, extent: IVec4, _axes: usize) -> Vec4 {
    let Vec2 { x: s, y: t } = (position.xy().as_vec2() + 0.5) / extent.x as f32 * 2.0 - 1.0;
    let faces =
        [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    Vec3::from(faces[position.z as usize % 6]).extend((position.z / 6) as f32)
}

/// Stamps `$case!` out for the three kinds of texel.
macro_rules! kinds {
    ($name:ident, $case:ident, $($rest:tt)*) => {
        mod $name {
            kinds!(@one float, $case, f32, R32f, |n| n as f32 * 0.5, $($rest)*);
            kinds!(@one signed, $case, i32, R32i, |n| -n, $($rest)*);
            kinds!(@one unsigned, $case, u32, R32ui, |n| n as u32 * 4001, $($rest)*);
        }
    };
    (@one $kind:ident, $case:ident, $($rest:tt)*) => {
        mod $kind {
            use super::super::*;

            $case!($($rest)*);
        }
    };
}

/// A shape with mip levels. `$extent` is that of the second level, and only cubes have no `$position`.
macro_rules! filtered {
    (
        $scalar:ident, $host:ident, $value:expr, [$($options:tt)*], $shape:ident, $size:expr, $second:expr,
        $extent:expr, $place:ident($axes:literal), $coordinate:ty $(, $position:ty)?
    ) => {
        #[shader(compute(threads(64)), capabilities(auto))]
        fn look(
            #[shader(local_invocation_index)] index: u32,
            #[shader(storage_buffer)] places: &[[Vec4; 2]],
            #[shader(storage_buffer)] texels: &mut [[$scalar; 2]],
            #[shader(storage_buffer)] answers: &mut [UVec4; 3],
            image: &Image!($($options)*, type=$scalar, sampled),
            nearest: &Sampler,
        ) {
            let Some(place) = places.get(index as usize) else { return };
            let texel = &mut texels[index as usize];
            *texel = [image.sample_by_lod(*nearest, <$coordinate>::narrowed(place[0]), 1.0).x; 2];
            $(texel[1] = image.fetch_with_lod(<$position>::narrowed(place[1].as_ivec4()), 1).x;)?
            if index == 0 {
                let (first, second) = (image.query_size(), image.query_size_lod(1));
                *answers = [first.padded(), second.padded(), image.query_levels().padded()];
            }
        }

        #[test]
        fn is_sampled_and_fetched() {
            let gpu = gpu!(look);
            let places: Vec<_> =
                positions($extent).into_iter().map(|at| [$place(at, $extent, $axes), at.as_vec4()]).collect();
            let image = &numbered::<shape::$shape, format::$host>(&gpu, $size, places.len(), $value);
            let (places, nearest) = (&gpu.buffer(&places).unwrap(), &gpu.sampler(SamplerOptions::NEAREST).unwrap());
            let mut texels = gpu.zeroed_buffer::<[$scalar; 2]>(places.len()).unwrap();
            let mut answers = gpu.zeroed_buffer::<UVec4>(3).unwrap();
            dispatch!(gpu, look { places, texels: &mut texels, answers: &mut answers, image, nearest });
            assert_twice(&texels.read().unwrap(), $value);
            assert_eq!(answers.read().unwrap(), [wide(&$size), wide(&$second), wide(&[2])]);
        }
    };
}

fn assert_twice<T: Pod + Debug + PartialEq>(found: &[[T; 2]], value: fn(i32) -> T) {
    let expected: Vec<_> =
        numbers(found.len(), value).into_iter().map(|texel| [texel; 2]).collect();
    assert_eq!(found, expected);
}

fn wide(size: &[u32]) -> UVec4 {
    UVec4::from_array(std::array::from_fn(|lane| size.get(lane).copied().unwrap_or(0)))
}

kinds!(row, filtered, [1D], D1, [8], [4], ivec4(4, 1, 1, 1), middle(1), f32, i32);
kinds!(
    rows,
    filtered,
    [1D, arrayed],
    D1Array,
    [8, 3],
    [4, 3],
    ivec4(4, 3, 1, 1),
    middle(1),
    Vec2,
    IVec2
);
kinds!(plane, filtered, [2D], D2, [8, 6], [4, 3], ivec4(4, 3, 1, 1), middle(2), Vec2, IVec2);
kinds!(
    planes,
    filtered,
    [2D, arrayed],
    D2Array,
    [8, 6, 2],
    [4, 3, 2],
    ivec4(4, 3, 2, 1),
    middle(2),
    Vec3,
    IVec3
);
kinds!(volume, filtered, [3D], D3, [8, 6, 4], [4, 3, 2], ivec4(4, 3, 2, 1), middle(3), Vec3, IVec3);
kinds!(cube, filtered, [cube], Cube, [4, 4], [2, 2], ivec4(2, 2, 6, 1), direction(2), Vec3);
kinds!(
    cubes,
    filtered,
    [cube, arrayed],
    CubeArray,
    [4, 4, 2],
    [2, 2, 2],
    ivec4(2, 2, 12, 1),
    direction(2),
    Vec4
);

// rustfmt cannot indent a line that holds `type=`.
#[rustfmt::skip]
macro_rules! texel_buffer {
    ($scalar:ident, $host:ident, $value:expr, $count:literal) => {
        #[shader(compute(threads($count + 1)), capabilities(auto))]
        fn look(
            #[shader(local_invocation_index)] index: u32,
            #[shader(storage_buffer)] texels: &mut [$scalar],
            image: &Image!(buffer, type=$scalar, sampled, components=1),
        ) {
            texels[index as usize] = image.fetch(image.query_size() - 1 - index);
        }

        #[test]
        fn is_fetched() {
            let gpu = gpu!(look);
            let stored = numbers::<$scalar>($count, $value);
            let image = &gpu.texel_buffer::<format::$host>(&stored).unwrap();
            let mut texels = gpu.zeroed_buffer::<$scalar>($count + 1).unwrap();
            dispatch!(gpu, look { texels: &mut texels, image });
            let mut texels = texels.read().unwrap();
            assert!(
                stored.contains(&texels.pop().unwrap()),
                "a fetch before the start gives some texel"
            );
            texels.reverse();
            assert_eq!(texels, stored);
        }
    };
}

kinds!(buffer, texel_buffer, 7);

/// A host cannot upload samples, so one entry point stores them and the other fetches them.
macro_rules! multisampled {
    (
        $scalar:ident, $host:ident, $value:expr, [$($options:tt)*], $shape:ident, $size:expr, $extent:expr,
        $position:ty
    ) => {
        #[shader(compute(threads(64)), capabilities(auto))]
        fn store(
            #[shader(local_invocation_index)] index: u32,
            #[shader(storage_buffer)] places: &[IVec4],
            #[shader(storage_buffer)] texels: &[$scalar],
            image: &Image!($($options)*, type=$scalar, components=1, write_only),
        ) {
            if let Some(place) = places.get(index as usize) {
                image.write_sample(<$position>::narrowed(*place), place.w as u32, texels[index as usize]);
            }
        }

        #[shader(compute(threads(64)), capabilities(ImageQuery))]
        fn look(
            #[shader(local_invocation_index)] index: u32,
            #[shader(storage_buffer)] places: &[IVec4],
            #[shader(storage_buffer)] texels: &mut [$scalar],
            #[shader(storage_buffer)] size: &mut UVec4,
            image: &Image!($($options)*, type=$scalar, sampled),
        ) {
            let Some(place) = places.get(index as usize) else { return };
            let sample = sample_with::sample_index(place.w);
            texels[index as usize] = image.fetch_with(<$position>::narrowed(*place), sample).x;
            if index == 0 {
                *size = image.query_size().padded().with_w(image.query_samples());
            }
        }

        #[test]
        fn is_fetched_by_sample() {
            let gpu = gpu!(store, look);
            let places = &gpu.buffer(&positions($extent)).unwrap();
            let stored = numbers::<$scalar>(places.len(), $value);
            let mut image = gpu.texture::<shape::$shape, format::$host>($size).unwrap();
            dispatch!(gpu, store { places, texels: &gpu.buffer(&stored).unwrap(), image: &mut image });
            let mut texels = gpu.zeroed_buffer::<$scalar>(stored.len()).unwrap();
            let mut size = gpu.zeroed_buffer::<UVec4>(1).unwrap();
            dispatch!(gpu, look { places, texels: &mut texels, size: &mut size, image: &image });
            assert_eq!(texels.read().unwrap(), stored);
            assert_eq!(size.read().unwrap(), [wide(&$size).with_w(4)]);
        }
    };
}

kinds!(samples, multisampled, [2D, multisampled], D2Multisampled, [3, 2], ivec4(3, 2, 1, 4), IVec2);
kinds! {
    layered_samples, multisampled, [2D, multisampled, arrayed], D2MultisampledArray, [3, 2, 2], ivec4(3, 2, 2, 4), IVec3
}

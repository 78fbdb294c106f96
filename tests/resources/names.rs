//! The compiler's own declarations of the library agree with those that rustc checks a shader against.

use shader::Float;
use shader::arch::{AtomicInteger, Integer, ScalarOrVector, atomic_i_add};
use shader::image::format::{Format, R32f, Texel};
use shader::image::shape::{Coordinate, D1, D2, Filtered, Gathered};
use shader::image::{self, usage::Sampling};
use shader::interface::{DescriptorKind, Entry};
use shader::prelude::*;
use shader::runtime::SamplerOptions;

use crate::support::{Random, validate};

fn kinds(entry: &Entry) -> Vec<DescriptorKind> {
    validate(entry);
    entry.interface.descriptors.iter().map(|descriptor| descriptor.kind).collect()
}

macro_rules! image_types {
    ($name:ident: $($image:ty),* $(,)?) => {
        mod $name {
            use super::*;

            #[shader(fragment, capabilities(auto))]
            fn $name($(_: &$image),*) {}

            #[test]
            fn are_described_alike() {
                assert_eq!(kinds(&$name::ENTRY), [$(DescriptorKind::Image(<$image>::TYPE)),*]);
            }
        }
    };
}

image_types! {
    textures: Image1d, Image2d, Image3d, Image1dU, Image2dU, Image3dU, Image1dI, Image2dI, Image3dI, Cubemap,
    Image1dArray, Image2dArray, Image1dUArray, Image2dUArray, Image1dIArray, Image2dIArray,
}

image_types! {
    storage: StorageImage1d, StorageImage2d, StorageImage3d, StorageImage1dU, StorageImage2dU, StorageImage3dU,
    StorageImage1dI, StorageImage2dI, StorageImage3dI,
}

image_types! {
    spelled_out:
    Image!(cube, type=f32, sampled=true, depth, arrayed=true),
    Image!(2D, format=rgba16f, sampled, multisampled, arrayed=false),
    Image!(3D, format=r11f_g11f_b10f, write_only),
    Image!(buffer, type=i32, components=2, sampled=false, read_only,),
}

fn curve<T: Float>(x: T, y: T) -> T {
    let (sine, cosine) = x.sin_cos();
    (sine * y.sqrt() + cosine.mul_add(y, x.floor())).max(-y.ln())
}

fn through_the_trait([x, y]: [f32; 2]) -> [f32; 3] {
    [curve(x, y), Float::powi(x, 3), <f32 as Float>::rem_euclid(x, y)]
}

#[test]
fn the_float_trait_reaches_the_inherent_methods() {
    let inputs = Random::new(2).vec(64, |random| [random.f32(-3.0..3.0), random.f32(0.5..4.0)]);
    assert_close!(through_the_trait, [f32; 2] => [f32; 3], inputs, 2e-3);
}

fn sharpest<S: Filtered, F: Format>(
    image: &image::Image<S, F, impl Sampling>,
    sampler: Sampler,
    at: impl Coordinate<S::Coordinate>,
) -> (F::Texel, S::Size) {
    (image.sample_with(sampler, at, sample_with::lod(0.0)), image.query_size())
}

fn corners<S: Gathered<Coordinate = Vec2>, F: Format, U: Sampling>(
    image: &image::Image<S, F, U>,
    sampler: &Sampler,
) -> <F::Texel as Texel>::Gathered {
    image.gather(*sampler, Vec2::splat(0.5), 0)
}

fn pair_sum<T: ScalarOrVector>(value: T) -> T
where
    T::Scalar: Integer,
{
    subgroup_clustered_i_add::<2, T>(value)
}

fn add_twice<T: AtomicInteger>(place: &mut T, value: T) {
    // Unchanged rust-gpu code wraps calls like this one in `unsafe`.
    #[expect(unused_unsafe, clippy::undocumented_unsafe_blocks)]
    unsafe {
        atomic_i_add::<T, 1, 0>(place, value.wrapping_add(value))
    };
}

#[shader(compute(threads(2)), capabilities(auto))]
fn generic(
    row: &Image1d,
    plane: &Image!(2D, format = r32f, sampled),
    nearest: &Sampler,
    #[shader(storage_buffer)] total: &mut u32,
) {
    let (first, width) = sharpest(row, *nearest, 0.75);
    let (second, size) = sharpest(plane, *nearest, vec2(0.25, 0.75));
    let texels = first.x + second + corners(plane, nearest).element_sum();
    add_twice(total, texels as u32 + pair_sum(size * width).y);
}

#[test]
fn helpers_are_generic_over_the_librarys_traits() {
    let gpu = gpu!(generic);
    let row = &gpu.texture_from::<D1, R32f>([3], &[0.0, 0.0, 5000.0]).unwrap();
    let plane = &gpu.texture_from::<D2, R32f>([2, 2], &[100.0, 0.0, 300.0, 0.0]).unwrap();
    let (nearest, mut total) =
        (&gpu.sampler(SamplerOptions::NEAREST).unwrap(), gpu.zeroed_buffer::<u32>(1).unwrap());
    dispatch!(gpu, generic { row, plane, nearest, total: &mut total });
    assert_eq!(total.read().unwrap(), [4 * (5000 + 300 + 400 + 12)]);
}

//! Every shape of storage image with every kind of texel: size, samples, store, load and atomics.

use std::fmt::Debug;

use bytemuck::Pod;
use shader::prelude::*;
use shader::runtime::{Buffer, Device, format, shape};

use crate::common::{Narrowed, Padded, positions};

const WRITE: u32 = 0;
const ADD: u32 = 1;
const READ: u32 = 2;

/// Positions one step outside each side of `extent` that the shape has, and one far outside.
fn outside(extent: IVec4) -> Vec<IVec4> {
    let axes = IVec4::AXES.into_iter().filter(|axis| axis.dot(extent) > 1);
    axes.flat_map(|axis| [-axis, axis * extent, axis * i32::MAX]).collect()
}

/// Writes, adds to and reads every texel, and as many places outside. Gives the texels that the image then has.
fn exercise<T: Pod + Debug + PartialEq>(
    gpu: &Device,
    extent: IVec4,
    value: fn(i32) -> T,
    mut run: impl FnMut(u32, &Buffer<IVec4>, &mut Buffer<T>),
) -> Vec<T> {
    let inside = extent.element_product() as usize;
    let places = gpu.buffer(&[positions(extent), outside(extent)].concat()).unwrap();
    let numbers =
        |factor: i32| -> Vec<T> { (1..=places.len() as i32).map(|n| value(n * factor)).collect() };
    let mut step = |step, values: &[T]| {
        let mut values = gpu.buffer(values).unwrap();
        run(step, &places, &mut values);
        values.read().unwrap()
    };

    step(WRITE, &numbers(1));
    let before = step(ADD, &numbers(1000));
    assert_eq!(before[..inside], numbers(1)[..inside]);
    assert!(before[inside..].iter().all(|old| *old == T::zeroed()), "{before:?}");

    let (texels, expected) = (step(READ, &numbers(0)), &numbers(1001)[..inside]);
    assert_eq!(texels[..inside], *expected);
    assert!(texels[inside..].iter().all(|texel| expected.contains(texel)), "{texels:?}");
    expected.to_vec()
}

/// The test of one image type. `$sample` is the lane of a position that holds the sample, if there is one.
macro_rules! case {
    (
        [$($options:tt)*], $format:ident, $scalar:ty, $value:expr,
        $extent:expr, $size:expr, $position:ty, [$read:ident $write:ident $atomic:ident $($sample:ident)?],
        |$gpu:ident| $make:expr $(, $read_back:ident)?
    ) => {
        #[shader(compute(threads(128)), capabilities(auto))]
        fn access(
            #[shader(local_invocation_index)] index: u32,
            #[shader(push_constant)] step: &u32,
            #[shader(storage_buffer)] places: &[IVec4],
            #[shader(storage_buffer)] values: &mut [$scalar],
            #[shader(storage_buffer)] size: &mut UVec4,
            image: &Image!($($options)*, format=$format, sampled=false),
        ) {
            let Some(place) = places.get(index as usize) else { return };
            let (at, value) = (<$position>::narrowed(*place), &mut values[index as usize]);
            match *step {
                WRITE => image.$write(at, $(place.$sample as u32,)? *value),
                ADD => *value = image.$atomic(at $(, place.$sample as u32)?).fetch_add(*value, Ordering::Relaxed),
                _ => *value = image.$read(at $(, place.$sample as u32)?),
            }
            if index == 0 {
                *size = image.query_size().padded();
                $(size.$sample = image.query_samples();)?
            }
        }

        #[test]
        fn holds_what_is_written() {
            let $gpu = gpu!(access);
            let (mut image, mut size) = ($make.unwrap(), $gpu.zeroed_buffer::<UVec4>(1).unwrap());
            let texels = exercise(&$gpu, $extent, $value, |step, places, values| {
                dispatch!($gpu, access { step, places, values, size: &mut size, image: &mut image })
            });
            assert_eq!(size.read().unwrap(), [$size]);
            assert_eq!(texels.len() as i32, $extent.element_product());
            $(assert_eq!(image.$read_back().unwrap(), texels);)?
        }
    };
}

/// The tests of one shape.
macro_rules! shape {
    ($name:ident: $options:tt, $($rest:tt)*) => {
        mod $name {
            shape!(@kind float, $options, r32f, R32f, f32, |n| n as f32 * 0.5, $($rest)*);
            shape!(@kind signed, $options, r32i, R32i, i32, |n| -n, $($rest)*);
            shape!(@kind unsigned, $options, r32ui, R32ui, u32, |n| n as u32 * 4001, $($rest)*);
        }
    };
    (@kind $kind:ident, $options:tt, $format:ident, $host:ident, $scalar:ty, $value:expr, $($rest:tt)*) => {
        mod $kind {
            use super::super::*;

            type Stored = format::$host;

            case!($options, $format, $scalar, $value, $($rest)*);
        }
    };
}

shape! {
    row: [1D], ivec4(7, 1, 1, 1), uvec4(7, 0, 0, 0), i32, [read write atomic],
    |gpu| gpu.texture::<shape::D1, Stored>([7]), read
}

shape! {
    rows: [1D, arrayed], ivec4(7, 3, 1, 1), uvec4(7, 3, 0, 0), IVec2, [read write atomic],
    |gpu| gpu.texture::<shape::D1Array, Stored>([7, 3]), read
}

shape! {
    plane: [2D], ivec4(5, 3, 1, 1), uvec4(5, 3, 0, 0), IVec2, [read write atomic],
    |gpu| gpu.texture::<shape::D2, Stored>([5, 3]), read
}

shape! {
    planes: [2D, arrayed], ivec4(5, 3, 2, 1), uvec4(5, 3, 2, 0), IVec3, [read write atomic],
    |gpu| gpu.texture::<shape::D2Array, Stored>([5, 3, 2]), read
}

shape! {
    volume: [3D], ivec4(5, 3, 4, 1), uvec4(5, 3, 4, 0), IVec3, [read write atomic],
    |gpu| gpu.texture::<shape::D3, Stored>([5, 3, 4]), read
}

shape! {
    cube: [cube], ivec4(3, 3, 6, 1), uvec4(3, 3, 0, 0), IVec3, [read write atomic],
    |gpu| gpu.texture::<shape::Cube, Stored>([3, 3]), read
}

shape! {
    cubes: [cube, arrayed], ivec4(3, 3, 12, 1), uvec4(3, 3, 2, 0), IVec3, [read write atomic],
    |gpu| gpu.texture::<shape::CubeArray, Stored>([3, 3, 2]), read
}

shape! {
    texel_buffer: [buffer], ivec4(9, 1, 1, 1), uvec4(9, 0, 0, 0), i32, [read write atomic],
    |gpu| gpu.texel_buffer::<Stored>(&[Default::default(); 9]), read
}

shape! {
    multisampled: [2D, multisampled], ivec4(5, 3, 1, 4), uvec4(5, 3, 0, 4), IVec2,
    [read_sample write_sample atomic_sample w],
    |gpu| gpu.texture::<shape::D2Multisampled, Stored>([5, 3])
}

shape! {
    multisampled_planes: [2D, multisampled, arrayed], ivec4(3, 2, 2, 4), uvec4(3, 2, 2, 4), IVec3,
    [read_sample write_sample atomic_sample w],
    |gpu| gpu.texture::<shape::D2MultisampledArray, Stored>([3, 2, 2])
}

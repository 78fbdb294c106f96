//! Buffers of every kind of element, their slices, and arrays of them.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use shader::prelude::*;
use shader::runtime::{Error, UntypedBindings};

use crate::{accumulate, refused};

#[derive(Clone, Copy, Debug, PartialEq, AnyBitPattern)]
#[repr(C)]
struct Padded {
    weight: f32,
    color: Vec4,
}

fn weigh(input: Padded) -> Padded {
    Padded { weight: input.color.w, color: input.color * input.weight }
}

#[test]
fn elements_may_have_padding() {
    let inputs =
        [1.0, -2.5, 8.0].map(|weight| Padded { weight, color: vec4(1.0, 2.0, 3.0, weight + 1.0) });
    assert_same!(weigh, Padded => Padded, inputs);
}

#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
enum Light {
    Red = 1,
    Green = 5,
}

fn switch(light: Light) -> Light {
    match light {
        Light::Red => Light::Green,
        Light::Green => Light::Red,
    }
}

#[test]
fn enums_are_checked_when_they_are_read() {
    assert_same!(switch, Light => Light, [Light::Green, Light::Red]);
    let gpu = gpu!();
    let lights = gpu.buffer(&[1u32, 5, 2, 1]).unwrap().cast::<Light>().unwrap();
    assert_eq!(lights.read(), Err(Error::InvalidValue(2)));
}

#[repr(C)]
struct Tally {
    step: u32,
    total: AtomicU32,
}

#[shader(compute(threads(16)))]
fn count(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] tally: &Tally,
    #[shader(storage_buffer)] bins: &[AtomicU32],
) {
    tally.total.fetch_add(tally.step, Ordering::Relaxed);
    bins[index as usize % 3].fetch_add(1, Ordering::Relaxed);
}

#[test]
fn elements_may_be_or_hold_atomics() {
    let gpu = gpu!(count);
    let tally = gpu.buffer_from_iter([Tally { step: 3, total: AtomicU32::new(100) }]).unwrap();
    let bins = gpu.zeroed_buffer::<u32>(3).unwrap();
    let pipeline = gpu.compute_pipeline(count::Shader).unwrap();
    pipeline.dispatch([2, 1, 1], count::Bindings { tally: &tally, bins: &bins }).unwrap();
    assert_eq!(tally.cast::<u32>().unwrap().read().unwrap(), [3, 196]);
    assert_eq!(bins.read().unwrap(), [12, 10, 10]);
}

#[repr(C)]
struct List {
    sum: u32,
    length: u32,
    items: [u32],
}

#[shader(compute(threads(1)))]
fn summarize(#[shader(storage_buffer)] list: &mut List) {
    list.length = list.items.len() as u32;
    for index in 0..list.items.len() {
        list.sum += list.items[index];
    }
}

#[test]
fn a_struct_may_end_in_a_slice() {
    let gpu = gpu!(summarize);
    let (words, pipeline) = (
        gpu.buffer(&[0u32, 0, 4, 5, 6]).unwrap(),
        gpu.compute_pipeline(summarize::Shader).unwrap(),
    );
    pipeline.dispatch([1; 3], summarize::Bindings { list: words.cast_unsized::<List>() }).unwrap();
    assert_eq!(words.read().unwrap(), [15, 3, 4, 5, 6]);

    let list = words.slice(..1).unwrap().cast_unsized::<List>();
    refused(
        pipeline.dispatch([1; 3], summarize::Bindings { list }),
        "`list` takes 8 bytes or more",
    );
}

#[test]
fn a_shader_sees_only_the_slice_that_is_bound() {
    let gpu = gpu!(accumulate);
    let buffer = gpu.buffer(&Vec::from_iter(0..200u32)).unwrap();
    let pipeline = gpu.compute_pipeline(accumulate::Shader).unwrap();
    let (from, to) = (buffer.slice(64..67).unwrap(), buffer.slice(128..=130).unwrap());
    pipeline.dispatch([4, 1, 1], accumulate::Bindings { factor: 10, from: &from, to }).unwrap();
    assert_eq!(buffer.slice(127..132).unwrap().read().unwrap(), [127, 768, 779, 790, 131]);

    buffer.slice(1..).unwrap().slice(1..3).unwrap().write(&[7, 8]).unwrap();
    assert_eq!(buffer.slice(..5).unwrap().read().unwrap(), [0, 1, 7, 8, 4]);

    let bindings = accumulate::Bindings { factor: 1, from: &from, to: buffer.slice(64..).unwrap() };
    refused(
        pipeline.dispatch([1; 3], bindings),
        "`to` is written, and shares its memory with `from`",
    );
    if gpu.properties().limits.min_storage_buffer_offset_alignment > 4 {
        let bindings =
            accumulate::Bindings { factor: 1, from: &from, to: buffer.slice(1..2).unwrap() };
        refused(pipeline.dispatch([1; 3], bindings), "the slice bound to `to` starts at byte 4");
    }
}

#[shader(compute(threads(1)), capabilities(auto))]
fn spread(#[shader(push_constant)] bytes: &[u8; 7], #[shader(storage_buffer)] out: &mut [u8]) {
    out[0] = bytes[0];
    out[1] = bytes[6];
    out[2] = out.len() as u8;
}

#[test]
fn sizes_need_not_be_whole_words() {
    let gpu = gpu!(spread);
    let mut out = gpu.zeroed_buffer::<u8>(5).unwrap();
    let bindings = spread::Bindings { bytes: [1, 2, 3, 4, 5, 6, 7], out: &mut out };
    gpu.compute_pipeline(spread::Shader).unwrap().dispatch([1; 3], bindings).unwrap();
    assert_eq!(out.read().unwrap(), [1, 7, 5, 0, 0]);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn first_of_each(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(uniform)] pair: &[TypedBuffer<u32>; 2],
    #[shader(storage_buffer)] rows: &mut RuntimeArray<TypedBuffer<[u32]>>,
) {
    let row = &mut rows[group.x as usize];
    row[0] = row.len() as u32 * *pair[0] + *pair[1];
}

#[test]
fn arrays_take_the_length_that_they_are_given() {
    let gpu = gpu!(first_of_each);
    let pipeline = gpu.compute_pipeline(first_of_each::Shader).unwrap();
    let (ten, three) = (gpu.buffer(&[10u32]).unwrap(), gpu.buffer(&[3u32]).unwrap());
    for length in [1, 40, 3] {
        let mut rows: Vec<_> =
            (1..=length).map(|length| gpu.zeroed_buffer::<u32>(length as usize).unwrap()).collect();
        pipeline
            .dispatch(
                [length, 1, 1],
                first_of_each::Bindings { pair: [&ten, &three], rows: &mut rows },
            )
            .unwrap();
        assert!(
            rows.iter()
                .map(|row| row.read().unwrap()[0])
                .eq((1..=length).map(|length| length * 10 + 3))
        );
    }

    let mut rows = [gpu.zeroed_buffer::<u32>(1).unwrap()];
    let bindings = first_of_each::Bindings { pair: vec![&ten], rows: &mut rows };
    refused(pipeline.dispatch([1; 3], bindings), "`pair` was given 1 resources, and takes 2");
    let bindings = first_of_each::Bindings { pair: [&ten, &ten], rows: &mut rows[..0] };
    refused(pipeline.dispatch([1; 3], bindings), "the array bound to `rows` is empty");
}

#[test]
fn bad_sizes_are_errors() {
    let gpu = gpu!();
    assert!(matches!(gpu.buffer::<u32>(&[]), Err(Error::Empty(_))));
    assert!(matches!(gpu.zeroed_buffer::<()>(4), Err(Error::Empty(_))));
    assert!(matches!(gpu.zeroed_buffer::<Vec4>(usize::MAX), Err(Error::OutOfMemory)));
    assert!(matches!(gpu.zeroed_buffer::<[u8; 1 << 20]>(1 << 24), Err(Error::OutOfMemory)));

    let mut buffer = gpu.buffer(&[1u32, 2, 3]).unwrap();
    refused(buffer.slice(2..4), "the slice 2..4 goes past a buffer of 3 elements");
    refused(buffer.slice(3..), "the slice 3..3 is empty");
    refused(buffer.cast::<u64>(), "12 bytes are not a whole number of `u64`");
    refused(buffer.cast::<()>(), "12 bytes are not a whole number of `()`");
    refused(buffer.write(&[1]), "1 values cannot fill a buffer of 3");
}

#[test]
fn untyped_bindings_are_checked_at_the_dispatch() {
    let gpu = gpu!(accumulate);
    // SAFETY: the entry came from the compiler.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(&accumulate::ENTRY) }.unwrap();
    let (from, to) = (gpu.buffer(&[2u32]).unwrap(), gpu.buffer(&[1u32]).unwrap());
    let bindings = UntypedBindings::default().bind(2, &from);
    refused(
        pipeline.dispatch([1; 3], &bindings),
        "the push constants `factor` take 4 bytes, and were given 0",
    );
    let bindings = bindings.push_constants(&5u32);
    refused(pipeline.dispatch([1; 3], &bindings), "`to` was given 0 resources");
    let sampler = gpu.sampler(shader::runtime::SamplerOptions::NEAREST).unwrap();
    refused(
        pipeline.dispatch([1; 3], &bindings.clone().bind(3, &sampler)),
        "`to` takes a storage buffer",
    );
    pipeline.dispatch([1; 3], &bindings.bind(3, &to)).unwrap();
    assert_eq!(to.read().unwrap(), [11]);
}

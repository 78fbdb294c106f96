//! Arrays of buffers, images and samplers, and where `NonUniform` goes.

use shader::prelude::*;
use shader::runtime::format::{R32f, R32ui};
use shader::runtime::shape::D2;
use shader::runtime::{Address, Buffer, Device, SamplerOptions, Texture};

use crate::support::Disassembly;

/// Whether the module has this instruction, and the result of each is decorated `NonUniform`.
fn results_are_non_uniform(text: &Disassembly, instruction: &str) -> bool {
    let lines = text.with(instruction);
    let is_marked = |line: &&str| {
        text.has(&format!("OpDecorate {} NonUniform", line.split(' ').next().unwrap()))
    };
    !lines.is_empty() && lines.iter().all(is_marked)
}

/// Four buffers, of which number `k` has `k + 1` elements that count up from `10 k`.
fn rows(gpu: &Device) -> [Buffer<u32>; 4] {
    [0, 1, 2, 3].map(|k| gpu.buffer_from_iter(10 * k..=11 * k).unwrap())
}

/// Four textures of one texel, of which number `k` holds `10 k`.
fn swatches(gpu: &Device) -> [Texture<D2, R32f>; 4] {
    [0.0, 10.0, 20.0, 30.0].map(|texel| gpu.texture_from([1, 1], &[texel]).unwrap())
}

fn first(row: &TypedBuffer<[u32]>) -> u32 {
    row[0]
}

/// Both kinds of array, of every kind of buffer, each indexed differently by each invocation.
macro_rules! divergent_buffers {
    ($name:ident: $slices:ty, $values:ty) => {
        mod $name {
            use super::*;

            fn bump(all: &mut $slices, which: usize, by: u32) {
                all[which][0] += by;
            }

            #[shader(compute(threads(4)), capabilities(auto))]
            fn shuffle(
                #[shader(local_invocation_index)] index: u32,
                #[shader(uniform)] factors: &$values,
                #[shader(storage_buffer)] terms: &$values,
                #[shader(storage_buffer)] from: &$slices,
                #[shader(storage_buffer)] to: &mut $slices,
                #[shader(storage_buffer)] echoes: &mut $values,
            ) {
                let (own, opposite) = (index as usize, 3 - index as usize);
                bump(to, own, first(&from[opposite]) * *factors[own] + *terms[opposite]);
                *echoes[opposite] = index;
            }

            #[test]
            fn are_indexed_by_each_invocation() {
                let gpu = gpu!(shuffle);
                let values = |values: [u32; 4]| values.map(|value| gpu.buffer(&[value]).unwrap());
                let (factors, terms) = (&values([1, 2, 3, 4]), &values([100, 200, 300, 400]));
                let (mut to, mut echoes) = (rows(&gpu), values([9; 4]));
                dispatch!(
                    gpu,
                    shuffle { factors, terms, from: &rows(&gpu), to: &mut to, echoes: &mut echoes }
                );
                assert_eq!(to.map(|row| row.read().unwrap()[0]), [430, 350, 250, 130]);
                assert_eq!(echoes.map(|echo| echo.read().unwrap()[0]), [3, 2, 1, 0]);
                let text = disassembly!(shuffle);
                assert!(results_are_non_uniform(&text, "OpAccessChain"), "{text}");
                assert!(text.has("StorageBufferArrayNonUniformIndexing"), "{text}");
                assert!(text.has("UniformBufferArrayNonUniformIndexing"), "{text}");
            }
        }
    };
}

divergent_buffers!(runtime_buffers: RuntimeArray<TypedBuffer<[u32]>>, RuntimeArray<TypedBuffer<u32>>);
divergent_buffers!(fixed_buffers: [TypedBuffer<[u32]>; 4], [TypedBuffer<u32>; 4]);

#[shader(
    compute(threads(1)),
    capabilities(RuntimeDescriptorArray, StorageBufferArrayDynamicIndexing)
)]
fn measure(
    #[shader(push_constant)] count: &u32,
    #[shader(storage_buffer)] all: &mut RuntimeArray<TypedBuffer<[u32]>>,
    #[shader(storage_buffer)] fixed: &[TypedBuffer<[u32]>; 4],
) {
    for which in 0..*count as usize {
        let last = all.index(which).len() - 1;
        all.index_mut(which)[last] = (fixed[3 - which].len() * 100 + fixed.len()) as u32;
    }
}

#[test]
fn each_buffer_has_its_own_length_and_a_uniform_index_is_not_marked() {
    let gpu = gpu!(measure);
    let mut all = rows(&gpu);
    dispatch!(gpu, measure { count: 3, all: &mut all, fixed: &rows(&gpu) });
    assert_eq!(all.map(|row| row.read().unwrap().pop().unwrap()), [404, 304, 204, 33]);
    assert!(!disassembly!(measure).has("NonUniform"));
}

#[shader(compute(threads(4)), capabilities(auto))]
fn last_of_each(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] all: &RuntimeArray<TypedBuffer<[u32]>>,
    #[shader(storage_buffer)] out: &mut [UVec2],
) {
    let row = &all[index as usize];
    out[index as usize] = uvec2(row.len() as u32, row[index as usize]);
}

#[test]
fn each_invocation_sees_the_length_of_its_own_buffer() {
    let gpu = gpu!(last_of_each);
    // lavapipe gives all invocations the length of the first one's buffer, however the access is decorated.
    let lengths = if gpu.name().contains("llvmpipe") { [4; 4] } else { [1, 2, 3, 4] };
    let all = [0, 1, 2, 3]
        .map(|k| gpu.buffer_from_iter((10 * k..).take(lengths[k as usize] as usize)).unwrap());
    let mut out = gpu.zeroed_buffer::<UVec2>(4).unwrap();
    dispatch!(gpu, last_of_each { all: &all, out: &mut out });
    assert_eq!(out.read().unwrap(), [0, 1, 2, 3].map(|k| uvec2(lengths[k as usize], 11 * k)));

    let text = disassembly!(last_of_each);
    let blocks = text.with("OpArrayLength").into_iter().filter_map(|line| line.rsplit(' ').nth(1));
    let blocks: Vec<_> = blocks.filter(|block| !block.starts_with("%out")).collect();
    assert!(
        !blocks.is_empty() && blocks.iter().all(|block| text.has(&format!("{block} NonUniform"))),
        "{text}"
    );
}

#[shader(compute(threads(1)), capabilities(auto))]
fn past_the_end(
    #[shader(push_constant)] which: &u32,
    #[shader(storage_buffer)] all: &mut [TypedBuffer<[u32]>; 4],
) {
    all[*which as usize][0] = 77;
}

#[test]
fn a_write_past_a_fixed_array_of_descriptors_is_dropped() {
    let gpu = gpu!(past_the_end);
    let mut all = rows(&gpu);
    for which in [1, 4, u32::MAX] {
        dispatch!(gpu, past_the_end { which, all: &mut all });
    }
    assert_eq!(all.map(|row| row.read().unwrap()[0]), [0, 77, 20, 30]);
}

fn red(set: &RuntimeArray<Image2d>, sampler: &Sampler, which: u32) -> f32 {
    set.index(which as usize).sample_by_lod(*sampler, Vec2::splat(0.5), 0.0).x
}

#[shader(compute(threads(4)), capabilities(auto))]
fn reversed(
    #[shader(local_invocation_index)] index: u32,
    #[shader(descriptor_set = 0, binding = 0)] sampler: &Sampler,
    #[shader(storage_buffer, descriptor_set = 0, binding = 1)] out: &mut TypedBuffer<[f32]>,
    #[shader(descriptor_set = 0, binding = 2)] set: &RuntimeArray<Image2d>,
) {
    out[index as usize] = red(set, sampler, 3 - index);
}

#[test]
fn non_uniform_reaches_the_sampling_instruction() {
    let gpu = gpu!(reversed);
    let (sampler, mut out) =
        (&gpu.sampler(SamplerOptions::NEAREST).unwrap(), gpu.zeroed_buffer::<f32>(4).unwrap());
    dispatch!(gpu, reversed { sampler, out: &mut out, set: &swatches(&gpu) });
    assert_eq!(out.read().unwrap(), [30.0, 20.0, 10.0, 0.0]);

    let text = disassembly!(reversed);
    let chain = text.with("%set").into_iter().find(|line| line.contains("OpAccessChain")).unwrap();
    let (pointer, index) = (chain.split(' ').next().unwrap(), chain.rsplit(' ').next().unwrap());
    let load = text.with(pointer).into_iter().find(|line| line.contains("OpLoad")).unwrap();
    for id in [index, pointer, load.split(' ').next().unwrap()] {
        assert!(text.has(&format!("OpDecorate {id} NonUniform")), "{id} in {text}");
    }
    assert!(results_are_non_uniform(&text, "OpSampledImage"), "{text}");
    for capability in
        ["RuntimeDescriptorArray", "ShaderNonUniform", "SampledImageArrayNonUniformIndexing"]
    {
        assert!(text.capabilities().contains(&capability), "{text}");
    }
}

#[shader(compute(threads(4)), capabilities(auto))]
fn handles(
    #[shader(local_invocation_index)] index: u32,
    image: &Image2d,
    samplers: &RuntimeArray<Sampler>,
    combined: &RuntimeArray<SampledImage<Image2d>>,
    fixed: &[Image2d; 4],
    #[shader(storage_buffer)] out: &mut [Vec4],
) {
    let (which, beyond) = (index as usize, vec2(1.25, 0.5));
    let chosen = combined[which];
    out[which] = vec4(
        image.sample_by_lod(samplers[which % 2], beyond, 0.0).x,
        chosen.sample_by_lod(beyond, 0.0).x,
        combined[3 - which].fetch(IVec2::ZERO).x,
        fixed[which ^ 1].fetch(IVec2::ZERO).x,
    );
}

#[test]
fn samplers_and_textures_are_chosen_by_each_invocation() {
    let gpu = gpu!(handles);
    let image = &gpu.texture_from::<D2, R32f>([2, 1], &[1.0, 2.0]).unwrap();
    let samplers = &[Address::ClampToEdge, Address::Repeat]
        .map(|address| gpu.sampler(SamplerOptions::NEAREST.address(address)).unwrap());
    let (fixed, mut out) = (&swatches(&gpu), gpu.zeroed_buffer::<Vec4>(4).unwrap());
    let combined = fixed.each_ref().map(|texture| (texture, &samplers[0]));
    dispatch!(gpu, handles { image, samplers, combined, fixed, out: &mut out });
    let expected = [[2, 0, 30, 10], [1, 10, 20, 0], [2, 20, 10, 30], [1, 30, 0, 20]];
    assert_eq!(out.read().unwrap(), expected.map(|lanes| IVec4::from(lanes).as_vec4()));
    let text = disassembly!(handles);
    assert!(
        results_are_non_uniform(&text, "OpSampledImage")
            && results_are_non_uniform(&text, "OpImage"),
        "{text}"
    );
}

#[shader(compute(threads(3)), capabilities(auto))]
fn stamp(
    #[shader(local_invocation_index)] index: u32,
    images: &RuntimeArray<Image!(2D, format = r32ui, sampled = false)>,
    texels: &RuntimeArray<Image!(buffer, type=u32, sampled)>,
) {
    let image = &images[index as usize];
    let last = image.query_size() - 1;
    image.write(last, image.read(last) + texels[2 - index as usize].fetch(0).x);
    image.atomic(UVec2::ZERO).fetch_add(index + 1, Ordering::Relaxed);
}

#[test]
fn storage_images_and_texel_buffers_are_chosen_by_each_invocation() {
    let gpu = gpu!(stamp);
    let mut images = [2, 3, 4]
        .map(|width| gpu.texture_from::<D2, R32ui>([width, 1], &vec![5; width as usize]).unwrap());
    let texels = &[100, 200, 300].map(|texel| gpu.texel_buffer::<R32ui>(&[texel]).unwrap());
    dispatch!(gpu, stamp { images: &mut images, texels });
    assert_eq!(
        images.map(|image| image.read().unwrap()),
        [vec![6, 305], vec![7, 5, 205], vec![8, 5, 5, 105]]
    );
    assert!(results_are_non_uniform(&disassembly!(stamp), "OpImageTexelPointer"));
}

#[shader(compute(threads(1)), capabilities(auto))]
fn one_of_two(
    #[shader(push_constant)] which: &u32,
    images: &[Image!(2D, format = r32ui, sampled = false); 2],
) {
    images[*which as usize].write(UVec2::ZERO, *which + 10);
    images[*which as usize].atomic(UVec2::ZERO).fetch_add(100, Ordering::Relaxed);
}

#[test]
fn a_write_past_a_fixed_array_of_images_is_dropped() {
    let gpu = gpu!(one_of_two);
    let mut images = [(); 2].map(|()| gpu.texture::<D2, R32ui>([1, 1]).unwrap());
    for which in [1, 2] {
        dispatch!(gpu, one_of_two { which, images: &mut images });
    }
    assert_eq!(images.map(|image| image.read().unwrap()[0]), [0, 111]);
}

#[shader(compute(threads(4)), capabilities(auto))]
fn strays(
    #[shader(local_invocation_index)] index: u32,
    #[shader(storage_buffer)] cells: &mut RuntimeArray<TypedBuffer<u32>>,
    #[shader(storage_buffer)] terms: &RuntimeArray<TypedBuffer<u32>>,
    #[shader(storage_buffer)] seen: &mut [u32],
) {
    let far = index as usize * 1000;
    *cells[far + 1] = 7;
    seen[index as usize] = *terms[far] + *terms[1];
}

#[test]
fn an_index_past_the_last_descriptor_stays_in_the_array() {
    let gpu = gpu!(strays);
    let buffers = |values: &[u32]| -> Vec<_> {
        values.iter().map(|value| gpu.buffer(&[*value]).unwrap()).collect()
    };
    let (mut cells, terms, mut seen) =
        (buffers(&[0; 3]), buffers(&[10, 20]), gpu.zeroed_buffer::<u32>(4).unwrap());
    dispatch!(gpu, strays { cells: &mut cells, terms: &terms, seen: &mut seen });
    assert_eq!(cells.iter().map(|cell| cell.read().unwrap()[0]).collect::<Vec<_>>(), [0, 7, 0]);
    assert_eq!(seen.read().unwrap(), [30, 40, 40, 40]);

    let bindings = strays::Bindings { cells: &mut cells, terms: &terms[..1], seen: &mut seen };
    let refused = gpu.compute_pipeline(strays::Shader).unwrap().dispatch([1, 1, 1], bindings);
    assert!(
        refused.unwrap_err().to_string().contains("uses element 1 of `terms`, which has only 1")
    );
}

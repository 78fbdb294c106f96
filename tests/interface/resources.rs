//! Where descriptors go, push constants, workgroup memory and specialization constants.

use shader::prelude::*;

use crate::support::disassemble;

const MATERIALS: u32 = 1;

type Results<'a> = &'a mut [u32];

#[shader(compute(threads(1)))]
fn placed<'a>(
    #[shader(uniform)] first: &u32,
    #[shader(storage_buffer, descriptor_set = MATERIALS)] other_set: &u32,
    #[shader(uniform)] _unused: &u32,
    #[spirv(storage_buffer, binding = 1)] given: &'a u32,
    #[shader(storage_buffer, descriptor_set = MATERIALS, binding = 2 * 3)] results: Results<'a>,
    #[shader(push_constant, offset = 16)] pushed: &UVec2,
) {
    results[0] = first + other_set * 10 + given * 100 + pushed.y * 1000;
}

#[test]
fn bindings_default_to_the_next_free_one() {
    let descriptors = placed::INTERFACE.descriptors.iter();
    let places: Vec<_> = descriptors.map(|one| (one.set, one.binding, one.writable)).collect();
    assert_eq!(places, [(0, 0, false), (1, 0, false), (0, 2, false), (0, 1, false), (1, 6, true)]);
    assert_eq!(
        placed::INTERFACE.push_constants.map(|range| (range.offset, range.size)),
        Some((16, 8))
    );
    assert!(disassemble(placed::SPIRV).is_none_or(|module| module.count("NonWritable") == 2));

    let gpu = gpu!(placed);
    let [first, other_set, given, mut results] =
        [1u32, 2, 3, 0].map(|value| gpu.buffer(&[value]).unwrap());
    let bindings = placed::Bindings {
        first: &first,
        other_set: &other_set,
        _unused: &first,
        given: &given,
        results: &mut results,
        pushed: uvec2(9, 4),
    };
    gpu.compute_pipeline(placed::Shader).unwrap().dispatch([1, 1, 1], bindings).unwrap();
    assert_eq!(results.read().unwrap(), [4321]);
}

#[shader(compute(threads(4)))]
fn mirror(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &mut [u32; 4],
    #[shader(storage_buffer)] data: &mut TypedBuffer<[u32; 4]>,
) {
    if index == 0 {
        *tile = **data;
    }
    workgroup_memory_barrier_with_group_sync();
    data[index as usize] = tile[3 - index as usize];
}

#[test]
fn one_type_serves_a_buffer_and_workgroup_memory() {
    let gpu = gpu!(mirror);
    let mut data = gpu.buffer(&[1u32, 2, 3, 4]).unwrap();
    gpu.compute_pipeline(mirror::Shader)
        .unwrap()
        .dispatch([1, 1, 1], mirror::Bindings { data: &mut data })
        .unwrap();
    assert_eq!(data.read().unwrap(), [4, 3, 2, 1]);
}

#[shader(compute(threads(1)))]
fn specialized(
    #[shader(spec_constant(id = 0, default = 2 + 3))] count: u32,
    #[shader(spec_constant(id = 7, default = -2))] shift: i32,
    #[shader(spec_constant(id = MATERIALS, default = 0.5))] scale: f32,
    #[shader(spec_constant(id = 2, default = true))] is_on: bool,
    #[shader(spec_constant(id = 3))] zero: u32,
    #[shader(storage_buffer)] result: &mut Vec4,
) {
    let mut sum = zero;
    for step in 0..count {
        sum += step;
    }
    *result = vec4(sum as f32, shift as f32, scale, if is_on { 1.0 } else { -1.0 });
}

#[test]
fn specialization_constants_have_defaults() {
    let gpu = gpu!(specialized);
    let mut result = gpu.zeroed_buffer::<Vec4>(1).unwrap();
    let pipeline = gpu.compute_pipeline(specialized::Shader).unwrap();
    pipeline.dispatch([1, 1, 1], specialized::Bindings { result: &mut result }).unwrap();
    assert_eq!(result.read().unwrap(), [vec4(10.0, -2.0, 0.5, 1.0)]);

    let values =
        specialized::Specialization { count: 3, shift: 9, scale: -4.0, is_on: false, zero: 100 };
    gpu.compute_pipeline(values)
        .unwrap()
        .dispatch([1, 1, 1], specialized::Bindings { result: &mut result })
        .unwrap();
    assert_eq!(result.read().unwrap(), [vec4(103.0, 9.0, -4.0, -1.0)]);
}

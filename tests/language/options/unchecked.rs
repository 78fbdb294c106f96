//! `unchecked`: the same results in range, without the guards.

use core::sync::atomic::Ordering;

use shader::prelude::*;
use shader::runtime::format::R32f;
use shader::runtime::shape::D2;

use super::assert_counts;
use crate::support::{check_same, map};

const NO_GUARDS: [(&str, usize); 5] = [
    ("UMin", 0),
    ("OpSelect", 0),
    ("OpBranchConditional", 0),
    ("OpArrayLength", 0),
    ("OpSpecConstant", 0),
];

#[test]
fn arrays_slices_and_vectors_have_no_guards() {
    fn shuffled(n: u32) -> [u32; 4] {
        let (index, mut grid, mut lanes) =
            (n as usize, [[1, 2, 3], [4, 5, 6], [7, 8, 9]], uvec3(10, 20, 30));
        grid[index][2 - index] += lanes[index];
        lanes[2 - index] = grid[1][index..][0];
        grid[0].swap(0, index);
        let (_, back) = grid[2].split_at_mut(index);
        back[0] *= 2;
        [grid[0][0], grid[1][1], grid[2][index], lanes.element_sum() + lanes.x]
    }
    #[shader(compute(threads(3)), unchecked)]
    fn on_gpu(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [[u32; 4]],
    ) {
        outputs[lane as usize] = shuffled(inputs[lane as usize]);
    }
    check_same(&on_gpu::ENTRY, &[2, 0, 1], shuffled);
    assert_counts(&on_gpu::ENTRY, &NO_GUARDS);
}

#[test]
fn descriptors_images_and_atomics_have_no_guards() {
    #[shader(compute(threads(2)), unchecked, capabilities(auto))]
    fn copy(
        #[shader(global_invocation_id)] id: UVec3,
        sources: &RuntimeArray<Image2d>,
        target: &Image!(2D, format = r32f, sampled = false),
        #[shader(storage_buffer)] counts: &[AtomicU32],
    ) {
        let texel: Vec4 = sources[1 - id.x as usize].fetch(id.xy().as_ivec2());
        target.write(id.xy(), texel.x + target.read(id.xy()));
        counts[id.x as usize].fetch_add(id.x + 1, Ordering::Relaxed);
    }
    let gpu = gpu!(copy);
    let row = |texels: [f32; 2]| gpu.texture_from::<D2, R32f>([2, 1], &texels).unwrap();
    let (sources, mut target) = (&[[1.0, 2.0], [3.0, 4.0]].map(row), row([10.0, 20.0]));
    let mut counts = gpu.zeroed_buffer::<u32>(2).unwrap();
    let bindings = copy::Bindings { sources, target: &mut target, counts: &mut counts };
    gpu.compute_pipeline(copy::Shader).unwrap().dispatch([1, 1, 1], bindings).unwrap();
    assert_eq!((target.read().unwrap(), counts.read().unwrap()), (vec![13.0, 22.0], vec![1, 2]));
    assert_counts(&copy::ENTRY, &NO_GUARDS);
    assert_counts(&copy::ENTRY, &[("OpCapability ImageQuery", 0), ("OpImageWrite", 1)]);
}

#[test]
fn the_tests_of_the_program_itself_stay() {
    fn looked_up(n: u32) -> [u32; 3] {
        let (index, values) = (n as usize, [3, 1, 4]);
        [
            values.get(index).copied().unwrap_or(99),
            values.get(index..).map_or(99, |rest| rest.iter().sum()),
            if index < values.len() { values[index] } else { 99 },
        ]
    }
    kernel!(on_gpu, looked_up, u32 => [u32; 3], unchecked);
    check_same(&on_gpu::ENTRY, &[0, 2, 3, 4, u32::MAX], looked_up);
}

#[test]
fn an_index_out_of_range_that_never_runs_leaves_the_module_valid() {
    fn part<const N: usize>(values: [u32; N], lanes: &mut UVec2, is_wide: bool) -> u32 {
        for index in 0..4 {
            if is_wide {
                lanes[index] += values[index];
            }
        }
        lanes.x
    }
    fn narrow(n: u32) -> u32 {
        part([n, n], &mut uvec2(n, 1), n > 100) + part([], &mut uvec2(2, n), n > 200)
    }
    kernel!(on_gpu, narrow, u32 => u32, unchecked);
    check_same(&on_gpu::ENTRY, &[0, 7, 100], narrow);
}

#[test]
fn an_invocation_that_runs_on_after_a_panic_keeps_its_guards() {
    #[shader(compute(threads(2)), unchecked)]
    fn gather(
        #[shader(local_invocation_index)] lane: u32,
        #[shader(storage_buffer)] inputs: &[u32],
        #[shader(storage_buffer)] outputs: &mut [u32],
    ) {
        let index = inputs[lane as usize] as usize;
        assert!(index < inputs.len());
        let value = inputs[index];
        workgroup_memory_barrier_with_group_sync();
        outputs[lane as usize] = value;
    }
    let Some(module) = crate::support::disassemble(gather::SPIRV) else { return };
    assert!(module.has("UMin"), "{module}");
    let Some(found) = map::<u32, u32>(&gather::ENTRY, &[1, 1 << 28]) else { return };
    assert_eq!(found[0], 1 << 28);
}

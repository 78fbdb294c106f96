//! Workgroup memory, packed words, and the Vulkan memory model that cooperative matrices bring with them.

use core::sync::atomic::{AtomicU32, Ordering};

use shader::cooperative_matrix::*;
use shader::half::f16;
use shader::prelude::*;
use shader::runtime::Device;

use super::small_halves;

in_each_shape!(words_are_staged_in_workgroup_memory, transpose, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];
    /// The `UVec4`s in a row.
    const WORDS: u32 = SIDE / 8;

    #[shader(compute(threads(64)), capabilities(auto))]
    pub fn transpose(
        #[shader(local_invocation_index)] index: u32,
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(workgroup)] tiles: &mut [[UVec4; (SIDE * (WORDS + 1)) as usize]; 2],
        #[shader(storage_buffer)] input: &[UVec4],
        #[shader(storage_buffer)] output: &mut [u32],
    ) {
        if index < SIDE * WORDS {
            tiles[1][(index + index / WORDS) as usize] = input[index as usize];
        }
        workgroup_memory_barrier_with_group_sync();
        if subgroup == 0 {
            let matrix = CooperativeMatrix::<f16, MATRIX_A, SIDE, SIDE>::load(&tiles[1], ROW_MAJOR, WORDS + 1);
            matrix.store(&mut tiles[0], COLUMN_MAJOR, WORDS);
        }
        workgroup_memory_barrier_with_group_sync();
        if subgroup == 0 {
            let matrix = CooperativeMatrix::<f16, MATRIX_B, SIDE, SIDE>::load(&tiles[0], ROW_MAJOR, WORDS);
            matrix.store(output, ROW_MAJOR, SIDE / 2);
        }
    }

    pub fn check(gpu: &Device) {
        let halves = small_halves(4, SIDE * SIDE);
        let words: Vec<UVec4> = halves.chunks(8).map(|eight| bytemuck::pod_read_unaligned(bytemuck::cast_slice(eight))).collect();
        let (input, mut output) = (gpu.buffer(&words).unwrap(), gpu.buffer(&vec![0_u32; halves.len() / 2]).unwrap());
        dispatch!(gpu, transpose { input: &input, output: &mut output });
        let expected: Vec<_> = (0..SIDE * SIDE).map(|at| halves[(at % SIDE * SIDE + at / SIDE) as usize]).collect();
        assert_eq!(bytemuck::cast_slice::<u32, f16>(&output.read().unwrap()), expected);
    }
});

in_each_shape!(shared_memory_is_updated_once_for_a_subgroup, double, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];
    type Matrix = CooperativeMatrix<f32, MATRIX_ACCUMULATOR, SIDE, SIDE>;

    #[shader(compute(threads(64)), capabilities(auto))]
    pub fn double(
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(workgroup)] tile: &[Shared<UVec4>; (SIDE * SIDE / 4) as usize],
        #[shader(storage_buffer)] numbers: &[Shared<f32>],
    ) {
        if subgroup == 0 {
            Matrix::load_shared(numbers, ROW_MAJOR, SIDE).store_shared(tile, COLUMN_MAJOR, SIDE / 4);
            subgroup_barrier();
            (Matrix::load_shared(numbers, ROW_MAJOR, SIDE) + Matrix::load_shared(tile, ROW_MAJOR, SIDE / 4))
                .store_shared(numbers, ROW_MAJOR, SIDE);
        }
    }

    pub fn check(gpu: &Device) {
        let mut numbers: Vec<_> = (0..SIDE * SIDE).map(|at| at as f32).collect();
        let expected: Vec<_> = (0..SIDE * SIDE).map(|at| (at + at % SIDE * SIDE + at / SIDE) as f32).collect();
        let mut buffer = gpu.buffer(&numbers).unwrap();
        dispatch!(gpu, double { numbers: &mut buffer });
        assert_eq!(buffer.read().unwrap(), expected);
        shader::cpu::dispatch(double, [1; 3], double::Bindings { numbers: &mut numbers });
        assert_eq!(numbers, expected);
    }
});

#[shader(
    compute(threads(64)),
    capabilities(VulkanMemoryModel, PhysicalStorageBufferAddresses),
    allow(unused_capabilities)
)]
fn exchange(
    #[shader(local_invocation_index)] index: u32,
    #[shader(workgroup)] tile: &mut [u32; 64],
    #[shader(storage_buffer)] input: &[u32; 64],
    #[shader(storage_buffer)] io: &mut [u32; 64],
    #[shader(storage_buffer)] total: &AtomicU32,
    #[shader(push_constant)] pointer: &shader::DevicePtr<u32>,
    image: &Image!(2D, format = r32ui, sampled = false),
) {
    let (own, other) = (index as usize, 63 - index as usize);
    (tile[own], io[own]) = (input[own], index);
    // SAFETY: each invocation has a texel of its own, and the pointer leads to a number for each.
    let found = unsafe {
        image.write(uvec2(index, 0), index);
        pointer.add(own).write(index);
        all_memory_barrier_with_group_sync();
        image.read(uvec2(other as u32, 0)) + pointer.add(other).read()
    };
    total.fetch_add(found + tile[other] + io[other], Ordering::AcqRel);
}

#[test]
fn under_the_vulkan_memory_model_each_shared_access_says_who_must_see_it() {
    crate::support::validate(&exchange::ENTRY);
    let text = disassembly!(exchange);
    assert!(text.has("OpMemoryModel PhysicalStorageBuffer64 Vulkan") && !text.has("Coherent"));
    // Workgroup memory, the written buffer and the pointer; but not the buffer that nothing writes.
    for access in ["MakePointerAvailable|NonPrivatePointer", "MakePointerVisible|NonPrivatePointer"]
    {
        assert_eq!([text.count(access), text.count(&format!("Aligned|{access}"))], [2, 1]);
    }
    assert_eq!(text.count("MakeTexelAvailable|NonPrivateTexel"), 1);
    assert_eq!(text.count("MakeTexelVisible|NonPrivateTexel"), 1);
}

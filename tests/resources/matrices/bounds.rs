//! No start and no stride takes a load or a store out of its array.

use shader::cooperative_matrix::*;
use shader::prelude::*;
use shader::runtime::Device;

use super::counting;

type Square<const SIDE: u32> = CooperativeMatrix<f32, MATRIX_ACCUMULATOR, SIDE, SIDE>;

/// What lies before and after the array.
const FENCE: f32 = -1.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Fenced {
    before: [f32; 32],
    array: [f32; 512],
    after: [f32; 32],
}

/// The start and the end of a slice, and a stride. Only the first two are right.
fn accesses(side: u32) -> [UVec3; 9] {
    let size = side * side;
    [
        uvec3(4, 4 + size, side),
        uvec3(0, 512, 2 * side),
        uvec3(4, 3 + size, side),
        uvec3(516 - size, 512, side),
        uvec3(u32::MAX, u32::MAX, side),
        uvec3(1, 512, side),
        uvec3(0, 512, side + 1),
        uvec3(0, 512, 512),
        // With wrapping, the last row would seem to start near the first.
        uvec3(0, 512, (u32::MAX / (side - 1)).next_multiple_of(4) + 4),
    ]
}

in_each_shape!(a_wrong_access_stays_in_its_array, access, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];

    #[shader(compute(threads(64)), capabilities(auto))]
    pub fn access(
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(push_constant)] at: &UVec3,
        #[shader(storage_buffer)] source: &Fenced,
        #[shader(storage_buffer)] loaded: &mut [f32],
        #[shader(storage_buffer)] target: &mut Fenced,
    ) {
        let range = at.x as usize..at.y as usize;
        if subgroup == 0 {
            Square::<SIDE>::load(&source.array[range.clone()], ROW_MAJOR, at.z).store(loaded, ROW_MAJOR, SIDE);
            Square::<SIDE>::splat(0.5).store(&mut target.array[range], ROW_MAJOR, at.z);
        }
    }

    pub fn check(gpu: &Device) {
        let fenced = Fenced { before: [FENCE; 32], array: counting(512).try_into().unwrap(), after: [FENCE; 32] };
        let source = gpu.buffer(&[fenced]).unwrap();
        for (number, at) in accesses(SIDE).into_iter().enumerate() {
            let (mut cpu_loaded, mut cpu_target) = (vec![FENCE; (SIDE * SIDE) as usize], fenced);
            let (mut loaded, mut target) = (gpu.buffer(&cpu_loaded).unwrap(), gpu.buffer(&[fenced]).unwrap());
            dispatch!(gpu, access { at, source: &source, loaded: &mut loaded, target: &mut target });
            let loaded = loaded.read().unwrap();
            if number < 2 {
                access(0, &at, &fenced, &mut cpu_loaded, &mut cpu_target);
                assert_eq!(loaded, cpu_loaded);
                assert_eq!(loaded[SIDE as usize + 1], (at.x + at.z + 1) as f32);
            }
            assert!(loaded.iter().all(|number| fenced.array.contains(number)), "{at}: {loaded:?}");
            assert!(bytemuck::bytes_of(&target.read().unwrap()[0]) == bytemuck::bytes_of(&cpu_target), "{at}");
        }
    }
});

in_each_shape!(an_invocation_that_panics_still_takes_part, doubtful, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];

    #[shader(compute(threads(64)), capabilities(auto))]
    pub fn doubtful(
        #[shader(local_invocation_index)] index: u32,
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(storage_buffer)] io: &mut [f32],
    ) {
        assert!(index != 3);
        if subgroup == 0 {
            let mut matrix = Square::<SIDE>::load(io, ROW_MAJOR, SIDE);
            for _ in 0..3 {
                matrix *= 2.0;
            }
            matrix.store(io, ROW_MAJOR, SIDE);
        }
    }

    pub fn check(gpu: &Device) {
        let numbers = counting(SIDE * SIDE);
        let mut io = gpu.buffer(&numbers).unwrap();
        dispatch!(gpu, doubtful { io: &mut io });
        assert_eq!(io.read().unwrap(), numbers.iter().map(|number| number * 8.0).collect::<Vec<_>>());
    }
});

#[shader(compute(threads(64)), capabilities(CooperativeMatrixKHR), unchecked)]
fn trusting(
    #[shader(push_constant)] at: &UVec2,
    #[shader(storage_buffer)] input: &[f32],
    #[shader(storage_buffer)] output: &mut [f32],
) {
    let start = at.x as usize;
    Square::<16>::load(&input[start..], ROW_MAJOR, at.y).store(
        &mut output[start..],
        ROW_MAJOR,
        at.y,
    );
}

#[test]
fn unchecked_accesses_have_no_guards() {
    crate::support::validate(&trusting::ENTRY);
    let text = disassembly!(trusting);
    assert!(
        !text.has("OpBranchConditional") && !text.has("OpArrayLength") && !text.has("OpExtInst")
    );
    assert_eq!(text.count("NonWritable"), 1);
}

#[test]
#[should_panic = "spans 316 elements, and the slice has 300"]
fn on_the_cpu_a_short_slice_is_a_panic() {
    trusting(&uvec2(0, 20), &[0.0; 300], &mut [0.0; 512]);
}

#[test]
#[should_panic = "68 bytes, which is no multiple of 16"]
fn on_the_cpu_a_misaligned_stride_is_a_panic() {
    trusting(&uvec2(0, 17), &[0.0; 512], &mut [0.0; 512]);
}

#[test]
#[should_panic = "overlap"]
fn on_the_cpu_rows_that_overlap_can_be_loaded_but_not_stored() {
    trusting(&uvec2(0, 0), &[0.0; 16], &mut [0.0; 16]);
}

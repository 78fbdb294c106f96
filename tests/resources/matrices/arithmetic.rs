//! Operators, conversions, and matrices as ordinary values: in arrays, structs, options and calls.

use shader::cooperative_matrix::*;
use shader::half::f16;
use shader::prelude::*;
use shader::runtime::Device;

use super::counting;

type Square<T, const SIDE: u32> = CooperativeMatrix<T, MATRIX_ACCUMULATOR, SIDE, SIDE>;

/// What the first shader does to a matrix, for one number.
fn operators_on(x: f32) -> [f32; 4] {
    [-(x + 2.0) * x - x * 0.5, x / 2.0 * 3.0, (x - 40.0).max(0.0), x * 0.25]
}

in_each_shape!(operators_work_on_each_component, operators, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];
    const SIZE: usize = (SIDE * SIDE) as usize;

    #[shader(compute(threads(64)), capabilities(auto), strict_floats)]
    pub fn operators(
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(storage_buffer)] input: &[f32],
        #[shader(storage_buffer)] output: &mut [[f32; SIZE]; 4],
    ) {
        if subgroup > 0 {
            return;
        }
        let (x, two) = (Square::<_, SIDE>::load(input, ROW_MAJOR, SIDE), Square::splat(2.0));
        let mut assigned = Square::default();
        assigned += x;
        assigned /= two;
        assigned *= 3.0;
        let results = [
            -(x + two) * x - x * 0.5,
            assigned,
            x.map(|number| (number - 40.0).max(0.0)),
            (x.convert::<f16>() * f16::from_f32(0.25)).convert(),
        ];
        for (result, place) in results.into_iter().zip(output) {
            result.store(place, ROW_MAJOR, SIDE);
        }
    }

    pub fn check(gpu: &Device) {
        let input = counting(SIDE * SIDE);
        let (gpu_input, mut output) = (gpu.buffer(&input).unwrap(), gpu.buffer(&[[0.0_f32; SIZE]; 4]).unwrap());
        dispatch!(gpu, operators { input: &gpu_input, output: &mut output });
        let mut on_cpu = [[0.0; SIZE]; 4];
        operators(0, &input, &mut on_cpu);
        assert_eq!(on_cpu, std::array::from_fn(|result| std::array::from_fn(|at| operators_on(input[at])[result])));
        assert_eq!(output.read().unwrap(), on_cpu);
    }
});

in_each_shape!(integers_wrap_and_convert, integers, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];

    #[shader(compute(threads(64)), capabilities(auto), target = "vulkan1.3")]
    pub fn integers(#[shader(subgroup_id)] subgroup: u32, #[shader(storage_buffer)] io: &mut [u32]) {
        if subgroup == 0 {
            let x = Square::<u32, SIDE>::load(io, ROW_MAJOR, SIDE);
            let signed = (x * x - Square::splat(100)).convert::<i32>();
            let halved = (-signed).convert::<f32>() * 0.5;
            (halved.convert::<i32>() * i32::MAX).convert::<u32>().store(io, ROW_MAJOR, SIDE);
        }
    }

    pub fn check(gpu: &Device) {
        let mut io: Vec<_> = (0..SIDE * SIDE).collect();
        let expected: Vec<_> = io.iter().map(|&x| ((100 - (x * x) as i32) / 2).wrapping_mul(i32::MAX) as u32).collect();
        let mut gpu_io = gpu.buffer(&io).unwrap();
        dispatch!(gpu, integers { io: &mut gpu_io });
        integers(0, &mut io);
        assert_eq!((gpu_io.read().unwrap(), io), (expected.clone(), expected));
    }
});

#[derive(Clone, Copy)]
struct Weighted<const SIDE: u32> {
    matrix: Square<f32, SIDE>,
    weight: f32,
}

#[inline(never)]
fn weigh<const SIDE: u32>(matrix: Square<f32, SIDE>, weight: f32) -> Weighted<SIDE> {
    Weighted { matrix: matrix + Square::splat(1.0), weight }
}

#[inline(never)]
fn add_to_all<const SIDE: u32>(grid: &mut [[Square<f32, SIDE>; 2]; 2], part: &Weighted<SIDE>) {
    for (index, sum) in grid.iter_mut().flatten().enumerate() {
        *sum += part.matrix * (part.weight + index as f32);
    }
}

#[inline(never)]
fn doubled_first<const SIDE: u32>(matrices: &[Square<f32, SIDE>]) -> Option<Square<f32, SIDE>> {
    if matrices.is_empty() { None } else { Some(matrices[0] * 2.0) }
}

in_each_shape!(matrices_are_ordinary_values, values, [eight: 8 x 8 x 8, sixteen: 16 x 16 x 16], {
    const SIDE: u32 = SHAPE[0];

    #[shader(compute(threads(64)), capabilities(auto))]
    pub fn values(
        #[shader(subgroup_id)] subgroup: u32,
        #[shader(push_constant)] choice: &u32,
        #[shader(storage_buffer)] io: &mut [f32],
    ) {
        if subgroup > 0 {
            return;
        }
        let (choice, x) = (*choice as usize, Square::<f32, SIDE>::load(io, ROW_MAJOR, SIDE));
        let (parts, blanks) = ([weigh(x, 2.0), weigh(-x, 5.0), weigh(x, 7.0)], [Square::ZERO; 3]);
        let mut grid = [[Square::ZERO; 2]; 2];
        add_to_all(&mut grid, &parts[choice]);
        let layout = if choice == 1 { COLUMN_MAJOR } else { ROW_MAJOR };
        (doubled_first(&grid[1][choice..]).unwrap_or(x * 9.0) + blanks[choice]).store(io, layout, SIDE);
    }

    pub fn check(gpu: &Device) {
        let firsts = [(0, 8.0, 16.0), (1, 16.0, 16.0 - 16.0 * SIDE as f32), (2, 0.0, 9.0)];
        for (choice, first, second) in firsts {
            let mut io = counting(SIDE * SIDE);
            let mut gpu_io = gpu.buffer(&io).unwrap();
            dispatch!(gpu, values { choice, io: &mut gpu_io });
            values(0, &choice, &mut io);
            assert_eq!(io[..2], [first, second]);
            assert_eq!(gpu_io.read().unwrap(), io);
        }
    }
});

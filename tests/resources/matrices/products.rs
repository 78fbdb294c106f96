//! `mul_add`, in every mix of types and layouts, against sums worked out here.

use shader::cooperative_matrix::*;
use shader::half::f16;
use shader::prelude::*;
use shader::runtime::Device;

use super::small_halves;
use crate::support::Random;

/// `a × b + c`, where `b` is column-major and the others are row-major.
fn multiply<T: MatrixComponent, S: MatrixComponent, const M: u32, const N: u32, const K: u32>(
    a: &[T],
    b: &[T],
    c: &mut [S],
) {
    let a = CooperativeMatrix::<T, MATRIX_A, M, K>::load(a, ROW_MAJOR, K);
    let b = CooperativeMatrix::<T, MATRIX_B, K, N>::load(b, COLUMN_MAJOR, K);
    let sum = CooperativeMatrix::<S, MATRIX_ACCUMULATOR, M, N>::load(c, ROW_MAJOR, N);
    mul_add(a, b, sum).store(c, ROW_MAJOR, N);
}

fn expected<T: Copy + Into<f64>>(
    [_, n, k]: [u32; 3],
    a: &[T],
    b: &[T],
    c: &[impl Copy + Into<f64>],
) -> Vec<f64> {
    let dot = |row: &[T], column: &[T]| {
        row.iter().zip(column).map(|(&a, &b)| a.into() * b.into()).sum::<f64>()
    };
    let rows = a.chunks(k as usize).zip(c.chunks(n as usize));
    let sums = rows.flat_map(|(row, sums)| {
        b.chunks(k as usize).zip(sums).map(|(column, &sum)| dot(row, column) + sum.into())
    });
    sums.collect()
}

fn widened(values: &[impl Copy + Into<f64>]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

macro_rules! product {
    ($test:ident, $factor:ty, $sum:ty, $numbers:ident, $shapes:tt) => {
        in_each_shape!($test, product, $shapes, {
            const M: u32 = SHAPE[0];
            const N: u32 = SHAPE[1];
            const K: u32 = SHAPE[2];

            #[shader(compute(threads(64)), capabilities(auto))]
            pub fn product(
                #[shader(subgroup_id)] subgroup: u32,
                #[shader(storage_buffer)] a: &[$factor],
                #[shader(storage_buffer)] b: &[$factor],
                #[shader(storage_buffer)] c: &mut [$sum],
            ) {
                if subgroup == 0 {
                    multiply::<$factor, $sum, M, N, K>(a, b, c);
                }
            }

            pub fn check(gpu: &Device) {
                let (a, b) = ($numbers(1, M * K), $numbers(2, K * N));
                let mut c: Vec<_> = $numbers(3, M * N).into_iter().map(<$sum>::from).collect();
                let expected = expected(SHAPE, &a, &b, &c);
                let (gpu_a, gpu_b, mut gpu_c) =
                    (gpu.buffer(&a).unwrap(), gpu.buffer(&b).unwrap(), gpu.buffer(&c).unwrap());
                dispatch!(gpu, product { a: &gpu_a, b: &gpu_b, c: &mut gpu_c });
                assert_eq!(widened(&gpu_c.read().unwrap()), expected);
                product(0, &a, &b, &mut c);
                assert_eq!(widened(&c), expected);
            }
        });
    };
}

fn bytes(seed: u64, count: u32) -> Vec<u8> {
    Random::new(seed).vec(count as usize, |random| random.u32() as u8)
}

fn signed_bytes(seed: u64, count: u32) -> Vec<i8> {
    bytes(seed, count).into_iter().map(u8::cast_signed).collect()
}

product!(halves_add_up_in_floats, f16, f32, small_halves, [
    eight: 8 x 8 x 8, sixteen: 16 x 16 x 16, narrow: 16 x 8 x 16, shallow: 16 x 8 x 8
]);
product!(halves_add_up_in_halves, f16, f16, small_halves, [eight: 8 x 8 x 8, narrow: 16 x 8 x 16]);
product!(signed_bytes_keep_their_signs, i8, i32, signed_bytes, [eight: 8 x 8 x 8, deep: 16 x 16 x 32]);
product!(unsigned_bytes_have_none, u8, u32, bytes, [eight: 8 x 8 x 8, deep: 16 x 16 x 32]);

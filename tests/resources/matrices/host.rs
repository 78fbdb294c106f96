//! A pipeline is refused, with the reason, where the device lacks a shape.

use shader::cooperative_matrix::*;
use shader::interface::{MatrixNeed, MatrixProduct, MatrixType, Scalar};
use shader::prelude::*;
use shader::runtime::Device;

use crate::support;

#[shader(compute(threads(67)), capabilities(CooperativeMatrixKHR))]
fn odd(#[shader(storage_buffer)] io: &mut [f32]) {
    let a = CooperativeMatrix::<f32, MATRIX_A, 2, 128>::load(io, ROW_MAJOR, 128);
    let b = CooperativeMatrix::<f32, MATRIX_B, 128, 4>::splat(1.0);
    mul_add(a, b, CooperativeMatrix::<f32, MATRIX_ACCUMULATOR, 2, 4>::ZERO).store(io, ROW_MAJOR, 4);
    CooperativeMatrix::<f32, MATRIX_B, 1, 256>::ZERO.store(io, ROW_MAJOR, 256);
}

#[test]
fn the_interface_lists_each_product_and_each_other_type() {
    let f32 = Scalar::F32;
    let needs = [
        MatrixNeed::Product(MatrixProduct { m: 2, n: 4, k: 128, a: f32, b: f32, c: f32 }),
        MatrixNeed::Type(MatrixType {
            component: f32,
            role: MatrixUse::MatrixB,
            rows: 1,
            columns: 256,
        }),
    ];
    assert_eq!(odd::ENTRY.interface.matrices, needs);
}

#[test]
fn a_missing_shape_is_an_error() {
    let Some(gpu) = support::gpu_with_all_features(&[odd::ENTRY]) else { return };
    let size = gpu.cooperative_matrices().subgroup_size().unwrap();
    let errors = [
        gpu.compute_pipeline(odd::Shader).err(),
        Device::builder().exactly_for(&[odd::ENTRY]).open().err(),
    ];
    for message in errors.map(|error| error.unwrap().to_string()) {
        let reasons = [
            "`odd` needs a cooperative-matrix product of 2x128 f32 times 128x4 f32 plus 2x4 f32",
            "`odd` needs the type `CooperativeMatrix<f32, MATRIX_B, 1, 256>`",
            &format!("a subgroup size that divides its 67 threads along x, not {size}"),
            "`Device::cooperative_matrices` lists the shapes",
        ];
        assert!(reasons.iter().all(|reason| message.contains(reason)), "{message}");
    }
}

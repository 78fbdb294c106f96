use shader::cooperative_matrix::*;
use shader::prelude::*;

type Sum = CooperativeMatrix<f32, MATRIX_ACCUMULATOR, 16, 16>;

#[shader(compute(threads(32)))]
fn undeclared(#[shader(storage_buffer)] io: &mut [f32]) {
    Sum::ZERO.store(io, ROW_MAJOR, 16);
}

#[shader(fragment, capabilities(auto))]
fn wrong_stage(#[shader(storage_buffer)] io: &mut [f32]) {
    Sum::ZERO.store(io, ROW_MAJOR, 16);
}

#[shader(compute(threads(32)), capabilities(auto), target = "vulkan1.1")]
fn old_target(#[shader(storage_buffer)] io: &mut [f32]) {
    Sum::ZERO.store(io, ROW_MAJOR, 16);
}

#[repr(C)]
struct Counted {
    count: u32,
    numbers: [f32; 256],
}

#[shader(compute(threads(32)), capabilities(auto))]
fn wrong_places(#[shader(workgroup)] tile: &mut [f32; 512], #[shader(storage_buffer)] counted: &mut Counted) {
    Sum::ZERO.store(&mut [0.0; 256], ROW_MAJOR, 16);
    Sum::ZERO.store(tile, ROW_MAJOR, 17);
    Sum::ZERO.store(&mut tile[2..], COLUMN_MAJOR, 16);
    Sum::ZERO.store(&mut counted.numbers, ROW_MAJOR, 16);
}

#[shader(compute(threads(32)), capabilities(auto))]
fn wrong_use() {
    CooperativeMatrix::<f32, 16, 16, 16>::splat(1.0);
}

#[shader(compute(threads(32)), capabilities(auto))]
fn wrong_shape() {
    CooperativeMatrix::<f32, MATRIX_A, 16, 12>::splat(1.0);
}

#[shader(compute(threads(32)), capabilities(auto))]
fn mixed() {
    mul_add(CooperativeMatrix::<i8, MATRIX_A, 16, 16>::ZERO, CooperativeMatrix::splat(1_i8), Sum::ZERO);
}

#[shader(compute(threads(32)), capabilities(auto))]
fn shared(#[shader(workgroup)] _tiles: &mut [Sum; 2], #[shader(storage_buffer)] _all: &[Sum]) {}

#[shader(vertex, capabilities(auto))]
fn passed_on(_sum: &mut Sum) {}

fn main() {}

//! Times four kernels that come close to the hardware's limits, and checks their results on the CPU.

mod matrix_product;
mod prefix_sum;
mod saxpy;
mod sum;
mod workgroup;

use matrix_product::tiled_product;
use shader::ash::vk::PhysicalDeviceType;
use shader::cpu;
use shader::glam::Vec4;
use shader::runtime::{Buffer, Commands, Device, Result};

/// The numbers repeat after this many, and each period adds up to zero.
const PERIOD: usize = 17;

/// How much work there is.
struct Scale {
    floats: usize,
    matrix_side: usize,
    /// The first runs are slow, until the GPU has raised its clock.
    runs: usize,
}

fn main() -> Result<()> {
    let device = Device::new()?;
    let scale = match device.properties().device_type {
        PhysicalDeviceType::CPU => Scale { floats: 20_000, matrix_side: 128, runs: 1 },
        PhysicalDeviceType::DISCRETE_GPU => Scale { floats: 1 << 27, matrix_side: 4096, runs: 300 },
        _ => Scale { floats: 1 << 24, matrix_side: 1024, runs: 20 },
    };
    println!(
        "{0}: {1} floats, matrices of {2} x {2}",
        device.name(),
        scale.floats,
        scale.matrix_side
    );
    run_saxpy(&device, &scale)?;
    run_sum(&device, &scale)?;
    run_prefix_sum(&device, &scale)?;
    run_matrix_product(&device, &scale)?;
    run_on_the_cpu();
    println!("all checked results are as worked out on the CPU");
    Ok(())
}

fn run_saxpy(device: &Device, scale: &Scale) -> Result<()> {
    let (x, kernel) = (numbers(device, scale.floats)?, saxpy::Saxpy::new(device)?);
    let mut y = device.zeroed_buffer(x.len())?;
    time(device, scale, "saxpy", |commands| kernel.record(commands, 2.0, &x, &mut y))?;
    check(y.cast()?, |index| 2.0 * scale.runs as f32 * number(index))
}

fn run_sum(device: &Device, scale: &Scale) -> Result<()> {
    let (values, mut total) = (numbers(device, scale.floats)?, device.zeroed_buffer(1)?);
    let kernel = sum::Sum::new(device, values.len())?;
    time(device, scale, "sum", |commands| kernel.record(commands, &values, &mut total))?;
    check(total, |_| sum_of_first(scale.floats))
}

fn run_prefix_sum(device: &Device, scale: &Scale) -> Result<()> {
    let values = numbers(device, scale.floats)?;
    let kernel = prefix_sum::PrefixSum::new(device, values.len())?;
    let mut sums = device.zeroed_buffer(values.len())?;
    time(device, scale, "prefix sum", |commands| kernel.record(commands, &values, &mut sums))?;
    check(sums.cast()?, |index| sum_of_first(index + 1))
}

fn run_matrix_product(device: &Device, scale: &Scale) -> Result<()> {
    let (side, kernel) = (scale.matrix_side, matrix_product::MatrixProduct::new(device)?);
    let matrix = numbers(device, side * side)?;
    let mut square = device.zeroed_buffer(matrix.len())?;
    time(device, scale, "matrix product", |commands| {
        kernel.record(commands, side as u32, [&matrix, &matrix], &mut square)
    })?;
    check(square.cast()?, |index| of_square(side, index))
}

/// The same functions, barriers and subgroups included, over one tile and with no device.
fn run_on_the_cpu() {
    let vector = |index: usize| Vec4::from(std::array::from_fn(|lane| number(4 * index + lane)));
    let values = &Vec::from_iter((0..prefix_sum::TILE).map(vector));
    let (mut total, mut sums) = ([0.0], vec![Vec4::ZERO; values.len()]);
    cpu::dispatch(sum::sum, [1; 3], sum::sum::Bindings { values, shares: &mut total });
    assert_eq!(total, [sum_of_first(4 * values.len())]);
    let bindings = prefix_sum::scan_tiles::Bindings { values, carries: &[0.0], sums: &mut sums };
    cpu::dispatch(prefix_sum::scan_tiles, [1; 3], bindings);
    compare(bytemuck::cast_slice(&sums), |index| sum_of_first(index + 1));

    let mut y = vec![Vec4::ONE; saxpy::THREADS as usize];
    let bindings = saxpy::wide_saxpy::Bindings { a: 2.0, x: values, y: &mut y };
    cpu::dispatch(saxpy::wide_saxpy, [1; 3], bindings);
    compare(bytemuck::cast_slice(&y), |index| 2.0 * number(index) + 1.0);

    let side = matrix_product::TILE;
    let matrix = &Vec::from_iter((0..side * side / 4).map(vector));
    let mut square = vec![Vec4::ZERO; matrix.len()];
    let bindings =
        tiled_product::Bindings { size: side as u32, a: matrix, b: matrix, product: &mut square };
    cpu::dispatch(tiled_product, [1; 3], bindings);
    compare(bytemuck::cast_slice(&square), |index| of_square(side, index));
}

/// A small whole number, so that sums are exact in any order.
fn number(index: usize) -> f32 {
    (index * 5 % PERIOD) as f32 - (PERIOD / 2) as f32
}

fn sum_of_first(count: usize) -> f32 {
    (0..count % PERIOD).map(number).sum()
}

/// A number in the square of a matrix of `number`s.
fn of_square(side: usize, index: usize) -> f32 {
    (0..side).map(|k| number(index / side * side + k) * number(k * side + index % side)).sum()
}

fn numbers(device: &Device, count: usize) -> Result<Buffer<Vec4>> {
    let period: Vec<_> = (0..PERIOD).map(number).collect();
    device.buffer(&period.repeat(count.div_ceil(PERIOD))[..count])?.cast()
}

/// Prints the best time of several runs.
fn time(
    device: &Device,
    scale: &Scale,
    name: &str,
    mut record: impl FnMut(&mut Commands) -> Result<()>,
) -> Result<()> {
    let mut commands = device.commands()?;
    commands.timestamp()?;
    for _ in 0..scale.runs {
        record(&mut commands)?;
        commands.timestamp()?;
    }
    let best = commands.run()?.intervals().iter().copied().min().unwrap_or_default();
    println!("{name:>15}: {best:.3?}");
    Ok(())
}

fn check(results: Buffer<f32>, expected: impl Fn(usize) -> f32) -> Result<()> {
    results.read().map(|results| compare(&results, expected))
}

/// Checks about a thousand results, from all over the slice.
fn compare(results: &[f32], expected: impl Fn(usize) -> f32) {
    for index in (0..results.len()).rev().step_by((results.len() / 1000) | 1) {
        assert_eq!(results[index], expected(index), "at {index}");
    }
}

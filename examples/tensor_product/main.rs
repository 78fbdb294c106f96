//! Multiplies two square matrices of `f16` on tensor cores, times that, and checks the result on the CPU.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "this example has no picture")]
mod common;
mod kernel;

use std::time::Duration;

use common::{Arguments, Result};
use kernel::{Large, Sizes, Small, large_product, small_product};
use shader::ash::vk::PhysicalDeviceType;
use shader::cpu::Runner;
use shader::glam::UVec4;
use shader::half::f16;
use shader::interface::Entry;
use shader::runtime::{Commands, Device};

/// The first runs are slow, until the GPU has raised its clock.
const RUNS_ON_A_GPU: usize = 50;

fn main() -> Result {
    let arguments = Arguments::parse("[--size NUMBER]");
    let device = Device::new()?;
    let is_software = device.properties().device_type == PhysicalDeviceType::CPU;
    let (usual_size, runs) = if is_software { (256, 1) } else { (4096, RUNS_ON_A_GPU) };
    let size = arguments.get("--size").map_or(Ok(usual_size), str::parse::<u32>)?;

    let (a, b) = (random_matrix(size, 1), random_matrix(size, 2));
    let (gpu_a, gpu_b) = (device.buffer(&a)?.cast::<UVec4>()?, device.buffer(&b)?.cast::<UVec4>()?);
    let mut c = device.zeroed_buffer::<UVec4>(gpu_a.len())?;
    let sizes = Sizes { columns: size, depth: size };
    let time = if suits(&device, large_product::ENTRY, Large::SUBGROUP_SIZE) {
        let (pipeline, groups) =
            (device.compute_pipeline(large_product::Shader)?, groups(size, Large::TILE)?);
        best_time(&device, runs, |commands| {
            commands.dispatch(
                &pipeline,
                groups,
                large_product::Bindings { sizes, a: &gpu_a, b: &gpu_b, c: &mut c },
            )
        })?
    } else if suits(&device, small_product::ENTRY, Small::SUBGROUP_SIZE) {
        let (pipeline, groups) =
            (device.compute_pipeline(small_product::Shader)?, groups(size, Small::TILE)?);
        best_time(&device, runs, |commands| {
            commands.dispatch(
                &pipeline,
                groups,
                small_product::Bindings { sizes, a: &gpu_a, b: &gpu_b, c: &mut c },
            )
        })?
    } else {
        return Err(format!(
            "no kernel suits {}: {:?}",
            device.name(),
            device.cooperative_matrices()
        )
        .into());
    };

    let checked = check(size as usize, &a, &b, &c.cast::<f16>()?.read()?);
    check_on_the_cpu();
    let teraflops = 2.0 * f64::from(size).powi(3) / time.as_secs_f64() / 1e12;
    println!("{}: {size} x {size} in {time:.3?}, {teraflops:.1} TFLOP/s", device.name());
    println!("all {checked} checked results are as worked out on the CPU");
    Ok(())
}

/// The same function with no device, for a product of a few tiles.
fn check_on_the_cpu() {
    let size = 2 * Small::TILE;
    let (a, b) = (random_matrix(size, 1), random_matrix(size, 2));
    let word =
        |numbers: &[f16]| bytemuck::pod_read_unaligned::<UVec4>(bytemuck::cast_slice(numbers));
    let [a_words, b_words] = [&a, &b].map(|numbers| Vec::from_iter(numbers.chunks(8).map(word)));
    let mut c = vec![UVec4::ZERO; a_words.len()];
    let sizes = Sizes { columns: size, depth: size };
    let bindings = small_product::Bindings { sizes, a: &a_words, b: &b_words, c: &mut c };
    Runner::new().subgroup_size(Small::SUBGROUP_SIZE).dispatch(small_product, [2, 2, 1], bindings);
    check(size as usize, &a, &b, bytemuck::cast_slice(&c));
}

fn suits(device: &Device, entry: Entry, subgroup_size: u32) -> bool {
    let support = device.cooperative_matrices();
    support.lacks(&[entry]).is_empty() && support.subgroup_size() == Some(subgroup_size)
}

fn groups(size: u32, tile: u32) -> Result<[u32; 3]> {
    match size.is_multiple_of(tile) {
        true => Ok([size / tile, size / tile, 1]),
        false => Err(format!("the size must be a multiple of {tile}").into()),
    }
}

fn best_time(
    device: &Device,
    runs: usize,
    mut record: impl FnMut(&mut Commands) -> shader::runtime::Result<()>,
) -> Result<Duration> {
    let mut commands = device.commands()?;
    commands.timestamp()?;
    for _ in 0..runs {
        record(&mut commands)?;
        commands.timestamp()?;
    }
    Ok(commands.run()?.intervals().iter().copied().min().unwrap_or_default())
}

/// Numbers from -1 to 1.
fn random_matrix(size: u32, mut state: u32) -> Vec<f16> {
    let next = |_| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        f16::from_f32((state >> 16) as f32 / 32768.0 - 1.0)
    };
    (0..size as usize * size as usize).map(next).collect()
}

/// Checks one number in each row, in columns all over the matrix, and tells how many that were.
fn check(size: usize, a: &[f16], b: &[f16], c: &[f16]) -> usize {
    for row in 0..size {
        let column = row * 61 % size;
        let expected: f32 =
            (0..size).map(|k| a[row * size + k].to_f32() * b[k * size + column].to_f32()).sum();
        let found = c[row * size + column].to_f32();
        assert!(
            (found - expected).abs() <= 0.01 + expected.abs() / 1000.0,
            "{found} at {row}, {column} is not {expected}"
        );
    }
    size
}

//! Compares the GPU time of shaders with that of their GLSL twins, and checks the results of both.
//!
//! Names of shaders as arguments run only those. `--twins DIRECTORY` keeps the compiled twins there and uses those
//! that it finds, so that the benchmark can be carried to a machine without glslang.

#[path = "../../examples/raymarch/camera.rs"]
mod camera;
mod contest;
#[path = "../../examples/raymarch/frame.rs"]
mod frame;
#[path = "../shaders/iterators.rs"]
mod iterators;
#[path = "../../examples/raymarch/light.rs"]
mod light;
#[path = "../shaders/matrix_product.rs"]
mod matrix_product;
#[path = "../shaders/saxpy.rs"]
mod saxpy;
#[path = "../../examples/raymarch/scene.rs"]
mod scene;
#[path = "../../examples/raymarch/shapes.rs"]
mod shapes;

use shader::ash::vk::PhysicalDeviceType;
use shader::prelude::*;
use shader::runtime::Device;

use contest::{Bench, Contest, Result};

fn main() -> Result {
    let device = Device::new()?;
    let twins = std::env::args().skip_while(|argument| argument != "--twins").nth(1);
    // A software device gets smaller problems.
    let shrink = if device.properties().device_type == PhysicalDeviceType::CPU { 8 } else { 1 };
    println!("{}\n\n| Shader | Size | Rust | GLSL | Ratio |\n|---|---|---|---|---|", device.name());
    let bench = Bench { device, twins: twins.map(Into::into) };
    let contests: [(&str, &dyn Fn() -> Result); 4] = [
        ("saxpy", &|| saxpy(&bench, (1 << 27) / (shrink * shrink))),
        ("matrix_product", &|| matrix_product(&bench, 2048 / shrink)),
        ("raymarch", &|| raymarch(&bench, uvec2(3840, 2160) / shrink)),
        ("iterators", &|| iterators(&bench, (1 << 22) / (shrink * shrink))),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let wants_all = !contests.iter().any(|(name, _)| is_named(name));
    contests.iter().filter(|(name, _)| wants_all || is_named(name)).try_for_each(|(_, run)| run())
}

/// Small whole numbers, so that every sum and product of them is exact in any order.
fn numbers(count: u32, period: u32) -> Vec<f32> {
    let pattern: Vec<_> = (0..period).map(|at| (at * at % 7) as f32 - 1.0).collect();
    let mut numbers = pattern.repeat(count.div_ceil(period) as usize);
    numbers.truncate(count as usize);
    numbers
}

/// Whether about a thousand floats, spread over the output, are as expected.
fn are_as_expected(output: &[u32], expected: impl Fn(usize) -> f32) -> bool {
    let mut indices = (0..output.len()).rev().step_by((output.len() / 1000) | 1);
    indices.all(|index| f32::from_bits(output[index]) == expected(index))
}

fn saxpy(bench: &Bench, count: u32) -> Result {
    let most_groups = bench.device.properties().limits.max_compute_work_group_count[0];
    let count = count.min(most_groups.saturating_mul(256));
    let (x, y) = (numbers(count, 1009), numbers(count, 997));
    bench.run(Contest {
        name: "saxpy",
        size: format!("{count} floats"),
        entry: saxpy::saxpy::ENTRY,
        groups: [count / 256, 1, 1],
        push_constants: &[3f32.to_bits()],
        inputs: &[&x],
        output: &y,
        is_right: &|output| are_as_expected(output, |index| 3.0 * x[index] + y[index]),
    })
}

fn matrix_product(bench: &Bench, size: u32) -> Result {
    let (a, b, side) = (numbers(size * size, 1009), numbers(size * size, 997), size as usize);
    let element = |index: usize| {
        (0..side).map(|k| a[index / side * side + k] * b[k * side + index % side]).sum()
    };
    bench.run(Contest {
        name: "matrix_product",
        size: format!("{size} × {size}"),
        entry: matrix_product::matrix_product::ENTRY,
        groups: [size / 16, size / 16, 1],
        push_constants: &[size],
        inputs: &[&a, &b],
        output: &vec![0.0; side * side],
        is_right: &|output| are_as_expected(output, element),
    })
}

fn iterators(bench: &Bench, count: u32) -> Result {
    let (signal, weights) = (numbers(count, 1009), numbers(512, 97));
    let element = |index: usize| {
        signal[index..].iter().zip(&weights).map(|(x, weight)| x.max(0.0) * weight).sum()
    };
    bench.run(Contest {
        name: "iterators",
        size: format!("{count} samples, {} weights", weights.len()),
        entry: iterators::iterators::ENTRY,
        groups: [count / 256, 1, 1],
        push_constants: &[],
        inputs: &[&signal, &weights],
        output: &vec![0.0; count as usize],
        is_right: &|output| are_as_expected(output, element),
    })
}

fn raymarch(bench: &Bench, size: UVec2) -> Result {
    let camera =
        camera::Camera { eye: vec3(1.2, 2.1, 6.4), target: vec3(0.0, 0.8, 0.0), focal_length: 2.9 };
    let sun =
        light::Sun { direction: vec3(-0.7, 0.55, 0.3).normalize(), color: vec3(2.6, 2.1, 1.5) };
    let frame = frame::Frame { size, rays: 2, camera, sun };
    // SAFETY: a `Frame` is `repr(C)` and consists of 32-bit numbers, without padding.
    let push_constants: [u32; 16] = unsafe { std::mem::transmute(frame) };
    // A ray that grazes an edge may fall on either side of it, so only the mean difference is small.
    let is_right = |pixels: &[u32]| {
        let indices = (0..size.element_product()).step_by((pixels.len() / 300) | 1);
        let difference = |index: u32| {
            let [cpu, gpu] =
                [frame.pixel(uvec2(index % size.x, index / size.x)), pixels[index as usize]];
            cpu.to_le_bytes()
                .into_iter()
                .zip(gpu.to_le_bytes())
                .map(|(a, b)| u32::from(a.abs_diff(b)))
                .sum::<u32>()
        };
        indices.clone().map(difference).sum::<u32>() < indices.len() as u32
    };
    bench.run(Contest {
        name: "raymarch",
        size: format!("{} × {}, 4 rays a pixel", size.x, size.y),
        entry: frame::render::ENTRY,
        groups: [size.x.div_ceil(8), size.y.div_ceil(8), 1],
        push_constants: &push_constants,
        inputs: &[],
        output: &vec![0.0; size.element_product() as usize],
        is_right: &is_right,
    })
}

//! Traces paths through a field of balls, and compares the picture with the same functions on the CPU.
//!
//! The shader uses enums with data, traits, closures and iterators, and calls into the `no_std` crate in `math/`.

#[path = "../common/mod.rs"]
mod common;
mod material;
mod scene;
mod trace;

use path_tracer_math::bvh::Bvh;
use shader::prelude::*;
use shader::runtime::Device;

use trace::{Ball, Frame, render};

/// The CPU is slow in a debug build, so that it checks about this many paths.
const CHECKED_PATHS: usize = 60_000;

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH] [--width PIXELS] [--samples COUNT]");
    let number = |name: &str, default: u32, most: u32| match arguments.get(name).map(str::parse) {
        None => Ok(default),
        Some(Ok(number)) if (1..=most).contains(&number) => Ok(number),
        Some(_) => Err(format!("{name} takes a number from 1 to {most}")),
    };
    let width = number("--width", 640, 4096)?;
    // A software driver ends any invocation that loops much longer than this many paths take.
    let frame = Frame {
        size: uvec2(width, (width * 9).div_ceil(16)),
        samples: number("--samples", 32, 64)?,
    };
    let (nodes, balls) = scene::build();
    let scene = Bvh { nodes: &nodes, items: &balls };
    let pixels = on_gpu(&Device::new()?, &frame, &scene)?;
    arguments.save(frame.size.into(), &pixels)?;
    compare(&frame, &scene, &pixels)
}

fn on_gpu(device: &Device, frame: &Frame, scene: &Bvh<Ball>) -> common::Result<Vec<[u8; 4]>> {
    let (nodes, balls) = (device.buffer(scene.nodes)?, device.buffer(scene.items)?);
    let mut pixels = device.zeroed_buffer::<u32>(frame.size.element_product() as usize)?;
    let pipeline = device.compute_pipeline(render::Shader)?;
    let bindings = render::Bindings { frame, nodes: &nodes, balls: &balls, pixels: &mut pixels };
    let mut commands = device.commands()?;
    commands.timestamp()?;
    commands.dispatch(&pipeline, pipeline.groups_for(frame.size.extend(1).into()), bindings)?;
    commands.timestamp()?;
    let (time, Frame { size, samples }) = (commands.run()?.total(), frame);
    println!(
        "device: {}\ntime: {time:.1?} for {} × {} pixels of {samples} paths",
        device.name(),
        size.x,
        size.y
    );
    Ok(pixels.read()?.into_iter().map(u32::to_le_bytes).collect())
}

/// Both sides draw the same random numbers, so their paths part only where one grazes an edge.
fn compare(frame: &Frame, scene: &Bvh<Ball>, pixels: &[[u8; 4]]) -> common::Result {
    let stride = (pixels.len() * frame.samples as usize).div_ceil(CHECKED_PATHS) | 1;
    let difference = |(index, on_gpu): (u32, &[u8; 4])| {
        let on_cpu = trace::pixel(uvec2(index % frame.size.x, index / frame.size.x), frame, scene)
            .to_le_bytes();
        U8Vec4::from(on_cpu).chebyshev_distance(U8Vec4::from(*on_gpu))
    };
    let differences: Vec<u8> = (0..).zip(pixels).step_by(stride).map(difference).collect();
    let count = differences.len();
    let mean = differences.iter().copied().map(f64::from).sum::<f64>() / count as f64;
    let same = differences.iter().filter(|&&difference| difference <= 1).count();
    println!(
        "difference from the CPU, over {count} pixels: mean {mean:.3} out of 255, and at most 1 in {same} of them"
    );
    if mean > 0.5 { Err("the picture is too far from that of the CPU".into()) } else { Ok(()) }
}

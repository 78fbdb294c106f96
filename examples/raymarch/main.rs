//! Renders a lit, shadowed scene by ray marching, and compares it with the same functions on the CPU.
//!
//! The other files are ordinary Rust with no attribute but that on the entry point in `frame.rs`.
//! Without a Vulkan driver, the CPU renders the picture.

mod camera;
#[path = "../common/mod.rs"]
mod common;
mod frame;
mod light;
mod scene;
mod shapes;

use std::time::Instant;

use shader::prelude::*;
use shader::runtime::{Device, Error};

use camera::Camera;
use frame::{Frame, render};
use light::Sun;

/// The CPU is slow in a debug build, so that it checks no more pixels than this.
const CHECKED_PIXELS: usize = 20_000;

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH] [--width PIXELS]");
    let width = match arguments.get("--width").map(str::parse) {
        None => None,
        Some(Ok(width @ 16..=8192)) => Some(width),
        Some(_) => return Err("--width takes a number from 16 to 8192".into()),
    };
    match Device::new() {
        Ok(device) => {
            let frame = frame(width.unwrap_or(960), 2);
            let pixels = on_gpu(&device, &frame)?;
            arguments.save(frame.size.into(), &pixels)?;
            compare(&frame, &pixels)
        }
        Err(error @ Error::NoDriver(_)) => {
            println!("{error}\nrendering on the CPU instead");
            let (frame, start) = (frame(width.unwrap_or(640), 1), Instant::now());
            let pixels = on_cpu(&frame, &Vec::from_iter(0..frame.size.element_product()));
            println!(
                "device: the CPU\ntime: {:.1?} for {} × {} pixels",
                start.elapsed(),
                frame.size.x,
                frame.size.y
            );
            arguments.save(frame.size.into(), &pixels)
        }
        Err(error) => Err(error.into()),
    }
}

fn frame(width: u32, rays: u32) -> Frame {
    let camera =
        Camera { eye: vec3(1.2, 2.1, 6.4), target: vec3(0.0, 0.8, 0.0), focal_length: 2.9 };
    let sun = Sun { direction: vec3(-0.7, 0.55, 0.3).normalize(), color: vec3(2.6, 2.1, 1.5) };
    Frame { size: uvec2(width, width * 9 / 16), rays, camera, sun }
}

fn on_gpu(device: &Device, frame: &Frame) -> common::Result<Vec<[u8; 4]>> {
    let mut pixels = device.zeroed_buffer::<u32>(frame.size.element_product() as usize)?;
    let pipeline = device.compute_pipeline(render::Shader)?;
    let groups = pipeline.groups_for([frame.size.x, frame.size.y, 1]);
    let mut commands = device.commands()?;
    commands.timestamp()?;
    commands.dispatch(&pipeline, groups, render::Bindings { frame, pixels: &mut pixels })?;
    commands.timestamp()?;
    let time = commands.run()?.total();
    println!(
        "device: {}\ntime: {time:.1?} for {} × {} pixels",
        device.name(),
        frame.size.x,
        frame.size.y
    );
    Ok(pixels.read()?.into_iter().map(u32::to_le_bytes).collect())
}

/// The pixels at these indices, from the function that the shader calls.
fn on_cpu(frame: &Frame, indices: &[u32]) -> Vec<[u8; 4]> {
    let pixel =
        |index: &u32| frame.pixel(uvec2(index % frame.size.x, index / frame.size.x)).to_le_bytes();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let parts = indices.chunks(indices.len().div_ceil(threads));
        let workers: Vec<_> = parts
            .map(|part| scope.spawn(move || part.iter().map(pixel).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("rendering does not panic"))
            .collect()
    })
}

/// A ray that grazes an edge may fall on either side of it, so that a few pixels may differ by much.
fn compare(frame: &Frame, pixels: &[[u8; 4]]) -> common::Result {
    let stride = pixels.len().div_ceil(CHECKED_PIXELS) | 1;
    let indices: Vec<u32> = (0..pixels.len() as u32).step_by(stride).collect();
    let difference = |(cpu, gpu): ([u8; 4], &[u8; 4])| {
        (0..4).map(|channel| cpu[channel].abs_diff(gpu[channel])).max()
    };
    let pairs = on_cpu(frame, &indices).into_iter().zip(pixels.iter().step_by(stride));
    let differences: Vec<u8> = pairs.filter_map(difference).collect();
    let count = differences.len();
    let mean = differences.iter().copied().map(f64::from).sum::<f64>() / count as f64;
    let largest = differences.iter().max().unwrap_or(&0);
    println!(
        "difference from the CPU, over {count} pixels: mean {mean:.3} and largest {largest}, out of 255"
    );
    if mean > 0.5 { Err("the picture is too far from that of the CPU".into()) } else { Ok(()) }
}

//! Blurs a picture with storage images and a tile of workgroup memory, and checks it on the CPU.
//!
//! It takes the PNG at `--in`, or makes a pattern.

mod common;

use std::fs::File;
use std::io::BufReader;

use shader::cpu;
use shader::prelude::*;
use shader::runtime::{Device, format::Rgba8, shape::D2};

const GROUP: u32 = 16;
const RADIUS: u32 = 3;
/// A workgroup's pixels, and those around them that they are blurred with.
const TILE: u32 = GROUP + 2 * RADIUS;
const WEIGHTS: [f32; 7] = [1.0, 6.0, 15.0, 20.0, 15.0, 6.0, 1.0];

/// The weighted average of the square of colors that `color_at` gives.
fn average(color_at: impl Fn(UVec2) -> Vec4) -> Vec4 {
    let mut sum = Vec4::ZERO;
    for (y, row_weight) in WEIGHTS.iter().enumerate() {
        for (x, weight) in WEIGHTS.iter().enumerate() {
            sum += color_at(uvec2(x as u32, y as u32)) * (row_weight * weight);
        }
    }
    sum / 4096.0
}

/// The pixel that is [`RADIUS`] above and to the left of `corner`, or the nearest in the picture.
fn source_of(corner: UVec2, size: UVec2) -> UVec2 {
    corner.saturating_sub(UVec2::splat(RADIUS)).min(size - 1)
}

#[shader(compute(threads(GROUP, GROUP)), capabilities(ImageQuery))]
fn blur(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(local_invocation_id)] local: UVec3,
    #[shader(workgroup)] tile: &[Shared<Vec4>; (TILE * TILE) as usize],
    source: &Image!(2D, format = rgba8, read_only),
    target: &Image!(2D, format = rgba8, write_only),
) {
    let (size, origin) = (source.query_size(), group.xy() * GROUP);
    for index in (local.y * GROUP + local.x..TILE * TILE).step_by((GROUP * GROUP) as usize) {
        let pixel = source_of(origin + uvec2(index % TILE, index / TILE), size);
        tile[index as usize].set(source.read(pixel));
    }
    workgroup_memory_barrier_with_group_sync();
    let pixel = origin + local.xy();
    if pixel.cmplt(size).all() {
        let color_at = |at: UVec2| tile[(at.y * TILE + at.x) as usize].get();
        target.write(pixel, average(|offset| color_at(local.xy() + offset)));
    }
}

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--in PATH] [--out PATH]");
    let (size, pixels) = match arguments.get("--in") {
        Some(path) => {
            load(path).map_err(|error| format!("cannot read {path} as a PNG: {error}"))?
        }
        None => pattern(),
    };
    let device = Device::new()?;
    let source = device.texture_from::<D2, Rgba8>(size.into(), &pixels)?;
    let mut target = device.texture::<D2, Rgba8>(size.into())?;
    let pipeline = device.compute_pipeline(blur::Shader)?;
    pipeline.dispatch(
        pipeline.groups_for([size.x, size.y, 1]),
        blur::Bindings { source: &source, target: &mut target },
    )?;

    let blurred = target.read()?;
    arguments.save(size.into(), &blurred)?;
    let color = |pixels: &[[u8; 4]], at: UVec2| {
        U8Vec4::from(pixels[(at.y * size.x + at.x) as usize]).as_vec4()
    };
    let checked = (0..size.element_product()).step_by(pixels.len().div_ceil(10_000) | 1);
    for pixel in checked.clone().map(|index| uvec2(index % size.x, index / size.x)) {
        let expected = average(|offset| color(&pixels, source_of(pixel + offset, size)));
        assert!(
            color(&blurred, pixel).abs_diff_eq(expected, 1.0),
            "the pixel at {pixel} is not {expected}"
        );
    }
    check_corner(size, &pixels, &blurred);
    println!("{}: {} pixels are as worked out on the CPU", device.name(), checked.len());
    Ok(())
}

/// Runs the first four workgroups on the CPU as well, barrier and all.
fn check_corner(size: UVec2, pixels: &[[u8; 4]], blurred: &[[u8; 4]]) {
    let color = |pixel: &[u8; 4]| U8Vec4::from(*pixel).as_vec4() / 255.0;
    let source =
        cpu::HostTexture::<D2, Rgba8>::new(size, &Vec::from_iter(pixels.iter().map(color)));
    let corner = size.min(UVec2::splat(2 * GROUP));
    let target = cpu::HostTexture::<D2, Rgba8>::zeroed(corner);
    cpu::dispatch(blur, [2, 2, 1], blur::Bindings { source: &source, target: &target });
    let on_gpu = blurred.chunks(size.x as usize).flat_map(|row| &row[..corner.x as usize]);
    for (on_cpu, on_gpu) in target.texels().into_iter().zip(on_gpu.map(color)) {
        assert!(on_cpu.abs_diff_eq(on_gpu, 1.5 / 255.0), "the CPU gives {on_cpu}, not {on_gpu}");
    }
}

fn load(path: &str) -> common::Result<(UVec2, Vec<[u8; 4]>)> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    let pixels = bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|channels| {
        match *channels {
            [red, green, blue, alpha] => Ok([red, green, blue, alpha]),
            [gray, alpha] => Ok([gray, gray, gray, alpha]),
            _ => Err("it has no alpha after decoding"),
        }
    });
    Ok((uvec2(frame.width, frame.height), pixels.collect::<Result<_, _>>()?))
}

/// Rings that grow finer outwards, in a size that is no whole number of workgroups.
fn pattern() -> (UVec2, Vec<[u8; 4]>) {
    let size = uvec2(300, 200);
    let pixel = |index| {
        let at = uvec2(index % size.x, index / size.x);
        let ring = (at.as_ivec2() - size.as_ivec2() / 2).length_squared() / 700;
        if ring % 2 == 0 {
            [255, (at.y + 30) as u8, 40, 255]
        } else {
            [20, 40, (60 + at.x / 2) as u8, 255]
        }
    };
    (size, (0..size.element_product()).map(pixel).collect())
}

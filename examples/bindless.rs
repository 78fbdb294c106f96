//! Draws a wall of tiles in one call. Each picks its own texture and its own buffer from arrays.

mod common;

use shader::prelude::*;
use shader::runtime::set::Storage;
use shader::runtime::{
    Device, DrawState, Geometry, SamplerOptions, Topology, descriptor_set, format::R8ui,
    format::Rgba8, shape::D2,
};

descriptor_set! {
    /// Everything that any tile may use.
    struct Library: 0 {
        0 => patterns: RuntimeArray<SampledImage<Image2dU>>,
        1 => palettes: RuntimeArray<Storage<[Vec4]>>,
    }
}

const PATTERNS: u32 = 7;
const PALETTES: u32 = 5;
/// The tiles along each side of the wall, and the texels along each side of a tile.
const TILES: u32 = 6;
const TEXELS: u32 = 64;
const SIZE: u32 = TILES * TEXELS;

#[shader(vertex)]
fn place(
    #[shader(vertex_index)] vertex: u32,
    #[shader(instance_index)] instance: u32,
    #[shader(position)] clip: &mut Vec4,
    uv: &mut Vec2,
    tile: &mut u32,
) {
    *uv = uvec2(vertex % 2, vertex / 2).as_vec2();
    *tile = instance;
    let corner = (uvec2(instance % TILES, instance / TILES).as_vec2() + *uv) / TILES as f32;
    *clip = (corner * 2.0 - 1.0).extend(0.0).extend(1.0);
}

// The indices differ between fragments, which the compiler notices and tells the driver.
#[shader(fragment, capabilities(auto))]
fn paint(
    uv: Vec2,
    #[shader(flat)] tile: u32,
    #[shader(binding = 0)] patterns: &RuntimeArray<SampledImage<Image2dU>>,
    #[shader(storage_buffer, binding = 1)] palettes: &RuntimeArray<TypedBuffer<[Vec4]>>,
) -> Vec4 {
    let shade = patterns[(tile % PATTERNS) as usize].sample_by_lod(uv, 0.0).x as usize;
    let palette = &palettes[(tile % PALETTES) as usize];
    palette[shade % palette.len()]
}

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");
    let device = Device::new()?;
    let sampler = device.sampler(SamplerOptions::NEAREST)?;
    let mut library: Library = device.descriptor_set_with_capacity(64)?;
    for slot in 0..PATTERNS {
        let texels: Vec<u8> =
            (0..TEXELS * TEXELS).map(|index| shade(slot, index % TEXELS, index / TEXELS)).collect();
        let texture = device.texture_from::<D2, R8ui>([TEXELS, TEXELS], &texels)?;
        library.patterns.write_at(slot, (&texture, &sampler))?;
    }
    for slot in 0..PALETTES {
        library.palettes.write_at(slot, device.buffer(&palette(slot))?)?;
    }

    let mut picture = device.texture::<D2, Rgba8>([SIZE, SIZE])?;
    let strips = DrawState::default().topology(Topology::TriangleStrip);
    let pipeline = device.graphics_pipeline_with((place::Shader, paint::Shader), strips)?;
    let bindings = (
        place::Bindings {},
        paint::Bindings { patterns: &library.patterns, palettes: &library.palettes },
    );
    pipeline.draw(&mut picture, &Geometry::generated(4).instances(TILES * TILES), bindings)?;

    let pixels = picture.read()?;
    arguments.save([SIZE, SIZE], &pixels)?;
    let palettes: Vec<_> = (0..PALETTES).map(palette).collect();
    for (index, &pixel) in (0..).zip(&pixels) {
        let (x, y) = (index % SIZE, index / SIZE);
        let tile = y / TEXELS * TILES + x / TEXELS;
        let palette = &palettes[(tile % PALETTES) as usize];
        let expected = palette
            [shade(tile % PATTERNS, x % TEXELS, y % TEXELS) as usize % palette.len()]
            * 255.0;
        assert!(
            U8Vec4::from(pixel).as_vec4().abs_diff_eq(expected, 1.0),
            "the pixel at {x}, {y} is not {expected}"
        );
    }
    println!("{}: {} pixels are as worked out on the CPU", device.name(), pixels.len());
    Ok(())
}

/// A texel of one of the patterns.
fn shade(pattern: u32, x: u32, y: u32) -> u8 {
    let from_middle = (uvec2(x, y).as_vec2() - 31.5).abs();
    let band = match pattern {
        0 => from_middle.length() as u32,
        1 => from_middle.max_element() as u32,
        2 => from_middle.element_sum() as u32,
        3 => x ^ y,
        4 => x + y,
        5 => from_middle.min_element() as u32,
        _ => y + from_middle.x as u32,
    };
    (band / 8) as u8
}

/// The palettes differ in length too.
fn palette(slot: u32) -> Vec<Vec4> {
    let hues =
        [[0.9, 0.3, 0.2], [0.95, 0.7, 0.2], [0.2, 0.65, 0.5], [0.2, 0.4, 0.8], [0.6, 0.35, 0.7]];
    let (hue, length) = (Vec3::from(hues[slot as usize]), 2 + slot);
    (0..length)
        .map(|step| {
            (hue * 0.6).lerp(hue * 0.4 + 0.6, step as f32 / (length - 1) as f32).extend(1.0)
        })
        .collect()
}

//! Runs a compute shader and a fragment shader with no driver, as a unit test would, and shows a panic.

mod common;

use std::panic;

use shader::cpu::{self, HostTexture};
use shader::image::{Address, SamplerOptions, format::Rgba8, shape::D2};
use shader::prelude::*;

const THREADS: usize = 64;

/// Adds up each subgroup, then each workgroup, and then the grid.
#[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
fn sum(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(local_invocation_index)] index: u32,
    #[shader(subgroup_id)] subgroup: u32,
    #[shader(num_subgroups)] subgroups: u32,
    #[shader(workgroup)] parts: &[Shared<u32>; THREADS],
    #[shader(storage_buffer)] values: &[u32],
    #[shader(storage_buffer)] total: &AtomicU32,
) {
    let part = subgroup_i_add(values[id.x as usize]);
    if subgroup_elect() {
        parts[subgroup as usize].set(part);
    }
    workgroup_memory_barrier_with_group_sync();
    if index == 0 {
        let whole = parts[..subgroups as usize].iter().map(Shared::get).sum();
        total.fetch_add(whole, Ordering::Relaxed);
    }
}

/// A tiled floor, seen from above its middle. `screen` goes from 0 to 1.
#[shader(fragment)]
fn floor(screen: Vec2, tiles: &Image2d, sampler: &Sampler) -> Vec4 {
    tiles.sample(*sampler, vec2(screen.x - 0.5, 1.0) * 2.0 / (screen.y + 0.02))
}

const SIZE: [u32; 2] = [192, 96];

fn main() -> common::Result {
    let arguments = common::Arguments::parse("[--out PATH]");

    let values: Vec<u32> = (1..=1024).collect();
    let total = sum_of(&values);
    assert_eq!(total, 1024 * 1025 / 2);
    println!("the sum of 1 to 1024 is {total}");

    let pixels = draw_floor();
    let contrast = |row: &[[u8; 4]]| row.iter().map(|pixel| pixel[0].abs_diff(128)).max();
    let (far, near) = (&pixels[..SIZE[0] as usize], &pixels[pixels.len() - SIZE[0] as usize..]);
    assert!(
        contrast(far) < Some(4) && contrast(near) > Some(100),
        "mip levels blur only what is far"
    );
    arguments.save(SIZE, &pixels)?;

    // `sum` forgets that the last workgroup may be partly beyond the end. A test would just let it panic.
    panic::set_hook(Box::new(|_| {}));
    let payload =
        panic::catch_unwind(|| sum_of(&values[..1000])).err().ok_or("nothing went wrong")?;
    println!("with 1000 values, {}", payload.downcast_ref::<String>().ok_or("no message")?);
    Ok(())
}

fn sum_of(values: &[u32]) -> u32 {
    let (groups, mut total) = (values.len().div_ceil(THREADS) as u32, 0);
    cpu::dispatch(sum, [groups, 1, 1], sum::Bindings { values, total: &mut total });
    total
}

fn draw_floor() -> Vec<[u8; 4]> {
    let texel = |index: u32| Vec3::splat(((index / 16 + index / 512) % 2) as f32).extend(1.0);
    let tiles =
        HostTexture::<D2, Rgba8>::mipmapped([32, 32], &Vec::from_iter((0..32 * 32).map(texel)));
    let sampler = Sampler::new(SamplerOptions::LINEAR.address(Address::Repeat));
    let bindings = floor::Bindings { tiles: &tiles, sampler: &sampler };
    let colors = cpu::draw(floor, SIZE, bindings, |pixel| pixel / UVec2::from(SIZE).as_vec2());
    colors.into_iter().flatten().map(|color| (color * 255.0).round().as_u8vec4().into()).collect()
}

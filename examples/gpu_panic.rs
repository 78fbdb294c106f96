//! Finds an off-by-one mistake in a shader: in `debug` mode its panic comes back with the message and the line.

use shader::prelude::*;
use shader::runtime::{Device, Error, Result};

const BINS: usize = 8;

/// The mistake: a brightness of exactly 1 falls into a ninth bin.
fn bin_of(brightness: f32) -> usize {
    (brightness * BINS as f32) as usize
}

#[shader(compute(threads(64)), debug)]
fn histogram(
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(storage_buffer)] colors: &[Vec4],
    #[shader(storage_buffer)] counts: &[AtomicU32; BINS],
) {
    let Some(color) = colors.get(id.x as usize) else { return };
    let brightness = color.xyz().max_element();
    if brightness > 0.998 {
        println!("pixel {} is {color:.3}, for bin {}", id.x, bin_of(brightness));
    }
    counts[bin_of(brightness)].fetch_add(1, Ordering::Relaxed);
}

fn main() -> Result<()> {
    let ramp: Vec<Vec4> =
        (0..=1024).map(|step| vec4(step as f32 / 1024.0, 0.5, 0.0, 1.0)).collect();

    let device = Device::new()?;
    let (colors, counts) = (device.buffer(&ramp)?, device.zeroed_buffer::<u32>(BINS)?);
    let pipeline = device.compute_pipeline(histogram::Shader)?;
    let groups = pipeline.groups_for([ramp.len() as u32, 1, 1]);
    match pipeline.dispatch(groups, histogram::Bindings { colors: &colors, counts: &counts }) {
        Err(Error::Panic(panic)) => println!("{panic}"),
        Err(other) => return Err(other),
        Ok(()) => panic!("the mistake went unnoticed"),
    }
    println!("the other invocations counted {:?}", counts.read()?);
    Ok(())
}

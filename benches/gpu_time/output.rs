//! Where a kernel leaves its results, and when two results agree.

use shader::half::f16;
use shader::prelude::*;
use shader::runtime::{Buffer, Device, Texture, format::Rgba8, shape::D2};

use crate::Result;
use crate::contest::Job;

/// About this many words of an output are checked. The CPU is slow to work some of them out.
const SAMPLES: usize = 256;

pub enum Output {
    /// A buffer that starts as zeros.
    Zeroed(Buffer<u32>),
    /// A buffer that starts as a copy of another.
    Updated { buffer: Buffer<u32>, start: Buffer<u32> },
    /// A picture, and the number of its pixels.
    Picture(Texture<D2, Rgba8>, usize),
}

#[derive(Clone, Copy)]
pub enum Agreement {
    Words,
    /// Floats that differ by at most this much.
    Floats(f32),
    /// The same for two `f16` in each word.
    Halves(f32),
    /// A ray that grazes an edge may fall on either side of it, so only the mean difference is small.
    Pixels,
}

impl Output {
    /// Indices that are spread over the output, from its last.
    pub fn sample_indices(&self) -> Vec<usize> {
        let length = match self {
            Self::Zeroed(buffer) | Self::Updated { buffer, .. } => buffer.len(),
            Self::Picture(_, pixels) => *pixels,
        };
        (0..length).rev().step_by((length / SAMPLES) | 1).collect()
    }

    /// The words at `indices` after one run from the start.
    pub fn after(&mut self, device: &Device, job: &Job, indices: &[usize]) -> Result<Vec<u32>> {
        let mut commands = device.commands()?;
        match self {
            Self::Zeroed(buffer) => commands.fill(buffer, 0)?,
            Self::Updated { buffer, start } => commands.copy(start, buffer)?,
            Self::Picture(picture, _) => commands.clear(picture, [0.0; 4])?,
        }
        job(&mut commands)?;
        commands.run()?;
        match self {
            Self::Zeroed(buffer) | Self::Updated { buffer, .. } => gather(device, buffer, indices),
            Self::Picture(picture, _) => {
                let pixels = picture.read()?;
                Ok(indices.iter().map(|&index| u32::from_le_bytes(pixels[index])).collect())
            }
        }
    }
}

/// Reads a few words, which is much faster than reading the buffer.
fn gather(device: &Device, buffer: &Buffer<u32>, indices: &[usize]) -> Result<Vec<u32>> {
    let (words, mut commands) = (device.zeroed_buffer::<u32>(indices.len())?, device.commands()?);
    for (place, &index) in indices.iter().enumerate() {
        commands.copy(&buffer.slice(index..=index)?, &mut words.slice(place..=place)?)?;
    }
    commands.run()?;
    Ok(words.read()?)
}

impl Agreement {
    /// Says how the words that were found at `indices` differ from those of a reference, if they do.
    pub fn check(self, indices: &[usize], found: &[u32], reference: &[u32]) -> Result {
        let mut words = indices.iter().zip(found.iter().copied().zip(reference.iter().copied()));
        let difference = match self {
            Self::Words => words.find_map(|(index, (a, b))| {
                (a != b).then(|| format!("word {index} is {a}, not {b}"))
            }),
            Self::Floats(tolerance) => words.find_map(|(index, (a, b))| {
                let [a, b] = [a, b].map(f32::from_bits);
                let is_close = (a - b).abs() <= tolerance;
                (!is_close).then(|| format!("float {index} is {a}, not {b}"))
            }),
            Self::Halves(tolerance) => words.find_map(|(index, (a, b))| {
                let [a, b] = [a, b].map(|word| bytemuck::cast::<_, [f16; 2]>(word).map(f32::from));
                let is_close = Vec2::from(a).abs_diff_eq(b.into(), tolerance);
                (!is_close).then(|| format!("pair {index} is {a:?}, not {b:?}"))
            }),
            Self::Pixels => {
                let channels = |pixel: u32| U8Vec4::from(pixel.to_le_bytes());
                let distances =
                    words.map(|(_, (a, b))| channels(a).chebyshev_distance(channels(b)));
                let mean = distances.map(f32::from).sum::<f32>() / indices.len() as f32;
                (mean > 1.0).then(|| format!("pixels are off by {mean} on average"))
            }
        };
        difference.map_or(Ok(()), |difference| Err(difference.into()))
    }
}

//! Many Fourier transforms of 1,024 complex numbers, each by one workgroup in steps of radix 2.

use core::f32::consts::{PI, TAU};

use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

const STAGES: u32 = 10;
const POINTS: usize = 1 << STAGES;

both_ways!(
    #[shader(compute(threads(POINTS / 2)))]
    pub fn fft(
        #[shader(workgroup_id)] group: UVec3,
        #[shader(local_invocation_index)] id: u32,
        #[shader(workgroup)] points: &mut [Vec2; POINTS],
        #[shader(storage_buffer)] signals: &[[Vec2; POINTS]],
        #[shader(storage_buffer)] spectra: &mut [[Vec2; POINTS]],
    ) {
        let (batch, index) = (group.x as usize, id as usize);
        for half in 0..2 {
            let from = half * (POINTS / 2) + index;
            let to = (from as u32).reverse_bits() >> (u32::BITS - STAGES);
            points[to as usize] = signals[batch][from];
        }
        workgroup_memory_barrier_with_group_sync();
        for stage in 0..STAGES {
            let span = 1_usize << stage;
            let within = index & (span - 1);
            let low = 2 * index - within;
            let twiddle = Vec2::from_angle(-PI * within as f32 / span as f32);
            let (even, odd) = (points[low], twiddle.rotate(points[low + span]));
            (points[low], points[low + span]) = (even + odd, even - odd);
            workgroup_memory_barrier_with_group_sync();
        }
        for half in 0..2 {
            let at = half * (POINTS / 2) + index;
            spectra[batch][at] = points[at];
        }
    }
);

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let batches = bench.choose(1 << 15, 3);
    let data = Data::fractions(batches * 2 * POINTS as u32, 1);
    let (signals, spectra) = (data.upload(&bench.device)?, bench.device.zeroed_buffer(data.count)?);
    let buffers = [(&signals).into(), (&spectra).into()];
    Ok(Contest {
        size: format!("{batches} × {POINTS} points"),
        work: Dispatch::new(variants!(fft), [batches, 1, 1], buffers).into(),
        output: Output::Zeroed(spectra),
        expected: Box::new(move |index| {
            let (start, frequency) = (index - index % (2 * POINTS), index / 2 % POINTS);
            let terms = (0..POINTS).map(|time| {
                let turns = (time * frequency % POINTS) as f32 / POINTS as f32;
                let point = vec2(data.at(start + 2 * time), data.at(start + 2 * time + 1));
                Vec2::from_angle(-TAU * turns).rotate(point)
            });
            terms.sum::<Vec2>()[index % 2].to_bits()
        }),
        agreement: Agreement::Floats(0.05),
    })
}

//! The pull of every body on every other, a tile of bodies at a time. A body is a position and a mass.

use path_tracer_math::Random;
use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

const THREADS: usize = 256;
/// Keeps the pull finite at small distances.
const SOFTENING: f32 = 0.01;

both_ways!(
    #[shader(compute(threads(THREADS)))]
    pub fn n_body(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(local_invocation_index)] index: u32,
        #[shader(workgroup)] tile: &mut [Vec4; THREADS],
        #[shader(storage_buffer)] bodies: &[Vec4],
        #[shader(storage_buffer)] accelerations: &mut [Vec4],
    ) {
        let position = bodies[id.x as usize].xyz();
        let mut acceleration = Vec3::ZERO;
        for chunk in bodies.chunks_exact(THREADS) {
            tile[index as usize] = chunk[index as usize];
            workgroup_memory_barrier_with_group_sync();
            for body in tile.iter() {
                acceleration += pull(*body, position);
            }
            workgroup_memory_barrier_with_group_sync();
        }
        accelerations[id.x as usize] = acceleration.extend(0.0);
    }
);

fn pull(body: Vec4, position: Vec3) -> Vec3 {
    let offset = body.xyz() - position;
    let nearness = (offset.length_squared() + SOFTENING).sqrt().recip();
    offset * (body.w * nearness * nearness * nearness)
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let count = bench.choose(1 << 16, 1 << 9);
    let data = Data::new(count, 1, |random| {
        (random.direction() * random.fraction()).extend(random.fraction() / count as f32)
    });
    let bodies = data.upload(&bench.device)?;
    let accelerations = bench.device.zeroed_buffer(4 * data.count)?;
    let buffers = [(&bodies).into(), (&accelerations).into()];
    Ok(Contest {
        size: format!("{count} bodies"),
        work: Dispatch::new(variants!(n_body), [count / THREADS as u32, 1, 1], buffers).into(),
        output: Output::Zeroed(accelerations),
        expected: Box::new(move |index| {
            let position = data.at(index / 4).xyz();
            let pulls = (0..data.count).map(|other| pull(data.at(other), position));
            pulls.sum::<Vec3>().extend(0.0)[index % 4].to_bits()
        }),
        agreement: Agreement::Floats(1e-3),
    })
}

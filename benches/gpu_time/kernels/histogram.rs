//! Counts bytes in workgroup memory, and adds each workgroup's counts to the buffer at its end.

use path_tracer_math::Random;
use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

const BINS: usize = 256;

both_ways!(
    #[shader(compute(threads(BINS)))]
    pub fn histogram(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(local_invocation_index)] bin: u32,
        #[shader(num_workgroups)] groups: UVec3,
        #[shader(workgroup)] counts: &[AtomicU32; BINS],
        #[shader(storage_buffer)] words: &[u32],
        #[shader(storage_buffer)] totals: &[AtomicU32; BINS],
    ) {
        let own = &counts[bin as usize];
        own.store(0, Ordering::Relaxed);
        workgroup_memory_barrier_with_group_sync();
        for index in (id.x as usize..words.len()).step_by(groups.x as usize * BINS) {
            let word = words[index];
            for byte in 0..4 {
                counts[(word >> (8 * byte)) as usize % BINS].fetch_add(1, Ordering::Relaxed);
            }
        }
        workgroup_memory_barrier_with_group_sync();
        totals[bin as usize].fetch_add(own.load(Ordering::Relaxed), Ordering::Relaxed);
    }
);

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let (count, groups) = bench.choose((1 << 26, 2048), (3000, 4));
    let data = Data::new(count, 1, |random| random.bits());
    let mut expected = [0; BINS];
    for (index, word) in data.period.iter().enumerate() {
        let repeats = (data.count - index).div_ceil(data.period.len()) as u32;
        word.to_le_bytes().into_iter().for_each(|byte| expected[usize::from(byte)] += repeats);
    }
    let (words, totals) = (data.upload(&bench.device)?, bench.device.zeroed_buffer(BINS)?);
    let buffers = [(&words).into(), (&totals).into()];
    Ok(Contest {
        size: format!("{} bytes", 4 * count),
        work: Dispatch::new(variants!(histogram), [groups, 1, 1], buffers).into(),
        output: Output::Zeroed(totals),
        expected: Box::new(move |bin| expected[bin]),
        agreement: Agreement::Words,
    })
}

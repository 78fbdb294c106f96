//! A convolution as a chain of iterator adapters.

#[path = "../../shaders/iterators.rs"]
mod source;

use source::iterators;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch};
use crate::data::Data;
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    #[shader(compute(threads(256)), fast_math, unchecked)]
    pub fn iterators(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] signal: &[f32],
        #[shader(storage_buffer)] weights: &[f32],
        #[shader(storage_buffer)] filtered: &mut [f32],
    ) {
        super::iterators(id, signal, weights, filtered);
    }
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let count = bench.choose(1 << 22, 1 << 10);
    let (signal, weights) = (Data::fractions(count, 1), Data::fractions(512, 2));
    let inputs = [signal.upload(&bench.device)?, weights.upload(&bench.device)?];
    let filtered = bench.device.zeroed_buffer(signal.count)?;
    let buffers = [(&inputs[0]).into(), (&inputs[1]).into(), (&filtered).into()];
    Ok(Contest {
        size: format!("{count} samples, {} weights", weights.count),
        work: Dispatch::new(variants!(iterators), [count / 256, 1, 1], buffers).into(),
        output: Output::Zeroed(filtered),
        expected: Box::new(move |start| {
            let pairs = (start..signal.count).zip(&weights.period);
            pairs.map(|(index, weight)| signal.at(index).max(0.0) * weight).sum::<f32>().to_bits()
        }),
        agreement: Agreement::Floats(1e-3),
    })
}

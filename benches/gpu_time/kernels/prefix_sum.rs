//! The example's prefix sum.

use shader::runtime::{Buffer, Device};

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch, Work};
use crate::data::Data;
use crate::example::prefix_sum::{TILE, scan_tiles, tile_totals};
use crate::output::{Agreement, Output};

mod fast {
    use shader::prelude::*;

    use crate::example::workgroup::{Member, Parts, THREADS};

    #[shader(
        compute(threads(THREADS)),
        capabilities(GroupNonUniformArithmetic),
        fast_math,
        unchecked
    )]
    pub fn tile_totals(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(num_workgroups)] groups: UVec3,
        #[shader(workgroup)] parts: &Parts<f32>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] totals: &mut [f32],
    ) {
        super::tile_totals(member, group, groups, parts, values, totals);
    }

    #[shader(
        compute(threads(THREADS)),
        capabilities(GroupNonUniformArithmetic),
        fast_math,
        unchecked
    )]
    pub fn scan_tiles(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(workgroup)] parts: &Parts<Vec4>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] carries: &[f32],
        #[shader(storage_buffer)] sums: &mut [Vec4],
    ) {
        super::scan_tiles(member, group, parts, values, carries, sums);
    }
}

/// Adds the dispatches that scan `values`, and gives the buffer that they fill.
fn scan(device: &Device, values: &Buffer<f32>, work: &mut Vec<Dispatch>) -> Result<Buffer<f32>> {
    let tiles = values.len().div_ceil(4 * TILE);
    let groups = [tiles as u32, 1, 1];
    let mut carries = device.zeroed_buffer::<f32>(tiles.next_multiple_of(4))?;
    if tiles > 1 {
        work.push(Dispatch::new(
            variants!(tile_totals),
            groups,
            [values.into(), (&carries).into()],
        ));
        carries = scan(device, &carries, work)?;
    }
    let sums = device.zeroed_buffer::<f32>(values.len())?;
    let buffers = [values.into(), (&carries).into(), (&sums).into()];
    work.push(Dispatch::new(variants!(scan_tiles), groups, buffers));
    Ok(sums)
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    let count = bench.choose(1 << 27, 20_000);
    let (data, mut dispatches) = (Data::whole_numbers(count, 1), Vec::new());
    let sums = scan(&bench.device, &data.upload(&bench.device)?, &mut dispatches)?;
    let sum_of_first = data.running_sums();
    Ok(Contest {
        size: format!("{count} floats"),
        work: Work::Dispatches(dispatches),
        output: Output::Zeroed(sums.cast()?),
        expected: Box::new(move |index| sum_of_first(index + 1).to_bits()),
        agreement: Agreement::Floats(0.0),
    })
}

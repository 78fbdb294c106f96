//! An inclusive prefix sum: add up each tile, take the prefix sum of those totals, and then scan each tile from there.
//!
//! That reads the input twice, but no workgroup waits for another, which Vulkan does not promise to allow.

use core::array::from_fn;

use shader::prelude::*;
use shader::runtime::{Buffer, Device};

use super::workgroup::{Member, Parts, THREADS};
use crate::Result;
use crate::contest::{Bench, Contest, Dispatch, Work};
use crate::data::Data;
use crate::output::{Agreement, Output};

/// A tile has this many rows, each with a vector for every invocation.
const ROWS: usize = 4;

both_ways!(
    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn tile_totals(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(num_workgroups)] groups: UVec3,
        #[shader(workgroup)] parts: &mut Parts<f32>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] totals: &mut [f32],
    ) {
        // Backwards, so that the scan finds its first tiles in the cache.
        let tile = (groups.x - 1 - group.x) as usize;
        let own: Vec4 = (0..ROWS).map(|row| read(values, place(tile, row, member))).sum();
        member.store_total(own.element_sum(), parts, &mut totals[tile]);
    }

    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn scan_tiles(
        member: Member,
        #[shader(workgroup_id)] group: UVec3,
        #[shader(workgroup)] parts: &mut Parts<Vec4>,
        #[shader(storage_buffer)] values: &[Vec4],
        #[shader(storage_buffer)] carries: &[f32],
        #[shader(storage_buffer)] sums: &mut [Vec4],
    ) {
        let tile = group.x as usize;
        let [a, b, c, d]: [Vec4; ROWS] =
            from_fn(|row| running(read(values, place(tile, row, member))));
        // One scan of a vector serves all four rows.
        let (before, rows) = member.scan(vec4(a.w, b.w, c.w, d.w), parts);
        let carry = if tile == 0 { 0.0 } else { carries[tile - 1] };
        let starts = carry + before + running(rows) - rows;
        for (row, own) in [a, b, c, d].into_iter().enumerate() {
            if let Some(sum) = sums.get_mut(place(tile, row, member)) {
                *sum = starts[row] + own;
            }
        }
    }
);

fn place(tile: usize, row: usize, member: Member) -> usize {
    (tile * ROWS + row) * THREADS + member.index()
}

fn read(values: &[Vec4], index: usize) -> Vec4 {
    values.get(index).copied().unwrap_or_default()
}

/// The prefix sum of a vector's lanes.
fn running(lanes: Vec4) -> Vec4 {
    let pair = lanes.x + lanes.y;
    vec4(lanes.x, pair, pair + lanes.z, pair + lanes.z + lanes.w)
}

/// Adds the dispatches that scan `values`, and gives the buffer that they fill.
fn scan(device: &Device, values: &Buffer<f32>, work: &mut Vec<Dispatch>) -> Result<Buffer<f32>> {
    let tiles = values.len().div_ceil(4 * ROWS * THREADS);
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

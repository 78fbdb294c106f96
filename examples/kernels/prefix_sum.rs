//! An inclusive prefix sum: add up each tile, take the prefix sum of those totals, and then scan each tile from there.
//!
//! That reads the input twice, but no workgroup waits for another, which Vulkan does not promise to allow.

use core::array::from_fn;

use shader::prelude::*;
use shader::runtime::{Buffer, Commands, ComputePipeline, Device, Result};

use super::workgroup::{Member, Parts, THREADS};

/// A tile has this many rows, each with a vector for every invocation.
const ROWS: usize = 4;
/// The vectors in a tile.
pub const TILE: usize = ROWS * THREADS;

/// Adds up one tile for each workgroup.
#[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
pub fn tile_totals(
    member: Member,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(num_workgroups)] groups: UVec3,
    #[shader(workgroup)] parts: &Parts<f32>,
    #[shader(storage_buffer)] values: &[Vec4],
    #[shader(storage_buffer)] totals: &mut [f32],
) {
    // Backwards, so that the scan finds its first tiles in the cache.
    let tile = (groups.x - 1 - group.x) as usize;
    let own: Vec4 = (0..ROWS).map(|row| read(values, place(tile, row, member))).sum();
    member.store_total(own.element_sum(), parts, &mut totals[tile]);
}

/// Scans one tile for each workgroup. `carries` has the sum up to the end of each.
#[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
pub fn scan_tiles(
    member: Member,
    #[shader(workgroup_id)] group: UVec3,
    #[shader(workgroup)] parts: &Parts<Vec4>,
    #[shader(storage_buffer)] values: &[Vec4],
    #[shader(storage_buffer)] carries: &[f32],
    #[shader(storage_buffer)] sums: &mut [Vec4],
) {
    let tile = group.x as usize;
    let [a, b, c, d]: [Vec4; ROWS] = from_fn(|row| running(read(values, place(tile, row, member))));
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

/// The pipelines, and the buffers between them.
pub struct PrefixSum {
    totals: ComputePipeline<tile_totals::Shader>,
    scan: ComputePipeline<scan_tiles::Shader>,
    /// The totals of the tiles and their prefix sum; then the same for the tiles of those, until one tile is left.
    levels: Vec<[Buffer<Vec4>; 2]>,
}

impl PrefixSum {
    /// Prepares for prefix sums of so many vectors.
    pub fn new(device: &Device, length: usize) -> Result<Self> {
        let vectors_of_totals = |length: usize| length.div_ceil(TILE).div_ceil(4);
        let lengths = std::iter::successors(Some(length), |&length| {
            (length > TILE).then(|| vectors_of_totals(length))
        });
        let level = |length| {
            let buffer = || device.zeroed_buffer(vectors_of_totals(length));
            Ok([buffer()?, buffer()?])
        };
        Ok(Self {
            totals: device.compute_pipeline(tile_totals::Shader)?,
            scan: device.compute_pipeline(scan_tiles::Shader)?,
            levels: lengths.map(level).collect::<Result<_>>()?,
        })
    }

    /// Records the prefix sum of `values`, which goes into `sums`.
    pub fn record(
        &self,
        commands: &mut Commands,
        values: &Buffer<Vec4>,
        sums: &mut Buffer<Vec4>,
    ) -> Result<()> {
        self.record_level(commands, 0, values, sums)
    }

    fn record_level(
        &self,
        commands: &mut Commands,
        level: usize,
        values: &Buffer<Vec4>,
        sums: &mut Buffer<Vec4>,
    ) -> Result<()> {
        let groups = [values.len().div_ceil(TILE) as u32, 1, 1];
        let [totals, mut carries] = self.levels[level].clone();
        if values.len() > TILE {
            let bindings =
                tile_totals::Bindings { values, totals: &mut totals.clone().cast::<f32>()? };
            commands.dispatch(&self.totals, groups, bindings)?;
            self.record_level(commands, level + 1, &totals, &mut carries)?;
        }
        commands.dispatch(
            &self.scan,
            groups,
            scan_tiles::Bindings { values, carries: &carries.cast::<f32>()?, sums },
        )
    }
}

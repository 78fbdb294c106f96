//! A stable radix sort of whole tiles, from the lowest digit. For each digit, it counts the keys of every tile, turns
//! the counts into offsets, and moves the keys.

use path_tracer_math::{Pcg, Random};
use shader::prelude::*;

use crate::Result;
use crate::contest::{Bench, Contest, Dispatch, Work};
use crate::data::Data;
use crate::example::workgroup::{Member, Parts, THREADS};
use crate::output::{Agreement, Output};

const DIGIT_BITS: usize = 3;
const DIGITS: usize = 1 << DIGIT_BITS;
/// How many neighbouring keys an invocation takes.
const KEYS: usize = 8;

both_ways!(
    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn count_digits(
        member: Member,
        #[shader(workgroup_id)] tile: UVec3,
        #[shader(num_workgroups)] tiles: UVec3,
        #[shader(push_constant)] shift: &u32,
        #[shader(workgroup)] parts: &Parts<UVec4>,
        #[shader(storage_buffer)] keys: &[[u32; KEYS]],
        #[shader(storage_buffer)] counts: &mut [u32],
    ) {
        let own = keys[tile.x as usize * THREADS + member.index()];
        let (_, total) = member.scan(tally(own, *shift), parts);
        let digit = member.index();
        if digit < DIGITS {
            counts[digit * tiles.x as usize + tile.x as usize] = counter(total, digit);
        }
    }

    /// Replaces each count by the sum of those before it. One workgroup runs this.
    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn find_offsets(
        member: Member,
        #[shader(workgroup)] parts: &Parts<UVec4>,
        #[shader(storage_buffer)] counts: &mut [UVec4],
    ) {
        let length = counts.len() / THREADS;
        let own = &mut counts[member.index() * length..][..length];
        let mut offset = member.scan(own.iter().sum::<UVec4>(), parts).0.element_sum();
        for four in own {
            let UVec4 { x, y, z, w } = *four;
            *four = offset + uvec4(0, x, x + y, x + y + z);
            offset += x + y + z + w;
        }
    }

    #[shader(compute(threads(THREADS)), capabilities(GroupNonUniformArithmetic))]
    pub fn move_keys(
        member: Member,
        #[shader(workgroup_id)] tile: UVec3,
        #[shader(num_workgroups)] tiles: UVec3,
        #[shader(push_constant)] shift: &u32,
        #[shader(workgroup)] parts: &Parts<UVec4>,
        #[shader(storage_buffer)] keys: &[[u32; KEYS]],
        #[shader(storage_buffer)] offsets: &[u32],
        #[shader(storage_buffer)] moved: &mut [u32],
    ) {
        let own = keys[tile.x as usize * THREADS + member.index()];
        let (mut before, _) = member.scan(tally(own, *shift), parts);
        for key in own {
            let digit = digit_of(key, *shift);
            let offset = offsets[digit * tiles.x as usize + tile.x as usize];
            moved[(offset + counter(before, digit)) as usize] = key;
            before += one(digit);
        }
    }
);

fn digit_of(key: u32, shift: u32) -> usize {
    (key >> shift) as usize % DIGITS
}

/// A vector with a counter of 16 bits for each digit.
fn tally(keys: [u32; KEYS], shift: u32) -> UVec4 {
    keys.into_iter().map(|key| one(digit_of(key, shift))).sum()
}

/// The tally of a single digit.
fn one(digit: usize) -> UVec4 {
    let is_its_lane = UVec4::splat(digit as u32 / 2).cmpeq(uvec4(0, 1, 2, 3));
    UVec4::select(is_its_lane, UVec4::splat(1 << (digit % 2 * 16)), UVec4::ZERO)
}

fn counter(tally: UVec4, digit: usize) -> u32 {
    (tally[digit / 2] >> (digit % 2 * 16)) & 0xffff
}

pub fn set_up(bench: &Bench) -> Result<Contest> {
    // Every key occurs several times, so that the host has fewer to sort.
    let (distinct, repeats) = bench.choose((1 << 18, 64), (1 << 11, 4));
    let (count, mut random) = (distinct * repeats, Pcg::new(1));
    let mut data = Data { period: (0..distinct).map(|_| random.bits()).collect(), count };
    let (device, tiles) = (&bench.device, count / (KEYS * THREADS));
    let counts = device.zeroed_buffer::<u32>((DIGITS * tiles).next_multiple_of(4 * THREADS))?;
    let spares = [device.zeroed_buffer(count)?, device.zeroed_buffer(count)?];

    let (mut keys, mut dispatches) = (data.upload(device)?, Vec::new());
    for (shift, moved) in (0..u32::BITS).step_by(DIGIT_BITS).zip(spares.iter().cycle()) {
        let groups = [tiles as u32, 1, 1];
        let [counting, moving] = [variants!(count_digits), variants!(move_keys)];
        dispatches.extend([
            Dispatch::new(counting, groups, [(&keys).into(), (&counts).into()])
                .push_constants(&shift),
            Dispatch::new(variants!(find_offsets), [1; 3], [(&counts).into()]),
            Dispatch::new(moving, groups, [(&keys).into(), (&counts).into(), moved.into()])
                .push_constants(&shift),
        ]);
        keys = moved.clone();
    }
    data.period.sort_unstable();
    Ok(Contest {
        size: format!("{count} keys"),
        work: Work::Dispatches(dispatches),
        output: Output::Zeroed(keys),
        expected: Box::new(move |index| data.period[index / repeats]),
        agreement: Agreement::Words,
    })
}

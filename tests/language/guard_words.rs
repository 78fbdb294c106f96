//! Safe code writes nowhere but in its own memory, on a device without robust buffer access.
//!
//! Each shader tries many ways of writing with pairs of awkward indices, and the words around its memory must stay.

use shader::interface::Entry;
use shader::prelude::*;
use shader::runtime::UntypedBindings;
use spirv_tools::assembler::{self, Assembler, AssemblerOptions};

use crate::support::{disassemble, gpu};

const GUARD: u32 = 0x6a6a_6a6a;

/// How many guard words stand on each side. 256 bytes are aligned for every device.
const MARGIN: usize = 64;

/// Indices around the lengths in use, and those that come back to them when a sum or a byte offset wraps.
fn index_pairs() -> Vec<[u32; 2]> {
    let bases = [0, 1 << 28, 1 << 30, 0x5555_5555, 1 << 31, u32::MAX - 11];
    let indices: Vec<u32> =
        bases.iter().flat_map(|base| (0..12).map(move |step| base + step)).collect();
    indices.iter().flat_map(|a| indices.iter().map(move |b| [*a, *b])).collect()
}

/// Runs a shader on `words` zeros between guard words, of which the descriptor covers `covered` after them too.
/// Gives the positions of the guard words that changed.
fn damage(entry: &Entry, words: usize, covered: usize) -> Option<Vec<usize>> {
    let gpu = gpu(&[*entry])?;
    let before = [vec![GUARD; MARGIN], vec![0; words], vec![GUARD; MARGIN]].concat();
    let (pairs, buffer) = (gpu.buffer(&index_pairs()).unwrap(), gpu.buffer(&before).unwrap());
    let bound = buffer.slice(MARGIN..MARGIN + words + covered).unwrap();
    // SAFETY: the module has passed spirv-val, and its one unchecked write stays in the covered words.
    let pipeline = unsafe { gpu.untyped_compute_pipeline(entry) }.unwrap();
    let bindings = UntypedBindings::default().bind(1, &pairs).bind(2, &bound);
    pipeline.dispatch(pipeline.groups_for([pairs.len() as u32, 1, 1]), &bindings).unwrap();
    let (after, own) = (buffer.read().unwrap(), MARGIN..MARGIN + words);
    assert!(words == 0 || after[own.clone()] != before[own.clone()], "nothing was written");
    Some((0..after.len()).filter(|at| !own.contains(at) && after[*at] != GUARD).collect())
}

/// The entry point, changed to take the slice in `data` to have `length` elements. Some drivers drop a write past the
/// descriptor's range unasked, so this lets the range cover the guard words.
fn told(entry: &Entry, length: usize) -> Option<Entry> {
    let text = disassemble(entry.spirv)?;
    let mut changed = text.0.clone();
    for line in text.with("OpArrayLength %uint %data") {
        let (result, _) = line.split_once(" = ").unwrap();
        changed = changed
            .replace(&format!("{line}\n"), &format!("{result} = OpCopyObject %uint %told\n"));
    }
    let integer = "%uint = OpTypeInt 32 0\n";
    changed = changed.replace(integer, &format!("{integer}%told = OpConstant %uint {length}\n"));
    let target = entry.requirements.target().name().parse().unwrap();
    let module = assembler::create(Some(target)).assemble(&changed, AssemblerOptions::default());
    Some(Entry { spirv: module.unwrap().as_words().to_vec().leak(), ..*entry })
}

/// Checks a shader with slices of several lengths, the empty one too.
fn check_contained(entry: &Entry) {
    let data = &entry.interface.descriptors[1];
    let [fixed, stride] = [data.minimum_size, data.element_stride].map(|bytes| bytes as usize / 4);
    for length in [0, 1, 2, 7] {
        let words = fixed + length * stride;
        let Some(told) = told(entry, length) else { return };
        assert_eq!(damage(&told, words, MARGIN).unwrap_or_default(), [0; 0], "told {length}");
        // The range ends one word short of a further element.
        if words + stride > 1 {
            assert_eq!(damage(entry, words, stride - 1).unwrap_or_default(), [0; 0], "{length}");
        }
    }
}

/// Declares `name`, which calls `write` with its buffer and a pair of indices.
macro_rules! writer {
    ($name:ident, $write:path, $data:ty) => {
        #[shader(compute(threads(64)), capabilities(auto))]
        fn $name(
            #[shader(global_invocation_id)] id: UVec3,
            #[shader(storage_buffer)] pairs: &[[u32; 2]],
            #[shader(storage_buffer)] data: $data,
        ) {
            let [a, b] = pairs[id.x as usize];
            $write(data, a as usize, b as usize);
        }
    };
}

#[test]
fn an_unchecked_write_is_noticed() {
    fn one_past(data: &mut [u32], a: usize, _: usize) {
        // SAFETY: this is the fault to be noticed. It never runs on the CPU, and the descriptor covers the word.
        unsafe { *data.get_unchecked_mut(a.min(data.len())) = 1 };
    }
    writer!(stray, one_past, &mut [u32]);
    let Some(found) = told(&stray::ENTRY, 3).and_then(|told| damage(&told, 3, MARGIN)) else {
        return;
    };
    assert_eq!(found, [MARGIN + 3]);
}

fn through_indices(data: &mut [u32], a: usize, b: usize) {
    data[a] = 1;
    data[a.wrapping_add(b)] |= 1;
    data[a..][b] = 1;
    data[a..b].fill(1);
    data[..=a][b..][0] = 1;
    data[a..=b].copy_from_slice(&[1; 9]);
    data.split_at_mut(a).1[b] = 1;
    data.split_at_mut(a).0[b] = 1;
    data.swap(a, b);
    data.copy_within(a..b, b);
    data.rotate_right(a);
    if let Some(part) = data.get_mut(a..=b) {
        part.fill(1);
    }
    if let Some((last, rest)) = data[a..].split_last_mut() {
        (*last, rest[b]) = (1, 1);
    }
    if let [_, middle @ .., last] = &mut data[a..] {
        (*last, middle[b]) = (1, 1);
    }
    if let Ok(three) = <&mut [u32; 3]>::try_from(&mut data[a..b]) {
        *three = [1; 3];
    }
}

fn through_iterators(data: &mut [u32], a: usize, b: usize) {
    data.iter_mut().skip(a).step_by(b).take(20).for_each(|word| *word = 1);
    data.iter_mut().rev().skip(a).step_by(b).take(20).for_each(|word| *word = 1);
    data.chunks_mut(a).skip(b).take(20).for_each(|chunk| chunk.fill(1));
    data.chunks_mut(a).rev().take(20).for_each(|chunk| chunk[b] = 1);
    data.chunks_exact_mut(a).step_by(b).take(20).for_each(|chunk| chunk.fill(1));
    data.chunks_exact_mut(a).into_remainder().fill(1);
    let mut words = data.iter_mut();
    for word in [words.nth(a), words.nth(b), words.next_back(), words.next()].into_iter().flatten()
    {
        *word = 1;
    }
}

#[test]
fn slices_and_their_iterators_stay_inside() {
    writer!(indexing, through_indices, &mut [u32]);
    writer!(iterating, through_iterators, &mut [u32]);
    check_contained(&indexing::ENTRY);
    check_contained(&iterating::ENTRY);
}

#[test]
fn a_slice_at_the_end_of_a_struct_stays_inside() {
    #[repr(C)]
    struct Table {
        count: u32,
        rows: [[u32; 3]],
    }
    fn write(table: &mut Table, a: usize, b: usize) {
        table.count = 1;
        table.rows[a][b] = 1;
        table.rows[a][b..].fill(1);
        table.rows[a..][b] = [1; 3];
        table.rows.swap(a, b);
        let row = if b % 2 == 0 { &mut table.rows[a] } else { &mut table.rows[b] };
        row.iter_mut().for_each(|word| *word = 1);
    }
    writer!(rows, write, &mut Table);
    check_contained(&rows::ENTRY);
}

#[test]
fn vectors_matrices_and_atomics_stay_inside() {
    fn write_matrices(data: &mut [Mat3], a: usize, b: usize) {
        data[a].col_mut(b)[a] = 1.0;
        data[a].z_axis[b] = 1.0;
        *data[0].col_mut(a) = Vec3::ONE;
    }
    fn write_atomics(data: &[[AtomicU32; 2]], a: usize, b: usize) {
        data[a][b].fetch_or(1, Ordering::Relaxed);
        data[a..][b][1].store(1, Ordering::Relaxed);
    }
    writer!(matrices, write_matrices, &mut [Mat3]);
    writer!(atomics, write_atomics, &[[AtomicU32; 2]]);
    check_contained(&matrices::ENTRY);
    check_contained(&atomics::ENTRY);
}

#[test]
fn code_after_a_panic_stays_inside() {
    fn write(data: &mut [u32], a: usize, b: usize) {
        data[0] = 1;
        *data.get_mut(a).unwrap() = 1;
        let [.., last] = &mut data[b..] else { panic!() };
        workgroup_memory_barrier_with_group_sync();
        *last = 1;
        *<&mut [u32; 2]>::try_from(&mut data[a..b]).ok().unwrap() = [1; 2];
    }
    writer!(running_on, write, &mut [u32]);
    check_contained(&running_on::ENTRY);
}

#[test]
fn an_enum_with_any_bits_stays_inside() {
    #[derive(Clone, Copy)]
    #[repr(u32)]
    #[expect(dead_code, reason = "the values come from a buffer")]
    enum Slot {
        First,
        Second,
    }
    #[shader(compute(threads(64)))]
    fn slots(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] pairs: &[[Slot; 2]],
        #[shader(storage_buffer)] data: &mut [[u32; 2]],
    ) {
        let [a, b] = pairs[id.x as usize];
        data[a as usize][b as usize] = 1;
    }
    check_contained(&slots::ENTRY);
}

#[test]
fn workgroup_memory_and_variables_keep_their_neighbours() {
    #[shader(compute(threads(64)))]
    fn neighbours(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] pairs: &[[u32; 2]],
        #[shader(storage_buffer)] data: &mut [u32],
        #[shader(workgroup)] tile: &mut [[u32; 7]; 3],
    ) {
        let ([a, b], mut own) = (pairs[id.x as usize], [[GUARD; 7]; 3]);
        if id.x % 64 == 0 {
            *tile = own;
        }
        workgroup_memory_barrier_with_group_sync();
        for rows in [&mut *tile, &mut own] {
            through_indices(&mut rows[1], a as usize, b as usize);
        }
        workgroup_memory_barrier_with_group_sync();
        let is_kept = [tile[0], tile[2], own[0], own[2]] == [[GUARD; 7]; 4];
        // The second word is the first guard word, and is covered.
        data[usize::from(!is_kept)] = 1;
    }
    assert_eq!(damage(&neighbours::ENTRY, 1, 1).unwrap_or_default(), [0; 0]);
}

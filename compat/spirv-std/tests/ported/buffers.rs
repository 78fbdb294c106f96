//! Structs without a `repr`, byte-addressed buffers, and arrays of descriptors.

use spirv_std::arch::IndexUnchecked;
use spirv_std::glam::{UVec3, Vec2, Vec3, Vec4, uvec3, vec2, vec3};
use spirv_std::indirect_command::{DispatchIndirectCommand, DrawIndexedIndirectCommand};
use spirv_std::{ByteAddressableBuffer, RuntimeArray, TypedBuffer, spirv};

/// rustc puts these fields in another order.
#[derive(Clone, Copy, Debug)]
struct Loose {
    scale: f32,
    direction: Vec3,
    color: Vec4,
    inner: Inner,
    pairs: [Pair; 2],
}

#[derive(Clone, Copy, Debug)]
struct Inner {
    count: u32,
    offset: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pair(u32, f32);

fn flatten(loose: Loose) -> [f32; 6] {
    let Loose { scale, direction, color, inner, pairs } = loose;
    [
        scale,
        direction.z,
        color.y,
        inner.count as f32,
        inner.offset.y,
        pairs[1].0 as f32 + pairs[1].1,
    ]
}

#[test]
fn a_struct_without_a_repr_has_the_hosts_layout() {
    let loose = Loose {
        scale: 1.0,
        direction: vec3(2.0, 3.0, 4.0),
        color: Vec4::new(5.0, 6.0, 7.0, 8.0),
        inner: Inner { count: 9, offset: vec2(10.0, 11.0) },
        pairs: [Pair(12, 13.0), Pair(14, 15.0)],
    };
    assert_same!(flatten, Loose => [f32; 6], [loose]);
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Record {
    wide: u64,
    position: Vec3,
    pairs: [Pair; 2],
    sign: i32,
}

fn move_record(mut words: [u32; 24]) -> [u32; 24] {
    let from = words[0] % 3 * 4;
    let mut buffer = ByteAddressableBuffer::from_mut_slice(&mut words);
    unsafe {
        let mut record: Record = buffer.as_ref().load(from);
        record.wide = record.wide.rotate_left(8);
        record.position = -record.position;
        record.pairs.swap(0, 1);
        record.sign = !record.sign;
        buffer.store(52, record);
        let last: u32 = buffer.load_unchecked(88);
        buffer.store_unchecked(92, last ^ 1);
    }
    words
}

#[test]
fn values_are_read_and_written_at_byte_offsets() {
    let inputs =
        [0, 1, 2].map(|first| core::array::from_fn(|index| (index as f32).to_bits() + first));
    assert_same!(move_record, [u32; 24] => [u32; 24], inputs);
}

#[spirv(compute(threads(3)))]
fn store_past_the_end(
    #[spirv(local_invocation_index)] index: u32,
    #[spirv(storage_buffer, descriptor_set = 0, binding = 0)] words: &mut [u32],
) {
    unsafe {
        ByteAddressableBuffer::from_mut_slice(words).store([0, 10, 12][index as usize], [7_u32, 8])
    }
}

#[test]
fn a_misaligned_or_overhanging_store_writes_nothing() {
    let gpu = gpu!(store_past_the_end);
    let mut words = gpu.zeroed_buffer::<u32>(4).unwrap();
    dispatch!(gpu, store_past_the_end { words: &mut words });
    assert_eq!(words.read().unwrap(), [7, 8, 0, 0]);
}

#[spirv(compute(threads(2)))]
fn gather(
    #[spirv(local_invocation_index)] index: u32,
    #[spirv(storage_buffer, descriptor_set = 0, binding = 0)]
    draws: &mut [DrawIndexedIndirectCommand],
    #[spirv(storage_buffer, descriptor_set = 0, binding = 1)] groups: &mut DispatchIndirectCommand,
    #[spirv(storage_buffer, descriptor_set = 0, binding = 2)] rows: &RuntimeArray<
        TypedBuffer<[u32]>,
    >,
) {
    let index_count = unsafe { *rows.index(index as usize).index_unchecked(1) };
    draws[index as usize] =
        DrawIndexedIndirectCommand { index_count, vertex_offset: -1, ..Default::default() };
    if index == 0 {
        *groups = (UVec3::from(*groups) * 2).into();
    }
}

#[test]
fn indirect_commands_are_filled_from_an_array_of_buffers() {
    let gpu = gpu!(gather);
    let rows = [[1_u32, 2], [3, 4]].map(|row| gpu.buffer(&row).unwrap());
    let mut draws = gpu.zeroed_buffer::<DrawIndexedIndirectCommand>(2).unwrap();
    let mut groups = gpu.buffer(&[DispatchIndirectCommand { x: 1, y: 2, z: 3 }]).unwrap();
    dispatch!(gpu, gather { draws: &mut draws, groups: &mut groups, rows: &rows });
    let draws: Vec<[i32; 5]> =
        draws.read().unwrap().into_iter().map(shader::bytemuck::cast).collect();
    assert_eq!(draws, [[2, 0, 0, -1, 0], [4, 0, 0, -1, 0]]);
    assert_eq!(UVec3::from(groups.read().unwrap()[0]), uvec3(2, 4, 6));
}

//! Scalar types, by width and by storage class.

use shader::prelude::*;

#[shader(compute(threads(4)))]
fn folded_wide_constant(#[shader(storage_buffer)] out: &mut u32) {
    const SEED: u64 = 0x9e37_79b9_7f4a_7c15;
    let unused = *out as f64 * 0.5;
    *out = if size_of::<f32>() == 8 { unused as u32 } else { (SEED >> 32) as u32 };
}

#[shader(compute(threads(4)))]
fn option_and_enum(
    #[shader(storage_buffer)] data: &mut [u32],
    #[shader(local_invocation_index)] id: u32,
) {
    let found = data.iter().position(|&word| word == id);
    data[0] = found.map_or(0, |at| at.cmp(&3) as i32 as u32);
}

#[shader(compute(threads(4)), capabilities(Int8))]
fn bytes(#[shader(storage_buffer)] out: &mut u32) {
    *out = (*out as u8).wrapping_mul(3) as u32;
}

#[shader(compute(threads(4)), capabilities(Int16))]
fn shorts(#[shader(storage_buffer)] out: &mut u32) {
    *out = (*out as i16 >> 3) as u32;
}

#[shader(compute(threads(4)), capabilities(Int64))]
fn longs(#[shader(storage_buffer)] out: &mut u32) {
    *out = ((*out as u64 * 0x1_0001) >> 24) as u32;
}

#[shader(compute(threads(4)), capabilities(Int64))]
fn longs_in_a_buffer(#[shader(storage_buffer)] from: &u64, #[shader(storage_buffer)] to: &mut u64) {
    *to = *from;
}

#[shader(compute(threads(4)), capabilities(Float64))]
fn doubles(#[shader(storage_buffer)] out: &mut u32) {
    *out = (*out as f64).sqrt() as u32;
}

#[shader(compute(threads(4)), capabilities(Float16))]
fn halves(#[shader(storage_buffer)] out: &mut f32) {
    let half = shader::half::f16::from_f32(*out);
    *out = (half * half).to_f32();
}

#[shader(compute(threads(4)), capabilities(StorageBuffer8BitAccess))]
fn stored_bytes(#[shader(storage_buffer)] byte: &u8, #[shader(storage_buffer)] out: &mut u32) {
    *out = *byte as u32;
}

#[shader(compute(threads(4)), capabilities(StorageBuffer16BitAccess))]
fn stored_shorts(
    #[shader(storage_buffer)] short: &mut i16,
    #[shader(local_invocation_index)] id: u32,
) {
    *short = id as i16;
}

#[shader(compute(threads(4)), capabilities(StorageBuffer8BitAccess, Int8))]
fn counted_bytes(#[shader(storage_buffer)] byte: &mut u8) {
    *byte = byte.wrapping_add(1);
}

#[shader(compute(threads(4)), capabilities(UniformAndStorageBuffer8BitAccess))]
fn uniform_bytes(#[shader(uniform)] byte: &u8, #[shader(storage_buffer)] out: &mut u32) {
    *out = *byte as u32;
}

#[shader(compute(threads(4)), capabilities(UniformAndStorageBuffer16BitAccess))]
fn uniform_shorts(#[shader(uniform)] short: &u16, #[shader(storage_buffer)] out: &mut u32) {
    *out = *short as u32;
}

#[shader(compute(threads(4)), capabilities(StoragePushConstant8))]
fn pushed_bytes(#[shader(push_constant)] bytes: &U8Vec4, #[shader(storage_buffer)] out: &mut u32) {
    *out = bytes.w as u32;
}

#[shader(compute(threads(4)), capabilities(StoragePushConstant16))]
fn pushed_shorts(
    #[shader(push_constant)] shorts: &U16Vec2,
    #[shader(storage_buffer)] out: &mut u32,
) {
    *out = shorts.y as u32;
}

#[shader(fragment, capabilities(StorageInputOutput16))]
fn short_input(#[shader(flat)] short: u16, color: &mut u32) {
    *color = short as u32;
}

#[shader(compute(threads(4)), capabilities(Int16))]
fn shared_shorts(#[shader(workgroup)] short: &mut u16, #[shader(storage_buffer)] out: &mut u32) {
    *short = *out as u16;
    *out = *short as u32;
}

/// Also needs `uniformBufferStandardLayout`.
#[shader(compute(threads(4)))]
fn packed_uniform_array(
    #[shader(uniform)] table: &[[u32; 3]; 32],
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] out: &mut u32,
) {
    *out = table[id as usize][1];
}

#[shader(compute(threads(4)))]
fn packed_vectors(
    #[shader(storage_buffer)] points: &mut [Vec3],
    #[shader(local_invocation_index)] id: u32,
) {
    points[id as usize] *= 2.0;
}

//! What `spirv_std::arch` has beyond `shader::arch`.

pub use super::{Integer, ScalarOrVector, SignedInteger, UnsignedInteger};
pub use crate::shader::arch::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupOperation {
    Reduce = 0,
    InclusiveScan = 1,
    ExclusiveScan = 2,
    ClusteredReduce = 3,
}

pub fn any<V: super::Vector<bool, N>, const N: usize>(vector: V) -> bool {
    vector.any()
}

pub fn all<V: super::Vector<bool, N>, const N: usize>(vector: V) -> bool {
    vector.all()
}

pub fn vector_extract_dynamic<T, const N: usize>(
    vector: impl super::Vector<T, N>,
    index: usize,
) -> T {
    lane(vector, index)
}

pub fn vector_insert_dynamic<T, V: super::Vector<T, N>, const N: usize>(
    vector: V,
    index: usize,
    element: T,
) -> V {
    let mut changed = vector;
    changed[index] = element;
    changed
}

pub fn unsigned_min<T>(left: T, right: T) -> T {
    left.min(right)
}

pub fn unsigned_max<T>(left: T, right: T) -> T {
    left.max(right)
}

pub fn signed_min<T>(left: T, right: T) -> T {
    left.min(right)
}

pub fn signed_max<T>(left: T, right: T) -> T {
    left.max(right)
}

pub fn read_clock_khr<const SCOPE: u32>() -> u64 {
    let words = read_clock(SCOPE);
    (words.y as u64) << 32 | words.x as u64
}

pub fn read_clock_uvec2_khr<const SCOPE: u32>() -> UVec2 {
    read_clock(SCOPE)
}

#[intrinsic(debug_clock)]
fn read_clock(scope: u32) -> UVec2;

#[unsupported = "there is one stream: call `emit_vertex()`, and write any other data to a storage buffer"]
pub fn emit_stream_vertex<const STREAM: i64>();

#[unsupported = "there is one stream: call `end_primitive()`, and write any other data to a storage buffer"]
pub fn end_stream_primitive<const STREAM: i64>();

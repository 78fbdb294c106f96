use shader::prelude::*;

fn high_word(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64 + 1) >> 32) as u32
}

fn noise(cell: u32) -> f32 {
    high_word(cell, 0x9e37_79b9) as f32
}

#[shader(needs_capability(DerivativeControl))]
fn edge(x: f32) -> f32 {
    x.fwidth()
}

// This declaration helps no other entry point.
#[shader(fragment, capabilities(Int64))]
fn declared(#[shader(flat)] cell: u32) -> f32 {
    noise(cell)
}

#[shader(fragment)]
fn several(#[shader(flat)] cell: u32, #[shader(sample_id)] sample: u32) -> f32 {
    edge(noise(cell + sample))
}

#[shader(
    compute(threads(64)),
    capabilities(RuntimeDescriptorArray, StorageBufferArrayDynamicIndexing)
)]
fn divergent(
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] buffers: &mut RuntimeArray<TypedBuffer<u32>>,
) {
    *buffers[id as usize] = id;
}

fn main() {}

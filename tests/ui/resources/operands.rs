use shader::memory::{Scope, Semantics};
use shader::prelude::*;

#[shader(compute(threads(1)))]
fn local_atomic(#[shader(storage_buffer)] out: &mut u32) {
    let count = AtomicU32::new(0);
    *out = count.fetch_add(1, Ordering::Relaxed);
}

#[shader(compute(threads(1)))]
fn narrow_atomic(#[shader(workgroup)] flag: &std::sync::atomic::AtomicBool) {
    flag.store(true, Ordering::Relaxed);
}

#[shader(compute(threads(1)))]
fn waits_for_the_device() {
    control_barrier::<{ Scope::Device as u32 }, { Scope::Device as u32 }, { Semantics::NONE.bits() }>();
}

#[shader(compute(threads(1)))]
fn unknown_scope() {
    memory_barrier::<0, { Semantics::ACQUIRE.bits() }>();
}

#[shader(compute(threads(1)), capabilities(auto))]
fn odd_cluster(#[shader(storage_buffer)] io: &mut u32) {
    *io = subgroup_clustered_i_add::<3, _>(*io);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn unknown_direction(#[shader(storage_buffer)] io: &mut u32) {
    *io = subgroup_quad_swap::<3, _>(*io);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn fifth_of_a_quad(#[shader(storage_buffer)] io: &mut u32) {
    *io = subgroup_quad_broadcast(*io, 4);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn shuffled_reference(#[shader(storage_buffer)] io: &mut [u32]) {
    io[0] = *subgroup_shuffle(&1, 0);
}

#[shader(fragment)]
fn fifth_component(at: Vec2, image: &SampledImage<Image2d>) -> Vec4 {
    image.gather(at, 4)
}

#[shader(fragment)]
fn moving_offset(at: Vec2, image: &SampledImage<Image2d>) -> Vec4 {
    image.sample_with(at, sample_with::offset(at.as_ivec2()))
}

#[shader(fragment, capabilities(auto))]
fn neighbouring_attachment(#[shader(input_attachment_index = 0)] color: &Image!(subpass, type=f32)) -> Vec4 {
    color.read_subpass(IVec2::X)
}

#[shader(fragment)]
fn combined_storage(_image: &SampledImage<StorageImage2d>) {}

fn main() {}

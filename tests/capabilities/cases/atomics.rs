//! Atomics, by storage class and by width.

use shader::prelude::*;

#[shader(compute(threads(4)))]
fn words(#[shader(storage_buffer)] total: &AtomicU32) {
    total.fetch_add(1, Ordering::Relaxed);
}

/// Also needs `shaderBufferInt64Atomics`.
#[shader(compute(threads(4)), capabilities(Int64Atomics))]
fn longs(#[shader(storage_buffer)] total: &AtomicU64) {
    total.fetch_add(1, Ordering::Relaxed);
}

/// Also needs `shaderSharedInt64Atomics`.
#[shader(compute(threads(4)), capabilities(Int64Atomics))]
fn shared_longs(#[shader(workgroup)] total: &AtomicI64) {
    total.fetch_max(1, Ordering::Relaxed);
}

#[shader(compute(threads(4)), capabilities(Int64Atomics, Int64ImageEXT))]
fn long_texels(image: &Image!(2D, format = r64ui, sampled = false)) {
    image.atomic(UVec2::ZERO).fetch_add(1, Ordering::Relaxed);
}

/// Also needs `shaderBufferFloat32Atomics`.
#[shader(compute(threads(4)))]
fn float_exchange(#[shader(storage_buffer)] last: &AtomicF32) {
    last.swap(1.0, Ordering::Relaxed);
}

/// Also needs `shaderBufferFloat32AtomicAdd`.
#[shader(compute(threads(4)), capabilities(AtomicFloat32AddEXT))]
fn float_sum(#[shader(storage_buffer)] total: &AtomicF32) {
    total.fetch_sub(1.0, Ordering::Relaxed);
}

/// Also needs `shaderSharedFloat32AtomicAdd`.
#[shader(compute(threads(4)), capabilities(AtomicFloat32AddEXT))]
fn shared_float_sum(#[shader(workgroup)] total: &AtomicF32) {
    total.fetch_add(1.0, Ordering::Relaxed);
}

/// Also needs `shaderImageFloat32AtomicAdd`.
#[shader(compute(threads(4)), capabilities(AtomicFloat32AddEXT))]
fn texel_sum(image: &Image!(2D, format = r32f, sampled = false)) {
    image.atomic(UVec2::ZERO).fetch_add(1.0, Ordering::Relaxed);
}

/// Also needs `shaderBufferFloat32AtomicMinMax`.
#[shader(compute(threads(4)), capabilities(AtomicFloat32MinMaxEXT))]
fn float_maximum(#[shader(storage_buffer)] peak: &AtomicF32) {
    peak.fetch_max(1.0, Ordering::Relaxed);
}

/// Also needs `shaderBufferFloat64AtomicAdd`.
#[shader(compute(threads(4)), capabilities(AtomicFloat64AddEXT, Float64))]
fn double_sum(#[shader(storage_buffer)] total: &AtomicF64) {
    total.fetch_add(1.0, Ordering::Relaxed);
}

/// Also needs `shaderSharedFloat64AtomicMinMax`.
#[shader(compute(threads(4)), capabilities(AtomicFloat64MinMaxEXT, Float64))]
fn double_minimum(#[shader(workgroup)] total: &AtomicF64) {
    total.fetch_min(1.0, Ordering::Relaxed);
}

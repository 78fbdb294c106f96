//! Device pointers.

use shader::prelude::*;

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses))]
fn pointer(#[shader(push_constant)] first: &DevicePtr<Vec3>) {
    // SAFETY: this is never run.
    unsafe { first.add(1).write(first.read()) }
}

#[shader(compute(threads(1)))]
fn unfollowed(#[shader(storage_buffer)] pointers: &mut [DevicePtr<f64>]) {
    pointers[1] = pointers[0].add(1);
}

/// Also needs `fragmentStoresAndAtomics`.
#[shader(fragment, capabilities(PhysicalStorageBufferAddresses))]
fn fragment_pointer(#[shader(push_constant)] mark: &DevicePtr<u32>) {
    // SAFETY: this is never run.
    unsafe { mark.write(1) }
}

#[shader(vertex, capabilities(PhysicalStorageBufferAddresses))]
fn pulled_vertex(#[shader(uniform)] all: &DeviceSlice<Vec4>, #[shader(position)] at: &mut Vec4) {
    // SAFETY: this is never run.
    *at = unsafe { all.as_slice() }[1];
}

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses, Float64))]
fn pointer_to_double(#[shader(push_constant)] value: &DevicePtr<f64>) {
    // SAFETY: this is never run.
    unsafe { value.write(1.0) }
}

#[shader(
    compute(threads(1)),
    capabilities(PhysicalStorageBufferAddresses, StorageBuffer16BitAccess, Int16)
)]
fn pointer_to_short(#[shader(push_constant)] short: &DevicePtr<u16>) {
    // SAFETY: this is never run.
    unsafe { short.add(2).cast::<u32>().write(short.read() as u32) }
}

//! Barriers. Scopes and semantics go by their numbers in SPIR-V.

const DEVICE: u32 = 1;
const WORKGROUP: u32 = 2;
const SUBGROUP: u32 = 3;

// Each acquires and releases.
const BUFFERS: u32 = 0x48;
const SHARED: u32 = 0x108;
const IMAGES: u32 = 0x808;

pub fn control_barrier<const EXECUTION: u32, const MEMORY: u32, const SEMANTICS: u32>() {
    control_barrier_of(EXECUTION, MEMORY, SEMANTICS);
}

pub fn memory_barrier<const MEMORY: u32, const SEMANTICS: u32>() {
    memory_barrier_of(MEMORY, SEMANTICS);
}

pub fn workgroup_memory_barrier() {
    memory_barrier_of(WORKGROUP, SHARED);
}

pub fn workgroup_memory_barrier_with_group_sync() {
    control_barrier_of(WORKGROUP, WORKGROUP, SHARED);
}

pub fn device_memory_barrier() {
    memory_barrier_of(DEVICE, BUFFERS | IMAGES);
}

pub fn device_memory_barrier_with_group_sync() {
    control_barrier_of(WORKGROUP, DEVICE, BUFFERS | IMAGES);
}

pub fn all_memory_barrier() {
    memory_barrier_of(DEVICE, BUFFERS | SHARED | IMAGES);
}

pub fn all_memory_barrier_with_group_sync() {
    control_barrier_of(WORKGROUP, DEVICE, BUFFERS | SHARED | IMAGES);
}

pub fn subgroup_barrier() {
    control_barrier_of(SUBGROUP, SUBGROUP, BUFFERS | SHARED | IMAGES);
}

pub fn subgroup_memory_barrier() {
    memory_barrier_of(SUBGROUP, BUFFERS | SHARED | IMAGES);
}

pub fn subgroup_memory_barrier_buffer() {
    memory_barrier_of(SUBGROUP, BUFFERS);
}

pub fn subgroup_memory_barrier_shared() {
    memory_barrier_of(SUBGROUP, SHARED);
}

pub fn subgroup_memory_barrier_image() {
    memory_barrier_of(SUBGROUP, IMAGES);
}

#[intrinsic(barrier_control)]
fn control_barrier_of(execution: u32, scope: u32, semantics: u32);

//! Barriers: a memory barrier orders one invocation's accesses, and a control barrier also waits for others.

use core::sync::atomic::{Ordering, fence};

use crate::gpu_only;

/// Waits for every invocation of the scope `EXECUTION`, with a [`memory_barrier`] of the other two arguments.
#[track_caller]
pub fn control_barrier<const EXECUTION: u32, const MEMORY: u32, const SEMANTICS: u32>() {
    gpu_only("control_barrier")
}

/// Orders this invocation's accesses, as the scope `MEMORY` sees them. See [`crate::memory`] for the arguments.
pub fn memory_barrier<const MEMORY: u32, const SEMANTICS: u32>() {
    fence(Ordering::SeqCst);
}

macro_rules! memory_barriers {
    ($($name:ident: $memory:literal, $scope:literal;)*) => {$(
        #[doc = concat!("Orders this invocation's accesses to ", $memory, ", as its ", $scope, " sees them.")]
        pub fn $name() {
            fence(Ordering::SeqCst);
        }
    )*};
}

memory_barriers! {
    workgroup_memory_barrier: "workgroup memory", "workgroup";
    device_memory_barrier: "buffers and images", "device";
    all_memory_barrier: "all memory", "device";
    subgroup_memory_barrier: "all memory", "subgroup";
    subgroup_memory_barrier_buffer: "buffers", "subgroup";
    subgroup_memory_barrier_shared: "workgroup memory", "subgroup";
    subgroup_memory_barrier_image: "images", "subgroup";
}

macro_rules! control_barriers {
    ($($name:ident: $memory:literal, $scope:literal;)*) => {$(
        #[doc = concat!("Waits for the whole ", $scope, ", and makes its writes to ", $memory, " visible.")]
        ///
        #[doc = concat!("Every invocation of the ", $scope, " must reach the same call.")]
        #[track_caller]
        pub fn $name() {
            gpu_only(stringify!($name))
        }
    )*};
}

control_barriers! {
    workgroup_memory_barrier_with_group_sync: "workgroup memory", "workgroup";
    device_memory_barrier_with_group_sync: "buffers and images", "workgroup";
    all_memory_barrier_with_group_sync: "all memory", "workgroup";
    subgroup_barrier: "all memory", "subgroup";
}

//! Barriers: a memory barrier orders one invocation's accesses, and a control barrier also waits for others.

use core::sync::atomic::{Ordering, fence};

use crate::cpu::call::{Among, Call};
use crate::cpu::current;
use crate::memory::{Scope, Semantics};

const WORKGROUP_MEMORY: Semantics = Semantics::WORKGROUP_MEMORY;
const BUFFERS: Semantics = Semantics::UNIFORM_MEMORY;
const IMAGES: Semantics = Semantics::IMAGE_MEMORY;

/// What every barrier does on the CPU. `semantics` has the memory that it orders.
fn order(operation: &str, semantics: u32) {
    // An ordering that names no memory orders all of it.
    let names_other = semantics & WORKGROUP_MEMORY.union(IMAGES).bits() != 0;
    if semantics & BUFFERS.bits() != 0 || semantics != 0 && !names_other {
        current::share_buffers(operation, "put `Shared` around each element");
    }
    fence(Ordering::SeqCst);
}

/// Waits for every invocation of the scope `EXECUTION`, with a [`memory_barrier`] of the other two arguments.
#[track_caller]
pub fn control_barrier<const EXECUTION: u32, const MEMORY: u32, const SEMANTICS: u32>() {
    let among =
        if EXECUTION == Scope::Subgroup as u32 { Among::Subgroup } else { Among::Workgroup };
    order("control_barrier", SEMANTICS);
    current::wait(Call::here("control_barrier", among));
}

/// Orders this invocation's accesses, as the scope `MEMORY` sees them. See [`crate::memory`] for the arguments.
pub fn memory_barrier<const MEMORY: u32, const SEMANTICS: u32>() {
    order("memory_barrier", SEMANTICS);
}

macro_rules! memory_barriers {
    ($($name:ident: $ordered:ident $memory:literal, $scope:literal;)*) => {$(
        #[doc = concat!("Orders this invocation's accesses to ", $memory, ", as its ", $scope, " sees them.")]
        pub fn $name() {
            order(stringify!($name), $ordered.bits());
        }
    )*};
}

memory_barriers! {
    workgroup_memory_barrier: WORKGROUP_MEMORY "workgroup memory", "workgroup";
    device_memory_barrier: BUFFERS "buffers and images", "device";
    all_memory_barrier: BUFFERS "all memory", "device";
    subgroup_memory_barrier: BUFFERS "all memory", "subgroup";
    subgroup_memory_barrier_buffer: BUFFERS "buffers", "subgroup";
    subgroup_memory_barrier_shared: WORKGROUP_MEMORY "workgroup memory", "subgroup";
    subgroup_memory_barrier_image: IMAGES "images", "subgroup";
}

macro_rules! control_barriers {
    ($($name:ident: $ordered:ident $memory:literal, $among:ident $scope:literal;)*) => {$(
        #[doc = concat!("Waits for the whole ", $scope, ", and makes its writes to ", $memory, " visible.")]
        ///
        #[doc = concat!("Every invocation of the ", $scope, " must reach the same call.")]
        #[track_caller]
        pub fn $name() {
            order(stringify!($name), $ordered.bits());
            current::wait(Call::here(stringify!($name), Among::$among));
        }
    )*};
}

control_barriers! {
    workgroup_memory_barrier_with_group_sync: WORKGROUP_MEMORY "workgroup memory", Workgroup "workgroup";
    device_memory_barrier_with_group_sync: BUFFERS "buffers and images", Workgroup "workgroup";
    all_memory_barrier_with_group_sync: BUFFERS "all memory", Workgroup "workgroup";
    subgroup_barrier: BUFFERS "all memory", Subgroup "subgroup";
}

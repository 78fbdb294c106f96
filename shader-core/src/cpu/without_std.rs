//! Stands in for the running invocation where there are no threads, and so no dispatcher.

use super::call::{Call, Exchange};

#[track_caller]
fn needs_std(operation: &str) -> ! {
    panic!("`{operation}` runs on the CPU only with the `std` feature, under `shader::cpu`")
}

#[track_caller]
pub fn wait(call: Call) {
    needs_std(call.operation)
}

#[track_caller]
pub fn exchange<T>(call: Call, _: T) -> Exchange<T> {
    needs_std(call.operation)
}

#[track_caller]
pub fn subgroup_seat(operation: &str) -> (u32, u32) {
    needs_std(operation)
}

pub fn share_buffers(_: &str, _: &str) {}

#[track_caller]
pub fn texels(_: u64) -> alloc::sync::Arc<crate::image::model::Texels> {
    needs_std("Image")
}

#[track_caller]
pub fn pixel(operation: &str) -> glam::UVec2 {
    needs_std(operation)
}

#[track_caller]
pub fn kill() -> ! {
    needs_std("kill")
}

#[track_caller]
pub fn demote() {
    needs_std("demote_to_helper_invocation")
}

#[track_caller]
pub fn is_helper() -> bool {
    needs_std("is_helper_invocation")
}

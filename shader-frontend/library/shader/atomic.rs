//! Numbers that many invocations may change at once.

pub use crate::core::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64, Ordering};

pub type AtomicF32 = Atomic<f32>;
pub type AtomicF64 = Atomic<f64>;

//! Numbers that many invocations may change at once, in storage buffers and workgroup memory.
//!
//! The integers are `core`'s own types. Vulkan has no sequential consistency, so on a GPU
//! [`Ordering::SeqCst`] is as strong as [`Ordering::AcqRel`].

use core::fmt;
pub use core::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64, Ordering};

macro_rules! atomic_float {
    ($name:ident, $float:ident, $bits:ident) => {
        #[doc = concat!("An `", stringify!($float), "` that many invocations may change at once.")]
        #[derive(Default)]
        #[repr(transparent)]
        pub struct $name($bits);

        impl $name {
            /// An atomic that holds `value`.
            pub const fn new(value: $float) -> Self {
                Self($bits::new(value.to_bits()))
            }

            /// The value that it holds.
            pub const fn into_inner(self) -> $float {
                $float::from_bits(self.0.into_inner())
            }

            /// Reads the value.
            pub fn load(&self, order: Ordering) -> $float {
                $float::from_bits(self.0.load(order))
            }

            /// Replaces the value.
            pub fn store(&self, value: $float, order: Ordering) {
                self.0.store(value.to_bits(), order);
            }

            /// Replaces the value, and returns the one before.
            pub fn swap(&self, value: $float, order: Ordering) -> $float {
                $float::from_bits(self.0.swap(value.to_bits(), order))
            }

            /// Adds to the value, and returns the one before.
            pub fn fetch_add(&self, value: $float, order: Ordering) -> $float {
                self.modify(order, |old| old + value)
            }

            /// Subtracts from the value, and returns the one before.
            pub fn fetch_sub(&self, value: $float, order: Ordering) -> $float {
                self.modify(order, |old| old - value)
            }

            /// Keeps the smaller of the two values, and returns the one before.
            pub fn fetch_min(&self, value: $float, order: Ordering) -> $float {
                self.modify(order, |old| old.min(value))
            }

            /// Keeps the larger of the two values, and returns the one before.
            pub fn fetch_max(&self, value: $float, order: Ordering) -> $float {
                self.modify(order, |old| old.max(value))
            }

            fn modify(&self, order: Ordering, change: impl Fn($float) -> $float) -> $float {
                let mut old = self.0.load(Ordering::Relaxed);
                loop {
                    let new = change($float::from_bits(old)).to_bits();
                    match self.0.compare_exchange_weak(old, new, order, Ordering::Relaxed) {
                        Ok(_) => return $float::from_bits(old),
                        Err(current) => old = current,
                    }
                }
            }
        }

        // SAFETY: it has the bits of a float.
        unsafe impl bytemuck::Zeroable for $name {}

        impl From<$float> for $name {
            fn from(value: $float) -> Self {
                Self::new(value)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.load(Ordering::Relaxed).fmt(formatter)
            }
        }
    };
}

atomic_float!(AtomicF32, f32, AtomicU32);
atomic_float!(AtomicF64, f64, AtomicU64);

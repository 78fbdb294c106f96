//! Atomic operations on plain numbers, with the scope and the semantics spelled out.
//!
//! On the CPU a `&mut` is exclusive, so ordinary arithmetic is already atomic.

use core::mem::replace;
use core::ops::{BitAnd, BitOr, BitXor};

use super::{Integer, SignedInteger, UnsignedInteger};
use crate::Float;
use crate::cpu::current;
use crate::sealed::Sealed;

/// A number of 32 or 64 bits, which is what a GPU can change atomically.
#[diagnostic::on_unimplemented(
    message = "there are no atomic operations on `{Self}`",
    note = "use an integer or a float of 32 or 64 bits"
)]
pub trait AtomicNumber: Copy + PartialOrd + Sealed {}

/// An integer of 32 or 64 bits.
#[diagnostic::on_unimplemented(
    message = "this atomic operation takes an integer of 32 or 64 bits, not `{Self}`"
)]
pub trait AtomicInteger:
    AtomicNumber
    + Integer
    + Ord
    + From<bool>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// The sum, wrapping at the bounds of the type.
    fn wrapping_add(self, other: Self) -> Self;
    /// The difference, wrapping at the bounds of the type.
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! atomic_integers {
    ($($integer:ty),*) => {$(
        impl AtomicNumber for $integer {}

        impl AtomicInteger for $integer {
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

atomic_integers!(i32, u32, i64, u64);
impl AtomicNumber for f32 {}
impl AtomicNumber for f64 {}

/// Refuses to change what is only this invocation's copy of a buffer.
fn check_shared(operation: &str) {
    current::share_buffers(operation, "use `AtomicU32` or another atomic type in it");
}

/// Reads `place` atomically.
pub fn atomic_load<N: AtomicNumber, const SCOPE: u32, const SEMANTICS: u32>(place: &N) -> N {
    *place
}

/// Writes `value` to `place` atomically.
pub fn atomic_store<N: AtomicNumber, const SCOPE: u32, const SEMANTICS: u32>(
    place: &mut N,
    value: N,
) {
    check_shared("atomic_store");
    *place = value;
}

/// Writes `value` if `place` holds `comparator`, and returns what it held before.
pub fn atomic_compare_exchange<
    I: AtomicInteger,
    const SCOPE: u32,
    const EQUAL: u32,
    const UNEQUAL: u32,
>(
    place: &mut I,
    value: I,
    comparator: I,
) -> I {
    check_shared("atomic_compare_exchange");
    if *place == comparator { replace(place, value) } else { *place }
}

/// Adds 1 to `place`, wrapping, and returns what it held before.
pub fn atomic_i_increment<I: AtomicInteger, const SCOPE: u32, const SEMANTICS: u32>(
    place: &mut I,
) -> I {
    atomic_i_add::<I, SCOPE, SEMANTICS>(place, true.into())
}

/// Subtracts 1 from `place`, wrapping, and returns what it held before.
pub fn atomic_i_decrement<I: AtomicInteger, const SCOPE: u32, const SEMANTICS: u32>(
    place: &mut I,
) -> I {
    atomic_i_sub::<I, SCOPE, SEMANTICS>(place, true.into())
}

macro_rules! read_modify_write {
    ($($name:ident [$($bounds:tt)*] $what:literal |$old:pat_param, $value:ident| $new:expr;)*) => {$(
        #[doc = concat!("Stores ", $what, " atomically, and returns what `place` held before.")]
        pub fn $name<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, $value: N) -> N
        where
            $($bounds)*
        {
            check_shared(stringify!($name));
            let $old = *place;
            replace(place, $new)
        }
    )*};
}

read_modify_write! {
    atomic_exchange [N: AtomicNumber] "`value`" |_, value| value;
    atomic_i_add [N: AtomicInteger] "the wrapping sum" |old, value| old.wrapping_add(value);
    atomic_i_sub [N: AtomicInteger] "the wrapping difference" |old, value| old.wrapping_sub(value);
    atomic_s_min [N: AtomicInteger + SignedInteger] "the smaller value" |old, value| old.min(value);
    atomic_s_max [N: AtomicInteger + SignedInteger] "the larger value" |old, value| old.max(value);
    atomic_u_min [N: AtomicInteger + UnsignedInteger] "the smaller value" |old, value| old.min(value);
    atomic_u_max [N: AtomicInteger + UnsignedInteger] "the larger value" |old, value| old.max(value);
    atomic_and [N: AtomicInteger] "the bitwise and" |old, value| old & value;
    atomic_or [N: AtomicInteger] "the bitwise or" |old, value| old | value;
    atomic_xor [N: AtomicInteger] "the bitwise exclusive or" |old, value| old ^ value;
    atomic_f_add [N: AtomicNumber + Float] "the sum" |old, value| old + value;
    atomic_f_min [N: AtomicNumber + Float] "the smaller value" |old, value| old.min(value);
    atomic_f_max [N: AtomicNumber + Float] "the larger value" |old, value| old.max(value);
}

//! `core::sync::atomic`, and the primitive operations behind every atomic type.

pub mod atomic {
    pub use super::{
        AtomicBool, AtomicI8, AtomicI16, AtomicI32, AtomicI64, AtomicIsize,
        AtomicOrdering as Ordering, AtomicU8, AtomicU16, AtomicU32, AtomicU64, AtomicUsize,
        compiler_fence, fence,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOrdering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

#[atomic]
#[repr(C)]
#[derive(Default)]
pub struct Atomic<T> {
    value: T,
}

pub type AtomicI32 = Atomic<i32>;
pub type AtomicU32 = Atomic<u32>;
pub type AtomicI64 = Atomic<i64>;
pub type AtomicU64 = Atomic<u64>;
pub type AtomicIsize = Atomic<isize>;
pub type AtomicUsize = Atomic<usize>;

#[unsupported = "a GPU has atomics of 32 and 64 bits only; use `AtomicU32`"]
pub struct AtomicBool;
#[unsupported = "a GPU has atomics of 32 and 64 bits only; use `AtomicI32`"]
pub struct AtomicI8;
#[unsupported = "a GPU has atomics of 32 and 64 bits only; use `AtomicU32`"]
pub struct AtomicU8;
#[unsupported = "a GPU has atomics of 32 and 64 bits only; use `AtomicI32`"]
pub struct AtomicI16;
#[unsupported = "a GPU has atomics of 32 and 64 bits only; use `AtomicU32`"]
pub struct AtomicU16;

impl<T> From<T> for Atomic<T> {
    fn from(value: T) -> Self {
        Self { value }
    }
}

impl<T> Atomic<T> {
    pub fn new(value: T) -> Self {
        Self { value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }

    pub fn load(&self, order: AtomicOrdering) -> T {
        load_atomically(&self.value, ordered(order))
    }

    pub fn store(&self, value: T, order: AtomicOrdering) {
        store_atomically(&self.value, ordered(order), value)
    }

    pub fn swap(&self, value: T, order: AtomicOrdering) -> T {
        swap_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_add(&self, value: T, order: AtomicOrdering) -> T {
        add_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_sub(&self, value: T, order: AtomicOrdering) -> T {
        sub_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_min(&self, value: T, order: AtomicOrdering) -> T {
        min_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_max(&self, value: T, order: AtomicOrdering) -> T {
        max_atomically(&self.value, ordered(order), value)
    }
}

#[unsupported_members(as_ptr, from_ptr)]
impl<T: Integer> Atomic<T> {
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn fetch_and(&self, value: T, order: AtomicOrdering) -> T {
        and_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_or(&self, value: T, order: AtomicOrdering) -> T {
        or_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_xor(&self, value: T, order: AtomicOrdering) -> T {
        xor_atomically(&self.value, ordered(order), value)
    }

    pub fn fetch_nand(&self, value: T, order: AtomicOrdering) -> T {
        self.update(order, AtomicOrdering::Relaxed, |old| !(old & value))
    }

    pub fn compare_exchange(
        &self,
        current: T,
        new: T,
        success: AtomicOrdering,
        failure: AtomicOrdering,
    ) -> Result<T, T> {
        let old = compare_exchange_atomically(
            &self.value,
            ordered(success) | ordered(failure),
            new,
            current,
        );
        if old == current { Ok(old) } else { Err(old) }
    }

    pub fn compare_exchange_weak(
        &self,
        current: T,
        new: T,
        success: AtomicOrdering,
        failure: AtomicOrdering,
    ) -> Result<T, T> {
        self.compare_exchange(current, new, success, failure)
    }

    pub fn fetch_update<F: FnMut(T) -> Option<T>>(
        &self,
        set_order: AtomicOrdering,
        fetch_order: AtomicOrdering,
        mut change: F,
    ) -> Result<T, T> {
        let mut old = self.load(fetch_order);
        while let Some(new) = change(old) {
            match self.compare_exchange(old, new, set_order, fetch_order) {
                Ok(_) => return Ok(old),
                Err(current) => old = current,
            }
        }
        Err(old)
    }

    pub fn try_update<F: FnMut(T) -> Option<T>>(
        &self,
        set_order: AtomicOrdering,
        fetch_order: AtomicOrdering,
        change: F,
    ) -> Result<T, T> {
        self.fetch_update(set_order, fetch_order, change)
    }

    pub fn update<F: FnMut(T) -> T>(
        &self,
        set_order: AtomicOrdering,
        fetch_order: AtomicOrdering,
        mut change: F,
    ) -> T {
        match self.fetch_update(set_order, fetch_order, |old| Some(change(old))) {
            Ok(old) => old,
            Err(old) => old,
        }
    }
}

pub fn fence(order: AtomicOrdering) {
    const DEVICE: u32 = 1;
    memory_barrier_of(DEVICE, ordered(order));
}

/// A GPU has no signal handlers, so there is nothing to order against.
pub fn compiler_fence(_order: AtomicOrdering) {}

/// The bits of an ordering in SPIR-V's memory semantics. It has no branch, so that a constant stays one.
pub fn ordered(order: AtomicOrdering) -> u32 {
    let is_ordered = order as u32 != AtomicOrdering::Relaxed as u32;
    let acquires = is_ordered & (order as u32 != AtomicOrdering::Release as u32);
    let releases = is_ordered & (order as u32 != AtomicOrdering::Acquire as u32);
    acquires as u32 * 0x2 + releases as u32 * 0x4
}

// The target of these is a number in memory or an `AtomicTexel`.

#[intrinsic(atomic_load)]
pub fn load_atomically<P, T>(target: &P, semantics: u32) -> T;

#[intrinsic(atomic_store)]
pub fn store_atomically<P, T>(target: &P, semantics: u32, value: T);

#[intrinsic(atomic_compare_exchange)]
pub fn compare_exchange_atomically<P, T>(target: &P, semantics: u32, value: T, comparator: T) -> T;

#[intrinsic(atomic_swap)]
pub fn swap_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_add)]
pub fn add_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_sub)]
pub fn sub_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_min)]
pub fn min_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_max)]
pub fn max_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_and)]
pub fn and_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_or)]
pub fn or_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(atomic_xor)]
pub fn xor_atomically<P, T>(target: &P, semantics: u32, value: T) -> T;

#[intrinsic(barrier_memory)]
pub fn memory_barrier_of(scope: u32, semantics: u32);

//! Memory that several invocations read and write, with barriers between them.

use core::cell::UnsafeCell;
use core::sync::atomic::{AtomicBool, Ordering};
use core::{fmt, hint, mem, ptr};

/// A value in workgroup memory or in a storage buffer that invocations change through a plain `&`, like a `Cell`.
///
/// In a shader it has the bytes of a `T`, and its methods are the plain loads and stores that a `&mut T` gives. Unlike
/// a `&mut`, it claims nothing about other invocations, so a shader that shares it across a barrier also runs on the
/// CPU. Put it inside arrays and slices, as in `&[Shared<f32>; 64]`:
///
/// ```
/// use shader_core::Shared;
///
/// let mut values = [1, 2, 3];
/// let shared = Shared::from_mut_slice(&mut values);
/// shared[0].set(shared[2].get());
/// shared[1].update(|value| value * 10);
/// assert_eq!(values, [3, 20, 3]);
/// ```
///
/// It is no atomic: a barrier has to come between one invocation's write and another's read or write.
#[derive(Default)]
#[repr(transparent)]
pub struct Shared<T>(UnsafeCell<T>);

// SAFETY: through a `&`, values are only moved or copied in and out, and always under the lock of their address.
unsafe impl<T: Send> Sync for Shared<T> {}

// SAFETY: it has the bytes of a `T`.
unsafe impl<T: bytemuck::Zeroable> bytemuck::Zeroable for Shared<T> {}

impl<T> Shared<T> {
    /// One that holds `value`, on the CPU.
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// The value that it holds, on the CPU.
    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }

    /// Shares a value of the host.
    pub fn from_mut(value: &mut T) -> &Self {
        &Self::from_mut_slice(core::slice::from_mut(value))[0]
    }

    /// Shares each element of a slice of the host.
    pub fn from_mut_slice(values: &mut [T]) -> &[Self] {
        // SAFETY: `Self` has the layout of `T`, and nothing else reaches the elements while they are borrowed.
        unsafe { &*(ptr::from_mut(values) as *const [Self]) }
    }

    /// Runs `access`, which must neither panic nor reach another `Shared`, while no other thread is at the value.
    pub(crate) fn locked<R>(&self, access: impl FnOnce(&mut T) -> R) -> R {
        let lock = lock(self.0.get().addr());
        // SAFETY: no reference to the value or to a part of it leaves this function, so every access is at this
        // address and holds this lock.
        let result = access(unsafe { &mut *self.0.get() });
        lock.store(false, Ordering::Release);
        result
    }
}

impl<T: Copy> Shared<T> {
    /// Reads the value.
    pub fn get(&self) -> T {
        self.locked(|value| *value)
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        self.locked(|place| mem::replace(place, value));
    }

    /// Replaces the value, and returns the one before.
    pub fn replace(&self, value: T) -> T {
        let old = self.get();
        self.set(value);
        old
    }

    /// Replaces the value with what `change` makes of it.
    pub fn update(&self, change: impl FnOnce(T) -> T) {
        self.set(change(self.get()));
    }

    /// Exchanges the values of the two.
    pub fn swap(&self, other: &Self) {
        other.set(self.replace(other.get()));
    }
}

/// Takes the lock of an address. The locks stand apart from the values, which have no room for one.
fn lock(address: usize) -> &'static AtomicBool {
    static LOCKS: [AtomicBool; 251] = [const { AtomicBool::new(false) }; 251];
    let lock = &LOCKS[address % LOCKS.len()];
    while lock.swap(true, Ordering::Acquire) {
        hint::spin_loop();
    }
    lock
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.locked(|value| *value).fmt(formatter)
    }
}
